"""Where a shot into melee goes."""

from typing import NamedTuple

from attrs import evolve

from tracker.base.errors import Invalid, listing
from tracker.base.language import _
from tracker.base.strings import folded
from tracker.commands import options
from tracker.commands.names import name_length
from tracker.engine.attack import resolution, results, situation
from tracker.engine.attack.setup import AttackSetup, unrolled_result
from tracker.engine.draft import Draft
from tracker.engine.round import turns
from tracker.fight import parries
from tracker.fight.events import AttackResult, Stray
from tracker.fight.state import Combatant
from tracker.rules import shooting
from tracker.rules.sums import Part, nonzero
from tracker.rules.terms import Method


class ShotIntoMelee(NamedTuple):
    """`stroke` is the shot at the target, and `astray` the same against each partner."""

    method: Method
    amount: int
    widened: int
    stroke: AttackSetup
    astray: list[AttackSetup]
    weights: list[int]


def shot_into_melee(draft: Draft, stroke: AttackSetup) -> ShotIntoMelee | None:
    command, rules = draft.command, draft.fight.rules.shooting_into_melee
    if not any(key in command for key in situation.INTO_MELEE):
        return None
    method = command.value(options.METHOD, rules.methods[0])
    if method not in rules.methods:
        draft.forbid(_("These rules shoot into melee by: {methods}.", methods=listing(rules.methods)))
    amount = command.value(options.TUMULT, rules.positions[0] if method == "position" else 0)
    if method == "position" and amount not in rules.positions:
        draft.forbid(
            _("By position the penalty is one of {values}.", values=listing(map(str, rules.positions)))
        )
    if method != "stray" and options.STRAY in command:
        draft.forbid(_("By that method the fumble range does not widen."))
    wider = command.value(options.STRAY, rules.least_stray)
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
    return ShotIntoMelee(method, amount, stroke.weapon.fumble + wider, at_target, astray, weights)


def _partners(draft: Draft, stroke: AttackSetup) -> tuple[list[Combatant], list[int]]:
    """Those named, or else all who fight the target. Those without a weight share what is left of 100."""
    named = [(draft.find_combatant(name), weight) for name, weight in _rejoined(draft)]
    if any(one.id in (stroke.attacker.id, stroke.target.id) for one, _weight in named):
        raise Invalid(_("A partner is neither the one who shoots nor the target."))
    for one, _weight in named:
        turns.check_target(draft, stroke.attacker, one)
    fighting = [
        each for each in parries.melee_foes(draft.fight, stroke.target) if each.id != stroke.attacker.id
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
    pieces, found = list(draft.command.value(options.PARTNERS, ())), []
    known = {folded(one.name) for one in draft.fight.combatants if "," in one.name}
    while pieces:
        names = [name for name, _weight in pieces]
        length = name_length(names, known)
        found.append((",".join(names[:length]), pieces[length - 1][1]))
        del pieces[:length]
    return found


def _at_partner(draft: Draft, stroke: AttackSetup, partner: Combatant) -> AttackSetup:
    """Whatever was said of the target does not hold for a partner."""
    adjustment = nonzero([Part("gm", draft.command.value(options.PARTNER_DB, 0))])
    plain = evolve(stroke, position="front", cover=0, surprise=False, ambush=None, chosen_db=(), db=None)
    return evolve(plain, target=partner, db_parts=adjustment)


def shoot(draft: Draft, tumult: ShotIntoMelee) -> tuple[AttackSetup, AttackResult]:
    """The blow, and the stroke that it came of in the end."""
    stroke, rules = tumult.stroke, draft.fight.rules
    stray = Stray(tumult.method, stroke.target.id)
    draft.blows[-1] = evolve(unrolled_result(draft.fight, stroke), stray=stray)
    roll = resolution.attack_roll(draft, stroke)
    resolution.sum_up(draft, roll)
    if resolution.fumbles(draft, stroke, roll):
        return stroke, resolution.fumble(draft, stroke)
    match tumult.method:
        case "stray" if roll.natural <= tumult.widened:
            stroke = _go_astray(draft, tumult, evolve(stray, roll=roll))
            roll = draft.roll(
                options.SECOND, results.openness(rules, stroke), stroke.attacker, _(options.SECOND.label)
            )
            if roll.natural <= tumult.widened:
                resolution.sum_up(draft, roll)
                return stroke, resolution.note(draft, outcome="miss")
        case "percent":
            stray = evolve(
                stray, roll=draft.roll(options.DIVERT, "flat", stroke.attacker, _(options.DIVERT.label))
            )
            resolution.note(draft, stray=stray)
            if stray.roll and shooting.diverted(rules.shooting_into_melee, tumult.amount, stray.roll.total):
                stroke = _go_astray(draft, tumult, stray)
        case "position":
            if resolution.read_table(draft, stroke, roll).outcome == "hit":
                return stroke, resolution.land(draft, stroke)
            stroke = _go_astray(draft, tumult, stray)
    resolution.read_table(draft, stroke, roll)
    return stroke, resolution.land(draft, stroke)


def _go_astray(draft: Draft, tumult: ShotIntoMelee, stray: Stray) -> AttackSetup:
    stroke, pick = tumult.astray[0], None
    if len(tumult.astray) > 1:
        pick = draft.roll(options.PICK, "flat", stroke.attacker, _(options.PICK.label))
        stroke = tumult.astray[shooting.picked_partner(tumult.weights, pick.total)]
    draft.blows[-1] = evolve(
        unrolled_result(draft.fight, stroke), stray=evolve(stray, strayed=True, pick=pick)
    )
    return stroke
