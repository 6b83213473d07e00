"""A party or a bestiary from a spreadsheet, a row to a combatant."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tracker.base.conversion import Raw, refusal
from tracker.base.errors import Invalid, excerpt, listing
from tracker.base.language import _, ngettext
from tracker.base.limits import MOST_COMBATANTS
from tracker.base.values import truth
from tracker.fight.state import Setup
from tracker.library.combatants.bestiary import LibraryEntry
from tracker.library.combatants.builtin_names import identity
from tracker.library.combatants.entries import CombatantEntry, EntryExtras, read_entry
from tracker.library.combatants.files import defaults
from tracker.library.library import Library
from tracker.library.spreadsheets.columns import Column, TableNames, column_of
from tracker.library.spreadsheets.combatant_sheet import CombatantSheet, header_of
from tracker.tables.formats.csv_files import read_csv, refuse_oversize
from tracker.tables.formats.sheets import Sheet
from tracker.tables.formats.workbooks import MOST_ROWS, WORKBOOK_SUFFIXES, read_workbook

_OPENING = 200  # lines, within which the headings are looked for


class Found(NamedTuple):
    entries: list[CombatantEntry]
    remarks: list[str]


def import_combatants(path: Path, library: Library, *, party: bool, replace: bool) -> list[str]:
    """Sentences on what was done. Nothing is written unless every row can be."""
    entries, remarks = read_combatants(path, library, party=party)
    own = library.bestiary.own()
    taken = [each.sheet.name for each in entries if identity(each.sheet.name) in own]
    if taken and not replace:
        sentence = _(
            "The library has these already: {names}. Rename them, or have them replaced (--replace).",
            names=listing(taken),
        )
        raise refusal([sentence], path)
    library.bestiary.keep_all(_with_carried(each, own.get(identity(each.sheet.name))) for each in entries)
    return _told(entries, taken) + remarks


def holds_combatants(path: Path) -> bool:
    """Two headings prove little: the title of an attack table may give its `Name` and `Fumble`."""
    headers = map(header_of, _sheets(path).values())
    return any(
        known > 2 or (known and Column("hits") in map(column_of, line.texts)) for known, line in headers
    )


def read_combatants(path: Path, library: Library, *, party: bool = False) -> Found:
    """Refuses with every mistake of every sheet."""
    library.refresh_tables()
    shelf, (musters, remarks) = library.tables(Setup()), _musters(path, library)
    entries, mistakes = dict[str, CombatantEntry](), list[str]()
    for source, muster in musters.items():
        found = list(muster.mistakes)
        for number, values in muster.rows:
            who = f"{excerpt(values['name'])}: " if "name" in values else ""
            try:
                entry = read_entry(defaults(party=_is_player(values, party)) | values, shelf)
                if entries.setdefault(identity(entry.sheet.name), entry) is not entry:
                    raise Invalid(_("Another row has this name. Give each its own."))
            except Invalid as error:
                found += [(number, who + line) for line in str(error).splitlines()]
        mistakes += [
            _("{source}, row {row}: {mistake}", source=source, row=row, mistake=mistake)
            for row, mistake in sorted(found, key=lambda each: each[0])
        ]
        remarks += muster.remarks
    if mistakes:
        raise refusal(mistakes)
    if not entries:
        raise Invalid(_("{path} has no combatant below its headings.", path=path))
    return Found(list(entries.values()), remarks)


def _is_player(values: Raw, party: bool) -> bool:
    """It decides the side of a row that names none. A wrong value is reported with the others."""
    try:
        return party or truth(values.get("player", False))
    except Invalid:
        return party


def _with_carried(entry: CombatantEntry, former: LibraryEntry | None) -> CombatantEntry:
    """New numbers for a member of the party heal no wounds."""
    return (
        CombatantEntry(entry.sheet, former.entry.extras)
        if former and entry.extras == EntryExtras()
        else entry
    )


def _told(entries: list[CombatantEntry], replaced: list[str]) -> list[str]:
    members = [each.sheet.name for each in entries if each.sheet.player]
    creatures = [each.sheet.name for each in entries if not each.sheet.player]
    told = []
    if members:
        told.append(
            ngettext(
                "{n} character is now in the party: {names}.",
                "{n} characters are now in the party: {names}.",
                len(members),
                names=listing(members),
            )
        )
    if creatures:
        told.append(
            ngettext(
                "{n} creature is now in the library: {names}.",
                "{n} creatures are now in the library: {names}.",
                len(creatures),
                names=listing(creatures),
            )
        )
    if replaced:
        told.append(_("These were replaced: {names}.", names=listing(replaced)))
    return told


def _musters(path: Path, library: Library) -> tuple[dict[str, CombatantSheet], list[str]]:
    """The sheets with combatants, by what a message calls them, and remarks on the others."""
    tables, sheets = TableNames(library.tables(Setup()).attack_names()), _sheets(path)
    musters, remarks = {}, []
    for name, sheet in sheets.items():
        if header_of(sheet)[0]:
            musters[f"{path} ({excerpt(name)})" if len(sheets) > 1 else str(path)] = CombatantSheet(
                sheet, tables
            )
        elif sheet:
            remarks.append(_("The sheet “{name}” has no headings, and is left out.", name=excerpt(name)))
    if not musters:
        raise Invalid(_("{path} has no row of headings, such as: Name, Hits, AT, DB, Weapon, OB.", path=path))
    if sum(len(each.rows) for each in musters.values()) > MOST_COMBATANTS:
        raise refusal([_("A file has at most {limit} combatants.", limit=MOST_COMBATANTS)], path)
    return musters, remarks


def _sheets(path: Path) -> Mapping[str, Sheet]:
    return read_workbook(path) if path.suffix.lower() in WORKBOOK_SUFFIXES else {"": _csv_rows(path)}


def _csv_rows(path: Path) -> Sheet:
    """The headings tell the delimiter. Counting would not, since notes and weapons are full of commas."""
    reader = read_csv(path, lambda rows: (header_of(rows[:_OPENING])[0],), strict=True)
    rows = list(islice(reader, MOST_ROWS + 1))
    refuse_oversize(path, len(rows), max(map(len, rows), default=0), MOST_ROWS)
    return rows
