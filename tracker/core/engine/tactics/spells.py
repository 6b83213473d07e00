"""Which spell a caster chooses, and for whom."""

from collections.abc import Iterator

from tracker.core.engine.spell_costs import spell_using
from tracker.core.engine.tactics.field import Field
from tracker.core.engine.tactics.kinds import harms, reaches
from tracker.core.fight import order, targeting
from tracker.core.fight.sheet import Spell
from tracker.core.fight.sheet_data import unfit_spell_weapon
from tracker.core.fight.state import Combatant
from tracker.core.rules.tactics import danger_relieved
from tracker.core.rules.wound_dice import wound_or_all


def castable(caster: Combatant, spell: Spell) -> bool:
    return caster.can_pay_for(spell) and not unfit_spell_weapon(spell, caster.sheet.weapon(spell.weapon))


def can_cast_as_declared(caster: Combatant) -> bool:
    """Tell whether the caster can pay for any spell that it has declared, by name or by its weapon."""
    if not caster.sheet.spells:
        return True
    named = caster.sheet.spell(caster.declaration.spell)
    spells = [named] if named else [spell_using(caster, weapon) for weapon in caster.declared_weapons]
    return all(castable(caster, spell) and (named or not spell.prepare) for spell in spells if spell)


def _choices(field: Field, caster: Combatant) -> Iterator[Spell]:
    """Yield the spells that the caster can pay for. Under attack, it begins none that takes rounds."""
    for spell in caster.sheet.spells:
        ready = not spell.prepare or (caster.prepared and caster.declaration.spell == spell.name)
        if castable(caster, spell) and (ready or not field.attackers(caster)):
            yield spell


def healing(field: Field, caster: Combatant) -> tuple[Spell, Combatant] | None:
    """Return the spell and the friend with which the caster can avert the greatest danger."""
    best, greatest = None, 0
    for spell in _choices(field, caster):
        if not (spell.heal and targeting.helps(field.fight.rules, spell)):
            continue
        amount = wound_or_all(spell.heal)
        for friend in field.wounded(caster.sheet.side):
            danger = danger_relieved(field.fight.rules.auto, friend.held, friend.sheet.hits, amount)
            if danger > greatest and friend.id not in field.patients:
                best, greatest = (spell, friend), danger
    return best


def stun_relief(field: Field, caster: Combatant) -> Spell | None:
    """Return a spell with which a stunned caster can clear its own head."""
    spells = (spell for spell in _choices(field, caster) if not spell.prepare)
    return next((spell for spell in spells if order.may_relieve_own_stun(field.fight, caster, spell)), None)


def best_attack(field: Field, caster: Combatant, foe: Combatant) -> Spell | None:
    """Return the spell that is being prepared, or else that of the highest level which is not wasted."""
    fight = field.fight

    def is_of_use(spell: Spell) -> bool:
        if weapon := caster.sheet.weapon(spell.weapon):
            return reaches(caster, weapon, foe) and not order.reloading(fight, caster, weapon)
        return not order.hindrance(fight, foe)

    def worth(spell: Spell) -> tuple[bool, int]:
        return bool(caster.prepared) and caster.declaration.spell == spell.name, spell.level

    spells = (spell for spell in _choices(field, caster) if harms(fight.rules, spell) and is_of_use(spell))
    return max(spells, key=worth, default=None)
