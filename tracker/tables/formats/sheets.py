"""What attack and critical tables share as rows of text: a header to find, labelled rows, and mistakes."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Generic

from attrs import frozen

from tracker.base.errors import Invalid, excerpt
from tracker.base.language import _
from tracker.base.strings import folded
from tracker.tables.grids import Key, Result, Row
from tracker.tables.spans import Span, read_span

Sheet = Sequence[Sequence[str]]

LABEL_HEADINGS = ("total", "roll", "line", "wurf", "summe", "zeile")
_REMARKS = re.compile("notes?|comments?|remarks?|notiz(en)?|(be|an)merkung(en)?|kommentare?")
_DATE = re.compile(
    r"\d{1,4}([-./])\d{1,2}\1\d{0,4}.*|\d{1,2}[-. ]+[^\W\d]{3,9}\.?|[^\W\d]{3,9}[-. ]+\d{1,2}|\d{5}"
    r"|\d+:\d+:\d+.*"
)


@frozen(order=True)
class Problem:
    """A mistake. Rows and columns count from 1, as in a spreadsheet; 0 is for the whole of one."""

    row: int
    column: int
    message: str
    heading: str = ""

    def __str__(self) -> str:
        if not self.row:
            return self.message
        column = _column_letters(self.column) + (f" ({excerpt(self.heading)})" if self.heading else "")
        return _("Row {row}, column {column}: {message}", row=self.row, column=column, message=self.message)


@frozen
class Line:
    """A row of the sheet that is not empty, with its number."""

    number: int
    texts: tuple[str, ...]

    def text(self, index: int) -> str:
        return self.texts[index] if index < len(self.texts) else ""


def lines_of(sheet: Sheet) -> list[Line]:
    lines = (Line(n, tuple(map(_tidy, row))) for n, row in enumerate(sheet, 1) if row)
    return [line for line in lines if any(line.texts)]


class Layout(Generic[Key]):
    """Where a table lies on its sheet. It collects the problems of everything read through it."""

    def __init__(self, lines: Sequence[Line], key_of: Callable[[str], Key | None], wanted: str) -> None:
        """`key_of` reads a column's heading, and `wanted` is a sentence on what the headings should be."""
        self.problems: list[Problem] = []
        self._wanted = wanted
        self._header = _find_header(lines, key_of)
        self._body = [line for line in lines if self._header.number and line.number > self._header.number]
        self._columns: dict[int, Key] = {}
        self._labels = 0
        if not self._header.number:
            self.problems.append(Problem(0, 0, _("There is no row of headings. {wanted}", wanted=wanted)))
            return
        self._labels = self._find_labels(key_of)
        self._read_headings(key_of)
        for line in lines:
            if line.number < self._header.number and read_span(self.label(line)) and self._filled(line):
                self.complain(line, self._labels, _("This row stands above the headings. Move it below."))

    def label(self, line: Line) -> str:
        return line.text(self._labels)

    def body(self) -> Iterator[Line]:
        """The rows below the header, without footnotes and the header's repeats on further pages."""
        for line in self._body:
            label = self.label(line)
            repeat = all(line.text(i) == self._header.text(i) for i in self._columns)
            remark = label.startswith("#") or not self._filled(line)
            if read_span(label) or not (repeat or remark):
                yield line

    def rows(
        self, labelled: Iterable[tuple[Line, str]], parse: Callable[[str], Result]
    ) -> tuple[Row[Key, Result], ...]:
        """Read lines, each with the text of its span, into rows in rising order."""
        rows: list[Row[Key, Result]] = []
        taken: dict[Key, dict[int, tuple[Result, int]]] = {key: {} for key in self._columns.values()}
        for line, label in labelled:
            span, results = self._span(line, label), self._results(line, parse)
            if span is None:
                continue
            for key, result in results.items():
                earlier = (taken[key][n] for n in span.numbers if n in taken[key])
                if clash := next((row for other, row in earlier if other != result), 0):
                    message = _("{span} overlaps row {row}, which has other results.", span=span, row=clash)
                    self.complain(line, self._labels, message)
                    break
                taken[key].update(dict.fromkeys(span.numbers, (result, line.number)))
            else:
                rows.append(Row(span, results))
        return tuple(sorted(rows, key=lambda row: row.span))

    def complain(self, line: Line, index: int, message: str) -> None:
        heading = self._header.text(index) if index in self._columns and line is not self._header else ""
        self.problems.append(Problem(line.number, index + 1, message, heading))

    def _filled(self, line: Line) -> bool:
        return any(text for index, text in enumerate(line.texts) if index != self._labels)

    def _find_labels(self, key_of: Callable[[str], Key | None]) -> int:
        """The column that is headed as the rows' labels, or else the first one in use."""
        headings = self._header.texts
        named = [index for index, text in enumerate(headings) if folded(text) in LABEL_HEADINGS]
        if named and key_of(headings[0]) is not None:
            return named[0]
        first = next(index for index, text in enumerate(headings) if index and key_of(text) is not None)
        used = (i for i in range(first) if any(line.text(i) for line in (self._header, *self._body)))
        return next(used, first - 1)

    def _read_headings(self, key_of: Callable[[str], Key | None]) -> None:
        # Printed tables repeat the row's label at the right.
        ignored = ("", folded(self.label(self._header)), *LABEL_HEADINGS)
        for index, text in enumerate(self._header.texts):
            if index == self._labels or folded(text) in ignored or _REMARKS.fullmatch(folded(text)):
                continue
            key = key_of(text)
            if key is None:
                message = _("“{text}” is no heading. {wanted}", text=excerpt(text), wanted=self._wanted)
                self.complain(self._header, index, message)
            elif key in self._columns.values():
                message = _("“{text}” repeats a column. {wanted}", text=excerpt(text), wanted=self._wanted)
                self.complain(self._header, index, message)
            else:
                self._columns[index] = key

    def _span(self, line: Line, label: str) -> Span | None:
        if span := read_span(label):
            return span
        if _DATE.fullmatch(label):
            message = _(
                "“{text}” looks like a range that a spreadsheet made a date or time of. "
                "Format the column as text and type the range again.",
                text=excerpt(label),
            )
        else:
            message = _("“{text}” is no number or range. Write 66, 1-5 or 151+.", text=excerpt(label))
        self.complain(line, self._labels, message)
        return None

    def _results(self, line: Line, parse: Callable[[str], Result]) -> dict[Key, Result]:
        results = {}
        for index, text in enumerate(line.texts):
            if text and index in self._columns:
                try:
                    results[self._columns[index]] = parse(text)
                except Invalid as mistake:
                    self.complain(line, index, str(mistake))
            elif text and index > self._labels and not self._header.text(index) and text != self.label(line):
                message = _(
                    "“{text}” has no heading above it. Put a cell with a comma in double quotes.",
                    text=excerpt(text),
                )
                self.complain(line, index, message)
        return results


def _find_header(lines: Sequence[Line], key_of: Callable[[str], Key | None]) -> Line:
    """The row with the most headings, best right above a numbered one; Line 0 if there is none."""

    def merit(line: Line) -> tuple[int, bool]:
        if read_span(line.text(0)) and not any(folded(text) in LABEL_HEADINGS for text in line.texts):
            return 0, False
        keys = {key_of(text) for text in line.texts[1:] if text} - {None}
        return len(keys), line.number in above_rows

    above_rows = {
        line.number
        for line, following in pairwise(lines)
        if any(map(str.isdigit, next(filter(None, following.texts))))
    }
    best = max(lines, key=merit, default=Line(0, ()))
    return best if merit(best)[0] else Line(0, ())


@lru_cache(maxsize=4096)
def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _column_letters(column: int) -> str:
    letters = ""
    while column:
        column, rest = divmod(column - 1, 26)
        letters = chr(ord("A") + rest) + letters
    return letters
