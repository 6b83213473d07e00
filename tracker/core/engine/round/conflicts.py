"""Conflicts: two combatants' actions clash, and skill rolls decide between them before anyone else acts."""

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine import lookups, wounds
from tracker.core.engine.draft import Draft, handles
from tracker.core.engine.lookups import wound_of
from tracker.core.engine.round import turns
from tracker.core.fight.changes import Clock
from tracker.core.fight.events import Attempt, Clashed, WoundTaken
from tracker.core.fight.state import Combatant
from tracker.core.rules.steps import CONFLICT, DECLARATION
from tracker.core.rules.sums import Part


@handles(verbs.CONFLICT)
def conflict(draft: Draft) -> Clashed:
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
        turns.attempt(
            draft,
            combatant,
            (Part("skill", draft.given(options.SKILLS, index) or 0),),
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
