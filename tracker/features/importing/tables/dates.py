"""Restoring the ranges that a spreadsheet has turned into dates or times."""

import re

from tracker.core.base.errors import excerpt
from tracker.core.base.language import _
from tracker.core.tables.spans import Span, parse_span
from tracker.features.importing.formats.raw_table import RawTable

_ENGLISH = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTHS = {name: number for number, name in enumerate(_ENGLISH, 1)} | {
    "mär": 3,
    "mrz": 3,
    "mai": 5,
    "okt": 10,
    "dez": 12,
}
_YEAR_FIRST = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})(?:[ t]00:00:00)?")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([./])([0-9]{1,2})\2([0-9]{2}|[0-9]{4})")
_WORDED = re.compile(r"([0-9]{1,2})[-. ]+([a-zä]{3})[a-z]*\.?|([a-zä]{3})[a-z]*[-. ]+([0-9]{1,2})")
_TIME = re.compile(r"([0-9]{1,3}):([0-9]{2}):00")
# The rows' labels are in one of the first columns.
_LABEL_COLUMNS = 3


def restore_ranges(raw: RawTable) -> None:
    """Replace each date for which exactly one range fits between the other rows. Leave the rest."""
    for column in range(_LABEL_COLUMNS):
        labels = {index: row[column] for index, row in enumerate(raw.rows) if column < len(row)}
        dates = {index: spans for index, label in labels.items() if (spans := _ranges(label))}
        if not dates:
            continue
        taken = {
            number for label in labels.values() if (span := parse_span(label)) for number in span.numbers
        }
        for index in sorted(dates, key=lambda row: len(dates[row])):
            fitting = [span for span in dates[index] if taken.isdisjoint(span.numbers)]
            if len(fitting) == 1:
                taken.update(fitting[0].numbers)
                note = _(
                    "The date or time “{text}” is read as the range {span}.",
                    text=excerpt(labels[index]),
                    span=fitting[0],
                )
                raw.replace(index, column, str(fitting[0]), note)


def _ranges(label: str) -> set[Span]:
    """Return the ranges that a date or time may have been.

    Day and month may be either way round, and `11-15` may also have become the first of November 2015.
    """
    text = label.strip().lower()
    pairs = []
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, match.groups())
        pairs = [(month, day)]
        if day == 1:
            pairs.append((month, year % 100))
    elif match := _YEAR_LAST.fullmatch(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        pairs = [(first, second)]
        if 1 in (first, second):
            pairs.append((max(first, second), year % 100))
    elif (match := _WORDED.fullmatch(text)) and (name := match[2] or match[3]) in _MONTHS:
        pairs = [(_MONTHS[name], int(match[1] or match[4]))]
    elif match := _TIME.fullmatch(text):
        pairs = [(int(match[1]), int(match[2]))]
    return {Span(min(pair), max(pair)) for pair in pairs}
