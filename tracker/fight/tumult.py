"""Where a shot into melee goes."""

from typing import NamedTuple

from attrs import evolve

from tracker.base.errors import Invalid, listing
from tracker.base.language import _
from tracker.base.letters import folded
from tracker.fight import blows, guard, impact, tactics, turns
from tracker.fight import keys as k
from tracker.fight.draft import Draft
from tracker.fight.events import Blow, Stray
from tracker.fight.naming import name_length
from tracker.fight.state import Combatant
from tracker.fight.stroke import Stroke, blow_of
from tracker.rules import shooting
from tracker.rules.sums import Part, nonzero
from tracker.rules.terms import Method


class Tumult(NamedTuple):
    """`stroke` is the shot at the target, and `astray` the same against each partner."""

    method: Method
    amount: int
    widened: int
    stroke: Stroke
    astray: list[Stroke]
    weights: list[int]


def tumult_of(draft: Draft, stroke: Stroke) -> Tumult | None:
    command, rules = draft.command, draft.fight.rules.shooting_into_melee
    if not any(key in command for key in tactics.INTO_MELEE):
        return None
    method = command.value(k.METHOD, rules.methods[0])
    if method not in rules.methods:
        draft.forbid(_("These rules shoot into melee by: {methods}.", methods=listing(rules.methods)))
    amount = command.value(k.TUMULT, rules.positions[0] if method == "position" else 0)
    if method == "position" and amount not in rules.positions:
        draft.forbid(
            _("By position the penalty is one of {values}.", values=listing(map(str, rules.positions)))
        )
    if method != "stray" and k.STRAY in command:
        draft.forbid(_("By that method the fumble range does not widen."))
    wider = command.value(k.STRAY, rules.least_stray)
    if wider < rules.least_stray:
        draft.forbid(_("The fumble range widens by {least} at least.", least=rules.least_stray))
    penalised = evolve(stroke, ob_parts=(*stroke.ob_parts, *nonzero([Part("tumult", -amount)])))
    at_target = {
        "stray": evolve(stroke, db_parts=(*stroke.db_parts, *nonzero([Part("tumult", amount)]))),
        "percent": penalised,
        "position": evolve(penalised, flanking=False),
    }[method]
    partners, weights = _partners(draft, stroke)
    astray = [_at_partner(draft, penalised if method == "percent" else stroke, each) for each in partners]
    return Tumult(method, amount, stroke.weapon.fumble + wider, at_target, astray, weights)


def _partners(draft: Draft, stroke: Stroke) -> tuple[list[Combatant], list[int]]:
    """Those named, or else all who fight the target. Those without a weight share what is left of 100."""
    named = [(draft.one(name), weight) for name, weight in _rejoined(draft)]
    if any(one.id in (stroke.attacker.id, stroke.target.id) for one, _weight in named):
        raise Invalid(_("A partner is neither the one who shoots nor the target."))
    for one, _weight in named:
        turns.check_target(draft, stroke.attacker, one)
    fighting = [
        each for each in guard.melee_foes(draft.fight, stroke.target) if each.id != stroke.attacker.id
    ]
    named = named or [(each, None) for each in fighting]
    if not named:
        raise Invalid(
            _("Nobody fights {who}. Name the partners in the line of fire.", who=stroke.target.name)
        )
    given = [weight for _one, weight in named if weight]
    rest = max(1, (100 - sum(given)) // max(1, len(named) - len(given)))
    return [one for one, _weight in named], [weight or rest for _one, weight in named]


def _rejoined(draft: Draft) -> list[tuple[str, int | None]]:
    """The partners as typed, with a name that holds commas put together again."""
    pieces, found = list(draft.command.value(k.PARTNERS, ())), []
    known = {folded(one.name) for one in draft.fight.combatants if "," in one.name}
    while pieces:
        names = [name for name, _weight in pieces]
        length = name_length(names, known)
        found.append((",".join(names[:length]), pieces[length - 1][1]))
        del pieces[:length]
    return found


def _at_partner(draft: Draft, stroke: Stroke, partner: Combatant) -> Stroke:
    """Whatever was said of the target does not hold for a partner."""
    adjustment = nonzero([Part("gm", draft.command.value(k.PARTNER_DB, 0))])
    plain = evolve(stroke, position="front", cover=0, surprise=False, ambush=None, chosen_db=(), db=None)
    return evolve(plain, target=partner, db_parts=adjustment)


def shoot(draft: Draft, tumult: Tumult) -> tuple[Stroke, Blow]:
    """The blow, and the stroke that it came of in the end."""
    stroke, rules = tumult.stroke, draft.fight.rules
    stray = Stray(tumult.method, stroke.target.id)
    draft.blows[-1] = evolve(blow_of(draft.fight, stroke), stray=stray)
    roll = blows.attack_roll(draft, stroke)
    blows.sum_up(draft, roll)
    if blows.fumbles(draft, stroke, roll):
        return stroke, blows.fumble(draft, stroke)
    match tumult.method:
        case "stray" if roll.natural <= tumult.widened:
            stroke = _go_astray(draft, tumult, evolve(stray, roll=roll))
            roll = draft.roll(k.SECOND, impact.openness(rules, stroke), stroke.attacker, _(k.SECOND.label))
            if roll.natural <= tumult.widened:
                blows.sum_up(draft, roll)
                return stroke, blows.note(draft, outcome="miss")
        case "percent":
            stray = evolve(stray, roll=draft.roll(k.DIVERT, "flat", stroke.attacker, _(k.DIVERT.label)))
            blows.note(draft, stray=stray)
            if stray.roll and shooting.diverted(rules.shooting_into_melee, tumult.amount, stray.roll.total):
                stroke = _go_astray(draft, tumult, stray)
        case "position":
            if blows.read_table(draft, stroke, roll).outcome == "hit":
                return stroke, blows.land(draft, stroke)
            stroke = _go_astray(draft, tumult, stray)
    blows.read_table(draft, stroke, roll)
    return stroke, blows.land(draft, stroke)


def _go_astray(draft: Draft, tumult: Tumult, stray: Stray) -> Stroke:
    stroke, pick = tumult.astray[0], None
    if len(tumult.astray) > 1:
        pick = draft.roll(k.PICK, "flat", stroke.attacker, _(k.PICK.label))
        stroke = tumult.astray[shooting.picked_partner(tumult.weights, pick.total)]
    draft.blows[-1] = evolve(blow_of(draft.fight, stroke), stray=evolve(stray, strayed=True, pick=pick))
    return stroke
