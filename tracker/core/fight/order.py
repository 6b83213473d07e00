"""Who acts when in this round."""

from collections.abc import Iterable, Iterator
from functools import cache
from operator import attrgetter, itemgetter
from typing import Literal, NamedTuple

from tracker.core.base.language import N_, _
from tracker.core.fight import targeting
from tracker.core.fight.sheet import Spell, Weapon
from tracker.core.fight.state import ActionTaken, Combatant, Fight, for_the_latest_fight
from tracker.core.rules import steps
from tracker.core.rules.wound_dice import wound_or_all

# The names of slots: the declared action, a free strike, and an action beyond those declared.
MAIN, FREE, EXTRA = "main", "free", "extra"

Schedule = tuple[tuple[int, str], ...]
Hindrance = Literal[
    "absent", "out", "down", "helpless", "surprised", "lost", "running", "stunned", "must-parry",
    "reloading", "preparing", "unarmed",
]  # fmt: skip

_REASONS: dict[Hindrance, str] = {
    "absent": N_("{who} has yet to arrive."),
    "out": N_("{who} is out of the fight."),
    "down": N_("{who} is down."),
    "helpless": N_("{who} cannot act."),
    "surprised": N_("{who} is surprised, and can at best parry this round."),
    "lost": N_("{who} has lost this round's actions."),
    "running": N_("{who} is running from the melee."),
    "stunned": N_("{who} is stunned."),
    "must-parry": N_("{who} must parry."),
    "reloading": N_("{who} is still reloading."),
    "preparing": N_("{who} is still preparing the spell."),
    "unarmed": N_("{who} has no weapon left for that action."),
}

_step_and_player = attrgetter("step", "combatant.sheet.player")


class Slot(NamedTuple):
    """One action of a combatant in the round's order.

    `name` is MAIN, FREE or "haste-" and a group. `blows` has a weapon's id for each attack of the action,
    or a single empty id if it takes no weapon. `hindrance` is what keeps the combatant from taking it.
    """

    combatant: Combatant
    name: str
    step: int
    blows: tuple[str, ...]
    hindrance: Hindrance | None
    target: str

    @property
    def group(self) -> int:
        return steps.group_of(self.step)

    @property
    def actions(self) -> list[ActionTaken]:
        """What the combatant has done in this slot. A free strike has no slot once it is struck."""
        if self.name == FREE:
            return []
        return [action for action in self.combatant.turn.actions if action.slot == self.name]

    @property
    def left(self) -> list[str]:
        """The weapons' ids for the attacks that are still to come in this slot."""
        turn = self.combatant.turn
        if self.name in turn.passed:
            return []
        left = list(self.blows)
        for action in self.actions if turn.actions else ():
            if left:
                left.remove(action.weapon if action.weapon in left else left[0])
        return left

    @property
    def open(self) -> bool:
        """Whether the combatant can still act in this slot."""
        return not self.hindrance and bool(self.left)


def hindrance(fight: Fight, combatant: Combatant, *, moving: bool = False) -> Hindrance | None:
    """Return what keeps the combatant from attacking and casting or, with `moving`, from moving."""
    if not fight.arrived(combatant):
        return "absent"
    if not combatant.fighting:
        return "out"
    wounds, turn = combatant.held, combatant.turn
    if combatant.helpless:
        return "down" if wounds.down else "helpless"
    if turn.surprised:
        return "surprised"
    if turn.lost_actions:
        return "lost"
    if moving:
        return None
    if wounds.stunned or wounds.no_parry:
        return "stunned"
    if wounds.must_parry:
        return "must-parry"
    return "running" if turn.running else None


def hindrance_reason(combatant: Combatant, hindrance: Hindrance) -> str:
    """Return the sentence that tells the user of this hindrance."""
    return _(_REASONS[hindrance], who=combatant.name)


def absence_reason(combatant: Combatant) -> str:
    """Return the sentence that says why a combatant who is not engaged takes no part."""
    return hindrance_reason(combatant, "absent" if combatant.fighting else "out")


def reloading(fight: Fight, combatant: Combatant, weapon: Weapon) -> bool:
    return combatant.loaded_in.get(weapon.id, 0) > fight.round


