"""How each side's morale stands."""

from collections import Counter
from typing import NamedTuple

from tracker.base.language import _
from tracker.fight.sheet import NEUTRAL
from tracker.fight.state import Combatant, Fight
from tracker.rules import morale
from tracker.rules.morale import Chances, Strength
from tracker.rules.sums import Sum, total


class SideMorale(NamedTuple):
    """A side's situation. `alarms` are all its reasons for a check, and `due` those not yet checked for.

    Of its `checkers`, `score` is the middle one's, and `checks` the fewest that any has made.
    """

    side: str
    strength: Strength
    parts: Sum
    checkers: list[Combatant]
    alarms: tuple[str, ...]
    due: tuple[str, ...]
    score: int
    checks: int


def morale_by_side(fight: Fight) -> dict[str, SideMorale]:
    members: dict[str, list[Combatant]] = {}
    for one in fight.combatants:
        if fight.arrived(one):
            members.setdefault(one.sheet.side, []).append(one)
    seen = {
        side: Counter([one.fighting for one in each if not one.sheet.hidden])
        for side, each in members.items()
    }
    found = {}
    for side, own in members.items():
        foes = sum((count for other, count in seen.items() if other not in (side, NEUTRAL)), Counter[bool]())
        out = [one for one in own if not one.fighting]
        strength = Strength(len(own) - len(out), len(out), any(one.sheet.leader for one in out))
        parts = morale.situation(fight.rules.morale, strength, Strength(foes[True], foes[False]))
        checkers = [one for one in own if can_check(fight, one)]
        alarms = morale.alarms(fight.rules.morale, strength)
        due = tuple(each for each in alarms if any(each not in one.nerve.faced for one in checkers))
        scores = sorted(score_of(fight, one) for one in checkers) or [0]
        checks = min((one.nerve.checks for one in checkers), default=0)
        found[side] = SideMorale(
            side, strength, parts, checkers, alarms, due, scores[(len(scores) - 1) // 2], checks
        )
    return found


def has_morale(one: Combatant) -> bool:
    return not (one.sheet.player or one.sheet.fearless)


def can_check(fight: Fight, one: Combatant) -> bool:
    spent = one.nerve.fanatic or one.nerve.checks >= fight.rules.morale.checks
    return has_morale(one) and not spent and fight.engaged(one)


def exempt_because(fight: Fight, one: Combatant) -> str:
    if one.sheet.player:
        return _("{who} is a player character, and never checks morale.", who=one.name)
    if one.sheet.fearless:
        return _("{who} is fearless, and never checks morale.", who=one.name)
    if not fight.engaged(one):
        return _("{who} is not in the fight.", who=one.name)
    if one.nerve.fanatic:
        return _("{who} is fanatic, and fights to the death.", who=one.name)
    return _("{who} has checked {count} times already.", who=one.name, count=one.nerve.checks)


def score_of(fight: Fight, one: Combatant) -> int:
    return morale.score(fight.rules.morale, one.sheet.level, one.sheet.morale_bonus, one.sheet.morale)


def chances_of(fight: Fight, one: Combatant, spirit: SideMorale) -> Chances:
    return morale.chances(fight.rules.morale, score_of(fight, one), total(spirit.parts))
