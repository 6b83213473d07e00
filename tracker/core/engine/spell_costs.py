"""Which spell a name means, and what it takes to cast it."""

from tracker.core.base.language import ngettext
from tracker.core.engine.draft import Draft
from tracker.core.fight import order
from tracker.core.fight.changes import Set
from tracker.core.fight.names import find, matches
from tracker.core.fight.sheet import Sheet, Spell, Weapon
from tracker.core.fight.state import Combatant


def find_spell(sheet: Sheet, name: str) -> Spell | None:
    """Return the sheet's spell that a typed name means, or None for a spell that is made up on the spot."""
    if not matches(name, sheet.spells, lambda spell: spell.name):
        return None
    return find(name, sheet.spells, lambda spell: spell.name, "")


def spell_using(caster: Combatant, weapon: Weapon) -> Spell | None:
    """Return the spell that an attack with this weapon casts: the declared one, or else the cheapest."""
    if not caster.sheet.spells:
        return None
    return min(
        (spell for spell in caster.sheet.spells if spell.weapon == weapon.id),
        key=lambda spell: (spell.name != caster.declaration.spell, spell.cost, spell.prepare),
        default=None,
    )


def power_shortage_message(caster: Combatant, cost: int) -> str:
    """Return the message for a caster who lacks the power points."""
    return ngettext(
        "That takes {n} power point, and {who} has {left}.",
        "That takes {n} power points, and {who} has {left}.",
        cost,
        who=caster.name,
        left=caster.power_left,
    )


def check_castable(draft: Draft, caster: Combatant, spell: Spell) -> None:
    """Forbid a spell that is not fully prepared, or that the caster cannot pay for."""
    if spell.level > caster.sheet.level:
        draft.remark("above-level")
    rounds_prepared = caster.prepared if caster.declaration.spell == spell.name else 0
    if rounds_prepared < spell.prepare:
        draft.forbid(order.hindrance_reason(caster, "preparing"))
    check_affordable(draft, caster, spell)


def check_affordable(draft: Draft, caster: Combatant, spell: Spell) -> None:
    if not caster.can_pay_for(spell):
        draft.forbid(power_shortage_message(caster, spell.cost))


def power_cost(caster: Combatant, spell: Spell) -> int:
    """Return the spell's power points, or 0 for a caster whose power points are not tracked."""
    return 0 if caster.power_left is None else spell.cost


def pay_for(draft: Draft, caster: Combatant, spell: Spell) -> None:
    """Spend the spell's power points and the caster's preparation."""
    cost = power_cost(caster, spell)
    if cost or caster.prepared:
        draft.apply(Set(caster.id, power_spent=caster.power_spent + cost, prepared=0))
