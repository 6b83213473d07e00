"""The declared actions that lapse because their step goes by while something hinders them."""

from tracker.core.commands import verbs
from tracker.core.engine import wounds
from tracker.core.engine.dice import AutoDice
from tracker.core.engine.draft import Draft
from tracker.core.fight import order
from tracker.core.fight.events import Advanced, Record, Redone, Undone
from tracker.core.fight.history import History
from tracker.core.fight.order import Slot
from tracker.core.fight.state import Fight
from tracker.core.session.session import Session

# Those who are out have no action to lose, and those who reload or prepare are using theirs.
_NO_LOSS = (None, "absent", "out", "reloading", "preparing")


def lost_actions(session: Session, record: Record) -> list[Slot]:
    """Return the hindered actions in the steps that this record has ended or skipped."""
    history = session.history
    start, end = history.clock_at(record.n - 1), history.clock_at(record.n)
    if end <= start or isinstance(record.event, Undone | Redone):
        return []
    before = history.at(record.n - 1)
    # The wounds of a step hinder only those who act in a later one.
    later = _with_wounds_held(session, before) if isinstance(record.event, Advanced) else before
    slots = [
        *(slot for slot in order.order(before) if slot.step == before.step),
        *(slot for slot in order.order(later) if start < (before.round, slot.step) < end),
    ]
    return [slot for slot in slots if slot.hindrance not in _NO_LOSS and slot.left]


def _with_wounds_held(session: Session, fight: Fight) -> Fight:
    draft = Draft(History(fight), verbs.NEXT(), AutoDice(), session.library, session.seat)
    wounds.take_hold(draft)
    return draft.fight
