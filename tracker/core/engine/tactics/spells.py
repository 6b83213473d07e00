"""The spells and items that a combatant can use in a round, on whom, and what each is worth."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import nlargest
from math import exp
from typing import NamedTuple

from attrs import evolve

from tracker.core.engine import wounds
from tracker.core.engine.round.declarations import spell_declaration
from tracker.core.engine.spell_costs import spell_using
from tracker.core.engine.spells import resistance_parts
from tracker.core.engine.tactics import weapons
from tracker.core.engine.tactics.field import Field
from tracker.core.engine.tactics.figures import harm_per_round
from tracker.core.engine.tactics.harm import Gauge, harm_of
from tracker.core.engine.tactics.kinds import harms
from tracker.core.engine.tactics.weapons import Plan
from tracker.core.fight import order, places, targeting
from tracker.core.fight.effect_names import influence_of
from tracker.core.fight.sheet import Spell
from tracker.core.fight.sheet_data import unfit_spell_weapon
from tracker.core.fight.state import Combatant, Declaration, Reason
from tracker.core.rules.ruleset import Influence
from tracker.core.rules.spells import resistance_needs
from tracker.core.rules.sums import total
from tracker.core.rules.tactics import Tactics, relieves_danger
from tracker.core.rules.wound_dice import average_wound, wound_or_all
from tracker.core.rules.wounds import AMOUNTS, Wound, with_amounts

_TAKING_EFFECT = 0.7  # how much of its first round has gone by when an effect begins
_CANDIDATES = 3  # how many of the strongest friends are considered for an effect

# A target, the reason for it, and the worth of the spell on it.
_Use = tuple[Combatant, Reason, float]


class _Nature(NamedTuple):
    helps: bool
    harms: bool
    influence: Influence | None


@lru_cache(maxsize=1024)
def _nature(gauge: Gauge, spell: Spell) -> _Nature:
    rules, influence = gauge.rules, None
    if spell.effect or spell.influence:
        influence = influence_of(rules, evolve(spell, effect=_label(spell)))
    return _Nature(targeting.helps(rules, spell), harms(rules, spell), influence)


def _label(spell: Spell) -> str:
    return spell.effect or spell.name


def is_under(combatant: Combatant, spell: Spell) -> bool:
    """Tell whether the combatant has the spell's effect already."""
    return any(effect.label == _label(spell) for effect in combatant.effects)


def castable(caster: Combatant, spell: Spell) -> bool:
    return caster.can_pay_for(spell) and not unfit_spell_weapon(spell, caster.sheet.weapon(spell.weapon))


def can_cast_as_declared(caster: Combatant) -> bool:
    """Tell whether the caster can pay for any spell that it has declared, by name or by its weapon."""
    if not caster.sheet.spells:
        return True
    named = caster.sheet.spell(caster.declaration.spell)
    spells = [named] if named else [spell_using(caster, weapon) for weapon in caster.declared_weapons]
    return all(castable(caster, spell) and (named or not spell.prepare) for spell in spells if spell)


class _Means(NamedTuple):
    """A spell, or an item as the spell that does the same. `weight` is less than 1 for what it costs."""

    spell: Spell
    weight: float
    is_item: bool = False

    def declaration(self, user: Combatant, target: Combatant) -> Declaration:
        if not self.is_item:
            return spell_declaration(self.spell, target.id)
        return Declaration("use", target.id, (user.weapon.id,) if user.weapon else (), item=self.spell.name)


def _means(field: Field, user: Combatant) -> Iterator[_Means]:
    """Yield its items, and the spells that it can pay for. Under attack, it begins none that takes rounds."""
    for spell in user.sheet.spells:
        prepared = user.prepared if user.declaration.spell == spell.name else 0
        if castable(user, spell) and (prepared or not (spell.prepare and field.attackers(user))):
            weight = (1 - spell.failure / 100) / (1 + max(0, spell.prepare - prepared))
            yield _Means(spell, weight * weapons.thrift(spell.cost, user.power_left))
    for item in user.sheet.items:
        if item.count:
            yield _Means(item.spell, weapons.thrift(1, item.count), is_item=True)


def stun_relief(field: Field, user: Combatant) -> Plan | None:
    """Return a plan by which one who is stunned clears its own head, if that takes less time than waiting."""
    for means in _means(field, user) if user.held.stunned + user.held.no_parry > 1 else ():
        if not means.spell.prepare and order.may_relieve_own_stun(field.fight, user, means.spell):
            return Plan(means.declaration(user, user), "patient")
    return None


