"""The GM's notes in the log."""

from tracker.commands import options
from tracker.engine.draft import Draft
from tracker.fight.events import Noted


def note(draft: Draft) -> Noted:
    return Noted(draft.command[options.TEXT])
