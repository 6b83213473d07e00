"""Finding the tables in a folder, a file or a sheet, and what each is called."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Self

from tracker.core.base.errors import FileFault, excerpt
from tracker.core.base.files import file_error, is_folder
from tracker.core.base.language import _
from tracker.core.base.strings import folded, slug
from tracker.core.rules.terms import ARMOUR_TYPES
from tracker.core.tables.cells import COMPOUND_SEVERITIES
from tracker.core.tables.formats.attack_sheet import armour_type
from tracker.core.tables.formats.critical_sheet import critical_column
from tracker.core.tables.formats.csv_files import CSV_SUFFIXES, read_table_rows, refuse_oversize
from tracker.core.tables.formats.sheets import LABEL_HEADINGS, first_text
from tracker.core.tables.model import CRITICAL_TABLES, FUMBLE_TABLES, TABLE_KINDS, TableKind
from tracker.core.tables.names import built_in_name
from tracker.core.tables.spans import parse_span
from tracker.core.tables.weapon_names import WEAPON_LABELS
from tracker.features.importing.formats.assembling import MOST_TABLES, assemble, refuse_too_many_tables
from tracker.features.importing.formats.documents import DOCUMENT_SUFFIXES, load_document
from tracker.features.importing.formats.fields import field_of
from tracker.features.importing.formats.foundry import is_foundry, read_foundry
from tracker.features.importing.formats.listed import grid_in, listed_rows
from tracker.features.importing.formats.nested import results_in
from tracker.features.importing.formats.raw_table import RawTable
from tracker.features.importing.formats.workbooks import WORKBOOK_SUFFIXES, read_workbook
from tracker.features.importing.tables.columns import is_natural_mark, tidy_columns
from tracker.features.importing.tables.notation import restore_exponents
from tracker.features.importing.tables.stacked import StackedTable, stacked_tables
from tracker.features.importing.tables.turned import turned_table

MOST_FILES = 2000

_Rows = list[list[str]]

_FOREIGN_SUFFIXES = (".numbers",)
_SUFFIXES = (*CSV_SUFFIXES, *DOCUMENT_SUFFIXES, *WORKBOOK_SUFFIXES, *_FOREIGN_SUFFIXES)
_PROGRAMS_FOLDERS = ("node_modules", "__MACOSX")
_WEAPON_HEADINGS = ("weapon", "weapons", "name", "table", "attack", "waffe", "tabelle", "angriff", "arma")
_NOT_A_NAME = re.compile(
    rf"({'|'.join(LABEL_HEADINGS)}|result|ergebnis|range|dice|at|rk|ta|[dw]100|sheet|table|data|tabelle|blatt)s?[0-9]*"
)


class UnknownLayout(FileFault):
    """A file or a sheet is not laid out as any table that we can read."""

    @classmethod
    def of(cls, source: object) -> Self:
        return cls(
            _(
                "{source} has a layout that Overroll does not know. A table needs a row for each roll, "
                "and armour types from 1 to 20 or severities from A to E as headings.",
                source=source,
            )
        )


def may_hold_tables(file: Path) -> bool:
    """Judge a file by its name. The hidden files and locks that spreadsheets leave do not count."""
    return file.suffix.lower() in _SUFFIXES and file.name[0] not in ".~"


def table_files(path: Path) -> list[Path]:
    """Return the file itself, or the files in a folder and in all folders within it."""
    if not is_folder(path):
        return [path]
    files = list(islice(filter(may_hold_tables, _files_within(path)), MOST_FILES + 1))
    if not files:
        raise FileFault(_("{path} holds no CSV, JSON or XML file, and no workbook.", path=path))
    if len(files) > MOST_FILES:
        raise FileFault(_("{path} has more than the limit of {limit} files.", path=path, limit=MOST_FILES))
    return files


def _files_within(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise file_error(Path(error.filename), error)

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _PROGRAMS_FOLDERS)
        yield from (Path(parent, name) for name in sorted(files))


def tables_in(path: Path, name: str = "") -> tuple[list[RawTable], list[str]]:
    """Return the file's tables, and remarks on the sheets left out. `name` replaces the name of the file."""
    suffix, stem = path.suffix.lower(), name or _name_of(path)
    if suffix in _FOREIGN_SUFFIXES:
        raise FileFault(
            _("{path} is of a kind that Overroll cannot read. Save it as .xlsx or CSV.", path=path)
        )
    tables: list[RawTable] = []
    hidden: list[str] = []
    skipped = []
    if suffix in DOCUMENT_SUFFIXES:
        tables = _in_document(path, stem)
    elif suffix not in WORKBOOK_SUFFIXES:
        tables = _on_sheet(path, str(path), stem, read_table_rows(path))
    else:
        sheets, hidden = read_workbook(path)
        for title, rows in sheets.items():
            source = _("{path}, sheet “{sheet}”", path=path, sheet=excerpt(title))
            found = _on_sheet(path, source, title if _is_name(title) and not name else stem, rows)
            tables += found
            for raw in found:
                if suffix == ".xls" and raw.kind == "attack":
                    restore_exponents(raw)
            if rows and not found:
                skipped.append(_("{source} holds no table, and is skipped.", source=source))
    if not tables:
        raise UnknownLayout(" ".join([str(UnknownLayout.of(path)), *hidden]))
    if len(tables) == 1:
        tables[0].other_names += (path.stem,)
    # Of the fumble tables in one file, a name picks one.
    return [raw for raw in tables if raw.name == slug(name) in FUMBLE_TABLES] or tables, hidden + skipped


