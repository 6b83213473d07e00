"""Finding the tables in a folder, a file or a sheet, and what each is called."""

import re
from collections.abc import Iterator
from pathlib import Path

from tracker.base.errors import FileFault, excerpt
from tracker.base.files import is_folder
from tracker.base.language import _
from tracker.base.strings import folded, slug
from tracker.rules.terms import ARMOUR_TYPES
from tracker.tables.cells import COMPOUND_SEVERITIES
from tracker.tables.formats.attack_sheet import armour_type
from tracker.tables.formats.critical_sheet import critical_column
from tracker.tables.formats.csv_files import CSV_SUFFIXES, read_table_rows
from tracker.tables.formats.foundry import read_foundry
from tracker.tables.formats.raw_table import RawTable
from tracker.tables.formats.sheets import LABEL_HEADINGS, first_text
from tracker.tables.formats.workbooks import WORKBOOK_SUFFIXES, read_workbook
from tracker.tables.model import CRITICAL_TABLES, FUMBLE_TABLES, TABLE_KINDS, TableKind
from tracker.tables.spans import parse_span
from tracker.tables.table_set import folder_contents
from tracker.tables.weapon_names import WEAPON_LABELS

MOST_FILES = 500

_Rows = list[list[str]]

_FOREIGN_SUFFIXES = (".numbers",)
_SUFFIXES = (*CSV_SUFFIXES, ".json", *WORKBOOK_SUFFIXES, *_FOREIGN_SUFFIXES)
_WEAPON_HEADINGS = ("weapon", "weapons", "name", "table", "attack", "waffe", "tabelle", "angriff", "arma")
_NOT_A_NAME = re.compile(
    rf"({'|'.join(LABEL_HEADINGS)}|result|ergebnis|range|dice|at|rk|ta|[dw]100|sheet|tabelle|blatt)s?[0-9]*"
)


def may_hold_tables(file: Path) -> bool:
    """Judge a file by its name. The hidden files and locks that spreadsheets leave do not count."""
    return file.suffix.lower() in _SUFFIXES and file.name[0] not in ".~"


def table_files(path: Path) -> list[Path]:
    """Return the file itself, or the files in a folder and in its `attack` and `critical` folders."""
    if not is_folder(path):
        return [path]
    subfolders = [folder for folder in folder_contents(path) if folder.name.lower() in TABLE_KINDS]
    files = [
        file for folder in (path, *subfolders) for file in folder_contents(folder) if may_hold_tables(file)
    ]
    if not files:
        raise FileFault(_("{path} holds no CSV, .xlsx or JSON file.", path=path))
    if len(files) > MOST_FILES:
        raise FileFault(_("{path} has more than the limit of {limit} files.", path=path, limit=MOST_FILES))
    return files


def tables_in(path: Path, name: str = "") -> tuple[list[RawTable], list[str]]:
    """Return the file's tables, and its sheets that hold none. `name` replaces the name of the file."""
    suffix, stem = path.suffix.lower(), name or path.stem
    if suffix in _FOREIGN_SUFFIXES:
        raise FileFault(
            _("{path} is of a kind that Overroll cannot read. Save it as .xlsx or CSV.", path=path)
        )
    if suffix == ".json":
        return [read_foundry(path)], []
    tables, skipped = [], []
    if suffix not in WORKBOOK_SUFFIXES:
        tables = list(_on_sheet(str(path), stem, read_table_rows(path)))
    else:
        for title, rows in read_workbook(path).items():
            source = _("{path}, sheet “{sheet}”", path=path, sheet=excerpt(title))
            found = list(_on_sheet(source, title if _is_name(title) and not name else stem, rows))
            tables += found
            if rows and not found:
                skipped.append(source)
    if not tables:
        raise FileFault(
            _(
                "{path} holds no table. There is no row of headings: armour types from 1 to 20, "
                "or severities from A to E.",
                path=path,
            )
        )
    return tables, skipped


def _on_sheet(source: str, name: str, rows: _Rows) -> Iterator[RawTable]:
    """Yield the tables on one sheet: usually one, but an attack sheet may list several weapons."""
    kind, top = ("critical", 0) if slug(name) in FUMBLE_TABLES else _header(rows)
    if kind == "critical":
        yield RawTable(source, name, kind, rows)
    elif kind and (column := _weapon_column(rows, top)) is not None:
        for weapon, own in _by_weapon(rows, top, column).items():
            yield RawTable(f"{source}, {excerpt(weapon or name)}", weapon or name, kind, own)
    elif kind:
        corner = first_text(rows[top])
        named = _is_name(corner) and slug(name) not in (*WEAPON_LABELS, *CRITICAL_TABLES)
        yield RawTable(source, corner if named else name, kind, rows)


def _header(rows: _Rows) -> tuple[TableKind | None, int]:
    """Return the kind of table, judged by the first row with the most headings, and that row's index."""
    best: tuple[TableKind | None, int] = (None, 0)
    most = 0
    for index, row in enumerate(rows):
        first = first_text(row).strip()
        labelled = parse_span(first) and row[0] and not any(folded(text) in LABEL_HEADINGS for text in row)
        if labelled or first.upper() in COMPOUND_SEVERITIES:
            continue
        ats = len(set(map(armour_type, row[1:])) - {None})
        severities = len({critical_column("large", text) for text in row[1:]} - {None})
        if max(ats, severities) > most:
            most, best = max(ats, severities), ("attack" if ats > severities else "critical", index)
        if most == len(ARMOUR_TYPES):
            break
    return best


def _is_name(text: str) -> bool:
    """Return whether the text can name a table, unlike `Sheet1` or `Roll`."""
    words = slug(text).split("-")
    return any(word and not word.isdigit() and not _NOT_A_NAME.fullmatch(word) for word in words)


def _weapon_column(rows: _Rows, top: int) -> int | None:
    """Return the column of weapon names, if any: one so headed, or one left of the armour types."""

    def has_totals(column: int) -> bool:
        return any(parse_span(row[column]) for row in rows[top + 1 :] if column < len(row))

    header = rows[top]
    others = [index for index, text in enumerate(header) if armour_type(text) is None]
    first_at = next(index for index, text in enumerate(header) if armour_type(text))
    headed = [index for index in others if folded(header[index]) in _WEAPON_HEADINGS]
    beside = [index for index in others if index < first_at and _is_name(header[index])]
    if not any(map(has_totals, others)):
        return None
    return next((index for index in (*headed, *beside) if not has_totals(index)), None)


def _by_weapon(rows: _Rows, top: int, column: int) -> dict[str, _Rows]:
    """Split a sheet by weapon, keeping the row numbers. A name holds until the next, as in merged cells."""

    def unnamed(row: list[str]) -> list[str]:
        return ["" if index == column else text for index, text in enumerate(row)]

    def empty_rows(count: int) -> _Rows:
        return [[]] * count  # shared, since a large sheet needs millions and none is ever changed

    sheets: dict[str, _Rows] = {}
    weapon = ""
    for index, row in enumerate(rows[top + 1 :], top + 1):
        if row == rows[top]:
            continue
        weapon = slug("".join(row[column : column + 1])) or weapon
        if any(rest := unnamed(row)):
            own = sheets.setdefault(weapon, [*empty_rows(top), unnamed(rows[top])])
            own += [*empty_rows(index - len(own)), rest]
    return sheets
