"""Which of a combatant's attacks comes next: at whom, with which weapon and with which share of the OB."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from tracker.core.engine.attack.declared import as_declared
from tracker.core.engine.attack.into_melee import default_tumult, in_tumult
from tracker.core.engine.attack.position import in_position, out_of_range, remembered_position
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.engine.round import turns
from tracker.core.fight import order
from tracker.core.fight.order import EXTRA, FREE, MAIN, Slot
from tracker.core.fight.sheet import Sheet, Weapon
from tracker.core.fight.state import ActionTaken, Combatant, Fight
from tracker.core.fight.targeting import CASTING, friends
from tracker.core.rules.steps import DECLARATION
from tracker.core.rules.sums import parts_for

# Stands in for a foe who is not known yet. It adds no modifier and weakens no parry.
ANY_FOE = Combatant("", Sheet("", "", hits=1, size="shrunk"))


class NextAttack(NamedTuple):
    """An attack with no position or options yet. `slot` is None for a free strike or an undeclared attack."""

    attack: AttackSetup
    slot: Slot | None

    @property
    def slot_name(self) -> str:
        if self.attack.free_strike:
            return FREE
        return self.slot.name if self.slot else EXTRA

    @property
    def closing_penalty(self) -> int:
        """The penalty for having closed in, which holds for all attacks of the declared action."""
        return self.attack.attacker.turn.closing_in if self.slot_name == MAIN else 0

    def without_options(self, fight: Fight) -> AttackSetup:
        """Return the attack as a command with no options makes it: as declared, from the last position."""
        position, closing = remembered_position(self.attack), parts_for(closing=self.closing_penalty)
        return as_declared(fight, in_position(self.attack, position, closing))

    def at_target(self, fight: Fight) -> AttackSetup:
        """Like `without_options`, with the DB or the penalty that a shot into melee brings."""
        attack, rules = self.without_options(fight), fight.rules.shooting_into_melee
        if not attack.partners:
            return attack
        return in_tumult(attack, rules.methods[0], default_tumult(rules, rules.methods[0], attack))


def next_target(fight: Fight, attacker: Combatant) -> str:
    """Return the id of the target of an attack that names none, or "" if the GM has to be asked.

    A free strike goes first, unless the attacker's own action is due in this step.
    """
    if strikes := order.free_strikes(fight, attacker):
        fight = _opened(fight)
        slot = turns.next_slot(fight, attacker, attacking=True)
        if slot is None or slot.step != fight.step:
            return strikes[0].target
    target_id, declaration = order.current_target(fight, attacker), attacker.declaration
    casts_on_friend = (
        target_id
        and declaration.action in CASTING
        and not declaration.weapons
        and friends(attacker, fight[target_id])
    )
    return "" if casts_on_friend else target_id


def next_attack(
    fight: Fight, attacker: Combatant, target: Combatant, weapon: Weapon | None = None
) -> NextAttack | None:
    """Return the attacker's next attack on this target, or None if it has no weapon."""
    strike = next((strike for strike in attacker.turn.free_strikes if strike.target == target.id), None)
    slot = None
    if not strike:
        # Only haste gives a choice of slots, and finding the opening step means looking at everyone.
        slot = turns.next_slot(_opened(fight) if attacker.haste > 1 else fight, attacker, attacking=True)
    weapon = weapon or (_free_strike_weapon(attacker) if strike else _slot_weapon(attacker, slot))
    if weapon is None:
        return None
    return _divided(AttackSetup(attacker, target, weapon, free_strike=strike), slot, attacker.turn.actions)


def remaining_attacks(fight: Fight, attacker: Combatant, target: Combatant) -> Iterator[AttackSetup]:
    """Yield the attacks that the attacker's slots still hold this round, as made with no options."""
    taken = list(attacker.turn.actions)
    unloaded = {weapon.id for weapon in attacker.sheet.weapons if order.reloading(fight, attacker, weapon)}
    for slot in order.slots_of(fight, attacker):
        if not slot.open or not slot.group or slot.step < fight.step:
            continue
        for weapon in map(attacker.sheet.weapon, slot.left):
            if weapon is None or weapon.id in unloaded:
                continue
            if weapon.kind != "melee" and out_of_range(weapon, attacker.bearing(target.id)):
                continue
            yield _divided(AttackSetup(attacker, target, weapon), slot, taken).at_target(fight)
            taken.append(ActionTaken(slot.name, target.id, weapon.id))
            if weapon.reload:
                unloaded.add(weapon.id)


def _opened(fight: Fight) -> Fight:
    """Return the fight in the step in which an attack would be made, since that ends the declaration."""
    return evolve(fight, step=order.opening_step(fight)) if fight.step == DECLARATION else fight


def _slot_weapon(attacker: Combatant, slot: Slot | None) -> Weapon | None:
    declared = attacker.sheet.weapon(slot.left[0]) if slot else None
    return declared or attacker.weapon


def _free_strike_weapon(attacker: Combatant) -> Weapon | None:
    weapons = (*attacker.declared_weapons, *attacker.sheet.weapons)
    return next((weapon for weapon in weapons if weapon.kind == "melee"), attacker.weapon)


def _divided(attack: AttackSetup, slot: Slot | None, taken: Sequence[ActionTaken]) -> NextAttack:
    """Give the attack its place among the declared ones. Shots, haste and free strikes keep the whole OB."""
    whole = NextAttack(attack, slot)
    if whole.slot_name not in (MAIN, EXTRA) or attack.weapon.kind != "melee":
        return whole
    place = sum(action.slot in (MAIN, EXTRA) and action.weapon == attack.weapon.id for action in taken)
    attacks = attack.attacker.declaration.attacks
    return NextAttack(evolve(attack, attacks=attacks, place=place), slot) if attacks > 1 or place else whole
