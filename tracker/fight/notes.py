"""The GM's notes in the log."""

from tracker.fight import keys as k
from tracker.fight.draft import Draft
from tracker.fight.events import Noted


def note(draft: Draft) -> Noted:
    return Noted(draft.command[k.TEXT])
