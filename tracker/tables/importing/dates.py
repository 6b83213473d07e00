"""Getting back the ranges that a spreadsheet has made dates or times of."""

import re

from tracker.base.errors import excerpt
from tracker.base.language import _
from tracker.tables.importing.raw_table import RawTable
from tracker.tables.spans import Span, read_span

_ENGLISH = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTHS = {name: n for n, name in enumerate(_ENGLISH, 1)} | {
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


def mend_dates(piece: RawTable) -> None:
    """A date is mended where just one range fits it and the other rows. Any other is left to be reported."""
    for column in range(_LABEL_COLUMNS):
        labels = {index: row[column] for index, row in enumerate(piece.sheet) if column < len(row)}
        dates = {index: spans for index, label in labels.items() if (spans := _ranges(label))}
        if not dates:
            continue
        taken = {n for label in labels.values() if (span := read_span(label)) for n in span.numbers}
        for index in sorted(dates, key=lambda each: len(dates[each])):
            fitting = [span for span in dates[index] if taken.isdisjoint(span.numbers)]
            if len(fitting) == 1:
                taken.update(fitting[0].numbers)
                note = _(
                    "The date or time “{text}” is read as the range {span}.",
                    text=excerpt(labels[index]),
                    span=fitting[0],
                )
                piece.mend(index, column, str(fitting[0]), note)


def _ranges(label: str) -> set[Span]:
    """Day and month may be either way round. `11-15` may also have become the first of November 2015."""
    text = label.strip().lower()
    pairs = []
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, found.groups())
        pairs = [(month, day), *([(month, year % 100)] if day == 1 else [])]
    elif found := _YEAR_LAST.fullmatch(text):
        one, other, year = int(found[1]), int(found[3]), int(found[4])
        pairs = [(one, other), *([(max(one, other), year % 100)] if 1 in (one, other) else [])]
    elif (found := _WORDED.fullmatch(text)) and (name := found[2] or found[3]) in _MONTHS:
        pairs = [(_MONTHS[name], int(found[1] or found[4]))]
    elif found := _TIME.fullmatch(text):
        pairs = [(int(found[1]), int(found[2]))]
    return {Span(min(pair), max(pair)) for pair in pairs}
