"""Mending the labels of rows: ranges that became dates, stray marks, and rows that share a roll."""

import re
from itertools import pairwise

from tracker.core.base.errors import excerpt
from tracker.core.base.language import _
from tracker.core.tables.model import TOP_LINE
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
_WITH_MARK = re.compile(r"([0-9]+ ?[-–] ?[0-9]+) ?[A-Za-z*†‡]")
# The rows' labels are in one of the first columns.
_LABEL_COLUMNS = 3


def mend_labels(raw: RawTable) -> None:
    _restore_ranges(raw)
    column = next((column for column in range(_LABEL_COLUMNS) if _spans(raw, column)), 0)
    for index, row in enumerate(raw.rows):
        if marked := _WITH_MARK.fullmatch("".join(row[column : column + 1]).strip()):
            raw.replace(index, column, marked[1], _("The mark after the range is passed over."))
    _part_overlaps(raw, column)


def _spans(raw: RawTable, column: int) -> dict[int, Span]:
    labels = ((index, row[column]) for index, row in enumerate(raw.rows) if column < len(row))
    return {index: span for index, label in labels if (span := parse_span(label))}


def _part_overlaps(raw: RawTable, column: int) -> None:
    """Give a roll that ends one row and begins the next to the narrower of them, or else to the higher."""

    def differ(first: int, second: int) -> bool:
        cells = zip(raw.rows[first][column + 1 :], raw.rows[second][column + 1 :], strict=False)
        return spans[first] != spans[second] and any(a and b and a != b for a, b in cells)

    spans = _spans(raw, column)
    with_top = [index for index, span in spans.items() if TOP_LINE in span.numbers and raw.kind == "attack"]
    alone = next((index for index in with_top if len(spans[index].numbers) == 1), None)
    if alone is not None and any(differ(index, alone) for index in with_top):
        note = _("The second row for 100 is read as that for a natural roll.")
        raw.replace(alone, column, f"natural {spans.pop(alone)}", note)
    for first, second in pairwise(sorted(spans, key=spans.__getitem__)):
        lower, upper = spans[first], spans[second]
        if lower.high == upper.low and differ(first, second):
            if lower.low == lower.high:
                index, rest, winner = second, Span(upper.low + 1, upper.high), lower
            else:
                index, rest, winner = first, Span(lower.low, lower.high - 1), upper
            note = _("{roll} is in two rows, and is read in the row {span}.", roll=upper.low, span=winner)
            raw.replace(index, column, str(rest), note)
            spans[index] = rest


def _restore_ranges(raw: RawTable) -> None:
    """Replace each date for which exactly one range fits between the other rows. Leave the rest."""
    for column in range(_LABEL_COLUMNS):
        labels = {index: row[column] for index, row in enumerate(raw.rows) if column < len(row)}
        dates = {index: spans for index, label in labels.items() if (spans := _ranges(label))}
        if not dates:
            continue
        taken = {number for span in _spans(raw, column).values() for number in span.numbers}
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
