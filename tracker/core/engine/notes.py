"""The GM's notes in the log."""

from tracker.core.commands import options, verbs
from tracker.core.engine.draft import Draft, handles
from tracker.core.fight.events import Noted


@handles(verbs.NOTE)
def note(draft: Draft) -> Noted:
    return Noted(draft.command[options.TEXT])
