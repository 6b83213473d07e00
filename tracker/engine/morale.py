"""The morale check."""

from attrs import evolve

from tracker.base.language import _
from tracker.base.strings import folded
from tracker.commands import options
from tracker.commands.names import matches
from tracker.engine.draft import Draft
from tracker.engine.round.flight import turn_and_run
from tracker.fight import parries, side_morale
from tracker.fight.changes import Set
from tracker.fight.events import Check, Checked
from tracker.fight.state import Combatant, MoraleState, Standing
from tracker.rules import morale
from tracker.rules.flight import Flight
from tracker.rules.sums import Part, nonzero, total
from tracker.rules.terms import Outcome

_STANDINGS: dict[Outcome, Standing] = {
    "holds": "active",
    "fanatic": "active",
    "withdraws": "withdrawing",
    "flees": "fleeing",
    "surrenders": "surrendered",
}


def check(draft: Draft) -> Checked:
    """All check on one roll, with the modifiers from before it."""
    command, before, checking = draft.command, draft.fight, checkers(draft)
    sides, checks = side_morale.morale_by_side(before), []
    roll = draft.roll(options.ROLL, "flat", checking[0], _("Morale roll"))
    for one in checking:
        spirit, score = sides.get(one.sheet.side), side_morale.score_of(before, one)
        parts = (*(spirit.parts if spirit else ()), *nonzero([Part("gm", command.value(options.MOD, 0))]))
        ruled = morale.outcome(
            before.rules.morale,
            roll.total + total(parts) - score,
            one.nerve.checks + 1,
            cornered=command.value(options.CORNERED, False),
            outpaced=command.value(options.OUTPACED, False),
            quarter=command.value(options.QUARTER, True),
        )
        outcome = command.value(options.OUTCOME, ruled)
        checks.append(Check(one.id, score, parts, roll, outcome, outcome != ruled))
        nerve = MoraleState(_STANDINGS[outcome], one.nerve.checks + 1, outcome == "fanatic")
        draft.apply(Set(one.id, nerve=evolve(nerve, faced=spirit.alarms if spirit else ())))
    melees = parries.melees(before)
    routed = (each.who for each in checks if each.outcome == "flees")
    leaving = {who: [foe for foe in melees.get(who, ()) if foe.armed_for_melee] for who in routed}
    turn_and_run(draft, leaving, Flight())
    return Checked(tuple(checks))


def checkers(draft: Draft) -> list[Combatant]:
    """Of a side or a pattern, those who can check. One who is named alone must be able to."""
    fight, word = draft.fight, draft.command[options.CHECKER]
    names = [one.name for one in fight.combatants]
    side = next((each for each in fight.sides if folded(each) == folded(word)), None)
    if not side and not matches(word, names, str) and len(begun := matches(word, fight.sides, str)) == 1:
        side = begun[0]
    if side and (word == side or folded(word) not in map(folded, names)):
        named = [one for one in fight.combatants if one.sheet.side == side]
    else:
        named = draft.find_all(word)
    if able := [one for one in named if side_morale.can_check(fight, one)]:
        return able
    if len(named) == 1:
        draft.forbid(side_morale.exempt_because(fight, named[0]))
        return named
    draft.forbid(_("None of them can check morale: each is a player's, fearless, out, or has no check left."))
    return [one for one in named if fight.engaged(one)] or named
