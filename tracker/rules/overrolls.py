"""Reading a total beyond the table's top again and again."""

from tracker.rules.ruleset import Ruleset


def totals_to_read(rules: Ruleset, total: int, open_ended: bool) -> range:
    """The total and each remainder. The reader stops at the first that shows no hit."""
    when = rules.overrolls.when
    overrolls = when == "over-top" or (when == "open-ended" and open_ended)
    if overrolls and total > rules.attack.top:
        return range(total, 0, -rules.attack.top)
    return range(total, total + 1)