def castings(field: Field, user: Combatant, tactics: Tactics) -> Iterator[Plan]:
    """Yield each spell and item that would do some good, with each target that is worth a thought."""
    chosen = field.target_for(user, tactics.chooses, melee=False)
    for means in _means(field, user):
        spell, weight, nature = means.spell, means.weight, _nature(field.gauge, means.spell)
        if nature.harms:
            uses: Iterable[_Use] = _on_a_foe(field, user, spell, *chosen) if chosen else ()
            weight *= weapons.liking(tactics, "spells")
        elif nature.helps:
            uses = (_on_patients if spell.heal else _on_friends)(field, user, spell)
        else:
            continue
        for target, reason, value in uses:
            if value > 0 and not (means.is_item and places.distance(user, target)):
                yield Plan(means.declaration(user, target), reason, weight * value)


def _on_a_foe(
    field: Field, caster: Combatant, spell: Spell, foe: Combatant, reason: Reason
) -> Iterator[_Use]:
    value = 0.0
    if spell.wound:
        harm = harm_of(wounds.after_immunities(foe, average_wound(spell.wound)))
        value += field.worth(foe) * (1 - exp(-harm.against(field.stances[foe.id].hits)))
    if (spell.effect or spell.influence) and field.stances[foe.id].able:
        value -= _gain(field, caster, spell, foe, field.rival(foe) or caster)
    if spell.resistible:
        needs = resistance_needs(field.fight.rules.spells, caster.sheet.level, foe.sheet.level)
        value *= min(0.95, max(0.05, (needs - 1 - total(resistance_parts(foe, spell.against, 0))) / 100))
    if weapon := caster.sheet.weapon(spell.weapon):
        modifier = places.cost(field.fight, caster, foe, weapon)
        if modifier is None or not weapon.usable or order.reloading(field.fight, caster, weapon):
            return
        value += weapons.shot_value(field, caster, foe, weapon, modifier)
    yield foe, reason, value


def _on_friends(field: Field, caster: Combatant, spell: Spell) -> Iterator[_Use]:
    if not (chosen := field.target_for(caster, "dangerous", melee=False)):
        return
    friends = (
        other
        for other in field.standing
        if targeting.friends(caster, other)
        and other.id not in field.spoken_for
        and field.stances[other.id].able
    )
    for friend in nlargest(_CANDIDATES, (one for one in friends if not is_under(one, spell)), field.worth):
        yield friend, "strengthens", _gain(field, caster, spell, friend, field.rival(friend) or chosen[0])


def _gain(field: Field, caster: Combatant, spell: Spell, bearer: Combatant, rival: Combatant) -> float:
    """Return what the spell's effect brings its bearer against this rival, for as long as it matters."""
    influence = _nature(field.gauge, spell).influence
    if influence is None or is_under(bearer, spell):
        return 0.0
    before, foe = field.stances[bearer.id].figure.fit, field.stances[rival.id].figure.fit
    after = before.under(influence)
    dealt = exp(-harm_per_round(before, foe)) - exp(-harm_per_round(after, foe))
    spared = exp(-harm_per_round(foe, after)) - exp(-harm_per_round(foe, before))
    if before.rank == "back" and not field.attackers(bearer):
        spared = 0.0
    each_round = dealt * foe.worth + (spared + influence.hits / bearer.sheet.hits) * before.worth
    rounds = field.rounds_ahead(caster.sheet.side)
    return each_round * min(rounds, (spell.rounds or rounds + 1) - _TAKING_EFFECT)


def _on_patients(field: Field, caster: Combatant, spell: Spell) -> Iterator[_Use]:
    for friend in field.wounded(caster.sheet.side):
        if friend.id not in field.spoken_for:
            relief = _relief(field.gauge, spell.heal, friend.held, friend.sheet.hits)
            yield friend, "patient", relief and relief * field.worth(friend)


@lru_cache(maxsize=4096)
def _relief(gauge: Gauge, heal: str, held: Wound, hits: int) -> float:
    """Return the share of a patient that a healing gives back. A scratch is not worth a round."""
    amount = wound_or_all(heal)
    if not relieves_danger(gauge.rules.auto, held, hits, held if amount is None else amount):
        return 0.0
    cure = held if amount is None else _as_far_as_needed(amount, held)
    stays_out = (held.out and not cure.out) or held.hits - cure.hits >= hits
    if stays_out and not cure.dies_in:  # it can only be kept alive
        return harm_of(Wound(hits=min(1, cure.hits), bleed=cure.bleed)).against(hits)
    # Hits that are lost matter the more, the fewer are left. Bleeding counts in full, since it goes on.
    regained = cure.hits / hits * min(1.0, held.hits / hits)
    return min(1.0, regained + harm_of(evolve(cure, hits=0)).against(hits))


def _as_far_as_needed(amount: Wound, held: Wound) -> Wound:
    """Return the part of a healing that finds something to heal."""
    counts = {name: min(getattr(amount, name), getattr(held, name)) for name in AMOUNTS}
    counts["stunned"] = min(amount.stunned, held.stunned + held.no_parry)
    dies_in = held.dies_in if amount.dies_in else 0
    return with_amounts(Wound(penalty=max(amount.penalty, held.penalty), dies_in=dies_in), counts)
