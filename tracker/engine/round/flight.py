"""Leaving a melee, and the free strikes that it costs."""

from collections.abc import Mapping, Sequence

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.commands import options
from tracker.engine.draft import Draft
from tracker.engine.round import turns
from tracker.fight import order, parries
from tracker.fight.events import Attempt, Fled
from tracker.fight.state import Combatant, FreeStrike
from tracker.rules.flight import Flight, flight


def flee(draft: Draft) -> Fled:
    command = draft.command
    one = draft.find_combatant(command[options.NAME])
    turns.check_able(draft, one, moving=True)
    foes = _pursuers(draft, one)
    ways = [
        command.get(options.RUN),
        options.TOTAL in command,
        options.SKILL in command or options.ROLL in command,
    ]
    if sum(map(bool, ways)) > 1:
        raise Invalid(_("Give only one of these: the total, the skill and its roll, or just running."))
    attempt = None
    if not command.get(options.RUN):
        attempt = (
            Attempt(one.id, command[options.TOTAL])
            if options.TOTAL in command
            else turns.manoeuvre(draft, one)
        )
    got = flight(draft.fight.rules.flight, attempt.total) if attempt else Flight()
    turn_and_run(draft, {one.id: foes}, got)
    return Fled(one.id, tuple(each.id for each in foes), attempt, got.escaped, got.feet)


def _pursuers(draft: Draft, one: Combatant) -> list[Combatant]:
    """Those whom it leaves who have something to strike with."""
    names = draft.command.get(options.FROM)
    foes = draft.find_eligible(names, draft.fight.engaged) if names else parries.melee_foes(draft.fight, one)
    if not foes or any(foe.id == one.id for foe in foes):
        raise Invalid(_("Name the foe from whom {who} flees.", who=one.name))
    for foe in foes:
        if not draft.fight.engaged(foe):
            draft.forbid(order.away_because(foe))
    return [foe for foe in foes if (foe.weapon if names else foe.armed_for_melee)]


def turn_and_run(draft: Draft, leaving: Mapping[str, Sequence[Combatant]], got: Flight) -> None:
    """`leaving` has the foes of each who runs. A foe changes once, however many run from it."""
    owed: dict[str, list[FreeStrike]] = {}
    for who, foes in leaving.items():
        draft.set_turn(who, running=True)
        for foe in foes:
            owed.setdefault(foe.id, []).append(FreeStrike(who, not got.escaped, got.ob, got.db))
    for who, strikes in owed.items():
        anew = {each.target for each in strikes}
        others = (each for each in draft.fight[who].turn.free_strikes if each.target not in anew)
        draft.set_turn(who, free_strikes=(*others, *strikes))
