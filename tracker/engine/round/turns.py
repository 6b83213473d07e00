"""Taking one's turn: being able to, using up an action, moving, passing and falling behind."""

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.commands import options
from tracker.engine.draft import Draft
from tracker.fight import order
from tracker.fight.changes import Clock
from tracker.fight.events import Attempt, Delayed, Moved, Passed
from tracker.fight.order import EXTRA, FREE, MAIN, Slot
from tracker.fight.state import ActionTaken, Combatant, Fight
from tracker.rules import steps
from tracker.rules.sums import Part, Sum, change_penalty, nonzero, total


def open_round(draft: Draft) -> None:
    """The first action of a round ends its declaration."""
    fight = draft.fight
    if fight.step == steps.DECLARATION:
        step = order.next_step(fight) or steps.step_of(fight.rules.round.melee, initiative=False)
        draft.apply(Clock(fight.round, step))


def check_able(draft: Draft, one: Combatant, *, moving: bool = False) -> None:
    if why := order.hindrance(draft.fight, one, moving=moving):
        draft.forbid(order.hindered_because(one, why))


def check_target(draft: Draft, one: Combatant, target: Combatant) -> None:
    if target.id == one.id:
        raise Invalid(_("{who} cannot attack itself. Name another target.", who=one.name))
    if not draft.fight.arrived(target):
        draft.forbid(order.hindered_because(target, "absent"))
    if target.status in ("dead", "fled"):
        draft.forbid(order.hindered_because(target, "out"))


def slot_for(fight: Fight, one: Combatant, *, attacking: bool = False) -> Slot | None:
    """The action that it would use now: the one in this step, or else its declared one, or else any."""
    slots = [slot for slot in order.slots_of(fight, one) if slot.left and not (attacking and slot.group == 0)]
    return min(slots, key=lambda slot: (slot.step != fight.step, slot.name != MAIN), default=None)


def remark_on(draft: Draft, slot: Slot | None) -> None:
    if slot is None or slot.step != draft.fight.step:
        draft.remark("out-of-order" if slot else "beyond-declared")


def use_action(draft: Draft, who: str, target: str = "") -> None:
    """For what takes a whole action, however many blows were declared."""
    one = draft.fight[who]
    slot = slot_for(draft.fight, one)
    remark_on(draft, slot)
    deeds = (
        [ActionTaken(slot.name, target, weapon) for weapon in slot.left]
        if slot
        else [ActionTaken(EXTRA, target)]
    )
    draft.set_turn(who, deeds=(*one.turn.deeds, *deeds), offered={})


def keep_turn(draft: Draft, before: Combatant) -> None:
    """A change in mid-round must not move an action that is still to come into a step gone by."""
    fight = draft.fight
    gone = [slot for slot in order.slots_of(fight, before) if slot.name == MAIN and slot.step < fight.step]
    now = [slot for slot in order.slots_of(fight, fight[before.id]) if slot.name == MAIN]
    redeclared = before.declaration.action != fight[before.id].declaration.action
    if now and now[0].step < fight.step and (redeclared or not gone):
        draft.set_turn(before.id, not_before=fight.step)


def attempt(draft: Draft, one: Combatant, parts: Sum, prompt: str) -> Attempt:
    """A skill roll."""
    roll = draft.roll(options.ROLL, "open", one, prompt)
    return Attempt(one.id, roll.total + total(parts), roll, nonzero(parts))


def manoeuvre(draft: Draft, one: Combatant) -> Attempt:
    changed = 0
    if was := one.turn.changed_from:
        changed = change_penalty(
            draft.fight.rules.change_of_action, was, one.declaration.action, manoeuvre=True
        )
    command = draft.command
    parts = (
        Part("skill", command.value(options.SKILL, 0)),
        Part("change", changed),
        Part("gm", command.value(options.MOD, 0)),
    )
    return attempt(draft, one, parts, _("{who}'s manoeuvre", who=one.name))


def move(draft: Draft) -> Moved:
    one = draft.find_combatant(draft.command[options.NAME])
    check_able(draft, one, moving=True)
    open_round(draft)
    rolls = any(key in draft.command for key in (options.SKILL, options.MOD, options.ROLL))
    event = Moved(one.id, manoeuvre(draft, one) if rolls else None)
    use_action(draft, one.id)
    return event


def let_pass(draft: Draft) -> Passed:
    """A free strike goes first, as it does in the order."""
    passed = []
    for one in draft.find_all(draft.command[options.NAME]):
        owed = order.free_strikes(draft.fight, one)
        slot = owed[0] if owed else slot_for(draft.fight, one)
        if slot is None:
            continue
        if slot.name == FREE:
            left = tuple(each for each in one.turn.free_strikes if each.target != slot.target)
            draft.set_turn(one.id, free_strikes=left)
        else:
            draft.set_turn(one.id, passed=(*one.turn.passed, slot.name))
        passed.append(one.id)
    if not passed:
        raise Invalid(_("There is no action left to pass this round."))
    return Passed(tuple(passed))


def delay(draft: Draft) -> Delayed:
    group, delayed = draft.command.value(options.GROUP, 0), draft.find_all(draft.command[options.NAME])
    for one in delayed:
        main = next(
            (slot for slot in order.slots_of(draft.fight, one) if slot.name == MAIN and slot.left), None
        )
        if main is None:
            raise Invalid(_("{who} has no action left to put off.", who=one.name))
        if not group:
            if not steps.with_initiative(main.step):
                raise Invalid(_("{who} has no initiative to lose. Name a later group.", who=one.name))
            draft.set_turn(one.id, lost_initiative=True, not_before=max(main.step + 1, draft.fight.step))
        elif group <= main.group or group < steps.group_of(draft.fight.step):
            raise Invalid(_("{who} can only be put off to a later group.", who=one.name))
        else:
            step = steps.step_of(group, steps.with_initiative(main.step))
            draft.set_turn(one.id, not_before=max(step, draft.fight.step))
    return Delayed(tuple(one.id for one in delayed), group)
