"""Telling how a file or a pasted text lists its combatants, and reading it into rows."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.files import read_text
from tracker.core.base.language import _
from tracker.core.base.limits import LONGEST_TEXT, MOST_COMBATANTS
from tracker.core.tables.formats.csv_files import pasted_rows, read_csv, refuse_oversize
from tracker.core.tables.formats.sheets import TextRows
from tracker.features.importing.combatants.answers import Answers, Vocabulary
from tracker.features.importing.combatants.columns import Column, column_of
from tracker.features.importing.combatants.combatant_json import json_rows
from tracker.features.importing.combatants.combatant_line import EXAMPLE_LINE, is_combatant_line, line_row
from tracker.features.importing.combatants.combatant_sheet import (
    HEADINGS_WITHIN,
    NAME,
    CombatantSheet,
    header_of,
)
from tracker.features.importing.combatants.rows import Row
from tracker.features.importing.formats.workbooks import MOST_ROWS, WORKBOOK_SUFFIXES, read_workbook

Source = Path | str  # a file, or a text that was typed or pasted

_ROWS_TO_SNIFF = 200
_LONGEST_PASTE = 200_000


class Rows(NamedTuple):
    """The combatants, the mistakes that belong to none of them, and remarks on what is left out."""

    rows: list[Row]
    mistakes: list[str]
    remarks: list[str]


def source_name(source: Source) -> str:
    return str(source) if isinstance(source, Path) else _("The text")


def read_rows(source: Source, vocabulary: Vocabulary) -> Rows:
    name = source_name(source)
    if isinstance(source, Path) and source.suffix.lower() in WORKBOOK_SUFFIXES:
        book = read_workbook(source)
        return _sheet_rows(name, book.sheets, vocabulary, book.remarks)
    if isinstance(source, str) and len(source) > _LONGEST_PASTE:
        raise Invalid(_("This can have at most {limit} characters.", limit=_LONGEST_PASTE))
    text = read_text(source) if isinstance(source, Path) else source
    if _is_json(source, text):
        return Rows(json_rows(text, name, vocabulary), [], [])
    pasted = pasted_rows(source) if isinstance(source, str) else []
    texts = ["\t".join(cells) for cells in pasted] or text.splitlines()
    lines = [(number, line) for number, line in enumerate(texts, 1) if line.strip()]
    first = [line[:LONGEST_TEXT] for _number, line in lines[:HEADINGS_WITHIN]]
    has_headings = header_of([re.split("[,;\t]", line) for line in first], vocabulary.column).known
    if any(map(is_combatant_line, first)) and (len(first) == 1 or not has_headings):
        return Rows(_line_rows(name, lines[: MOST_COMBATANTS + 1], vocabulary), [], [])
    if isinstance(source, str) and len(lines) < 2:
        raise Invalid(_("This is no combatant. Write one like this: {line}", line=_(EXAMPLE_LINE)))
    if isinstance(source, Path):
        return _sheet_rows(name, {"": _csv_rows(source, vocabulary)}, vocabulary, is_csv=True)
    return _sheet_rows(name, {"": pasted}, vocabulary)


def holds_combatants(path: Path) -> bool:
    """Return whether a file lists combatants, rather than being a table."""
    vocabulary = Vocabulary([], Answers())
    if path.suffix.lower() == ".json":
        rows = json_rows(read_text(path), "", vocabulary)
        return any("name" in row.values and ("hits" in row.values or row.attacks) for row in rows)
    is_workbook = path.suffix.lower() in WORKBOOK_SUFFIXES
    sheets = read_workbook(path).sheets.values() if is_workbook else [_csv_rows(path, vocabulary)]
    # Two headings prove little, since the title of an attack table may give its `Name` and `Fumble`.
    for header in map(header_of, sheets):
        columns = set(map(column_of, header.line.texts))
        if NAME in columns and (header.known > 2 or Column("hits") in columns):
            return True
    return False


def _is_json(source: Source, text: str) -> bool:
    has_suffix = isinstance(source, Path) and source.suffix.lower() == ".json"
    return has_suffix or "".join(text[:200].split()).startswith(("[{", '{"'))


def _line_rows(name: str, lines: list[tuple[int, str]], vocabulary: Vocabulary) -> list[Row]:
    return [
        line_row(
            _("{source}, row {row}", source=name, row=number) if len(lines) > 1 else "", line, vocabulary
        )
        for number, line in lines
    ]


def _sheet_rows(
    name: str,
    sheets: Mapping[str, TextRows],
    vocabulary: Vocabulary,
    on_hidden: Sequence[str] = (),
    *,
    is_csv: bool = False,
) -> Rows:
    read, remarks = [], list(on_hidden)
    for title, sheet in sheets.items():
        if header_of(sheet, vocabulary.column).known:
            source = f"{name} ({excerpt(title)})" if len(sheets) > 1 else name
            read.append(CombatantSheet(source, sheet, vocabulary, is_csv=is_csv))
        elif sheet:
            remarks.append(_("The sheet “{name}” has no headings, and is left out.", name=excerpt(title)))
    if not read:
        sentence = _("{path} has no row of headings, such as: Name, Hits, AT, DB, Weapon, OB.", path=name)
        raise Invalid(" ".join([sentence, *on_hidden]))
    return Rows(
        [row for sheet in read for row in sheet.rows],
        [mistake for sheet in read for mistake in sheet.mistakes],
        remarks + [remark for sheet in read for remark in sheet.remarks],
    )


def _csv_rows(path: Path, vocabulary: Vocabulary) -> TextRows:
    """Read a CSV file with the delimiter that finds most headings, since notes are full of commas."""

    def known_headings(rows: TextRows) -> tuple[int]:
        return (header_of(rows[:_ROWS_TO_SNIFF], vocabulary.column).known,)

    reader = read_csv(path, known_headings, strict=True)
    rows = list(islice(reader, MOST_ROWS + 1))
    refuse_oversize(path, len(rows), max(map(len, rows), default=0), MOST_ROWS)
    return rows
