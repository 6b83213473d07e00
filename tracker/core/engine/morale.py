"""The morale check."""

from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine.draft import Draft, handles
from tracker.core.engine.moves import turn_and_run
from tracker.core.fight import melee, order, side_morale
from tracker.core.fight.changes import Set
from tracker.core.fight.events import Check, Checked
from tracker.core.fight.state import Combatant, MoraleState, Standing
from tracker.core.rules import morale
from tracker.core.rules.movement import Flight
from tracker.core.rules.sums import Part, nonzero, total
from tracker.core.rules.terms import Outcome

_STANDINGS: dict[Outcome, Standing] = {
    "holds": "active",
    "fanatic": "active",
    "withdraws": "withdrawing",
    "flees": "fleeing",
    "surrenders": "surrendered",
}


@handles(verbs.MORALE)
def check(draft: Draft) -> Checked:
    """Check morale. Everyone shares one roll, and the modifiers are those from before the check."""
    command, before, combatants = draft.command, draft.fight, checkers(draft)
    sides = side_morale.morale_by_side(before)
    roll = draft.roll(options.ROLL, "flat", combatants[0], _("Morale roll"))
    checks = []
    for combatant in combatants:
        side = sides.get(combatant.sheet.side)
        score, count = side_morale.score_of(before, combatant), combatant.morale.checks + 1
        parts = (*(side.parts if side else ()), *nonzero([Part("gm", command.value(options.MOD, 0))]))
        rolled = morale.outcome(
            before.rules.morale,
            roll.total + total(parts) - score,
            count,
            cornered=command.value(options.CORNERED, combatant.sheet.cornered),
            outpaced=command.value(options.OUTPACED, False),
            quarter=command.value(options.QUARTER, not combatant.sheet.no_quarter),
        )
        outcome = command.value(options.OUTCOME, rolled)
        checks.append(Check(combatant.id, score, parts, roll, outcome, overruled=outcome != rolled))
        state = MoraleState(
            _STANDINGS[outcome],
            count,
            fanatic=outcome == "fanatic",
            faced=side.alarms if side else (),
            left_after=side.other_losses if side and outcome in ("flees", "surrenders") else None,
        )
        draft.apply(Set(combatant.id, morale=state))
    melees = melee.melee_foes_by_id(before)
    fleeing = [result.who for result in checks if result.outcome == "flees"]
    able = {
        combatant.id
        for combatant in draft.fight.combatants
        if combatant.armed_for_melee and not order.hindrance(draft.fight, combatant)
    }
    pursuers = {who: [foe for foe in melees.get(who, ()) if foe.id in able] for who in fleeing}
    turn_and_run(draft, pursuers, Flight())
    return Checked(tuple(checks))


def checkers(draft: Draft) -> list[Combatant]:
    """Return those named in the command who can check morale. If none can, only the GM can force it."""
    fight, named = draft.fight, draft.find_side_or_combatants(draft.command[options.CHECKER])
    if able := [combatant for combatant in named if side_morale.can_check(fight, combatant)]:
        return able
    if len(named) == 1:
        draft.forbid(side_morale.why_exempt(fight, named[0]))
        return named
    draft.forbid(
        _(
            "None of them can check morale: they are player characters, fearless, helpless or out, "
            "or have no checks left."
        )
    )
    return [combatant for combatant in named if fight.engaged(combatant)] or named
