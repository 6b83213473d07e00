"""When a spell takes effect, and what it takes to resist it."""

from tracker.core.rules.ruleset import SpellRules
from tracker.core.rules.terms import SpellKind


def waits_for_rounds_end(rules: SpellRules, kind: SpellKind) -> bool:
    return rules.at_rounds_end and kind == "ordinary"


def resistance_needs(rules: SpellRules, caster_level: int, target_level: int) -> int:
    """Return the total that the target's resistance roll has to reach."""
    return rules.resist_on + _level_value(rules, caster_level) - _level_value(rules, target_level)


def _level_value(rules: SpellRules, level: int) -> int:
    """Add up the worth of a combatant's levels, which depends on the band that each lies in."""
    last_band = len(rules.level_values) - 1
    return sum(rules.level_values[min(index // rules.level_band, last_band)] for index in range(level))
