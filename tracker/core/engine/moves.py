"""The `move` command, the manoeuvre that decides how far a run gets, and the free strikes at a runner."""

from collections.abc import Mapping, Sequence
from itertools import chain

from attrs import evolve

from tracker.core.base.errors import Invalid, listing
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine import lookups, turns, wounds
from tracker.core.engine.dice import Question
from tracker.core.engine.draft import Draft, RollsOption, handles
from tracker.core.engine.skill_rolls import skill_bonus, skill_roll
from tracker.core.fight import melee, order, places
from tracker.core.fight.changes import Set
from tracker.core.fight.events import Attempt, Moved, Source, moves_of
from tracker.core.fight.state import Combatant, Fight, FreeStrike
from tracker.core.rules import movement
from tracker.core.rules.movement import FALL, FULL_MANOEUVRE, WALK, Flight
from tracker.core.rules.ruleset import Pace
from tracker.core.rules.terms import DIFFICULTY_NAMES, Difficulty
from tracker.core.rules.wounds import Wound

_CALLING_FOR_A_ROLL = (options.SKILL, options.MOD, options.ROLL, options.DIFFICULTY)


@handles(verbs.MOVE)
def move(draft: Draft) -> Moved:
    """Use the action to move, where the command or else the declaration says. One who is prone gets up."""
    command = draft.command
    mover = draft.find_combatant(command[options.NAME])
    turns.check_able(draft, mover, moving=True)
    turns.end_declaration(draft)
    toward, place = destination(draft, mover) if options.TO in command else _declared(draft.fight, mover)
    goal = draft.fight[toward].away if toward else place
    feet = 0 if goal is None else abs(goal - mover.away)
    pace = pace_of(draft, command.get(options.PACE))
    if feet and pace is None:
        declared = mover.declaration.pace if options.TO not in command else None
        pace = _ruled_paces(draft.fight).get(declared or 0) or _slowest(draft.fight, mover, feet)
    event = Moved(mover.id, pace=pace.pace if pace else None)
    too_far_to_strike = toward and not places.closing(draft.fight, mover, draft.fight[toward]).reaches
    if mover.declaration.action == "move" or too_far_to_strike:
        draft.offered = mover.turn.offered
    runs = pace is not None and pace.pace > WALK and options.MANOEUVRE not in command
    if runs or command.given(_CALLING_FOR_A_ROLL):
        event = manoeuvre(draft, mover, event.pace, options.ROLL, must_be_read=bool(feet))
    elif options.MANOEUVRE in command:
        event = _with_result(event, command[options.MANOEUVRE], "overruled")
    # A blow of this very step knocks it down only when the step ends, so that is not undone.
    felled_by = [injury.id for injury in mover.injuries if injury.wound.prone and not injury.pending]
    cures = (wounds.heal(draft, mover.id, Wound(prone=True), injury)[0] for injury in felled_by)
    event = evolve(event, toward=toward, cures=tuple(chain.from_iterable(cures)))
    return carry_out(draft, event, goal)


def destination(draft: Draft, mover: Combatant) -> tuple[str, int | None]:
    """Return the id of the combatant, or else the place, that `to` names. A dash names neither."""
    if isinstance(to := draft.command[options.TO], int):
        return "", to
    if to in ("", "-"):
        return "", None
    if (other := draft.find_combatant(to)).id == mover.id:
        raise Invalid(_("Name someone else, or a place in feet, for {who} to go to.", who=mover.name))
    return other.id, None


def _declared(fight: Fight, mover: Combatant) -> tuple[str, int | None]:
    plan = mover.declaration
    if plan.action != "move":
        return "", None
    follows = plan.target and plan.place is None and not (mover.turn.running or fight[plan.target].removed)
    return plan.target if follows else "", plan.place


def _ruled_paces(fight: Fight) -> dict[float, Pace]:
    return {pace.pace: pace for pace in fight.rules.closing_in.paces}


def _slowest(fight: Fight, mover: Combatant, feet: int) -> Pace:
    return movement.slowest_pace(fight.rules.closing_in, mover.sheet.move, feet)


def pace_of(draft: Draft, factor: float | None) -> Pace | None:
    """Return the ruleset's pace for a number that the GM may have given."""
    if factor is None:
        return None
    if factor not in (paces := _ruled_paces(draft.fight)):
        raise Invalid(_("The paces are {paces}.", paces=listing(f"{known:g}" for known in paces)))
    return paces[factor]


def run_towards(draft: Draft, mover: Combatant, target: Combatant) -> Moved:
    """Use the action of an attacker in a volley to run at a target that is beyond its reach."""
    pace = _slowest(draft.fight, mover, places.distance(mover, target)).pace
    run = manoeuvre(draft, mover, pace, options.MOVE_ROLL) if pace > WALK else Moved(mover.id, pace=pace)
    return carry_out(draft, evolve(run, toward=target.id), target.away)


