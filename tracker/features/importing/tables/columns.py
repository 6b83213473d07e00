"""Bringing a sheet's other columns to the plain form: a range in two, marks for natural rolls, and extras."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import pairwise

from tracker.core.base.errors import Invalid, excerpt, listing
from tracker.core.base.language import _
from tracker.core.rules.terms import SEVERITIES
from tracker.core.rules.wounds import parse_any_shorthand
from tracker.core.tables.formats.attack_sheet import armour_type, natural_rolls
from tracker.core.tables.formats.critical_sheet import critical_column
from tracker.core.tables.formats.sheets import is_remark
from tracker.core.tables.spans import parse_span
from tracker.features.importing.formats.fields import field_of, is_no
from tracker.features.importing.formats.raw_table import RawTable

# The texts of a column that are not empty, by their row.
_Column = Mapping[int, str]


def is_natural_mark(heading: str, texts: list[str]) -> bool:
    """Return whether a column marks the rows of natural rolls, as with `UM` or `TSM`."""
    marks = {field_of(text) for text in texts if text}
    return field_of(heading) == "natural" or marks == {"natural"}


def tidy_columns(raw: RawTable, top: int) -> None:
    """Leave one column of labels beside the results. `top` is the header's row. No cell changes its place."""
    header = raw.rows[top] = [text.strip() for text in raw.rows[top]]
    is_result: Callable[[str], object] = armour_type if raw.kind == "attack" else _severity
    others = {index: _column(raw, top, index) for index, text in enumerate(header) if not is_result(text)}
    if len(others) < 2 or (label := _label_column(header, others)) is None:
        return
    if pair := _range_columns(header, others):
        label = pair[0]
        _join_range(raw, top, *pair)
        del others[pair[1]]
    del others[label]
    passed_over = []
    for index, column in others.items():
        heading = header[index]
        if raw.kind == "attack" and is_natural_mark(heading, list(column.values())):
            _mark_naturals(raw, label, column)
        elif heading == header[label] or is_remark(heading) or not _is_extra(raw, header, index, column):
            continue
        elif column:
            passed_over.append(excerpt(heading))
        _empty(raw, top, index)
        if field_of(header[label]) == "roll":  # or else it would name the table
            _rename(raw, top, {label: "roll"})
    if passed_over:
        raw.note(_("These columns are passed over: {names}.", names=listing(passed_over)))


def _severity(heading: str) -> str | None:
    return critical_column("large", heading)


def _column(raw: RawTable, top: int, index: int) -> dict[int, str]:
    """Return a column's texts below the header, without the header's repeats."""
    rows = enumerate(raw.rows[top + 1 :], top + 1)
    texts = {
        row: cells[index].strip() for row, cells in rows if index < len(cells) and cells != raw.rows[top]
    }
    return {row: text for row, text in texts.items() if text}


def _label_column(header: list[str], others: Mapping[int, _Column]) -> int | None:
    """Return the column that is headed as the roll's, or else the one with the most rolls."""

    def score(index: int) -> tuple[bool, int]:
        rolls = sum(1 for text in others[index].values() if parse_span(natural_rolls(text) or text))
        return bool(rolls) and field_of(header[index]) in ("roll", "low"), rolls

    best = max(others, key=score)
    return best if score(best)[1] else None


def _range_columns(header: list[str], others: Mapping[int, _Column]) -> tuple[int, int] | None:
    """Return the columns of the ranges' two ends: those so headed, or else neighbours that behave so."""
    headed = {field_of(header[index]): index for index in others}
    if "low" in headed and "high" in headed:
        return headed["low"], headed["high"]
    for first, second in pairwise(others):
        both = [(others[first][row], text) for row, text in others[second].items() if row in others[first]]
        spans = [parse_span("-".join(ends)) for ends in both if all(end.isdecimal() for end in ends)]
        ranges = sorted({span for span in spans if span})
        adjoining = sum(1 for lower, upper in pairwise(ranges) if lower.high + 1 == upper.low)
        if second == first + 1 and 2 * adjoining >= len(ranges) > 1 and any(a != b for a, b in both):
            return first, second
    return None


def _join_range(raw: RawTable, top: int, low: int, high: int) -> None:
    lows, highs = _column(raw, top, low), _column(raw, top, high)
    highest = max((span for text in lows.values() if (span := parse_span(text))), default=None)
    for row in lows.keys() | highs.keys():
        first, last = lows.get(row, ""), highs.get(row, "")
        if first and not parse_span(natural_rolls(first) or first):
            continue  # a row such as `type,slash`
        if last:
            label = f"{first}-{last}" if first else f"<={last}"
        else:
            label = f"{first}+" if first.isdecimal() and parse_span(first) == highest else first
        raw.rows[row] = [*raw.rows[row], *[""] * (max(low, high) + 1 - len(raw.rows[row]))]
        raw.rows[row][low], raw.rows[row][high] = label, ""
    header = raw.rows[top]
    is_name = not (header[high] or field_of(header[low]))
    _rename(raw, top, {low: header[low] if is_name else "roll", high: ""})


def _rename(raw: RawTable, top: int, headings: Mapping[int, str]) -> None:
    """Change headings in the header and in its repeats."""
    for row in [row for row in raw.rows if row == raw.rows[top]]:
        for index, heading in headings.items():
            row[index] = heading


def _mark_naturals(raw: RawTable, label: int, marks: _Column) -> None:
    for row, mark in marks.items():
        if not is_no(mark) and label < len(raw.rows[row]) and parse_span(raw.rows[row][label]):
            raw.rows[row][label] = f"natural {raw.rows[row][label]}"


def _is_extra(raw: RawTable, header: list[str], index: int, column: _Column) -> bool:
    """Tell a column of something else from one of results whose heading is mistyped or missing."""
    if len(header[index]) < 2 or re.search("[0-9]", header[index]):
        return False
    if raw.kind == "attack":
        return not any(re.fullmatch("[0-9]+ ?[A-J][A-Z]?", text) for text in column.values())
    with suppress(Invalid):
        if any(map(parse_any_shorthand, column.values())):
            return False
    results = [place for place, text in enumerate(header) if _severity(text)]
    return len(results) == len(SEVERITIES) or index < results[0]


def _empty(raw: RawTable, top: int, index: int) -> None:
    """Empty a column, except in the rows that are settings, such as `type,slash`."""
    heading = raw.rows[top][index]
    for row in raw.rows[top:]:
        if index < len(row) and (row[index] == heading or re.search("[0-9]", "".join(row))):
            row[index] = ""
