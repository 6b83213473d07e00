"""Experience points: what each deed in a fight is worth, and the levels that a total reaches."""

from bisect import bisect_right
from typing import Literal

from tracker.core.base.limits import HIGHEST_LEVEL
from tracker.core.rules.ruleset import Ruleset

# How a foe was when it was struck.
FoeState = Literal["able", "stunned", "down", "unconscious", "dying", "dead"]

_SEVERITIES = "ABCDE"


def severity_number(severity: str) -> int:
    """Return 1 for an A critical, and so on up to 5 for an E."""
    return _SEVERITIES.index(severity) + 1


def for_hits_taken(hits: int, rules: Ruleset) -> int:
    return rules.experience.hit_taken * hits


def for_critical_taken(severity: str, rules: Ruleset) -> int:
    return rules.experience.critical_taken * severity_number(severity)


def counted_level(foe_level: int, rules: Ruleset) -> int:
    """Return the level that a foe counts as for a critical."""
    return max(foe_level, rules.experience.least_foe_level)


def critical_share(state: FoeState, rules: Ruleset) -> int:
    """Return the percentage of its points that a critical earns on a foe in this state."""
    stunned, unconscious = rules.experience.stunned_share, rules.experience.unconscious_share
    return {"able": 100, "stunned": stunned, "down": stunned, "unconscious": unconscious}.get(state, 0)


def for_critical_given(severity: str, foe_level: int, state: FoeState, rules: Ruleset) -> int:
    whole = rules.experience.critical_given * severity_number(severity) * counted_level(foe_level, rules)
    return whole * critical_share(state, rules) // 100


def kill_terms(level: int, foe_level: int, rules: Ruleset) -> tuple[int, int, int]:
    """Return the base of a kill's points, what each further level adds, and the number of those levels."""
    experience = rules.experience
    if foe_level >= level:
        return experience.kill, experience.kill_per_level_higher, foe_level - level
    listed = min(level - foe_level, len(experience.kill_lower))
    base = (experience.kill, *experience.kill_lower)[listed]
    return base, -experience.kill_per_level_lower, level - foe_level - listed


def for_kill(level: int, foe_level: int, rules: Ruleset) -> int:
    """Return the points for a foe that is killed, knocked out or left helpless."""
    base, per_level, levels = kill_terms(level, foe_level, rules)
    return max(0, base + per_level * levels)


def for_rout(level: int, foe_level: int, characters: int, rules: Ruleset) -> int:
    """Return what one of so many player characters gets for a foe that flees or surrenders."""
    return for_kill(level, foe_level, rules) * rules.experience.rout_share // (100 * characters)


def for_spell(level: int, spell_level: int, rules: Ruleset) -> int:
    experience = rules.experience
    points = experience.spell - experience.spell_per_level * (level - spell_level)
    return max(0, min(points, experience.spell_most))


def least_points(level: int, rules: Ruleset) -> int:
    """Return the total at which a level begins."""
    points, reached = 0, 0
    for band in rules.experience.levels:
        levels = max(0, min(level, band.up_to) - reached)
        points, reached = points + levels * band.points, reached + levels
    return points + (level - reached) * rules.experience.further_level


def level_of(points: int, rules: Ruleset) -> int:
    """Return the level that a total has reached, which is 0 below the first."""
    return bisect_right(range(1, HIGHEST_LEVEL + 1), points, key=lambda level: least_points(level, rules))
