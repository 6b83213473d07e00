"""Who is connected to the GM's fight, and how far each of them is."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tracker.core.base.errors import excerpt
from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules.steps import DECLARATION
from tracker.core.session.seating import WholeName
from tracker.core.session.session import Session
from tracker.features.guests.curtain import Curtain
from tracker.features.guests.presence import Guest, connected
from tracker.features.guests.seats import characters_present, unknown_names

Progress = Literal["away", "connected", "declared", "rolled", "unknown"]


class Attendance(NamedTuple):
    """Who is at the table.

    `characters` has the names of the player characters, and of any others who have a player. `unknown` has
    the names that seats have asked for and nobody in the fight has. `curtained` are the kinds of seat that
    are waiting behind the curtain.
    """

    characters: tuple[tuple[str, Progress], ...] = ()
    displays: int = 0
    unknown: tuple[str, ...] = ()
    curtained: frozenset[Literal["player", "table"]] = frozenset()


NOBODY = Attendance()


class Connections(NamedTuple):
    """What the library says of a fight's seats. It is cheap to look up again and again."""

    guests: tuple[Guest, ...] = ()
    curtained: tuple[Guest, ...] = ()  # those of them who see nothing of the fight


def connections(session: Session) -> Connections:
    guests = _guests_at(session)
    curtain = Curtain(session)
    curtained = (guest for guest in guests if (curtain.is_lowered if guest.fight else curtain.is_down))
    return Connections(tuple(guests), tuple(curtained))


def _guests_at(session: Session) -> list[Guest]:
    """Return the connected guests who were given the session's fight, or have followed the GM to it."""
    library = session.library
    if not (session.path and (guests := connected(library.seats))):
        return []
    path = session.path.resolve()
    followed: set[str | None] = set()
    if library.current_fight() == path:
        followed = {library.campaign.key}
        if library.campaigns.played() == library.campaign:
            followed.add(None)
    return [
        guest for guest in guests if (guest.fight == str(path) if guest.fight else guest.campaign in followed)
    ]


def _names_of(guests: Iterable[Guest]) -> list[str]:
    return sorted(
        WholeName(guest.characters) if guest.whole_name else guest.characters
        for guest in guests
        if guest.characters is not None
    )


def played_by(fight: Fight, guests: Iterable[Guest]) -> frozenset[str]:
    """Return the ids of these guests' characters."""
    return frozenset(who for names in _names_of(guests) for who in characters_present(fight, names))


def attendance(session: Session, seen: Connections) -> Attendance:
    guests, waiting = seen
    if not guests:
        return NOBODY
    fight = session.fight
    wanted, seated = _names_of(guests), played_by(fight, guests)
    unknown = (excerpt(name) for names in wanted for name in unknown_names(fight, names))
    rolled = {slot.combatant.id for slot in session.overview().waiting if slot.combatant.turn.offered}

    def progress(character: Combatant) -> Progress:
        if character.id not in seated:
            return "away"
        if character.id in rolled:
            return "rolled"
        is_declaring = fight.step == DECLARATION and not fight.ended
        return "declared" if character.turn.declared and is_declaring else "connected"

    return Attendance(
        tuple(
            (combatant.name, progress(combatant))
            for combatant in fight.combatants
            if combatant.sheet.player or combatant.id in seated
        ),
        sum(guest.characters is None for guest in guests),
        tuple(dict.fromkeys(unknown)),
        frozenset("table" if guest.characters is None else "player" for guest in waiting),
    )
