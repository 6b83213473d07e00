"""Overrolls: a total above the top of the attack table is read more than once."""

from tracker.core.rules.ruleset import Ruleset


def totals_to_read(rules: Ruleset, total: int, open_ended: bool) -> range:
    """Return the total and each remainder to look up. The caller stops at the first that misses."""
    when = rules.overrolls.when
    overrolls = when == "over-top" or (when == "open-ended" and open_ended)
    if overrolls and total > rules.attack.top:
        return range(total, 0, -rules.attack.top)
    return range(total, total + 1)
