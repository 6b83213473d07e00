"""A combatant's next attack: at whom, with which weapon and share of the OB, and with what it has declared.

The OB and DB on a card are worked out here too, by the functions that an attack uses.
"""

from collections.abc import Container, Iterator, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from tracker.core.commands import options
from tracker.core.commands.command import Option
from tracker.core.engine import turns
from tracker.core.engine.attack.into_melee import default_tumult, in_tumult
from tracker.core.engine.attack.setup import (
    AttackSetup,
    db_sum,
    in_position,
    ob_sum,
    ob_to_aim_with,
    remembered_position,
)
from tracker.core.engine.attack.situation import inapplicable_options
from tracker.core.fight import order, parries, places
from tracker.core.fight.melee import friends_fighting, melee_foes
from tracker.core.fight.order import EXTRA, FREE, MAIN, Slot
from tracker.core.fight.sheet import Sheet, Weapon
from tracker.core.fight.state import NO_INTENT, ActionTaken, AttackPosition, Combatant, Fight, Parry
from tracker.core.fight.targeting import CASTING, friends
from tracker.core.rules import movement
from tracker.core.rules.steps import DECLARATION
from tracker.core.rules.sums import Part, Sum, nonzero, parts_for

# Stands in for a foe who is not known yet. It adds no modifier and weakens no parry.
ANY_FOE = Combatant("", Sheet("", side="", hits=1, size="shrunk"))
# Stands in for a weapon that is not known. Every parry counts in full against a two-handed one.
_ANY_WEAPON = Weapon(
    "", "", table="", ob=0, kind="melee", grip="two-handed", fumble=0, cap=1, reload=0, ranges=()
)


