"""Two actions that clash, settled before all others."""

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.commands import options
from tracker.engine import lookups, wounds
from tracker.engine.attack.resolution import wound_of
from tracker.engine.draft import Draft
from tracker.engine.round import turns
from tracker.fight.changes import Clock
from tracker.fight.events import Attempt, Clashed, WoundTaken
from tracker.fight.state import Combatant
from tracker.rules.steps import CONFLICT, DECLARATION
from tracker.rules.sums import Part


def conflict(draft: Draft) -> Clashed:
    command = draft.command
    pair = [draft.find_combatant(command[options.NAME]), draft.find_combatant(command[options.OTHER])]
    ids, winner = tuple(one.id for one in pair), draft.id_of(options.WINNER)
    if ids[0] == ids[1] or winner not in ("", *ids):
        raise Invalid(_("A conflict is between two, and one of them wins it."))
    for one in pair:
        turns.check_able(draft, one, moving=True)
    if draft.fight.step == DECLARATION:
        draft.apply(Clock(draft.fight.round, CONFLICT))
    elif draft.fight.step != CONFLICT:
        draft.remark("out-of-order")
    attempts = () if winner else _skill_rolls(draft, pair)
    if attempts and attempts[0].total != attempts[1].total:
        winner = max(attempts, key=lambda each: each.total).who
    stress = _stress(draft, pair[0])
    if stopped := bool(winner and command.get(options.STOPS)):
        draft.set_turn(next(each for each in ids if each != winner), lost_actions=True)
    return Clashed(ids, winner, attempts, stress, stopped)


def _skill_rolls(draft: Draft, pair: list[Combatant]) -> tuple[Attempt, ...]:
    return tuple(
        turns.attempt(
            draft,
            one,
            (Part("skill", draft.given(options.SKILLS, place) or 0),),
            _("{who}'s skill roll", who=one.name),
        )
        for place, one in enumerate(pair)
    )


def _stress(draft: Draft, challenger: Combatant) -> tuple[WoundTaken, ...]:
    """It falls on the one who tried, unless the GM names others."""
    command, rules = draft.command, draft.fight.rules.round
    compulsory = rules.stress_on_preempting and command.get(options.PREEMPT)
    if not (severity := command.get(options.STRESS) or (rules.default_stress if compulsory else "")):
        if options.STRESSED in command:
            raise Invalid(_("Give the stress critical's severity too."))
        return ()
    harms = []
    for one in draft.find_all(names) if (names := command.get(options.STRESSED)) else [challenger]:
        critical = lookups.plain_critical(draft, one, severity, "stress")
        harms.append(WoundTaken(one.id, wound_of([critical]), (critical,)))
        wounds.inflict(draft, one.id, harms[-1].wound, when="step")
    return tuple(harms)
