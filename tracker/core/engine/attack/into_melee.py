"""A shot into melee, which may hit one of the target's partners in the melee instead."""

from typing import NamedTuple

from attrs import evolve

from tracker.core.base.errors import Invalid, listing
from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.commands import options
from tracker.core.engine import turns
from tracker.core.engine.attack import resolution, results
from tracker.core.engine.attack.resolution import ResultDraft
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.engine.draft import Draft
from tracker.core.fight.events import Stray
from tracker.core.fight.melee import melee_foes
from tracker.core.fight.names import name_length
from tracker.core.fight.state import Combatant
from tracker.core.rules import attacks
from tracker.core.rules.ruleset import ShootingRules
from tracker.core.rules.sums import Part, nonzero
from tracker.core.rules.terms import Method


class ShotIntoMelee(NamedTuple):
    method: Method
    amount: int  # the penalty for the tumult
    widened: int  # the highest natural roll that strays by the method "stray"
    attack: AttackSetup  # the shot at the target
    astray: list[AttackSetup]  # the same shot at each partner
    weights: list[int]  # how likely each partner is to be the one hit


def shot_into_melee(draft: Draft, attack: AttackSetup) -> ShotIntoMelee | None:
    """Return the attack as a shot into melee, if its declaration or the command's options make it one."""
    command, rules = draft.command, draft.fight.rules.shooting_into_melee
    waived = command.get(options.TUMULT) == 0 and options.STRAY not in command
    if waived or not (attack.partners or command.given(options.INTO_MELEE)):
        return None
    method = command.value(options.METHOD, rules.methods[0])
    if method not in rules.methods:
        draft.forbid(
            _(
                "These rules allow these methods of shooting into melee: {methods}.",
                methods=listing(rules.methods),
            )
        )
    amount = command.value(options.TUMULT, default_tumult(rules, method, attack))
    if method == "position" and amount not in rules.positions:
        draft.forbid(
            _("By position the penalty is one of {values}.", values=listing(map(str, rules.positions)))
        )
    if method != "stray" and options.STRAY in command:
        draft.forbid(_("By that method the fumble range does not widen."))
    widening = command.value(options.STRAY, rules.least_stray)
    if widening < rules.least_stray:
        draft.forbid(_("The fumble range widens by {least} at least.", least=rules.least_stray))
    at_target = in_tumult(attack, method, amount)
    partners, weights = _partners(draft, attack)
    astray = [
        _at_partner(draft, at_target if method == "percent" else attack, partner) for partner in partners
    ]
    return ShotIntoMelee(method, amount, attack.weapon.fumble + widening, at_target, astray, weights)


def default_tumult(rules: ShootingRules, method: Method, attack: AttackSetup) -> int:
    """Return the DB or the penalty that holds if the GM gives none."""
    if method == "position":
        return rules.positions[0]
    return rules.least_tumult if attack.partners else 0


def in_tumult(attack: AttackSetup, method: Method, amount: int) -> AttackSetup:
    """Return the shot at its intended target, with the DB or the penalty for the tumult."""
    if method == "stray":
        return evolve(attack, db_parts=attack.db_parts + nonzero([Part("tumult", amount)]))
    ob_parts = attack.ob_parts + nonzero([Part("tumult", -amount)])
    return evolve(attack, ob_parts=ob_parts, flanking=attack.flanking and method != "position")


def _partners(draft: Draft, attack: AttackSetup) -> tuple[list[Combatant], list[int]]:
    """Return the named partners, or else the declared shot's or all who fight the target, and their weights.

    Partners with no weight given share what the others leave of 100.
    """
    named = _named_partners(draft)
    partners = [draft.find_combatant(name) for name, _weight in named]
    weights = [weight for _name, weight in named]
    if any(partner.id in (attack.attacker.id, attack.target.id) for partner in partners):
        raise Invalid(_("Neither the shooter nor the target can be a partner."))
    for partner in partners:
        turns.check_target(draft, attack.attacker, partner)
    if not partners:
        in_melee = attack.partners or melee_foes(draft.fight, attack.target)
        partners = [partner for partner in in_melee if partner.id != attack.attacker.id]
        weights = [None] * len(partners)
    if not partners:
        raise Invalid(
            _("Nobody fights {who}. Name the partners in the line of fire.", who=attack.target.name)
        )
    given = [weight for weight in weights if weight]
    default = max(1, (100 - sum(given)) // max(1, len(partners) - len(given)))
    return partners, [weight or default for weight in weights]


def _named_partners(draft: Draft) -> list[tuple[str, int | None]]:
    """Return the typed names and weights, rejoining any name that was split at its own commas."""
    pieces = list(draft.command.value(options.PARTNERS, ()))
    with_commas = {folded(combatant.name) for combatant in draft.fight.combatants if "," in combatant.name}
    partners = []
    while pieces:
        names = [name for name, _weight in pieces]
        length = name_length(names, with_commas)
        partners.append((",".join(names[:length]), pieces[length - 1][1]))
        del pieces[:length]
    return partners


def _at_partner(draft: Draft, attack: AttackSetup, partner: Combatant) -> AttackSetup:
    """Return the shot turned on a partner, without the options that describe the intended target."""
    db_parts = nonzero([Part("gm", draft.command.value(options.PARTNER_DB, 0))])
    return evolve(
        attack,
        target=partner,
        db_parts=db_parts,
        position="front",
        cover=0,
        surprise=False,
        ambush=(),
        chosen_db=(),
        db=None,
    )


def resolve_shot(draft: Draft, result: ResultDraft, shot: ShotIntoMelee) -> None:
    """Roll the shot, find out whom it goes at, and resolve it against that combatant."""
    attack, rules = shot.attack, draft.fight.rules
    stray = Stray(shot.method, attack.target.id)
    result.start(attack, stray)
    roll = resolution.attack_roll(draft, attack)
    resolution.add_roll(draft, result, roll)
    if resolution.fumbles(draft, attack, roll):
        resolution.resolve_fumble(draft, result)
        return
    match shot.method:
        case "stray" if roll.natural <= shot.widened:
            _go_astray(draft, result, shot, evolve(stray, roll=roll))
            openness = results.openness(rules, result.attack)
            roll = draft.roll(options.SECOND, openness, attack.attacker, _(options.SECOND.label))
            if roll.natural <= shot.widened:
                resolution.add_roll(draft, result, roll)
                result.outcome = "miss"
                return
        case "percent":
            diversion = draft.roll(options.DIVERT, "flat", attack.attacker, _(options.DIVERT.label))
            result.stray = evolve(stray, roll=diversion)
            if attacks.diverted(rules.shooting_into_melee, shot.amount, diversion.total):
                _go_astray(draft, result, shot, result.stray)
        case "position":
            resolution.read_table(draft, result, roll)
            if result.outcome == "hit":
                resolution.resolve_wound(draft, result)
                return
            _go_astray(draft, result, shot, stray)
    resolution.read_table(draft, result, roll)
    resolution.resolve_wound(draft, result)


def _go_astray(draft: Draft, result: ResultDraft, shot: ShotIntoMelee, stray: Stray) -> None:
    """Pick the partner that the shot goes at, and start its result afresh."""
    attack, pick = shot.astray[0], None
    if len(shot.astray) > 1:
        pick = draft.roll(options.PICK, "flat", attack.attacker, _(options.PICK.label))
        attack = shot.astray[attacks.picked_partner(shot.weights, pick.total)]
    result.start(attack, evolve(stray, strayed=True, pick=pick))
