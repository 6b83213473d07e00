"""The command `fight`, which changes a fight's title, tables, dice or ruleset."""

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.commands import options
from tracker.commands.names import find_all
from tracker.engine.draft import Draft
from tracker.fight.changes import Configure
from tracker.fight.events import Configured


def configure(draft: Draft) -> Configured:
    command, setup = draft.command, draft.fight.setup
    if not (values := {name: text for name, text in command.texts.items() if name != options.FORCE.name}):
        raise Invalid(_("Say what to change, as in: fight book=yes"))
    setup = evolve(
        setup, title=command.value(options.TITLE, setup.title), book=command.value(options.BOOK, setup.book)
    )
    if (folder := command.get(options.TABLES)) is not None:
        setup = evolve(setup, tables=draft.sources.folder(folder) if folder else "")
    if (sides := command.get(options.OWN_DICE)) is not None:
        named: list[str] = []
        if sides.strip("-"):  # a dash means no side
            named = find_all(sides, draft.fight.sides, str, _("No side is called “{name}”."))
        setup = evolve(setup, own_dice=tuple(named))
    rules = draft.sources.ruleset(command[options.RULES]) if options.RULES in command else None
    draft.apply(Configure(setup, rules))
    return Configured(values)
