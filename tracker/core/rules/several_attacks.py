"""Several attacks with one weapon in one action."""

from tracker.core.rules.ruleset import SeveralRules
from tracker.core.rules.terms import SEVERITIES, Grip


def share_of(ob: int, attacks: int, split: tuple[int, ...], place: int) -> int:
    """Return the OB of the attack with the index `place`.

    A free split keeps its proportions if the OB has changed since the declaration.
    """
    if ob < 0:
        return ob
    if place < len(split):
        return ob * split[place] // sum(split)
    return ob // attacks


def may_open(rules: SeveralRules, attacks: int, place: int) -> bool:
    """Return whether the roll of the attack with the index `place` is open-ended."""
    return rules.all_open_ended or attacks == 1 or place == 0


def highest_severity(rules: SeveralRules, attacks: int, grip: Grip) -> str:
    """Return the highest severity that each of so many attacks can cause."""
    if not rules.cap_criticals or grip == "unarmed":
        return SEVERITIES[-1]
    return SEVERITIES[max(0, len(SEVERITIES) - attacks)]


def table_cap(rules: SeveralRules, attacks: int, grip: Grip, cap: int) -> int:
    """Return the highest total that each of so many attacks can reach. Only unarmed ones are lowered."""
    if not rules.cap_criticals or grip != "unarmed":
        return cap
    steps = [cap, *sorted((lower for lower in rules.unarmed_caps if lower < cap), reverse=True)]
    return steps[min(attacks, len(steps)) - 1]
