"""Repairing and parsing one table that was found, and giving it its name."""

import re
from collections.abc import Mapping, Sequence

from attrs import Factory, frozen

from tracker.core.base.errors import FileFault
from tracker.core.base.language import _, ngettext
from tracker.core.tables.formats.attack_sheet import default_type_in, read_attack
from tracker.core.tables.formats.critical_sheet import read_critical
from tracker.core.tables.formats.csv_files import list_mistakes
from tracker.core.tables.formats.sheets import Cause, Problem
from tracker.core.tables.grids import AttackGrid, CriticalGrid
from tracker.core.tables.model import FUMBLE_TABLES, SIZE_TABLES
from tracker.core.tables.names import CRITICAL_SPELLINGS, built_in_name
from tracker.core.tables.prose.doubts import doubts_in_words
from tracker.core.tables.table import Table, table_id
from tracker.features.importing.formats.raw_table import RawTable
from tracker.features.importing.tables.dates import restore_ranges
from tracker.features.importing.tables.finding import UnknownLayout
from tracker.features.importing.tables.notation import convert_attack, convert_critical
from tracker.features.importing.tables.remarks import tell_mistakes, tell_notes

_FOR_SPELLS = re.compile("spell|zauber|spr[uü]e?ch|hechizo|conjuro|sortilegio", re.IGNORECASE)
# Fewer mistakes than this are listed, however small the table is.
_FEWEST_MISFITS = 4


@frozen
class ImportOptions:
    """How to import.

    `name` replaces the table's name, and `default_type` is for criticals without a type. `types` maps the
    group's own letters to critical tables. With `take_deaths`, a death stated in a critical's text becomes
    part of its wound. With `gaps`, unreadable cells are left out instead of refused. With `from_form`,
    advice names the fields of the screen's form, and not the options of the command line.
    """

    name: str = ""
    default_type: str = ""
    types: Mapping[str, str] = Factory(dict)
    take_deaths: bool = True
    gaps: bool = False
    from_form: bool = False


@frozen
class ImportedTable:
    """A table that has been read, where it came from, and the notes on it for the user."""

    table: Table
    source: str
    notes: tuple[str, ...]
    other_names: tuple[str, ...] = ()


class TableMistakes(FileFault):
    """A table has mistakes. The message lists them, and `line` tells just the first."""

    def __init__(self, source: str, told: Sequence[str], count: int) -> None:
        super().__init__(list_mistakes(source, told, count))
        self.line = f"{source}: {told[0]}"
        if more := len(told) - 1:
            self.line += " " + ngettext(
                "It has {n} other mistake; import it alone to see that.",
                "It has {n} other mistakes; import it alone to see them.",
                more,
            )


def read_table(raw: RawTable, options: ImportOptions) -> ImportedTable:
    """Repair and parse one table, or refuse it with all its mistakes."""
    restore_ranges(raw)
    table, problems = _attack(raw, options) if raw.kind == "attack" else _critical(raw, options)
    problems += raw.problems
    _refuse_as_a_whole(raw, table, problems, options)
    mistakes = tell_mistakes(raw, problems)
    if mistakes and not (options.gaps and any(row.results for row in table.grid.rows)):
        raise TableMistakes(raw.source, mistakes, len(problems))
    if not table.grid.rows:
        raise FileFault(_("{source} has headings, but no rows below them.", source=raw.source))
    notes = tell_notes(raw) + [_("Left out: {mistake}", mistake=mistake) for mistake in mistakes]
    if isinstance(table.grid, CriticalGrid) and (doubts := doubts_in_words(table.name, table.grid)):
        notes.append(doubts)
    return ImportedTable(table, raw.source, tuple(notes), raw.other_names)


def _attack(raw: RawTable, options: ImportOptions) -> tuple[Table, list[Problem]]:
    convert_attack(raw, {**CRITICAL_SPELLINGS, **options.types} if options.types or not raw.numbered else {})
    if options.default_type and not (own := default_type_in(raw.rows)):
        raw.rows.append(["type", options.default_type])
    elif options.default_type and own != options.default_type:
        raw.notes.append(Problem(0, 0, _("It keeps its own type of critical, {type}.", type=own)))
    grid, problems = read_attack(raw.rows)
    return Table(table_id(options.name or raw.name), grid), problems


def _critical(raw: RawTable, options: ImportOptions) -> tuple[Table, list[Problem]]:
    name = table_id(options.name) if options.name else _critical_name(raw)
    # On a fumble table it may be anybody who dies.
    convert_critical(raw, take_deaths=options.take_deaths and name not in FUMBLE_TABLES)
    grid, problems = read_critical(raw.rows, name)
    return Table(name, grid), problems


def _critical_name(raw: RawTable) -> str:
    """Return our name for a critical table, such as `crush` for `Krush Criticals`."""
    # A file called `a.csv` or `c.csv` is not named for a type letter.
    names = [name for name in (raw.name, *raw.other_names) if len(name) > 1 or name.isupper()]
    known = next(filter(None, (built_in_name("critical", name) for name in names)), None)
    if known in SIZE_TABLES and any(map(_FOR_SPELLS.search, names)):
        note = _("It seems to be for spells, and “{name}” is the table for weapons.", name=known)
        raw.notes.append(Problem(0, 0, note))
        return f"{known}-spell"
    return known or table_id(raw.name)


def _refuse_as_a_whole(
    raw: RawTable, table: Table, problems: Sequence[Problem], options: ImportOptions
) -> None:
    """Refuse in one line what is wrong with the table and not with its cells, so that gaps are no cure."""
    grid = table.grid
    causes = [problem.cause for problem in problems]
    columns = {column for row in grid.rows for column in row.results}
    cells = sum(len(row.results) for row in grid.rows)
    if isinstance(grid, AttackGrid):
        typed = any(cell.severity for row in grid.rows for cell in row.results.values())
        if causes.count("untyped") > 1 and not typed and not raw.has_type_row:
            sentence = (
                _("{source} does not give the type of its criticals. Choose it in the form.")
                if options.from_form
                else _("{source} does not give the type of its criticals. Give it, as with --type slash.")
            )
            raise FileFault(sentence.format(source=raw.source))
    else:
        texts = [entry.text for row in grid.rows for entry in row.results.values()]
        if 2 * sum(map(str.isdecimal, texts)) > cells >= _FEWEST_MISFITS:
            raise UnknownLayout(
                _(
                    "{source} holds thresholds or other numbers, not a table's cells, and is not read.",
                    source=raw.source,
                )
            )
    fitting: dict[Cause, int] = {"heading": len(columns), "label": len(grid.rows), "cell": cells}
    if any(causes.count(cause) >= max(_FEWEST_MISFITS, fit + 1) for cause, fit in fitting.items()):
        raise UnknownLayout.of(raw.source)
