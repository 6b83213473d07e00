"""Taking a turn: the checks that all actions share, using up an action, `pass`, `surprise` and `delay`."""

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine.draft import Draft, handles
from tracker.core.fight import order
from tracker.core.fight.changes import Clock, Set
from tracker.core.fight.events import Delayed, Passed, Surprised
from tracker.core.fight.order import EXTRA, FREE, MAIN, Slot
from tracker.core.fight.state import ActionTaken, Combatant, Fight
from tracker.core.fight.targeting import CASTING
from tracker.core.rules import steps
from tracker.core.rules.terms import Action


def end_declaration(draft: Draft) -> None:
    """End the declaration phase if it is still on, as the first action of a round does."""
    fight = draft.fight
    if fight.step == steps.DECLARATION:
        draft.apply(Clock(fight.round, order.opening_step(fight)))


def check_able(draft: Draft, combatant: Combatant, *, moving: bool = False) -> None:
    """Refuse if something, such as a stun, keeps the combatant from acting."""
    if hindrance := order.hindrance(draft.fight, combatant, moving=moving):
        draft.forbid(order.hindrance_reason(combatant, hindrance))


def check_target(draft: Draft, combatant: Combatant, target: Combatant) -> None:
    """Refuse an attack on oneself, or on a target that is dead, has fled or has yet to arrive."""
    if target.id == combatant.id:
        raise Invalid(_("{who} cannot attack itself. Name another target.", who=combatant.name))
    if not draft.fight.arrived(target):
        draft.forbid(order.hindrance_reason(target, "absent"))
    if target.status in ("dead", "fled"):
        draft.forbid(order.hindrance_reason(target, "out"))


def next_slot(fight: Fight, combatant: Combatant, *, attacking: bool = False) -> Slot | None:
    """Return the action that the combatant would use now: this step's, or else its main one, or else any."""
    slots = [
        slot for slot in order.slots_of(fight, combatant) if slot.left and not (attacking and slot.group == 0)
    ]
    if len(slots) > 1:
        slots.sort(key=lambda slot: (slot.step != fight.step, slot.name != MAIN))
    return slots[0] if slots else None


def remark_if_out_of_order(draft: Draft, slot: Slot | None) -> None:
    """Mark the record if the action is taken outside its step, or if no action was left for it."""
    if slot is None:
        draft.remark("beyond-declared")
    elif slot.step != draft.fight.step:
        draft.remark("out-of-order")


def use_action(draft: Draft, who: str, target: str = "") -> None:
    """Use up a whole action, however many blows were declared for it."""
    combatant = draft.fight[who]
    slot = next_slot(draft.fight, combatant)
    remark_if_out_of_order(draft, slot)
    if slot:
        actions = [ActionTaken(slot.name, target, weapon) for weapon in slot.left]
    else:
        actions = [ActionTaken(EXTRA, target)]
    draft.set_turn(who, actions=(*combatant.turn.actions, *actions), offered={})


def drop_chosen_parry(draft: Draft, combatant: Combatant) -> bool:
    """Take away a parry that tactics chose, and tell whether there was one."""
    if chosen := combatant.auto_parry and bool(combatant.parries):
        draft.apply(Set(combatant.id, parries=()))
    return chosen


def drop_parry_unless_declared(draft: Draft, combatant: Combatant, action: Action) -> bool:
    """Like `drop_chosen_parry`, for one who is made to take this action whatever it has declared."""
    declared = combatant.declaration.action
    return action != ("spell" if declared in CASTING else declared) and drop_chosen_parry(draft, combatant)


def keep_turn(draft: Draft, before: Combatant) -> None:
    """Make sure that a change in mid-round has not moved a combatant's action into a step that is over.

    `before` is the combatant before the change. If its step was over anyway, only a new action moves up.
    """
    fight, after = draft.fight, draft.fight[before.id]
    redeclared = before.declaration.action != after.declaration.action
    if _main_step_is_over(fight, after) and (redeclared or not _main_step_is_over(fight, before)):
        draft.set_turn(before.id, not_before=fight.step)


def _main_step_is_over(fight: Fight, combatant: Combatant) -> bool:
    return any(slot.name == MAIN and slot.step < fight.step for slot in order.slots_of(fight, combatant))


@handles(verbs.PASS)
def pass_action(draft: Draft) -> Passed:
    """Give up each named combatant's next action. A free strike comes first, as in the order of action."""
    passed = []
    for combatant in draft.find_all(draft.command[options.NAME]):
        free_strikes = order.free_strikes(draft.fight, combatant)
        slot = free_strikes[0] if free_strikes else next_slot(draft.fight, combatant)
        if slot is None:
            continue
        if slot.name == FREE:
            left = tuple(strike for strike in combatant.turn.free_strikes if strike.target != slot.target)
            draft.set_turn(combatant.id, free_strikes=left)
        else:
            draft.set_turn(combatant.id, passed=(*combatant.turn.passed, slot.name))
        passed.append(combatant.id)
    if not passed:
        raise Invalid(_("There is no action left to pass this round."))
    return Passed(tuple(passed))


@handles(verbs.SURPRISE)
def surprise(draft: Draft) -> Surprised:
    """Take a side, or those named, by surprise for the rest of this round."""
    named = draft.find_side_or_combatants(draft.command[options.SIDE_OR_NAME])
    if not (present := [combatant for combatant in named if draft.fight.engaged(combatant)]):
        raise Invalid(order.absence_reason(named[0]))
    draft.apply(
        *(
            Set(combatant.id, turn=evolve(combatant.turn, surprised=True, unready=True))
            for combatant in present
        )
    )
    return Surprised(tuple(combatant.id for combatant in present))


@handles(verbs.DELAY)
def delay(draft: Draft) -> Delayed:
    """Move the main action to a later group, or without a group to after those with the initiative."""
    group, delayed = draft.command.value(options.GROUP, 0), draft.find_all(draft.command[options.NAME])
    for combatant in delayed:
        main = next(
            (slot for slot in order.slots_of(draft.fight, combatant) if slot.name == MAIN and slot.left), None
        )
        if main is None:
            raise Invalid(_("{who} has no action left to delay.", who=combatant.name))
        if not group:
            if not steps.with_initiative(main.step):
                raise Invalid(_("{who} has no initiative to lose. Name a later group.", who=combatant.name))
            draft.set_turn(
                combatant.id, lost_initiative=True, not_before=max(main.step + 1, draft.fight.step)
            )
        elif group <= main.group or group < steps.group_of(draft.fight.step):
            raise Invalid(_("{who} can only delay to a later group.", who=combatant.name))
        else:
            step = steps.step_of(group, steps.with_initiative(main.step))
            draft.set_turn(combatant.id, not_before=max(step, draft.fight.step))
    return Delayed(tuple(combatant.id for combatant in delayed), group)
