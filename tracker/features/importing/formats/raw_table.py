"""One table's rows as they stand in a user's file, with the problems and notes found in them."""

from attrs import Factory, define

from tracker.core.base.errors import excerpt
from tracker.core.base.language import _
from tracker.core.tables.formats.sheets import Problem
from tracker.core.tables.model import TableKind
from tracker.core.tables.spans import parse_span


@define
class RawTable:
    """A table before it is parsed. The methods count rows and columns from 0.

    `source` tells the user where the table was found. Where rows are not `numbered`, as in JSON, messages
    name a row by its label. `other_names` are what else the file calls the table, such as its own name.
    `cautions` are the sentences of an import's summary that list this table among their `{names}`.
    """

    source: str
    name: str
    kind: TableKind
    rows: list[list[str]]
    numbered: bool = True
    other_names: tuple[str, ...] = ()
    problems: list[Problem] = Factory(list)
    notes: list[Problem] = Factory(list)
    cautions: list[str] = Factory(list)

    @property
    def has_type_row(self) -> bool:
        return any(row[:1] == ["type"] for row in self.rows)

    def replace(self, row: int, column: int, text: str, note: str = "") -> None:
        """Replace the text of a cell, with a note for the user if one is given."""
        self.rows[row][column] = text
        if note:
            self.notes.append(Problem(row + 1, column + 1, note))

    def note(self, sentence: str) -> None:
        """Add a note on the table as a whole."""
        if Problem(0, 0, sentence) not in self.notes:
            self.notes.append(Problem(0, 0, sentence))

    def caution(self, summary: str, note: str) -> None:
        """Add a note on what the GM should check, and list the table in that line of the summary."""
        self.cautions.append(summary)
        self.note(note)

    def reject(self, row: int, column: int, message: str) -> None:
        """Record a problem and empty the cell, so that it is not reported twice."""
        self.problems.append(Problem(row + 1, column + 1, message))
        self.rows[row][column] = ""

    def message_for(self, problem: Problem) -> str:
        """Return the problem as a message that says where it is."""
        if self.numbered or not problem.row:
            return str(problem)
        row, column = self._labels(problem)
        return _("Row {row}, column {column}: {message}", row=row, column=column, message=problem.message)

    def address_of(self, problem: Problem) -> str:
        """Return where the problem is, in short: `C7`, or `66/A` where rows are not numbered."""
        return problem.address if self.numbered else "/".join(self._labels(problem))

    def _labels(self, problem: Problem) -> tuple[str, str]:
        row, column = self.rows[problem.row - 1][0], self.rows[0][problem.column - 1 :][:1]
        return excerpt(parse_span(row) or row), excerpt("".join(column))
