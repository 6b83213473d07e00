"""The commands that change no combatant: `note`, `award` and `fight`."""

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine.draft import Draft, handles
from tracker.core.fight.changes import Configure, Set
from tracker.core.fight.events import Awarded, Configured, Noted
from tracker.core.fight.names import find_all
from tracker.core.fight.sheet_data import under_rules


@handles(verbs.NOTE)
def note(draft: Draft) -> Noted:
    return Noted(draft.command[options.TEXT])


@handles(verbs.AWARD)
def award(draft: Draft) -> Awarded:
    """Give experience points. That changes no state, since experience is read from the log."""
    command = draft.command
    named = draft.find_side_or_combatants(command[options.SIDE_OR_NAME])
    if not (who := tuple(combatant.id for combatant in named if combatant.sheet.player)):
        raise Invalid(_("Only player characters earn experience, and {who} is not one.", who=named[0].name))
    reason, line = command.value(options.REASON, ""), command.value(options.EXPERIENCE_LINE, "")
    return Awarded(who, command[options.AWARD], reason, line)


@handles(verbs.FIGHT)
def configure(draft: Draft) -> Configured:
    """Change the fight's title, tables, dice, width or ruleset."""
    command, setup = draft.command, draft.fight.setup
    if not (values := {name: text for name, text in command.texts.items() if name != options.FORCE.name}):
        raise Invalid(_("Say what to change, as in: fight book=yes"))
    setup = evolve(
        setup, title=command.value(options.TITLE, setup.title), book=command.value(options.BOOK, setup.book)
    )
    if (folder := command.get(options.TABLES)) is not None:
        setup = evolve(setup, tables=draft.sources.folder(folder) if folder else "")
    if options.SEED in command:
        setup = evolve(setup, seed=command[options.SEED])
    if options.SCALE in command:
        setup = evolve(setup, experience=command[options.SCALE])
    if options.WIDTH in command:
        setup = evolve(setup, width=command[options.WIDTH])
    if options.OWN_DICE in command:
        setup = evolve(setup, own_dice=_sides(draft, command[options.OWN_DICE]))
    if options.AUTO in command:
        auto = _sides(draft, command[options.AUTO])
        setup = evolve(setup, auto=auto, auto_new_sides=setup.auto_new_sides and bool(auto))
    rules = draft.sources.ruleset(command[options.RULES]) if options.RULES in command else None
    draft.apply(Configure(setup, rules))
    for combatant in draft.fight.combatants:
        if rules and (sheet := under_rules(rules, combatant.sheet)) != combatant.sheet:
            draft.apply(Set(combatant.id, sheet=sheet))
    return Configured(values)


def _sides(draft: Draft, names: str) -> tuple[str, ...]:
    """Return the sides of a list, in which a dash means none."""
    if not names.strip("-"):
        return ()
    return tuple(find_all(names, draft.fight.sides, str, _("No side is called “{name}”.")))
