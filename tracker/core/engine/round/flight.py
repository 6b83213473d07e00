"""Fleeing from a melee, and the free strikes that this gives the foes."""

from collections.abc import Mapping, Sequence

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine.draft import Draft, handles
from tracker.core.engine.round import turns
from tracker.core.fight import melee, order
from tracker.core.fight.events import Attempt, Fled
from tracker.core.fight.state import Combatant, FreeStrike
from tracker.core.rules.flight import Flight, flight


@handles(verbs.FLEE)
def flee(draft: Draft) -> Fled:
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
        attempt = turns.manoeuvre(draft, runner)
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
    return [
        foe
        for foe in foes
        if (foe.weapon if names else foe.armed_for_melee) and not order.hindrance(draft.fight, foe)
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
