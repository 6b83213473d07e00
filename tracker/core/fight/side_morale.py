"""The morale of each side: its losses, its modifiers, and whether a check is due."""

from collections.abc import Container
from statistics import median_low
from typing import NamedTuple

from tracker.core.base.language import _, ngettext
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules import morale
from tracker.core.rules.morale import Chances, Strength
from tracker.core.rules.sums import Sum, total


class SideMorale(NamedTuple):
    """The morale of one side at this moment."""

    side: str
    strength: Strength
    parts: Sum  # the modifiers to a check
    checkers: list[Combatant]  # the members who can still check
    alarms: tuple[str, ...]  # all current reasons for a check, such as a fallen leader
    due: tuple[str, ...]  # the reasons that some member has not yet checked for
    score: int  # the median of the checkers' scores
    checks: int  # the fewest checks that any of the checkers has made
    other_losses: int  # how many are out of the fight for another reason than a check


def members_by_side(fight: Fight) -> dict[str, list[Combatant]]:
    """Return those of each side who have arrived."""
    sides: dict[str, list[Combatant]] = {}
    for combatant in fight.combatants:
        if fight.arrived(combatant):
            sides.setdefault(combatant.sheet.side, []).append(combatant)
    return sides


def alarms_due(fight: Fight, members: list[Combatant]) -> tuple[str, ...]:
    """Return the reasons for a check that some of a side's members have not yet checked for."""
    return tuple(
        alarm
        for alarm in _alarms(fight, members)
        if any(alarm not in member.morale.faced and can_check(fight, member) for member in members)
    )


def who_checks(side: SideMorale) -> str:
    """Return the name for the side's next `morale` command.

    That is the side, unless a check is due only for some, such as one who slept through the last.
    """
    due = [member for member in side.checkers if not set(side.due) <= set(member.morale.faced)]
    return ",".join(member.name for member in due) if 0 < len(due) < len(side.checkers) else side.side


def _alarms(fight: Fight, members: list[Combatant]) -> tuple[str, ...]:
    """Return the reasons for a check. One who left by a check counts only after the side's next loss."""
    losses = _other_losses(members)
    just_left = {
        member.id for member in members if (left := member.morale.left_after) is not None and left >= losses
    }
    return morale.alarms(fight.rules.morale, _strength(members, just_left))


def _other_losses(members: list[Combatant]) -> int:
    return sum(not member.fighting and member.morale.left_after is None for member in members)


def morale_by_side(fight: Fight) -> dict[str, SideMorale]:
    """Return the morale of every side that has someone on the field."""
    sides = members_by_side(fight)
    visible = {
        side: _strength([member for member in members if not member.sheet.hidden])
        for side, members in sides.items()
    }
    by_side = {}
    for side, members in sides.items():
        foes = [strength for other, strength in visible.items() if other not in (side, NEUTRAL)]
        foe_strength = Strength(sum(foe.standing for foe in foes), sum(foe.out for foe in foes))
        by_side[side] = _side_morale(fight, side, members, foe_strength)
    return by_side


def _strength(members: list[Combatant], not_missed: Container[str] = ()) -> Strength:
    out = [member for member in members if not member.fighting and member.id not in not_missed]
    return Strength(len(members) - len(out), len(out), any(member.sheet.leader for member in out))


def _side_morale(fight: Fight, side: str, members: list[Combatant], foes: Strength) -> SideMorale:
    strength = _strength(members)
    checkers = [member for member in members if can_check(fight, member)]
    return SideMorale(
        side=side,
        strength=strength,
        parts=morale.situation(fight.rules.morale, strength, foes),
        checkers=checkers,
        alarms=_alarms(fight, members),
        due=alarms_due(fight, members),
        score=median_low([score_of(fight, member) for member in checkers] or [0]),
        checks=min((member.morale.checks for member in checkers), default=0),
        other_losses=_other_losses(members),
    )


def has_morale(combatant: Combatant) -> bool:
    """Return whether morale applies at all, which it does not to player characters or the fearless."""
    return not (combatant.sheet.player or combatant.sheet.fearless)


def can_check(fight: Fight, combatant: Combatant) -> bool:
    done_checking = combatant.morale.fanatic or combatant.morale.checks >= fight.rules.morale.checks
    return has_morale(combatant) and not done_checking and fight.engaged(combatant) and not combatant.helpless


def why_exempt(fight: Fight, combatant: Combatant) -> str:
    """Return a sentence that says why the combatant cannot check morale."""
    if combatant.sheet.player:
        return _("{who} is a player character, and never checks morale.", who=combatant.name)
    if combatant.sheet.fearless:
        return _("{who} is fearless, and never checks morale.", who=combatant.name)
    if not fight.engaged(combatant):
        return _("{who} is not in the fight.", who=combatant.name)
    if combatant.helpless:
        return _("{who} is helpless, and makes no morale check.", who=combatant.name)
    if combatant.morale.fanatic:
        return _("{who} is fanatic, and fights to the death.", who=combatant.name)
    return ngettext(
        "{who} has checked {n} time already.",
        "{who} has checked {n} times already.",
        combatant.morale.checks,
        who=combatant.name,
    )


def score_of(fight: Fight, combatant: Combatant) -> int:
    return morale.score(
        fight.rules.morale, combatant.sheet.level, combatant.sheet.morale_bonus, combatant.sheet.morale
    )


def chances_of(fight: Fight, combatant: Combatant, side: SideMorale) -> Chances:
    """Return the chances of the outcomes if the combatant checked morale now."""
    sheet, score = combatant.sheet, score_of(fight, combatant)
    return morale.chances(
        fight.rules.morale, score, total(side.parts), cornered=sheet.cornered, quarter=not sheet.no_quarter
    )
