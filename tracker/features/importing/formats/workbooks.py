"""Reading spreadsheets (.xlsx, .xls and .ods) as rows of text."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, time, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tracker.core.base.errors import FileFault, Refusal, excerpt
from tracker.core.base.files import MEBIBYTE, read_bytes
from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.tables.formats.sheets import column_letters
from tracker.features.importing.formats.workbook_survey import Place, Survey, survey_sheets

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
LARGEST_UNPACKED = 32 * MEBIBYTE
MOST_SHEETS = 200
MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_CELLS = 1_000_000

# Calamine leaves an .ods file's duration of a day or more as it is written.
_DURATION = re.compile("PT([0-9]+)H([0-9]+)M([0-9]+)S")
_OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"


class Workbook(NamedTuple):
    """The rows of each visible sheet by its name, and a remark on each hidden sheet, which is not read."""

    sheets: dict[str, list[list[str]]]
    remarks: list[str]


def read_workbook(path: Path) -> Workbook:
    """Read a workbook as text. Empty rows are kept, so that rows keep their numbers.

    A date is given as `2024-01-05`, and a time as `01:05:00`. A formula is given as its saved result, even an
    empty one, or as itself where none was saved. A merged cell is given in every cell that it covers, unless
    it is alone in its row, as a title is.
    """
    from python_calamine import CalamineWorkbook, SheetVisibleEnum  # most runs read no workbook

    data = read_bytes(path)
    damaged = _("{path} cannot be read as a workbook. Save it again as .xlsx, without a password.", path=path)
    sheets, remarks = {}, []
    with _refusing(lambda: damaged):
        surveys = {} if data.startswith(_OLD_EXCEL_SIGNATURE) else _surveyed(data, path)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for about in book.sheets_metadata:
                name = about.name
                if about.visible != SheetVisibleEnum.Visible:
                    sentence = _("{path}: the sheet “{sheet}” is hidden, and is left out.")
                    remarks.append(sentence.format(path=path, sheet=excerpt(name)))
                    continue
                survey = surveys.setdefault(name, Survey())
                sheet = sheets[name] = book.get_sheet_by_name(name, load_merged_cells=not survey.is_ods)
                if not survey.is_ods:
                    survey.merged = sheet.merged_cell_ranges
                if sheet.end:
                    survey.reach(sheet.end[0] + 1, sheet.end[1] + 1)
    _refuse_oversize(surveys, path)
    rows = {printable(name): _rows(sheet, surveys[name], path) for name, sheet in sheets.items()}
    return Workbook(rows, remarks)


@contextmanager
def _refusing(message: Callable[[], str]) -> Iterator[None]:
    """Refuse a file that makes its reading fail. A panic in calamine is no `Exception`, and has no name."""
    try:
        yield
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        raise FileFault(message()) from None


def _surveyed(data: bytes, path: Path) -> dict[str, Survey]:
    """Survey a zipped workbook, and refuse it as soon as it is found to be beyond a limit."""
    surveys = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than a part's stated size.
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            limit = LARGEST_UNPACKED // MEBIBYTE
            raise FileFault(
                _("{path} unpacks to more than the limit of {limit} MiB.", path=path, limit=limit)
            )
        for name, survey in survey_sheets(archive, path):
            surveys[name] = survey
            _refuse_oversize(surveys, path)
    return surveys


def _refuse_oversize(surveys: Mapping[str, Survey], path: Path) -> None:
    if len(surveys) > MOST_SHEETS:
        raise FileFault(_("{path} has more than the limit of {limit} sheets.", path=path, limit=MOST_SHEETS))
    cells = 0
    for name, survey in surveys.items():
        if survey.height > MOST_ROWS or survey.width > MOST_COLUMNS:
            raise FileFault(
                _(
                    "{path}: the sheet “{sheet}” is beyond the limit of {rows} rows and {columns} columns.",
                    path=path,
                    sheet=excerpt(name),
                    rows=MOST_ROWS,
                    columns=MOST_COLUMNS,
                )
            )
        covered = sum(len(rows) * len(columns) for rows, columns in _merged_areas(survey))
        cells += max(survey.height * survey.width, covered)
    if cells > MOST_CELLS:
        raise FileFault(_("{path} has more than the limit of {limit} cells.", path=path, limit=MOST_CELLS))


def _merged_areas(survey: Survey) -> list[tuple[range, range]]:
    """Return the rows and columns of each merged cell, as far as the sheet is in use."""
    return [
        (range(top, min(bottom + 1, survey.height)), range(left, min(right + 1, survey.width)))
        for (top, left), (bottom, right) in survey.merged
    ]


def _rows(sheet: "CalamineSheet", survey: Survey, path: Path) -> list[list[str]]:
    rows = [[""] * survey.width for _row in range(survey.height)]
    for row, values in enumerate(_values(sheet, survey, path)):
        for column, value in enumerate(values):
            rows[row][column] = _text(value, (row, column), survey)
    _fill_merged(rows, _merged_areas(survey))
    for texts in rows:
        while texts and not texts[-1]:
            texts.pop()
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _values(sheet: "CalamineSheet", survey: Survey, path: Path) -> list[list[object]]:
    """Return the sheet's values, or refuse with the place of a date or a duration that Python cannot hold."""
    rows: list[list[object]] = []

    def out_of_range() -> str:
        place = _("{source}, row {row}", source=f"{path} ({excerpt(sheet.name)})", row=len(rows) + 1)
        if columns := [column_letters(column + 1) for row, column in survey.vast if row == len(rows)]:
            place = _("{source}, column {column}", source=place, column=", ".join(columns))
        return _("{place}: A date or a duration is out of range. Format the cell as a number.", place=place)

    if sheet.start:
        with _refusing(out_of_range):
            for values in sheet.iter_rows(preserve_errors=True):
                rows.append([*[""] * sheet.start[1], *values])  # it begins at the first column in use
    return rows


def _fill_merged(sheet: list[list[str]], areas: Iterable[tuple[range, range]]) -> None:
    """Copy each merged cell into all that it covers. A title or a footnote stays in its first column."""
    for rows, columns in areas:
        if rows and columns:
            text = sheet[rows[0]][columns[0]]
            for row in rows:
                if any(sheet[row][: columns.start] + sheet[row][columns.stop :]):
                    sheet[row][columns.start : columns.stop] = [text] * len(columns)


def _text(value: object, place: Place, survey: Survey) -> str:
    from python_calamine import CellError

    match survey.broken.get(place, value):
        case CellError() as error:
            return error.value
        case bool(truth):
            return str(truth).lower()
        case int(number) | float(number):
            # With its exponent if it is shown so: `12E` typed in would else pass for 12.
            return f"{number:.2E}" if place in survey.with_exponent else f"{number:.15g}"
        case timedelta() as duration:
            minutes, seconds = divmod(round(duration.total_seconds()), 60)
            return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        case time() as moment:
            return f"{moment:%H:%M:%S}"
        case date() as day:
            return f"{day.year:04}-{day:%m-%d}"
        case str(text) if duration_parts := _DURATION.fullmatch(text):
            return ":".join(duration_parts.groups())
        case text:
            return printable(str(text)).strip()
