"""Starting and ending timed effects, such as a blessing or haste."""

from attrs import evolve

from tracker.core.base.errors import Invalid, hint, listing
from tracker.core.base.language import _
from tracker.core.base.strings import folded, slug
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command
from tracker.core.engine.draft import Draft, handles
from tracker.core.fight import order
from tracker.core.fight.changes import Drop, Put, Set
from tracker.core.fight.effect_names import SUMMONED, preset_influence
from tracker.core.fight.events import Affected
from tracker.core.fight.names import matches
from tracker.core.fight.state import Combatant, Effect, Fight
from tracker.core.rules.ruleset import Influence


def as_commanded(influence: Influence, command: Command) -> Influence:
    """Return what an effect does once the command's values have overridden it."""
    return evolve(influence, **{option.name: command[option] for option in command.given(options.INFLUENCE)})


def new_effect(
    draft: Draft,
    label: str,
    influence: Influence,
    rounds: int | None,
    *,
    later: bool = False,
    caster: str = "",
) -> Effect:
    """Return an effect that starts in this round, or in the next if `later`.

    Its id comes from its label, so it replaces an effect of the same name.
    """
    first_round = draft.fight.round + 1 if later else draft.fight.round
    until = None if rounds is None else first_round + rounds - 1
    effect_id, actor = slug(label) or folded(label), draft.id_of(options.UNTIL_ACTION)
    for who in filter(None, (actor, caster)):
        if not draft.fight[who].fighting:
            raise Invalid(order.absence_reason(draft.fight[who]))
    return Effect(effect_id, label, influence, until, draft.n, until_action=actor, caster=caster)


def summoning(draft: Draft) -> Effect | None:
    """Return the effect that keeps a summoned creature in the fight, if the command says when that ends."""
    if not any(option in draft.command for option in options.ENDINGS):
        return None
    rounds, caster = draft.command.get(options.ROUNDS), draft.id_of(options.CASTER)
    return evolve(new_effect(draft, SUMMONED, Influence(), rounds, caster=caster), summoned=True)


def end_what_is_over(draft: Draft, before: Fight) -> None:
    """End the effects that waited for an action or a fall since `before`, and send the summoned away."""
    for old in [combatant for combatant in before.roster.values() if combatant.effects]:
        for effect in old.effects:
            lasts = any(other.id == effect.id for other in draft.fight[old.id].effects)
            if lasts and effect in draft.fight[old.id].effects and _is_over(effect, before, draft.fight):
                draft.apply(Drop(old.id, effect=effect.id))
                lasts = False
            if effect.summoned and not lasts and not draft.fight[old.id].removed:
                draft.apply(Set(old.id, removed=True))


def _is_over(effect: Effect, before: Fight, after: Fight) -> bool:
    if any(not after[who].fighting for who in (effect.caster, effect.until_action) if who):
        return True
    if not effect.until_action:
        return False
    old, new = before[effect.until_action].turn, after[effect.until_action].turn
    return len(new.actions) + len(new.passed) > len(old.actions) + len(old.passed)


@handles(verbs.EFFECT)
def start_or_end_effect(draft: Draft) -> Affected:
    """Put an effect on combatants, or end one."""
    command, label = draft.command, draft.command[options.LABEL]
    combatants = draft.find_all(command[options.NAME])
    if command.get(options.END):
        return _end_effect(draft, combatants, label)
    influence = as_commanded(preset_influence(draft.fight.rules, label), command)
    effect = new_effect(
        draft, label, influence, command.get(options.ROUNDS), caster=draft.id_of(options.CASTER)
    )
    draft.apply(*(Put(combatant.id, effect=effect) for combatant in combatants))
    return Affected(tuple(combatant.id for combatant in combatants), label)


def _end_effect(draft: Draft, combatants: list[Combatant], name: str) -> Affected:
    if extra := [option.name for option in (*options.ENDINGS, *options.INFLUENCE) if option in draft.command]:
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
