"""What time does for a character between fights."""

from attrs import evolve, frozen

from tracker.core.base.limits import Amount, Label
from tracker.core.rules.ruleset import Ruleset
from tracker.core.rules.wounds import Wound

HOURS_A_DAY = 24
MOST_DAYS = 3650


@frozen
class LastingWound:
    """A wound that outlasts a fight. If it has `days`, its penalty ends after them; `hours` have passed."""

    wound: Wound
    place: Label = ""
    days: Amount = 0
    hours: Amount = 0

    @property
    def hours_left(self) -> int:
        return max(0, self.days * HOURS_A_DAY - self.hours)


def hits_regained(rules: Ruleset, hours: int, *, active: bool, after: int = 0) -> int:
    """Return the hits that these hours bring back, with what is left over of those they come `after`."""
    per_hit = rules.rest.hours_per_hit_active if active else rules.rest.hours_per_hit
    return (after % per_hit + hours) // per_hit


def suggested_days(rules: Ruleset, wound: Wound) -> int:
    """Return the days in which a wound's lasting penalty may end, or 0 if it has none or it is too grave."""
    fitting = [time for time in rules.rest.healing_times if time.penalty <= wound.penalty < 0]
    return max(fitting, key=lambda time: time.penalty).days if fitting else 0


def restores_power(rules: Ruleset, hours: int, *, active: bool) -> bool:
    return not active and hours >= rules.rest.hours_for_power


def needs_treatment(wounds: Wound) -> bool:
    """Tell whether someone with these wounds is bleeding or dying, and so cannot rest."""
    return bool(wounds.bleed or wounds.dies_in) and not wounds.dead


def after_hours(lasting: LastingWound, hours: int) -> LastingWound:
    if not lasting.days:
        return lasting
    if hours < lasting.hours_left:
        return evolve(lasting, hours=lasting.hours + hours)
    return LastingWound(evolve(lasting.wound, penalty=0), lasting.place)
