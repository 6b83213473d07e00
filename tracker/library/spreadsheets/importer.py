"""Importing a party or creatures from a spreadsheet that has a row for each combatant."""

from collections.abc import Mapping
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from tracker.base.errors import Invalid, excerpt, listing
from tracker.base.language import _, ngettext
from tracker.base.limits import MOST_COMBATANTS
from tracker.base.values import yes_or_no
from tracker.fight.conversion import Raw, refusal
from tracker.fight.state import Setup
from tracker.library.combatants.bestiary import LibraryEntry
from tracker.library.combatants.builtin_names import identity
from tracker.library.combatants.entries import CombatantEntry, EntryExtras, read_entry
from tracker.library.combatants.files import defaults
from tracker.library.library import Library
from tracker.library.spreadsheets.columns import Column, TableNames, column_of
from tracker.library.spreadsheets.combatant_sheet import CombatantSheet, header_of
from tracker.tables.formats.csv_files import read_csv, refuse_oversize
from tracker.tables.formats.sheets import TextRows
from tracker.tables.formats.workbooks import MOST_ROWS, WORKBOOK_SUFFIXES, read_workbook

_ROWS_TO_SNIFF = 200


class SpreadsheetContents(NamedTuple):
    """The combatants in a spreadsheet, and remarks on the sheets, rows and columns that are left out."""

    entries: list[CombatantEntry]
    remarks: list[str]


def import_combatants(path: Path, library: Library, *, party: bool, replace: bool) -> list[str]:
    """Store all of a spreadsheet's combatants in the library, or none. Return sentences on what was done."""
    entries, remarks = read_combatants(path, library, party=party)
    own = library.bestiary.own()
    taken = [entry.sheet.name for entry in entries if identity(entry.sheet.name) in own]
    if taken and not replace:
        sentence = _(
            "The library has these already: {names}. Rename them, or have them replaced (--replace).",
            names=listing(taken),
        )
        raise refusal([sentence], path)
    library.bestiary.keep_all(_keep_wounds(entry, own.get(identity(entry.sheet.name))) for entry in entries)
    return _summary(entries, taken) + remarks


def holds_combatants(path: Path) -> bool:
    """Return whether a spreadsheet lists combatants, rather than being a table."""
    # Two headings prove little, since the title of an attack table may give its `Name` and `Fumble`.
    for count, header in map(header_of, _read_sheets(path).values()):
        if count > 2 or (count and Column("hits") in map(column_of, header.texts)):
            return True
    return False


def read_combatants(path: Path, library: Library, *, party: bool = False) -> SpreadsheetContents:
    """Read a spreadsheet, or refuse with every mistake of every sheet."""
    library.refresh_tables()
    tables = library.tables(Setup())
    sheets, remarks = _combatant_sheets(path, TableNames(tables.attack_names()))
    entries: dict[str, CombatantEntry] = {}
    mistakes = []
    for source, sheet in sheets.items():
        row_mistakes = list(sheet.mistakes)
        for number, values in sheet.rows:
            prefix = f"{excerpt(values['name'])}: " if "name" in values else ""
            try:
                entry = read_entry(defaults(party=party or _is_player(values)) | values, tables)
                if entries.setdefault(identity(entry.sheet.name), entry) is not entry:
                    raise Invalid(_("Another row has this name. Give each its own."))
            except Invalid as error:
                row_mistakes += [(number, prefix + mistake) for mistake in error.mistakes]
        mistakes += [
            _("{source}, row {row}: {mistake}", source=source, row=row, mistake=mistake)
            for row, mistake in sorted(row_mistakes, key=itemgetter(0))
        ]
        remarks += sheet.remarks
    if mistakes:
        raise refusal(mistakes)
    if not entries:
        raise Invalid(_("{path} has no combatant below its headings.", path=path))
    return SpreadsheetContents(list(entries.values()), remarks)


def _is_player(values: Raw) -> bool:
    try:
        return yes_or_no(values.get("player", False))
    except Invalid:  # it is reported with the row's other mistakes
        return False


def _keep_wounds(entry: CombatantEntry, former: LibraryEntry | None) -> CombatantEntry:
    """Give a replacement the former entry's wounds and spent power points, unless it has its own."""
    if former and entry.extras == EntryExtras():
        return CombatantEntry(entry.sheet, former.entry.extras)
    return entry


def _summary(entries: list[CombatantEntry], replaced: list[str]) -> list[str]:
    members = [entry.sheet.name for entry in entries if entry.sheet.player]
    creatures = [entry.sheet.name for entry in entries if not entry.sheet.player]
    sentences = []
    if members:
        sentences.append(
            ngettext(
                "{n} character is now in the party: {names}.",
                "{n} characters are now in the party: {names}.",
                len(members),
                names=listing(members),
            )
        )
    if creatures:
        sentences.append(
            ngettext(
                "{n} creature is now in the library: {names}.",
                "{n} creatures are now in the library: {names}.",
                len(creatures),
                names=listing(creatures),
            )
        )
    if replaced:
        sentences.append(_("These were replaced: {names}.", names=listing(replaced)))
    return sentences


def _combatant_sheets(path: Path, tables: TableNames) -> tuple[dict[str, CombatantSheet], list[str]]:
    """Return the sheets that list combatants, by their names in messages, and remarks on the others."""
    all_sheets = _read_sheets(path)
    sheets, remarks = {}, []
    for name, sheet in all_sheets.items():
        if _heading_count(sheet):
            source = f"{path} ({excerpt(name)})" if len(all_sheets) > 1 else str(path)
            sheets[source] = CombatantSheet(sheet, tables)
        elif sheet:
            remarks.append(_("The sheet “{name}” has no headings, and is left out.", name=excerpt(name)))
    if not sheets:
        raise Invalid(_("{path} has no row of headings, such as: Name, Hits, AT, DB, Weapon, OB.", path=path))
    if sum(len(parsed.rows) for parsed in sheets.values()) > MOST_COMBATANTS:
        raise refusal([_("A file has at most {limit} combatants.", limit=MOST_COMBATANTS)], path)
    return sheets, remarks


def _heading_count(sheet: TextRows) -> int:
    count, _header = header_of(sheet)
    return count


def _read_sheets(path: Path) -> Mapping[str, TextRows]:
    return read_workbook(path) if path.suffix.lower() in WORKBOOK_SUFFIXES else {"": _csv_rows(path)}


def _csv_rows(path: Path) -> TextRows:
    """Read a CSV file with the delimiter that finds most headings, since notes are full of commas."""
    reader = read_csv(path, lambda rows: (_heading_count(rows[:_ROWS_TO_SNIFF]),), strict=True)
    rows = list(islice(reader, MOST_ROWS + 1))
    refuse_oversize(path, len(rows), max(map(len, rows), default=0), MOST_ROWS)
    return rows
