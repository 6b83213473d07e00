"""Everyone's declaration as a row of a table, and what can be declared."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.fight import order, parries
from tracker.core.fight.order import Hindrance
from tracker.core.fight.sheet import Item, Weapon
from tracker.core.fight.sides import party_sides
from tracker.core.fight.state import Combatant, Fight
from tracker.core.fight.targeting import HANDLING
from tracker.core.rules.steps import DECLARATION
from tracker.core.session.sliders import points_after_step
from tracker.core.text.places import feet


class DeclarationRow(NamedTuple):
    """A combatant's declaration, with its target's name and the points on each of its sliders."""

    combatant: Combatant
    hindrance: Hindrance | None
    target: str
    parries: tuple[int, ...]

    @property
    def needs_target(self) -> bool:
        return self.combatant.declaration.action in ("melee", "missile") and not self.hindrance


def declaration_rows(fight: Fight) -> list[DeclarationRow]:
    """Return a row for everyone who takes part, one side after the other and the players' first."""
    party = party_sides(fight)
    sides = sorted(fight.sides, key=lambda side: side not in party)
    engaged = sorted(
        filter(fight.engaged, fight.combatants), key=lambda combatant: sides.index(combatant.sheet.side)
    )
    return [declaration_row(fight, combatant) for combatant in engaged]


def declaration_row(fight: Fight, combatant: Combatant) -> DeclarationRow:
    target, place = combatant.declaration.target, combatant.declaration.place
    return DeclarationRow(
        combatant,
        order.hindrance(fight, combatant),
        fight[target].name if target else "" if place is None else feet(place),
        tuple(parry.points for parry in parries.sliders(fight, combatant)),
    )


def is_declaring(fight: Fight) -> bool:
    """Tell whether the round has yet to begin."""
    return fight.step == DECLARATION and not fight.ended


def misses_its_target(combatant: Combatant) -> bool:
    """Tell whether its target has left the fight, and what it has declared needs another."""
    return combatant.turn.lost_target and combatant.declaration.action not in (*HANDLING, "move", "hold")


def usable_weapons(combatant: Combatant) -> list[Weapon]:
    """Return the weapons with which it can attack. The weapon of a spell is used by casting that."""
    return list(filter(combatant.can_wield, combatant.sheet.arms))


def dropped_weapons(combatant: Combatant) -> list[Weapon]:
    return [weapon for weapon in combatant.sheet.arms if weapon.dropped and not weapon.broken]


def items_left(combatant: Combatant) -> list[Item]:
    return [item for item in combatant.sheet.items if item.count]


def able_to_parry(combatants: Sequence[Combatant]) -> list[Combatant]:
    return [combatant for combatant in combatants if parries.can_parry(combatant)]


def engaged_foes(fight: Fight, combatant: Combatant) -> list[Combatant]:
    side = combatant.sheet.side
    return [other for other in fight.combatants if other.sheet.side != side and fight.engaged(other)]


def joint_slide(fight: Fight, combatants: Sequence[Combatant], direction: int) -> Command | None:
    """Return the command that moves the first one's slider by a step, and gives the others the same parry.

    Return None if none of the others can parry.
    """
    first, *others = combatants
    if not (able := able_to_parry(others)):
        return None
    points = points_after_step(fight, first, 0, direction)
    return verbs.PARRY(name=joined_names([first, *able]), points=points, slide="yes")


def joined_names(combatants: Sequence[Combatant]) -> str:
    """Join the names with commas, which is how a command takes several."""
    return ",".join(combatant.name for combatant in combatants)
