"""Changing how a fight is played."""

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.fight import keys as k
from tracker.fight.changes import Configure
from tracker.fight.draft import Draft
from tracker.fight.events import Configured
from tracker.fight.naming import find_all


def configure(draft: Draft) -> Configured:
    command, setup = draft.command, draft.fight.setup
    if not (values := {name: text for name, text in command.texts.items() if name != k.FORCE.name}):
        raise Invalid(_("Say what to change, as in: fight book=yes"))
    setup = evolve(setup, title=command.value(k.TITLE, setup.title), book=command.value(k.BOOK, setup.book))
    if (folder := command.get(k.TABLES)) is not None:
        setup = evolve(setup, tables=folder and draft.sources.folder(folder))
    if (sides := command.get(k.OWN_DICE)) is not None:
        named = (
            find_all(sides, draft.fight.sides, str, _("No side is called “{name}”."))
            if sides.strip("-")
            else []
        )
        setup = evolve(setup, own_dice=tuple(named))
    rules = draft.sources.ruleset(command[k.RULES]) if k.RULES in command else None
    draft.apply(Configure(setup, rules))
    return Configured(values)
