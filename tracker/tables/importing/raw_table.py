"""One table's rows as they stand in somebody's file, and what was noticed in them."""

from attrs import Factory, define

from tracker.base.errors import excerpt
from tracker.base.language import _
from tracker.tables.formats.sheets import Problem
from tracker.tables.spans import read_span
from tracker.tables.table_set import TableKind


@define
class RawTable:
    """`source` says where it was found. Without `numbered` rows, as in JSON, a row goes by its label."""

    source: str
    name: str
    kind: TableKind
    sheet: list[list[str]]
    numbered: bool = True
    problems: list[Problem] = Factory(list)
    notes: list[Problem] = Factory(list)

    def mend(self, row: int, column: int, text: str, note: str = "") -> None:
        """Rows and columns count from 0 here."""
        self.sheet[row][column] = text
        if note:
            self.note(row, column, note)

    def note(self, row: int, column: int, message: str) -> None:
        self.notes.append(Problem(row + 1, column + 1, message))

    def complain(self, row: int, column: int, message: str) -> None:
        """The cell is emptied, so that it is not reported twice."""
        self.problems.append(Problem(row + 1, column + 1, message))
        self.sheet[row][column] = ""

    def worded(self, problem: Problem) -> str:
        if self.numbered or not problem.row:
            return str(problem)
        row, column = self.sheet[problem.row - 1][0], self.sheet[0][problem.column - 1 :][:1]
        return _(
            "Row {row}, column {column}: {message}",
            row=excerpt(read_span(row) or row),
            column=excerpt("".join(column)),
            message=problem.message,
        )
