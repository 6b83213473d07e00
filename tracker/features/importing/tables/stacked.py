"""Telling tables that stand one below the other from the pages of one table."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tracker.core.tables.formats.attack_sheet import armour_type
from tracker.core.tables.formats.critical_sheet import critical_column
from tracker.core.tables.formats.sheets import first_text, is_comment
from tracker.core.tables.spans import parse_span
from tracker.features.importing.formats.fields import field_of

_Rows = list[list[str]]


class StackedTable(NamedTuple):
    """`rows` are empty where the sheet has the tables above, so that each row keeps its number."""

    title: str
    rows: _Rows


def stacked_tables(rows: _Rows, top: int, is_name: Callable[[str], bool]) -> Iterator[StackedTable]:
    """Split a sheet wherever a row of headings begins a new table. `top` is any row of headings."""
    headers = list(_first_headers(rows, top))
    titles = [_title_row(rows, header) for header in headers]
    borders = pairwise([0, *titles[1:], len(rows)])
    for header, title, (begin, end) in zip(headers, titles, borders, strict=True):
        names = (first_text(rows[title]).strip(), first_text(rows[header]).strip())
        above: _Rows = [[]] * begin
        yield StackedTable(next(filter(is_name, names), ""), above + rows[begin:end])


def _first_headers(rows: _Rows, top: int) -> Iterator[int]:
    """Yield the rows of headings below which the rolls begin anew, or the kind of table changes."""
    headers = [index for index, row in enumerate(rows) if index == top or _is_header(row, rows[top])]
    taken, was_attack = set[int](), None
    for header, end in pairwise([*headers, len(rows)]):
        rolls, is_attack = _rolls(rows[header + 1 : end]), any(map(armour_type, rows[header][1:]))
        # A further page may repeat a row or two.
        if is_attack != was_attack or 2 * len(rolls & taken) > min(len(rolls), len(taken)):
            yield header
            taken, was_attack = set(), is_attack
        taken |= rolls


def _columns(row: Sequence[str]) -> list[int | str]:
    """Return the armour types or severities that a row names, if it is one of headings."""
    return [key for text in row[1:] if (key := armour_type(text) or critical_column("large", text))]


def _is_header(row: Sequence[str], known: Sequence[str]) -> bool:
    if not row or parse_span(row[0]) or not (columns := _columns(row)):
        return False
    return columns == _columns(known) or any(field_of(text) in ("roll", "low") for text in row)


def _rolls(body: _Rows) -> set[int]:
    spans = (next(filter(None, map(parse_span, row)), None) for row in body)
    return {roll for span in spans if span for roll in span.numbers}


def _title_row(rows: _Rows, header: int) -> int:
    """Return the row with the title above a row of headings, or else that row itself."""
    above = next((index for index in reversed(range(header)) if any(rows[index])), header)
    text = first_text(rows[above])
    is_title = set(rows[above]) <= {text, ""} and not (parse_span(text) or is_comment(text))
    return above if is_title else header
