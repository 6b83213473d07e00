"""Several attacks with one weapon in one action."""

from tracker.rules.ruleset import SeveralRules
from tracker.rules.terms import SEVERITIES, Grip


def share_of(ob: int, attacks: int, split: tuple[int, ...], place: int) -> int:
    """One attack's OB. A free split keeps its proportions if the OB has changed since the declaration."""
    if ob < 0:
        return ob
    if place < len(split):
        return ob * split[place] // sum(split)
    return ob // attacks


def may_open(rules: SeveralRules, attacks: int, place: int) -> bool:
    return rules.all_open_ended or attacks == 1 or place == 0


def highest_severity(rules: SeveralRules, attacks: int, grip: Grip) -> str:
    if not rules.cap_criticals or grip == "unarmed":
        return SEVERITIES[-1]
    return SEVERITIES[max(0, len(SEVERITIES) - attacks)]


def table_cap(rules: SeveralRules, attacks: int, grip: Grip, cap: int) -> int:
    if not rules.cap_criticals or grip != "unarmed":
        return cap
    steps = [cap, *sorted((each for each in rules.unarmed_caps if each < cap), reverse=True)]
    return steps[min(attacks, len(steps)) - 1]
