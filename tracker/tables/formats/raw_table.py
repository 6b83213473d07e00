"""One table's rows as they stand in a user's file, with the problems and notes found in them."""

from attrs import Factory, define

from tracker.base.errors import excerpt
from tracker.base.language import _
from tracker.tables.formats.sheets import Problem
from tracker.tables.model import TableKind
from tracker.tables.spans import parse_span


@define
class RawTable:
    """A table before it is parsed. The methods count rows and columns from 0.

    `source` tells the user where the table was found. Where rows are not `numbered`, as in JSON, messages
    name a row by its label.
    """

    source: str
    name: str
    kind: TableKind
    rows: list[list[str]]
    numbered: bool = True
    problems: list[Problem] = Factory(list)
    notes: list[Problem] = Factory(list)

    def replace(self, row: int, column: int, text: str, note: str = "") -> None:
        """Replace the text of a cell, with a note for the user if one is given."""
        self.rows[row][column] = text
        if note:
            self.notes.append(Problem(row + 1, column + 1, note))

    def reject(self, row: int, column: int, message: str) -> None:
        """Record a problem and empty the cell, so that it is not reported twice."""
        self.problems.append(Problem(row + 1, column + 1, message))
        self.rows[row][column] = ""

    def message_for(self, problem: Problem) -> str:
        """Return the problem as a message that says where it is."""
        if self.numbered or not problem.row:
            return str(problem)
        row, column = self.rows[problem.row - 1][0], self.rows[0][problem.column - 1 :][:1]
        return _(
            "Row {row}, column {column}: {message}",
            row=excerpt(parse_span(row) or row),
            column=excerpt("".join(column)),
            message=problem.message,
        )
