"""Fleeing from a melee, and a conflict between two actions. Skill rolls decide both."""

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine import lookups, turns, wounds
from tracker.core.engine.draft import Draft, handles
from tracker.core.engine.lookups import wound_of
from tracker.core.engine.moves import able_to_strike, turn_and_run
from tracker.core.engine.skill_rolls import skill_attempt, skill_bonus, skill_roll
from tracker.core.fight import melee, order
from tracker.core.fight.changes import Clock
from tracker.core.fight.events import Attempt, Clashed, Fled, WoundTaken
from tracker.core.fight.state import Combatant
from tracker.core.rules.movement import Flight, flight
from tracker.core.rules.steps import CONFLICT, DECLARATION
from tracker.core.rules.sums import Part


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
    severity, stressed = _stress_due(draft, pair[0])
    attempts = () if winner else _skill_rolls(draft, pair)
    if attempts and attempts[0].total != attempts[1].total:
        winner = max(attempts, key=lambda attempt: attempt.total).who
    stress = tuple(_stress(draft, victim, severity) for victim in stressed)
    if stopped := bool(winner and command.get(options.STOPS)):
        loser = ids[1] if winner == ids[0] else ids[0]
        draft.set_turn(loser, lost_actions=True)
    return Clashed(ids, winner, attempts, stress, stopped)


def _skill_rolls(draft: Draft, pair: list[Combatant]) -> tuple[Attempt, ...]:
    return tuple(
        skill_attempt(
            draft,
            combatant,
            (Part("skill", skill_bonus(combatant, draft.given(options.SKILLS, index) or 0)),),
            _("{who}'s skill roll", who=combatant.name),
        )
        for index, combatant in enumerate(pair)
    )


def _stress_due(draft: Draft, challenger: Combatant) -> tuple[str, list[Combatant]]:
    """Return the stress critical's severity and its victims: the challenger, or those whom the GM names."""
    command, rules = draft.command, draft.fight.rules.round
    compulsory = rules.stress_on_preempting and command.get(options.PREEMPT)
    if not (severity := command.get(options.STRESS) or (rules.default_stress if compulsory else "")):
        if options.STRESSED in command:
            raise Invalid(_("Give the stress critical's severity too."))
        return "", []
    names = command.get(options.STRESSED)
    return severity, draft.find_all(names) if names else [challenger]


def _stress(draft: Draft, victim: Combatant, severity: str) -> WoundTaken:
    critical = lookups.roll_plain_critical(draft, victim, severity, "stress")
    taken = WoundTaken(victim.id, wound_of([critical]), (critical,))
    wounds.inflict(draft, victim.id, taken.wound, when="step")
    return taken
