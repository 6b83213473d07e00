"""Leaving a melee, and the free strikes that it costs."""

from collections.abc import Sequence

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.fight import guard, turns
from tracker.fight import keys as k
from tracker.fight.draft import Draft
from tracker.fight.events import Attempt, Fled
from tracker.fight.state import Combatant, FreeStrike
from tracker.rules.flight import Flight, flight


def flee(draft: Draft) -> Fled:
    command = draft.command
    one = draft.one(command[k.NAME])
    turns.check_able(draft, one, moving=True)
    foes = draft.several(names) if (names := command.get(k.FROM)) else guard.melee_foes(draft.fight, one)
    if not foes or one in foes:
        raise Invalid(_("Name the foe from whom {who} flees.", who=one.name))
    attempt = None
    if not command.get(k.RUN):
        attempt = Attempt(one.id, command[k.TOTAL]) if k.TOTAL in command else turns.manoeuvre(draft, one)
    got = flight(draft.fight.rules.flight, attempt.total) if attempt else Flight()
    turn_and_run(draft, one, foes, got)
    return Fled(one.id, tuple(each.id for each in foes), attempt, got.escaped, got.feet)


def turn_and_run(draft: Draft, one: Combatant, foes: Sequence[Combatant], got: Flight) -> None:
    draft.set_turn(one.id, running=True)
    for foe in foes:
        others = (each for each in draft.fight[foe.id].turn.free_strikes if each.target != one.id)
        draft.set_turn(foe.id, free_strikes=(*others, FreeStrike(one.id, not got.escaped, got.ob, got.db)))