def _name_of(path: Path) -> str:
    """Return the file's name, or that of its folder for one such as `slash/table.csv`."""
    says_which = (
        any(built_in_name(kind, path.parent.name) for kind in TABLE_KINDS) and len(path.parent.name) > 1
    )
    return path.parent.name if says_which and not _is_name(path.stem) else path.stem


def _in_document(path: Path, name: str) -> list[RawTable]:
    document = load_document(path)
    if is_foundry(with_rows := {"rows": document} if isinstance(document, list) else document):
        return [read_foundry(with_rows, path)]
    if rows := grid_in(document):
        refuse_oversize(path, len(rows), max(map(len, rows)))
        return _on_sheet(path, str(path), name, rows)
    return assemble(results_in(document), path, str(path), name)


def _on_sheet(path: Path, source: str, name: str, rows: _Rows) -> list[RawTable]:
    """Return the tables on one sheet: usually one, but it may list several weapons or groups of them."""
    if turned := turned_table(source, name, rows):
        return [turned]
    if tables := assemble(results_in(listed_rows(rows)), path, source, name):
        return tables
    if built_in_name("critical", name) in FUMBLE_TABLES:
        return [RawTable(source, name, "critical", rows)]
    return list(_grids(source, name, rows))


def _grids(source: str, name: str, rows: _Rows) -> Iterator[RawTable]:
    kind, top = _header(rows)
    if kind == "attack" and (column := _weapon_column(rows, top)) is not None:
        for weapon, own in _by_weapon(rows, top, column).items():
            raw = RawTable(f"{source}, {excerpt(weapon or name)}", weapon or name, kind, own)
            tidy_columns(raw, top)
            yield raw
    elif kind and len(stacked := _named_tables(source, rows, top)) > 1:
        for title, own in stacked:
            yield from _grids(f"{source}, {excerpt(title or name)}", title or name, own)
    elif kind:
        raw = RawTable(source, name, kind, rows)
        tidy_columns(raw, top)
        corner = first_text(rows[top])
        if kind == "attack" and _is_name(corner) and slug(name) not in (*WEAPON_LABELS, *CRITICAL_TABLES):
            # The file's name may be the one that says which built-in table this is.
            raw.name, raw.other_names = corner, (name,)
        yield raw


def _named_tables(source: str, rows: _Rows, top: int) -> list[StackedTable]:
    """Return the tables that stand one below the other. Only the first can go by the sheet's name."""
    tables = list(islice(stacked_tables(rows, top, _is_name), MOST_TABLES + 1))
    refuse_too_many_tables(source, len(tables))
    if not all(table.title for table in tables[1:]):
        sentence = _("{source} has tables one below the other. Write each one's name above its headings.")
        raise FileFault(sentence.format(source=source))
    return tables


def _header(rows: _Rows) -> tuple[TableKind | None, int]:
    """Return the kind of table, judged by the first row with the most headings, and that row's index."""
    best: tuple[TableKind | None, int] = (None, 0)
    most = widest_heading = 0
    for index, row in enumerate(rows):
        first = first_text(row).strip()
        labelled = parse_span(first) and row[0] and not any(folded(text) in LABEL_HEADINGS for text in row)
        if labelled or first.upper() in COMPOUND_SEVERITIES:
            continue
        ats = len(set(map(armour_type, row[1:])) - {None})
        severities = len({critical_column("large", text) for text in row[1:]} - {None})
        texts = {text for text in row if text}
        # Below the headings of some other list, a row's few small numbers are no armour types.
        if (
            (len(texts) <= widest_heading or len(texts) > 2 * ats + 2)
            and ats < len(ARMOUR_TYPES) // 2
            and not _has_label(row)
        ):
            ats = 0
        if not any(map(parse_span, texts)):
            widest_heading = max(widest_heading, len(texts))
        if max(ats, severities) > most:
            most, best = max(ats, severities), ("attack" if ats > severities else "critical", index)
        if most == len(ARMOUR_TYPES):
            break
    return best


def _has_label(row: list[str]) -> bool:
    """Return whether a row has a heading for the rolls, and no figures but those of armour types."""
    others = [text for text in row if not armour_type(text)]
    labels = [text for text in others if field_of(text) in ("roll", "low")]
    return bool(labels) and not any(re.search("[0-9]", text) for text in others if text not in labels)


def _is_name(text: str) -> bool:
    """Return whether the text can name a table, unlike `Sheet1` or `Roll`."""
    words = slug(text).split("-")
    return any(word and not word.isdigit() and not _NOT_A_NAME.fullmatch(word) for word in words)


def _weapon_column(rows: _Rows, top: int) -> int | None:
    """Return the column of weapon names, if any: one so headed, or one left of the armour types."""

    def has_totals(column: int) -> bool:
        return any(parse_span(row[column]) for row in rows[top + 1 :] if column < len(row))

    def names_weapons(column: int) -> bool:
        texts = [row[column] for row in rows[top + 1 :] if column < len(row)]
        one_sort = field_of(header[column]) in ("type", "group") and len(set(texts) - {""}) < 2
        return _is_name(header[column]) and not (one_sort or is_natural_mark(header[column], texts))

    header = rows[top]
    others = [index for index, text in enumerate(header) if armour_type(text) is None]
    first_at = next(index for index, text in enumerate(header) if armour_type(text))
    headed = [index for index in others if folded(header[index]) in _WEAPON_HEADINGS]
    beside = [index for index in others if index < first_at and names_weapons(index)]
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