def preparing(combatant: Combatant) -> bool:
    """Tell whether the combatant's declared spell needs more rounds of preparation."""
    spell = combatant.sheet.spell(combatant.declaration.spell)
    return spell is not None and combatant.prepared < spell.prepare


def slots_of(fight: Fight, combatant: Combatant) -> list[Slot]:
    """Return the combatant's declared action and those that haste gives it, in the order of their steps."""
    return [_slot(fight, combatant, name, step) for step, name in _schedule(fight, combatant)]


def first_step(fight: Fight, combatant: Combatant) -> int | None:
    """Return the step of the combatant's first slot, if it has one."""
    schedule = _schedule(fight, combatant)
    return schedule[0][0] if schedule else None


def _schedule(fight: Fight, combatant: Combatant) -> Schedule:
    """Return the step and the name of each of the combatant's slots. That is far less work than a slot."""
    declaration, turn, rules = combatant.declaration, combatant.turn, fight.rules.round
    group = steps.action_group(rules, declaration.action, declaration.stars, declaration.kind)
    if group is None or turn.newcomer or not fight.arrived(combatant):
        return ()
    initiative = combatant.initiative and not turn.lost_initiative
    haste = 1 if declaration.action in targeting.HANDLING else combatant.haste
    return _schedule_for(group, steps.haste_groups(rules, haste), initiative, turn.not_before)


@cache
def _schedule_for(group: int, haste_groups: tuple[int, ...], initiative: bool, not_before: int) -> Schedule:
    schedule = [(max(steps.step_of(group, initiative), not_before), MAIN)]
    if group:  # haste gives no further moves
        schedule += [(steps.step_of(extra, initiative), f"haste-{extra}") for extra in haste_groups]
    return tuple(sorted(schedule, key=itemgetter(0)))


def _slot(fight: Fight, combatant: Combatant, name: str, step: int) -> Slot:
    declaration = combatant.declaration
    blows = declaration.weapons or ("",)
    attacks = declaration.attacks if name == MAIN else 1
    if _lacks_a_weapon(combatant):
        blows = _blows_with_what_is_left(combatant, name, attacks) or blows
    elif attacks > 1:
        blows = tuple(weapon for weapon in blows for _attack in range(attacks))
    return Slot(
        combatant, name, step, blows, action_hindrance(fight, combatant), current_target(fight, combatant)
    )


def _lacks_a_weapon(combatant: Combatant) -> bool:
    """Tell whether a weapon that is declared for an attack has been dropped, broken or shot empty."""
    declaration = combatant.declaration
    for weapon in combatant.sheet.weapons:
        if weapon.id in declaration.weapons and not combatant.can_wield(weapon):
            return declaration.action not in ("hold", "move", *targeting.HANDLING)
    return False


def _blows_with_what_is_left(combatant: Combatant, slot: str, attacks: int) -> tuple[str, ...]:
    """Return a slot's blows without those of a lost weapon. A spare is drawn unless that one has struck."""
    declared = combatant.declaration.weapons
    struck = [action.weapon for action in combatant.turn.actions if action.slot == slot]
    usable = [weapon.id for weapon in combatant.declared_weapons if combatant.can_wield(weapon)]
    if not usable and set(struck).isdisjoint(declared) and (spare := combatant.spare_weapon):
        usable = [spare.id]
    over = (weapon for weapon in struck if weapon not in usable)
    return (*over, *(weapon for weapon in usable for _attack in range(attacks)))


def may_relieve_own_stun(fight: Fight, caster: Combatant, spell: Spell | None) -> bool:
    """Tell whether the caster is stunned, and this is a spell against stun, which it may cast on itself."""
    if not (spell and spell.heal and hindrance(fight, caster) == "stunned"):
        return False
    cure = wound_or_all(spell.heal)
    return cure is None or bool(cure.stunned or cure.no_parry)


def action_hindrance(fight: Fight, combatant: Combatant) -> Hindrance | None:
    """Return what keeps the combatant from the action that it has declared."""
    declaration = combatant.declaration
    if hindered := hindrance(fight, combatant, moving=declaration.action == "move"):
        on_itself = declaration.target == combatant.id
        if not (on_itself and may_relieve_own_stun(fight, combatant, combatant.declared_spell)):
            return hindered
    if declaration.spell and preparing(combatant):
        return "preparing"
    if _lacks_a_weapon(combatant) and not _blows_with_what_is_left(combatant, "", 1):
        return "unarmed"
    weapons = combatant.declared_weapons if combatant.loaded_in else ()
    if weapons and all(reloading(fight, combatant, weapon) for weapon in weapons):
        return "reloading"
    return None


