"""What the party has between fights, in words."""

from attrs import evolve

from tracker.core.base.language import _, ngettext
from tracker.core.rules.rest import HOURS_A_DAY, LastingWound
from tracker.core.rules.wound_dice import wound_or_all
from tracker.core.tables.critical_text import location_label
from tracker.core.text.words import names, wound_in_words


def points(count: int) -> str:
    """Give points with their thousands apart, as the reader's language does."""
    separator = _("1,000")[1] if abs(count) >= 10_000 else ""
    return f"{count:,}".replace(",", separator).replace("-", "−")


def duration(hours: int) -> str:
    days, rest = divmod(hours, HOURS_A_DAY)
    parts = [ngettext("{n} day", "{n} days", days)] if days else []
    return names([*parts, ngettext("{n} hour", "{n} hours", rest)] if rest else parts)


def lasting_wound(lasting: LastingWound) -> str:
    place = f"{location_label(lasting.place)}: " if lasting.place else ""
    ends = f" ({_('{time} to go', time=duration(lasting.hours_left))})" if lasting.hours_left else ""
    return f"{place}{wound_in_words(lasting.wound)}{ends}"


def cure_in_words(cure: str) -> str:
    amount = wound_or_all(cure)
    if amount is None:
        return _("all wounds")
    rest = evolve(amount, dead=False)  # “healing: dead” would read as the outcome
    return ", ".join(
        [*([_("back to life")] if amount.dead else []), *([wound_in_words(rest)] if rest else [])]
    )