class NextAttack(NamedTuple):
    """An attack with no position or options yet. `slot` is None for a free strike or an undeclared attack."""

    attack: AttackSetup
    slot: Slot | None

    @property
    def slot_name(self) -> str:
        if self.attack.free_strike:
            return FREE
        return self.slot.name if self.slot else EXTRA

    def closing(self, fight: Fight, way: movement.Closing | None = None) -> Sum:
        """Return the penalty for closing in by this way, or else by the cheapest with a full manoeuvre.

        One who is there already keeps the penalty of the declared action for all its attacks.
        """
        attacker = self.attack.attacker
        if way is None and self.attack.feet_to_close:
            way = places.closing(fight, attacker, self.attack.target)
        if way:
            return nonzero([Part("closing", way.penalty, basis=way.feet)])
        return parts_for(closing=attacker.turn.closing_in if self.slot_name == MAIN else 0)

    def without_options(self, fight: Fight, way: movement.Closing | None = None) -> AttackSetup:
        """Return the attack as a command with no options makes it: as declared, from the last position."""
        return self.made_from(fight, remembered_position(self.attack), self.closing(fight, way))

    def made_from(self, fight: Fight, position: AttackPosition, closing: Sum) -> AttackSetup:
        """Return the attack as declared, from this position and with this penalty for closing in."""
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
        fight = opened(fight)
        slot = turns.next_slot(fight, attacker, attacking=True)
        if slot is None or slot.step != fight.step:
            return strikes[0].target
    target_id, declaration = order.current_target(fight, attacker), attacker.declaration
    casts_on_friend = (
        target_id
        and (declaration.action == "use" or (declaration.action in CASTING and not declaration.weapons))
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
        slot = turns.next_slot(opened(fight) if attacker.haste > 1 else fight, attacker, attacking=True)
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
            if weapon is None or weapon.id in unloaded or not attacker.can_wield(weapon):
                continue
            if places.cost(fight, attacker, target, weapon) is None:
                continue
            yield _divided(AttackSetup(attacker, target, weapon), slot, taken).at_target(fight)
            taken.append(ActionTaken(slot.name, target.id, weapon.id))
            if weapon.kind == "melee" and (way := places.closing(fight, attacker, target)).feet:
                turn = evolve(attacker.turn, closing_in=way.penalty if slot.name == MAIN else 0)
                attacker = evolve(places.standing_at(attacker, target.away), turn=turn)
            if weapon.reload:
                unloaded.add(weapon.id)


def opened(fight: Fight) -> Fight:
    """Return the fight in the step in which an attack would be made, since that ends the declaration."""
    return evolve(fight, step=order.opening_step(fight)) if fight.step == DECLARATION else fight


def _slot_weapon(attacker: Combatant, slot: Slot | None) -> Weapon | None:
    declared = attacker.sheet.weapon(slot.left[0]) if slot else None
    return declared or attacker.weapon


def _free_strike_weapon(attacker: Combatant) -> Weapon | None:
    weapons = filter(attacker.can_wield, (*attacker.declared_weapons, *attacker.sheet.weapons))
    return next((weapon for weapon in weapons if weapon.kind == "melee"), attacker.weapon)


def _divided(attack: AttackSetup, slot: Slot | None, taken: Sequence[ActionTaken]) -> NextAttack:
    """Give the attack its place among the declared ones. Shots, haste and free strikes keep the whole OB."""
    whole = NextAttack(attack, slot)
    if whole.slot_name not in (MAIN, EXTRA) or attack.weapon.kind != "melee":
        return whole
    place = sum(action.slot in (MAIN, EXTRA) and action.weapon == attack.weapon.id for action in taken)
    attacks = attack.attacker.declaration.attacks
    return NextAttack(evolve(attack, attacks=attacks, place=place), slot) if attacks > 1 or place else whole


# What a declaration adds to its attack: aim, subduing, a push, and friends in the line of fire


def as_declared(fight: Fight, attack: AttackSetup, given: Container[str] = ()) -> AttackSetup:
    """Return the attack with all of its declaration that fits it, except for the options `given`.

    The aim shrinks to the OB that is left. Of the declaration, a free strike keeps only the subduing.
    """
    if attack.free_strike:
        spares = attack.attacker.turn.intent.subdue and attack.weapon.kind != "elemental"
        return evolve(attack, subdue=True) if spares and options.SUBDUE.name not in given else attack
    if attack.weapon.kind in ("missile", "thrown") and (
        partners := friends_fighting(fight, attack.attacker, attack.target)
    ):
        attack = evolve(attack, partners=partners)
    if (intent := attack.attacker.turn.intent) == NO_INTENT:
        return attack
    barred = inapplicable_options(fight, attack)
    declared: dict[Option[Any], Any] = {
        options.AIM: min(intent.aim, ob_to_aim_with(fight, attack)),
        options.SUBDUE: intent.subdue,
        options.PUSH: "resisted" if intent.push else "",
    }
    return evolve(
        attack,
        **{key.name: value for key, value in declared.items() if key not in barred and key.name not in given},
    )


def declared_options(fight: Fight, attack: AttackSetup) -> dict[str, str]:
    """Return what the declaration adds to the attack as the options that would say the same, by name."""
    attack = as_declared(fight, evolve(attack, aim=0, subdue=False, push=""))
    rules = fight.rules.shooting_into_melee
    texts = {
        options.AIM.name: attack.aim and str(attack.aim),
        options.SUBDUE.name: attack.subdue and "yes",
        options.PUSH.name: attack.push,
        options.TUMULT.name: attack.partners and str(default_tumult(rules, rules.methods[0], attack)),
        options.PARTNERS.name: ",".join(partner.name for partner in attack.partners),
    }
    return {name: text for name, text in texts.items() if text}


# The OB and DB on a card


def next_ob(fight: Fight, combatant: Combatant) -> Sum | None:
    """Return the parts of the OB of the combatant's next attack with no options, or None if it is unarmed."""
    upcoming = next_attack(fight, combatant, fight.roster.get(next_target(fight, combatant), ANY_FOE))
    if upcoming is None:
        return None
    if upcoming.attack.feet_to_close and not places.closing(fight, combatant, upcoming.attack.target).reaches:
        return ob_sum(fight, upcoming.without_options(fight, movement.Closing()))  # it only moves this round
    return ob_sum(fight, upcoming.at_target(fight))


def current_db(fight: Fight, combatant: Combatant, parry: Parry | None = None) -> Sum:
    """Return the parts of the DB that the combatant has against the foe and weapon that `parry` meets.

    Failing that, it is the DB against its melee foe's next attack, or else any melee attack from the front.
    """
    if parry and (foe_id := parries.parried_foe(fight, combatant, parry)):
        foe, weapon = fight[foe_id], parries.parried_weapon(fight, foe_id, parry)
    else:
        foe, weapon = _melee_foe(fight, combatant), None
    if upcoming := next_attack(fight, foe, combatant, weapon):
        return db_sum(fight, upcoming.at_target(fight))
    # The foe's weapons are unknown, so parries against several of them cannot be told apart. One must count.
    parry = parry or parries.sliders(fight, combatant)[0]
    alone = evolve(parry, points=parries.effective_points(fight, combatant, parry), forced=True)
    return db_sum(fight, AttackSetup(foe, evolve(combatant, parries=(alone,)), _ANY_WEAPON))


def _melee_foe(fight: Fight, combatant: Combatant) -> Combatant:
    """Return the foe that the main parry meets if it still fights, or else the first in melee."""
    if foe_id := parries.parried_foe(fight, combatant, parries.MAIN_PARRY):
        foe = fight[foe_id]
        if fight.engaged(foe) and foe.sheet.side != combatant.sheet.side:
            return foe
    return next(iter(melee_foes(fight, combatant)), ANY_FOE)