def current_target(fight: Fight, combatant: Combatant) -> str:
    """Return the id of the declared target, or else of the foe last attacked, if it can still be one."""
    declaration = combatant.declaration
    if declaration.target and targeting.stays_target(
        combatant, declaration.action, fight[declaration.target]
    ):
        return declaration.target
    for action in reversed(combatant.turn.actions):
        if action.slot != FREE and action.target:
            target = fight[action.target]
            if target.fighting and not targeting.friends(combatant, target):
                spell = combatant.sheet.spell(declaration.spell)
                return target.id if targeting.suits(fight, combatant, spell, target) else ""
    return ""


def spell_target(fight: Fight, caster: Combatant, spell: Spell | None) -> str:
    """Return the id of the current target if the spell was declared for it or suits it, and otherwise ""."""
    target_id, declaration = current_target(fight, caster), caster.declaration
    declared = spell is not None and (spell.name, target_id) == (declaration.spell, declaration.target)
    return (
        target_id
        if target_id and (declared or targeting.suits(fight, caster, spell, fight[target_id]))
        else ""
    )


def free_strikes(fight: Fight, combatant: Combatant) -> list[Slot]:
    """Return the combatant's free strikes, which wait in every step until struck or until the round ends."""
    targets = (fight[strike.target] for strike in combatant.turn.free_strikes)
    return [
        Slot(combatant, FREE, fight.step, ("",), hindrance(fight, combatant), target.id)
        for target in targets
        if not target.removed and target.health != "dead"
    ]


def all_free_strikes(fight: Fight) -> list[Slot]:
    return [
        slot
        for striker in fight.roster.values()
        if striker.turn.free_strikes and not striker.removed
        for slot in free_strikes(fight, striker)
    ]


def order(fight: Fight) -> list[Slot]:
    """Return all the round's actions by their steps, and within a step the GM's before the players'."""
    slots = (slot for combatant in fight.combatants for slot in slots_of(fight, combatant))
    return sorted(slots, key=_step_and_player)


@for_the_latest_fight
def waiting(fight: Fight) -> list[Slot]:
    """Return the actions not yet taken in this step, free strikes first, even if the fight has ended."""
    due = [
        _slot(fight, combatant, name, step)
        for combatant in (fight.roster.values() if fight.step != steps.DECLARATION else ())
        if combatant.fighting
        for step, name in _schedule(fight, combatant)
        if step == fight.step
    ]
    return waiting_among(fight, sorted(due, key=_step_and_player))


def waiting_among(fight: Fight, slots: Iterable[Slot]) -> list[Slot]:
    """Return the free strikes, and then those of the slots that are still open in this step."""
    return [slot for slot in (*all_free_strikes(fight), *slots) if slot.step == fight.step and slot.open]


def next_step(fight: Fight) -> int | None:
    """Return the next step of this round in which anyone has something to do."""
    later = [
        (step, name, combatant)
        for combatant in fight.roster.values()
        if combatant.fighting
        for step, name in _schedule(fight, combatant)
        if step > fight.step
    ]
    later.sort(key=itemgetter(0))
    return next((step for step, name, combatant in later if _slot(fight, combatant, name, step).open), None)


def opening_step(fight: Fight) -> int:
    """Return the step that the round's first action moves to from the declaration."""
    return next_step(fight) or steps.step_of(fight.rules.round.melee, initiative=False)


def volley_slots(fight: Fight, waiting: list[Slot]) -> Iterator[Slot]:
    """Yield those of the waiting slots that are attacks of the GM's which the tracker can roll."""
    for slot in waiting:
        attacker = slot.combatant
        is_attack = slot.name == FREE or attacker.declaration.action in ("melee", "missile")
        tracker_rolls = not (
            fight.rolls_own_dice(attacker) or (attacker.sheet.player and not fight.plays_itself(attacker))
        )
        if is_attack and tracker_rolls and slot.target and attacker.sheet.weapons:
            yield slot
