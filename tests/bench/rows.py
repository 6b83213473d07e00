"""The rows of the table of results."""

from statistics import median
from typing import NamedTuple

from tests.support.terminal import percentile


class Row(NamedTuple):
    """`met` is None where there is no target."""

    measure: str
    target: str
    result: str
    met: bool | None = None


def figures(measure, values, unit):
    return Row(measure, "", " / ".join(f"{value:.1f}" for value in values) + f" {unit}")


def at_most(measure, limit, values, unit):
    return figures(measure, values, unit)._replace(target=f"{limit} {unit}", met=max(values) <= limit)


def ratio(measure, limit, value, base, unit="ms"):
    row = Row(measure, "", f"{value / base:.2f} × ({value:.0f} {unit} to {base:.0f} {unit})")
    return row._replace(target=f"{limit} ×", met=value <= limit * base) if limit else row


def key_ratios(measure, limit, times_by_fight, base):
    """Compare each fight's median time for a key with the empty app's, and tell the 95th percentile too."""
    medians = [median(times) for times in times_by_fight]
    ratios = figures(measure, [value / base for value in medians], "×").result
    typical = figures(measure, medians, "ms").result
    slow = figures(measure, [percentile(times, 95) for times in times_by_fight], "ms").result
    row = Row(measure, "", f"{ratios} ({typical}; p95 {slow})")
    return row._replace(target=f"{limit} ×", met=max(medians) <= limit * base) if limit else row
