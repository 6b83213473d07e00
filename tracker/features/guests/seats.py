"""Keeping a player or the table's display at whichever fight the GM has opened last."""

from contextlib import suppress
from pathlib import Path

from tracker.core.base.errors import Invalid, Refusal, excerpt
from tracker.core.base.files import stamp
from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.fight.seats import Seat
from tracker.core.fight.state import Fight
from tracker.core.library.library import Library
from tracker.core.session.seating import guest_session, names_in, seat_of
from tracker.core.session.session import Session
from tracker.core.text import words
from tracker.features.guests.curtain import Curtain


class Follower:
    """Keeps a guest at the fight that the GM has opened last, in any campaign unless `one_campaign`.

    It has either a `session` to show, or else in `waiting_for` a sentence that says why there is none.
    """

    def __init__(self, library: Library, characters: str | None, *, one_campaign: bool = False) -> None:
        self.library, self.characters, self._one_campaign = library, characters, one_campaign
        self.session: Session | None = None
        self.waiting_for = ""
        self.is_paused = False  # whether it waits in the middle of a fight that the table has seen
        self._last_look: object = None
        self._opened: Session | None = (
            None  # kept while waiting, so that the save is not read again and again
        )

    def follow(self) -> bool:
        """Look for the GM's fight, and return whether the seat or the reason for waiting has changed."""
        if not self._one_campaign:
            self.library = self.library.of_campaign(self.library.campaigns.played())
        path = self.library.current_fight()
        look = (
            stamp(self.library.campaign.file),
            stamp(self.library.curtain_file),
            path,
            path and stamp(path),
            self.session and len(self.session.history),
        )
        if look == self._last_look:
            return False
        self._last_look = look
        if path is None:
            return self._wait(_("Waiting for the GM to open a fight."))
        try:
            return self._take_seat(path)
        except Refusal as refusal:
            self._opened = None
            return self._wait(str(refusal))

    def _take_seat(self, path: Path) -> bool:
        seated = self.session if self.session and self.session.path == path else None
        session = seated or self._open(path)
        if (curtain := Curtain(session)).is_down:
            return self._wait(behind_the_curtain(), is_paused=curtain.is_a_pause)
        if self.characters is None:
            if seated:
                return False
        else:
            present = characters_present(session.fight, self.characters)
            if seated and not _has_new_character(seated, present, self.characters):
                return False
            if not present:
                waiting = _("Waiting for the GM to bring {who} into the fight.", who=self.characters)
                return self._wait(f"{unknown_sentence(session.fight, self.characters)} {waiting}")
            session.change_seat(Seat("player", tuple(present)))
        self.session, self.waiting_for, self.is_paused = session, "", False
        return True

    def _open(self, path: Path) -> Session:
        if self._opened and self._opened.path == path:
            self._opened.refresh()
        else:
            self._opened = guest_session(path, self.library, None)
        return self._opened

    def _wait(self, reason: str, *, is_paused: bool = False) -> bool:
        changed = (reason, is_paused) != (self.waiting_for, self.is_paused)
        self.session, self.waiting_for, self.is_paused = None, reason, is_paused
        return changed


def behind_the_curtain() -> str:
    return _("The GM is preparing the fight.")


def _has_new_character(session: Session, present: list[str], characters: str) -> bool:
    """Return whether a character of this player has come into the fight since the seat was taken.

    Only a whole name counts, so that Berandor does not take the place of a Bera who has been removed.
    """
    wanted = {folded(name) for name in (characters, *characters.split(","))}
    new = set(present) - set(session.seat.characters)
    return any(folded(session.fight[who].name) in wanted for who in new)


def characters_present(fight: Fight, characters: str) -> list[str]:
    """Return the ids of those of a player's characters who are in this fight, which need not be all."""
    with suppress(Invalid):
        return list(seat_of(fight, characters).characters)
    names = names_in(characters)
    return [who for name in names for who in characters_present(fight, name)] if len(names) > 1 else []


def unknown_names(fight: Fight, characters: str) -> list[str]:
    """Return those of a player's names that no character in this fight has."""
    with suppress(Invalid):
        seat_of(fight, characters)
        return []
    names = filter(None, names_in(characters))
    return [name for name in names if not characters_present(fight, name)]


def unknown_sentence(fight: Fight, characters: str) -> str:
    """Tell a player of the `unknown_names`, or return "" if there are none."""
    names = [excerpt(name) for name in unknown_names(fight, characters)]
    return _("No character in this fight is called {who}.", who=words.names(names)) if names else ""
