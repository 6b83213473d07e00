"""Who acts when in this round."""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter
from typing import Literal, NamedTuple

from tracker.base.language import _
from tracker.fight.sheet import Weapon
from tracker.fight.state import ActionTaken, Combatant, Fight
from tracker.rules import steps

MAIN, FREE, EXTRA = "main", "free", "extra"

Hindrance = Literal[
    "absent", "out", "down", "helpless", "surprised", "lost", "running", "stunned", "must-parry",
    "reloading", "preparing",
]  # fmt: skip


class Slot(NamedTuple):
    """One action. `blows` has a weapon's id for each blow, or one empty id if it takes no weapon."""

    one: Combatant
    name: str
    step: int
    blows: tuple[str, ...]
    hindrance: Hindrance | None
    target: str

    @property
    def group(self) -> int:
        return steps.group_of(self.step)

    @property
    def deeds(self) -> list[ActionTaken]:
        return [each for each in self.one.turn.deeds if each.slot == self.name and self.name != FREE]

    @property
    def left(self) -> list[str]:
        """The blows yet to be struck."""
        if self.name in self.one.turn.passed:
            return []
        left = list(self.blows)
        if not self.one.turn.deeds:
            return left
        for deed in self.deeds:
            if left:
                left.remove(deed.weapon if deed.weapon in left else left[0])
        return left

    @property
    def open(self) -> bool:
        turn = self.one.turn
        if self.hindrance or self.name in turn.passed:
            return False
        return len(self.blows) > (len(self.deeds) if turn.deeds else 0)


def hindrance(fight: Fight, one: Combatant, *, moving: bool = False) -> Hindrance | None:
    """What keeps it from attacking or casting, or from even moving."""
    if not fight.arrived(one):
        return "absent"
    if not one.fighting:
        return "out"
    if one.helpless:
        return "down" if one.held.down else "helpless"
    if one.turn.surprised or one.turn.lost_actions:
        return "surprised" if one.turn.surprised else "lost"
    if moving:
        return None
    if one.held.stunned or one.held.no_parry:
        return "stunned"
    return "must-parry" if one.held.must_parry else "running" if one.turn.running else None


def away_because(one: Combatant) -> str:
    """For one who is not engaged."""
    return hindered_because(one, "absent" if one.fighting else "out")


def hindered_because(one: Combatant, hindrance: Hindrance) -> str:
    reasons = {
        "absent": _("{who} has yet to arrive."),
        "out": _("{who} is out of the fight."),
        "down": _("{who} is down."),
        "helpless": _("{who} cannot act."),
        "surprised": _("{who} is surprised, and can at best parry this round."),
        "lost": _("{who} has lost this round's actions."),
        "running": _("{who} is running from the melee."),
        "stunned": _("{who} is stunned."),
        "must-parry": _("{who} must parry."),
        "reloading": _("{who} is still reloading."),
        "preparing": _("{who} is still preparing the spell."),
    }
    return reasons[hindrance].format(who=one.name)


def reloading(fight: Fight, one: Combatant, weapon: Weapon) -> bool:
    return one.loaded_in.get(weapon.id, 0) > fight.round


def preparing(one: Combatant) -> bool:
    spell = one.sheet.spell(one.declaration.spell)
    return spell is not None and one.prepared < spell.prepare


def slots_of(fight: Fight, one: Combatant) -> list[Slot]:
    """Its declared action and those of haste, in the order of their steps."""
    plan, turn, rules = one.declaration, one.turn, fight.rules.round
    group = steps.action_group(rules, plan.action, plan.stars, plan.kind)
    if group is None or turn.newcomer or not fight.arrived(one):
        return []
    first = one.initiative and not turn.lost_initiative
    why = hindrance(fight, one, moving=group == 0)
    if not why and plan.spell and preparing(one):
        why = "preparing"
    if not why and one.loaded_in and one.declared_weapons:
        why = "reloading" if all(reloading(fight, one, each) for each in one.declared_weapons) else None
    weapons, target = plan.weapons or ("",), aimed_at(fight, one)
    blows = tuple(weapon for weapon in weapons for _attack in range(plan.attacks))
    slots = [Slot(one, MAIN, max(steps.step_of(group, first), turn.not_before), blows, why, target)]
    for extra in steps.haste_groups(rules, one.haste) if group else ():
        slots.append(Slot(one, f"haste-{extra}", steps.step_of(extra, first), weapons, why, target))
    return sorted(slots, key=lambda slot: slot.step)


def aimed_at(fight: Fight, one: Combatant) -> str:
    """Its declared target, or else the foe that it last struck at, if that is still in the fight."""
    touched = (deed.target for deed in reversed(one.turn.deeds) if deed.slot != FREE and deed.target)
    struck = (each for each in touched if fight[each].sheet.side != one.sheet.side)
    return next((each for each in (one.declaration.target, *struck) if each and fight[each].fighting), "")


def free_strikes(fight: Fight, one: Combatant) -> list[Slot]:
    """They wait in every step until they are struck or the round ends."""
    if not one.turn.free_strikes:
        return []
    why, targets = hindrance(fight, one), (fight[each.target] for each in one.turn.free_strikes)
    there = (each for each in targets if not each.removed and each.health != "dead")
    return [Slot(one, FREE, fight.step, ("",), why, each.id) for each in there]


def order(fight: Fight) -> list[Slot]:
    """The round's actions: by step, and within one the GM's combatants before the players'."""
    return in_order(slot for one in fight.combatants for slot in slots_of(fight, one))


def in_order(slots: Iterable[Slot]) -> list[Slot]:
    return sorted(slots, key=attrgetter("step", "one.sheet.player"))


def slots_by_id(fight: Fight, before: Fight, known: Mapping[str, list[Slot]]) -> dict[str, list[Slot]]:
    """Everyone's `slots_of`. Of those `known` from another state, all that cannot have changed are kept."""
    old = before.roster
    changed = {who: one for who, one in fight.roster.items() if one is not old.get(who)}
    # Beside the round and its rules, slots depend only on whom one can aim at.
    if (
        fight.round != before.round
        or fight.rules is not before.rules
        or any(_as_target(one) != _as_target(old[who]) for who, one in changed.items() if who in old)
    ):
        known = {}
    return {
        one.id: known[one.id] if one.id in known and one.id not in changed else slots_of(fight, one)
        for one in fight.combatants
    }


def _as_target(one: Combatant) -> tuple[str, bool]:
    return one.sheet.side, one.fighting


def waiting(fight: Fight) -> list[Slot]:
    """The actions yet to be taken in this step, free strikes first."""
    owed = [slot for one in fight.combatants for slot in free_strikes(fight, one)]
    return [slot for slot in (*owed, *order(fight)) if slot.step == fight.step and slot.open]


def next_step(fight: Fight) -> int | None:
    """The next in which anyone has something to do."""
    return next((slot.step for slot in order(fight) if slot.step > fight.step and slot.open), None)


def rollable(fight: Fight, waiting: list[Slot]) -> Iterator[Slot]:
    """The GM's waiting attacks that the tracker can roll."""
    return (
        slot
        for slot in waiting
        if slot.target
        and slot.one.sheet.weapons
        and not slot.one.sheet.player
        and slot.one.sheet.side not in fight.setup.own_dice
        and (slot.name == FREE or slot.one.declaration.action in ("melee", "missile"))
    )