def manoeuvre(
    draft: Draft,
    mover: Combatant,
    pace: float | None,
    key: RollsOption,
    *,
    looks_up: bool = True,
    must_be_read: bool = True,
) -> Moved:
    """Roll a manoeuvre and find its result. The move that is returned has not been carried out yet.

    In book mode the GM `looks_up` the result. Unless it `must_be_read`, the tracker offers its own.
    """
    command, rules = draft.command, draft.fight.rules.manoeuvres
    difficulty = command.value(options.DIFFICULTY, movement.difficulty_of(rules, pace or WALK))
    usual_skill = mover.sheet.skill(*rules.running) if (pace or WALK) > WALK else 0
    skill = skill_bonus(mover, command.value(options.SKILL, usual_skill))
    mod = command.value(options.MOD, 0) if command.verb is verbs.MOVE else 0  # an attack's is for its OB
    terms = (f"×{pace:g}, " if pace else "") + _(DIFFICULTY_NAMES[difficulty])
    attempt = skill_roll(draft, mover, skill, mod, key, terms)
    event = Moved(mover.id, attempt, pace=pace, difficulty=difficulty)
    result = movement.manoeuvre_result(rules, attempt.total + rules.modifiers.get(difficulty, 0))
    in_book = looks_up and lookups.uses_book(draft.fight)
    if options.MANOEUVRE in command:
        return _with_result(event, command[options.MANOEUVRE], "book" if in_book else "overruled")
    if in_book:
        offer = None if must_be_read else _("fall") if result == FALL else str(result)
        return _with_result(event, _look_up(draft, attempt, difficulty, offer), "book")
    return _with_result(event, result, "table")


def _with_result(event: Moved, result: int, source: Source) -> Moved:
    return evolve(event, percent=max(0, result), fell=result == FALL, source=source)


def _look_up(draft: Draft, attempt: Attempt, difficulty: Difficulty, offer: str | None) -> int:
    """Return the printed table's result, as the amended record has it or else from the GM."""
    place = draft.place(options.MANOEUVRE.name)
    for old in chain.from_iterable(map(moves_of, draft.versions)):
        if old.attempt and (old.attempt.total, old.difficulty) == (attempt.total, difficulty):
            return FALL if old.fell else old.percent or 0
    where = f"{_(DIFFICULTY_NAMES[difficulty])}, {attempt.total}"
    prompt = _("Look up moving manoeuvres, {where} (percent, or “fall”)", where=where)
    question = Question(options.MANOEUVRE, prompt, place, subject=where, offer=offer)
    return options.MANOEUVRE.read(draft.dice.text(question))


def carry_out(draft: Draft, event: Moved, goal: int | None) -> Moved:
    """Use up the action, and go towards the goal as far as the pace and the result allow.

    A plain move away from a foe in melee is a flight.
    """
    mover = draft.fight[event.who]
    turns.use_action(draft, mover.id)
    if event.fell:
        wounds.inflict(draft, mover.id, Wound(prone=True), when="step")
    if goal is None or goal == mover.away:
        return event
    percent = FULL_MANOEUVRE if event.percent is None else event.percent
    reach = int(movement.reach(Pace(event.pace or WALK, 0), mover.sheet.move, percent))
    away = mover.away + max(-reach, min(reach, goal - mover.away))
    foes = []
    if away != mover.away and draft.command.verb is verbs.MOVE and not mover.turn.running:
        foes = able_to_strike(draft.fight, melee.melee_foes(draft.fight, mover))
    if foes:
        turn_and_run(draft, {mover.id: foes}, Flight())
    go_to(draft, mover.id, away)
    return evolve(
        event,
        feet=abs(away - mover.away),
        short_by=abs(goal - away),
        away=away,
        foes=tuple(foe.id for foe in foes),
    )


def able_to_strike(fight: Fight, foes: Sequence[Combatant], *, any_weapon: bool = False) -> list[Combatant]:
    """Return those of a runner's foes who can make a free strike."""
    return [
        foe
        for foe in foes
        if (foe.weapon if any_weapon else foe.armed_for_melee) and not order.hindrance(fight, foe)
    ]


def turn_and_run(draft: Draft, pursuers: Mapping[str, Sequence[Combatant]], outcome: Flight) -> None:
    """Set combatants running and give their foes free strikes. `pursuers` has the foes by runner's id.

    Each foe gets one change in the record, however many run from it.
    """
    strikes_by_foe: dict[str, list[FreeStrike]] = {}
    for who, foes in pursuers.items():
        draft.set_turn(who, running=True)
        for foe in foes:
            strikes_by_foe.setdefault(foe.id, []).append(
                FreeStrike(who, not outcome.escaped, outcome.ob, outcome.db)
            )
    for who, strikes in strikes_by_foe.items():
        targets = {strike.target for strike in strikes}
        others = (strike for strike in draft.fight[who].turn.free_strikes if strike.target not in targets)
        draft.set_turn(who, free_strikes=(*others, *strikes))


def go_to(draft: Draft, who: str, away: int) -> None:
    if away != (mover := draft.fight[who]).away:
        draft.apply(Set(who, sheet=evolve(mover.sheet, away=away)))
