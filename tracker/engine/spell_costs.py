"""Which spell a name means, and what it takes to cast it."""

from tracker.base.language import _
from tracker.commands.names import find, matches
from tracker.engine.draft import Draft
from tracker.fight import order
from tracker.fight.changes import Set
from tracker.fight.sheet import Sheet, Spell
from tracker.fight.state import Combatant


def spell_named(sheet: Sheet, name: str) -> Spell | None:
    """None for a name that fits none of its spells, and so stands for one made up on the spot."""
    if not matches(name, sheet.spells, lambda each: each.name):
        return None
    return find(name, sheet.spells, lambda each: each.name, "")


def too_costly(one: Combatant, cost: int) -> str:
    return _(
        "That takes {cost} power points, and {who} has {left}.", cost=cost, who=one.name, left=one.power_left
    )


def check_castable(draft: Draft, one: Combatant, spell: Spell) -> None:
    if (one.prepared if one.declaration.spell == spell.name else 0) < spell.prepare:
        draft.forbid(order.hindered_because(one, "preparing"))
    if one.power_left is not None and spell.cost > one.power_left:
        draft.forbid(too_costly(one, spell.cost))


def price(one: Combatant, spell: Spell) -> int:
    """Nothing where power points are not kept."""
    return 0 if one.power_left is None else spell.cost


def pay_for(draft: Draft, one: Combatant, spell: Spell) -> None:
    if price(one, spell) or one.prepared:
        draft.apply(Set(one.id, power_spent=one.power_spent + price(one, spell), prepared=0))
