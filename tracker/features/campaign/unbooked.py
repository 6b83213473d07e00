"""The fight that should be booked before the party goes into the next."""

from pathlib import Path

from tracker.core.base.errors import Refusal
from tracker.core.library.library import Library
from tracker.core.library.saved_fights import FightIndex
from tracker.core.session.session import Session
from tracker.features.campaign.journal.file import read_journal
from tracker.features.campaign.played_fights import is_copy


def unbooked_fight(library: Library) -> Session | None:
    """Return the party's last fight that has ended, unless it is booked.

    An older one is not returned: the GM has been asked about it already. While the journal is damaged,
    nothing can be booked, and fights go on.
    """
    index = FightIndex(library)
    try:
        for path in library.saved_fights():
            if _has_ended(path, index) and _is_the_partys(session := Session.open(path, library)):
                is_booked = read_journal(library.journal_file).booking_of(session.save.opening.began)
                return None if is_booked else session
    except Refusal:
        return None
    return None


def _has_ended(path: Path, index: FightIndex) -> bool:
    summary = index.known(path).summary or index.read(path).summary
    return bool(summary and summary.ended)


def _is_the_partys(session: Session) -> bool:
    """Say whether a fight was really played, by the party or by those who would be its first members."""
    bestiary = session.library.bestiary
    characters = [one.name for one in session.fight.combatants if one.sheet.player]
    if not characters or session.save.opening.demo or is_copy(session.history):
        return False
    return not bestiary.party() or any(map(bestiary.ever_called, characters))
