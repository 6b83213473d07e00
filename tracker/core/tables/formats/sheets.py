"""What all tables share as rows of text: finding the headings, reading labelled rows, and mistakes."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, Literal

from attrs import frozen

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.tables.cells import NoResult, Untyped
from tracker.core.tables.grids import GridRow, Key, Result
from tracker.core.tables.spans import Span, parse_span

TextRows = Sequence[Sequence[str]]
# Many mistakes of one of these causes show that something is wrong with the table as a whole.
Cause = Literal["", "heading", "label", "cell", "untyped"]

LABEL_HEADINGS = ("total", "roll", "line", "wurf", "summe", "zeile")
_CAUSES: dict[type[Invalid], Cause] = {NoResult: "cell", Untyped: "untyped"}
_REMARKS = re.compile("notes?|comments?|remarks?|notiz(en)?|(be|an)merkung(en)?|kommentare?")
_DATE = re.compile(
    r"\d{1,4}([-./])\d{1,2}\1\d{0,4}.*|\d{1,2}[-. ]+[^\W\d]{3,9}\.?|[^\W\d]{3,9}[-. ]+\d{1,2}|\d{5}"
    r"|\d+:\d+:\d+.*"
)


@frozen(order=True)
class Problem:
    """A mistake in a file. Rows and columns count from 1, as in a spreadsheet; row 0 is the whole file."""

    row: int
    column: int
    message: str
    heading: str = ""
    cause: Cause = ""

    @property
    def address(self) -> str:
        return f"{column_letters(self.column)}{self.row}"

    def __str__(self) -> str:
        if not self.row:
            return self.message
        column = column_letters(self.column) + (f" ({excerpt(self.heading)})" if self.heading else "")
        return _("Row {row}, column {column}: {message}", row=self.row, column=column, message=self.message)


@frozen
class NumberedRow:
    """A row of text that is not empty, with its number in the file."""

    number: int
    texts: tuple[str, ...]

    def text(self, index: int) -> str:
        return self.texts[index] if index < len(self.texts) else ""


def numbered_rows(sheet: TextRows) -> list[NumberedRow]:
    """Return the rows that are not empty, numbered and with their spacing tidied."""
    lines = (NumberedRow(number, tuple(map(_tidy, row))) for number, row in enumerate(sheet, 1) if row)
    return [line for line in lines if any(line.texts)]


def first_text(row: Sequence[str]) -> str:
    """Return the first cell that is not empty, or an empty string."""
    return next((text for text in row if text), "")


def is_comment(text: str) -> bool:
    """Return whether a row that begins so is a comment. A spreadsheet's error, such as `#REF!`, is none."""
    return text.startswith("#") and not re.fullmatch("#[A-Z/0]+[!?]|#N/?[AV]", text)


def is_remark(heading: str) -> bool:
    return bool(_REMARKS.fullmatch(folded(heading)))


