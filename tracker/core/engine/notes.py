"""The GM's notes in the log."""

from tracker.core.commands import options
from tracker.core.engine.draft import Draft
from tracker.core.fight.events import Noted


def note(draft: Draft) -> Noted:
    return Noted(draft.command[options.TEXT])
