"""Skill rolls, and two things that they decide: fleeing from a melee, and a conflict between two actions."""

from collections.abc import Mapping, Sequence

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine import lookups, turns, wounds
from tracker.core.engine.draft import Draft, RollsOption, handles
from tracker.core.engine.lookups import wound_of
from tracker.core.fight import melee, order
from tracker.core.fight.changes import Clock
from tracker.core.fight.events import Attempt, Clashed, Fled, WoundTaken
from tracker.core.fight.modifiers import skill_modifiers
from tracker.core.fight.names import find
from tracker.core.fight.state import Combatant, Fight, FreeStrike
from tracker.core.rules.movement import Flight, flight
from tracker.core.rules.steps import CONFLICT, DECLARATION
from tracker.core.rules.sums import Part, Sum, change_penalty, nonzero, total


def _attempt(
    draft: Draft, combatant: Combatant, parts: Sum, prompt: str, key: RollsOption = options.ROLL
) -> Attempt:
    """Make an open-ended skill roll with these modifiers, and those for the roller's wounds."""
    parts += skill_modifiers(draft.fight, combatant)
    roll = draft.roll(key, "open", combatant, prompt)
    return Attempt(combatant.id, roll.total + total(parts), roll, nonzero(parts))


def skill_bonus(combatant: Combatant, skill: int | str) -> int:
    """Return the bonus of a skill that is given as a number, or by its name on the sheet."""
    if isinstance(skill, int):
        return skill
    missing = _("{who} has no skill called “{name}”.", who=combatant.name, name="{name}")
    return find(skill, combatant.sheet.skills, lambda known: known.name, missing).bonus if skill else 0


def skill_roll(
    draft: Draft,
    combatant: Combatant,
    skill: int,
    mod: int = 0,
    key: RollsOption = options.ROLL,
    terms: str = "",
) -> Attempt:
    """Roll for a manoeuvre, with any penalty for a late change. The question for it names its `terms`."""
    penalty = 0
    if old_action := combatant.turn.changed_from:
        penalty = change_penalty(
            draft.fight.rules.change_of_action, old_action, combatant.declaration.action, manoeuvre=True
        )
    parts = (Part("skill", skill), Part("change", penalty), Part("gm", mod))
    prompt = _("{who}'s manoeuvre", who=combatant.name)
    return _attempt(draft, combatant, parts, f"{prompt} ({terms})" if terms else prompt, key)


@handles(verbs.FLEE)
def flee(draft: Draft) -> Fled:
    """Leave a melee, which gives the foes in it a free strike."""
    command = draft.command
    runner = draft.find_combatant(command[options.NAME])
    turns.check_able(draft, runner, moving=True)
    foes = _pursuers(draft, runner)
    just_runs = command.value(options.RUN, False)
    rolls = options.SKILL in command or options.ROLL in command
    if [just_runs, options.TOTAL in command, rolls].count(True) > 1:
        raise Invalid(_("Give only one of these: the total, the skill and its roll, or just running."))
    if just_runs:
        attempt = None
    elif options.TOTAL in command:
        attempt = Attempt(runner.id, command[options.TOTAL])
    else:
        if runner.declaration.action == "move":
            draft.offered = runner.turn.offered
        attempt = skill_roll(draft, runner, skill_bonus(runner, command.value(options.SKILL, 0)))
        if draft.offered:
            draft.set_turn(runner.id, offered={})
    outcome = flight(draft.fight.rules.flight, attempt.total) if attempt else Flight()
    turn_and_run(draft, {runner.id: foes}, outcome)
    return Fled(runner.id, tuple(foe.id for foe in foes), attempt, outcome.escaped, outcome.feet)


def _pursuers(draft: Draft, runner: Combatant) -> list[Combatant]:
    """Return the foes from whom the runner flees, leaving out those who cannot strike."""
    names = draft.command.get(options.FROM)
    foes = draft.find_eligible(names, draft.fight.engaged) if names else melee.melee_foes(draft.fight, runner)
    if not foes or any(foe.id == runner.id for foe in foes):
        raise Invalid(_("Name the foe from whom {who} flees.", who=runner.name))
    for foe in foes:
        if not draft.fight.engaged(foe):
            draft.forbid(order.absence_reason(foe))
    return able_to_strike(draft.fight, foes, any_weapon=bool(names))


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


@handles(verbs.CONFLICT)
def conflict(draft: Draft) -> Clashed:
    """Decide between two combatants whose actions clash. That comes before anyone else acts."""
    command = draft.command
    pair = [draft.find_combatant(command[options.NAME]), draft.find_combatant(command[options.OTHER])]
    ids, winner = tuple(combatant.id for combatant in pair), draft.id_of(options.WINNER)
    if ids[0] == ids[1] or winner not in ("", *ids):
        raise Invalid(_("A conflict needs two different combatants, and the winner must be one of them."))
    for combatant in pair:
        turns.check_able(draft, combatant, moving=True)
    if draft.fight.step == DECLARATION:
        draft.apply(Clock(draft.fight.round, CONFLICT))
    elif draft.fight.step != CONFLICT:
        draft.remark("out-of-order")
    attempts = () if winner else _skill_rolls(draft, pair)
    if attempts and attempts[0].total != attempts[1].total:
        winner = max(attempts, key=lambda attempt: attempt.total).who
    stress = _stress(draft, pair[0])
    if stopped := bool(winner and command.get(options.STOPS)):
        loser = ids[1] if winner == ids[0] else ids[0]
        draft.set_turn(loser, lost_actions=True)
    return Clashed(ids, winner, attempts, stress, stopped)


def _skill_rolls(draft: Draft, pair: list[Combatant]) -> tuple[Attempt, ...]:
    return tuple(
        _attempt(
            draft,
            combatant,
            (Part("skill", skill_bonus(combatant, draft.given(options.SKILLS, index) or 0)),),
            _("{who}'s skill roll", who=combatant.name),
        )
        for index, combatant in enumerate(pair)
    )


def _stress(draft: Draft, challenger: Combatant) -> tuple[WoundTaken, ...]:
    """Inflict the stress critical, if there is one, on the challenger or on those whom the GM names."""
    command, rules = draft.command, draft.fight.rules.round
    compulsory = rules.stress_on_preempting and command.get(options.PREEMPT)
    if not (severity := command.get(options.STRESS) or (rules.default_stress if compulsory else "")):
        if options.STRESSED in command:
            raise Invalid(_("Give the stress critical's severity too."))
        return ()
    taken = []
    names = command.get(options.STRESSED)
    victims = draft.find_all(names) if names else [challenger]
    for victim in victims:
        critical = lookups.roll_plain_critical(draft, victim, severity, "stress")
        taken.append(WoundTaken(victim.id, wound_of([critical]), (critical,)))
        wounds.inflict(draft, victim.id, taken[-1].wound, when="step")
    return tuple(taken)