class Layout(Generic[Key]):
    """Finds a table's headings and row labels, reads its rows, and collects the `problems` in them."""

    def __init__(
        self, lines: Sequence[NumberedRow], key_of: Callable[[str], Key | None], wanted: str
    ) -> None:
        """`key_of` reads a column's heading, and `wanted` is a sentence on what the headings should be."""
        self.problems: list[Problem] = []
        self._wanted = wanted
        self._header = _find_header(lines, key_of)
        self._body = [line for line in lines if self._header.number and line.number > self._header.number]
        self._columns: dict[int, Key] = {}
        self._label_column = 0
        if not self._header.number:
            self.problems.append(Problem(0, 0, _("There is no row of headings. {wanted}", wanted=wanted)))
            return
        self._label_column = self._find_labels(key_of)
        self._read_headings(key_of)
        for line in lines:
            if line.number < self._header.number and parse_span(self.label(line)) and self._filled(line):
                self.add_problem(
                    line, self._label_column, _("This row stands above the headings. Move it below.")
                )

    def label(self, line: NumberedRow) -> str:
        return line.text(self._label_column)

    def body(self) -> Iterator[NumberedRow]:
        """Yield the rows below the header, without footnotes and the header's repeats on further pages."""
        for line in self._body:
            label = self.label(line)
            repeat = all(line.text(i) == self._header.text(i) for i in self._columns)
            remark = is_comment(label) or not self._filled(line)
            if parse_span(label) or not (repeat or remark):
                yield line

    def rows(
        self, labelled: Iterable[tuple[NumberedRow, str]], parse: Callable[[str], Result]
    ) -> tuple[GridRow[Key, Result], ...]:
        """Read lines, each with the text of its span, into rows in rising order."""
        rows: list[GridRow[Key, Result]] = []
        taken: dict[Key, dict[int, tuple[Result, int]]] = {key: {} for key in self._columns.values()}
        for line, label in labelled:
            span, results = self._span(line, label), self._results(line, parse)
            if span is None:
                continue
            for key, result in results.items():
                earlier = (taken[key][number] for number in span.numbers if number in taken[key])
                if clash := next((row for other, row in earlier if other != result), 0):
                    message = _("{span} overlaps row {row}, which has other results.", span=span, row=clash)
                    self.add_problem(line, self._label_column, message, "label")
                    break
                taken[key].update(dict.fromkeys(span.numbers, (result, line.number)))
            else:
                rows.append(GridRow(span, results))
        return tuple(sorted(rows, key=lambda row: row.span))

    def add_problem(self, line: NumberedRow, index: int, message: str, cause: Cause = "") -> None:
        heading = self._header.text(index) if index in self._columns and line is not self._header else ""
        self.problems.append(Problem(line.number, index + 1, message, heading, cause))

    def _filled(self, line: NumberedRow) -> bool:
        """Return whether the line holds anything besides its label."""
        return any(text for index, text in enumerate(line.texts) if index != self._label_column)

    def _find_labels(self, key_of: Callable[[str], Key | None]) -> int:
        """Return the index of the column of row labels: the one so headed, or else the first in use."""
        headings = self._header.texts
        named = [index for index, text in enumerate(headings) if folded(text) in LABEL_HEADINGS]
        if named and key_of(first_text(headings)) is not None:
            return named[0]
        first = next(index for index, text in enumerate(headings) if index and key_of(text) is not None)
        used = (i for i in range(first) if any(line.text(i) for line in (self._header, *self._body)))
        return next(used, first - 1)

    def _read_headings(self, key_of: Callable[[str], Key | None]) -> None:
        # Printed tables repeat the row's label at the right.
        ignored = ("", folded(self.label(self._header)), *LABEL_HEADINGS)
        for index, text in enumerate(self._header.texts):
            if index == self._label_column or folded(text) in ignored or is_remark(text):
                continue
            key = key_of(text)
            if key is None:
                message = _(
                    "“{text}” is not a known heading. {wanted}", text=excerpt(text), wanted=self._wanted
                )
                self.add_problem(self._header, index, message, "heading")
            elif key in self._columns.values():
                message = _("“{text}” repeats a column. {wanted}", text=excerpt(text), wanted=self._wanted)
                self.add_problem(self._header, index, message, "heading")
            else:
                self._columns[index] = key

    def _span(self, line: NumberedRow, label: str) -> Span | None:
        if span := parse_span(label):
            return span
        if _DATE.fullmatch(label):
            message = _(
                "“{text}” looks like a range that a spreadsheet turned into a date or time. "
                "Format the column as text and type the range again.",
                text=excerpt(label),
            )
        else:
            message = _("“{text}” is not a number or a range. Write 66, 1-5 or 151+.", text=excerpt(label))
        self.add_problem(line, self._label_column, message, "" if _DATE.fullmatch(label) else "label")
        return None

    def _results(self, line: NumberedRow, parse: Callable[[str], Result]) -> dict[Key, Result]:
        results = {}
        for index, text in enumerate(line.texts):
            if text and index in self._columns:
                try:
                    results[self._columns[index]] = parse(text)
                except Invalid as error:
                    self.add_problem(line, index, str(error), _CAUSES.get(type(error), ""))
            elif (
                text
                and index > self._label_column
                and not self._header.text(index)
                and text != self.label(line)
            ):
                message = _(
                    "“{text}” has no heading above it. Put a cell with a comma in double quotes.",
                    text=excerpt(text),
                )
                self.add_problem(line, index, message)
                return {}  # any of its cells may have slipped into the next column
        return results


def _find_header(lines: Sequence[NumberedRow], key_of: Callable[[str], Key | None]) -> NumberedRow:
    """Return the row with the most headings, preferably right above a numbered row, or else line 0."""

    def score(line: NumberedRow) -> tuple[int, bool]:
        if parse_span(line.text(0)) and not any(folded(text) in LABEL_HEADINGS for text in line.texts):
            return 0, False
        keys = {key_of(text) for text in line.texts[1:] if text} - {None}
        return len(keys), line.number in above_rows

    above_rows = {
        line.number
        for line, following in pairwise(lines)
        if any(character.isdigit() for character in first_text(following.texts))
    }
    best = max(lines, key=score, default=NumberedRow(0, ()))
    return best if score(best)[0] else NumberedRow(0, ())


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, rest = divmod(column - 1, 26)
        letters = chr(ord("A") + rest) + letters
    return letters
