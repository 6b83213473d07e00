"""Starting and ending timed effects, such as a blessing or haste."""

from attrs import evolve

from tracker.base.errors import Invalid, hint, listing
from tracker.base.language import _
from tracker.base.strings import folded, slug
from tracker.commands import options
from tracker.commands.command import Command
from tracker.commands.names import matches
from tracker.engine.draft import Draft
from tracker.fight.changes import Drop, Put
from tracker.fight.conversion import unstructure
from tracker.fight.effect_names import preset_influence
from tracker.fight.events import Affected
from tracker.fight.state import Combatant, Effect
from tracker.rules.ruleset import Influence, Ruleset


def influence_of(rules: Ruleset, command: Command, label: str, stored: Influence | None = None) -> Influence:
    """Return what an effect does.

    The command's values override those `stored` with a spell, which override the ruleset's for that label.
    """
    values = unstructure(stored) if stored else {}
    values |= {option.name: command[option] for option in options.INFLUENCE if option in command}
    return evolve(preset_influence(rules, label), **values)


def new_effect(
    draft: Draft, label: str, influence: Influence, rounds: int | None, *, later: bool = False
) -> Effect:
    """Return an effect that starts in this round, or in the next if `later`.

    Its id comes from its label, so it replaces an effect of the same name.
    """
    first_round = draft.fight.round + 1 if later else draft.fight.round
    until = None if rounds is None else first_round + rounds - 1
    return Effect(slug(label) or folded(label), label, influence, until, draft.n)


def start_or_end_effect(draft: Draft) -> Affected:
    """Put an effect on combatants, or end one."""
    command, label = draft.command, draft.command[options.LABEL]
    combatants = draft.find_all(command[options.NAME])
    if command.get(options.END):
        return _end_effect(draft, combatants, label)
    influence = influence_of(draft.fight.rules, command, label)
    effect = new_effect(draft, label, influence, command.get(options.ROUNDS))
    draft.apply(*(Put(combatant.id, effect=effect) for combatant in combatants))
    return Affected(tuple(combatant.id for combatant in combatants), label)


def _end_effect(draft: Draft, combatants: list[Combatant], name: str) -> Affected:
    if extra := [option.name for option in (options.ROUNDS, *options.INFLUENCE) if option in draft.command]:
        raise Invalid(_("Ending an effect takes no values. Leave out {keys}.", keys=listing(extra)))
    labels = list(dict.fromkeys(effect.label for combatant in combatants for effect in combatant.effects))
    matching = {folded(label): label for label in matches(name, labels, str)}
    if len(matching) != 1:
        raise Invalid(_("“{name}” does not match exactly one effect.", name=name) + " " + hint(name, labels))
    (label,) = matching.values()
    drops = [
        Drop(combatant.id, effect=effect.id)
        for combatant in combatants
        for effect in combatant.effects
        if folded(effect.label) == folded(label)
    ]
    draft.apply(*drops)
    return Affected(tuple(drop.who for drop in drops), label, ended=True)
