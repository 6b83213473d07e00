"""Opening a fight for a guest: a player, who is known by the names of their characters, or the display."""

from pathlib import Path

from tracker.core.base.errors import Invalid, Refusal, excerpt
from tracker.core.base.language import _
from tracker.core.base.strings import folded, slug
from tracker.core.fight.names import find_all
from tracker.core.fight.seats import TABLE, Seat
from tracker.core.fight.state import Combatant, Fight
from tracker.core.library.library import Library
from tracker.core.session.session import Session


class WholeName(str):
    """The full name of one player character. It is never read as a beginning, a list or a pattern."""


def open_as_guest(name: str, library: Library, characters: str | None = None) -> Session:
    """Open a save by its name for the player of these characters, or without any for the display."""
    return guest_session(guest_path(library, name), library, characters)


def guest_path(library: Library, name: str) -> Path:
    """Find a save without the GM's refusal, which lists other saves whose names can tell what is to come."""
    try:
        return library.find_save(name)
    except Refusal:
        raise Invalid(_("There is no save “{name}”.", name=excerpt(Path(name).name))) from None


def guest_session(path: Path, library: Library, characters: str | None) -> Session:
    session = Session.open(path, library, TABLE)
    if characters is not None:
        session.change_seat(seat_of(session.fight, characters))
    return session


def names_in(characters: str) -> list[str]:
    """Split a list of a player's characters."""
    return (
        [characters]
        if isinstance(characters, WholeName)
        else [name.strip() for name in characters.split(",")]
    )


def seat_of(fight: Fight, names: str) -> Seat:
    """Return the seat of a player who plays these characters, or anyone openly on the players' side."""
    if not names.strip():
        raise Invalid(_("Name the player's character."))
    visible = [combatant for combatant in fight.combatants if TABLE.sees(fight, combatant)]
    sides = {combatant.sheet.side for combatant in visible if combatant.sheet.player}
    playable = {
        combatant.name: combatant
        for combatant in visible
        if combatant.sheet.side in sides and not combatant.sheet.alias
    }
    characters = [combatant for combatant in fight.combatants if combatant.sheet.player]
    if isinstance(names, WholeName):
        if not (character := _named(names, characters) or _formerly_named(names, characters)):
            raise Invalid(_("No character is called “{name}”.", name=names))
        return Seat("player", (character.id,))
    # A hidden or disguised character must be named in full, so that no hint or wildcard gives it away.
    for name in map(str.strip, (names, *names.split(","))):
        if character := _named(name, [*characters, *playable.values()]):
            playable[character.name] = character
        elif character := _formerly_named(name, characters):
            playable[name] = character
    chosen = find_all(names, list(playable), str, _("No character is called “{name}”."))
    return Seat("player", tuple(dict.fromkeys(playable[name].id for name in chosen)))


def _named(name: str, combatants: list[Combatant]) -> Combatant | None:
    return next((combatant for combatant in combatants if folded(combatant.name) == folded(name)), None)


def _formerly_named(name: str, combatants: list[Combatant]) -> Combatant | None:
    """Find a renamed combatant by its id, which was made from its first name."""
    if "*" in name:
        return None
    return next((combatant for combatant in combatants if combatant.id.split("#")[0] == slug(name)), None)
