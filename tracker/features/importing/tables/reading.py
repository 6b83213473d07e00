"""Repairing and parsing one table that was found, and giving it its name."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import Factory, frozen

from tracker.core.base.errors import FileFault
from tracker.core.base.language import N_, _, ngettext
from tracker.core.base.strings import bare
from tracker.core.tables.critical_text import critical_table_label
from tracker.core.tables.formats.attack_sheet import default_type_in, read_attack
from tracker.core.tables.formats.critical_sheet import read_critical
from tracker.core.tables.formats.csv_files import list_mistakes
from tracker.core.tables.formats.sheets import Cause, Problem
from tracker.core.tables.grids import AttackGrid, CriticalGrid
from tracker.core.tables.model import BRAWL, CRITICAL_TYPES, FUMBLE_TABLES, SIZE_TABLES, TOP_TOTAL
from tracker.core.tables.names import CRITICAL_SPELLINGS, attack_and_cap, built_in_name
from tracker.core.tables.table import Table, table_id
from tracker.features.importing.formats.raw_table import RawTable
from tracker.features.importing.tables.finding import UnknownLayout
from tracker.features.importing.tables.labels import mend_labels
from tracker.features.importing.tables.misses import with_blanks_as_misses, with_ends
from tracker.features.importing.tables.notation import convert_attack, convert_critical
from tracker.features.importing.tables.remarks import tell_mistakes, tell_notes

_FOR_SPELLS = re.compile("spells?|magi[ce]|zauber|spr[uü]e?ch|hechizo|conjuro|sortilegio", re.IGNORECASE)
# Fewer mistakes than this are listed, however small the table is.
_FEWEST_MISFITS = 4
# A table comes in with gaps if it has this many good cells for each mistake.
_CELLS_FOR_A_MISTAKE = 4
# The type of critical that a weapon's name suggests. The first that fits counts.
_TYPES_BY_NAME = {
    "strike": "martialstrike",
    "sweep": "martialsweep",
    BRAWL: "brawl",
    "heat": "fire",
    "cold": "cold",
    "electricity": "lightning|shock",
    "impact": "icebolt|waterbolt",
    "grapple": "grapple|net$|netz|lasso",
    "puncture": "bow|bogen|spear|speer|javelin|lance|pike|trident|rapier|dagger|dolch|dart|shuriken|sting",
    "slash": "sword|schwert|axe|axt|beil|scimitar|sab(re|er)|saebel|cutlass|falchion|glaive|katana|claw",
    "crush": "mace|hammer|club|keule|staff|stab$|flail|maul|star$|sling|crush|trample",
}
_TYPE_LETTER = re.compile("[0-9]+ ?[A-J] ?([A-Z])")


@frozen
class ImportOptions:
    """How to import.

    `name` replaces the table's name, and `default_type` is for criticals without a type. `types` maps the
    group's own letters to critical tables. With `take_deaths`, a death stated in a critical's text becomes
    part of its wound. With `gaps`, even many unreadable cells are left out. With `from_form`,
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
    cautions: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        """The number of rolls that have a result, in all columns together."""
        rows = self.table.grid.rows
        return sum(
            len(range(row.span.low, min(row.span.high, TOP_TOTAL) + 1)) * len(row.results) for row in rows
        )


class Unfilled(FileFault):
    """A table is only a blank form."""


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
    mend_labels(raw)
    table, problems = _attack(raw, options) if raw.kind == "attack" else _critical(raw, options)
    problems += raw.problems
    _refuse_as_a_whole(raw, table, problems, options)
    mistakes = tell_mistakes(raw, problems)
    cells = sum(len(row.results) for row in table.grid.rows)
    in_one_row = len({problem.row for problem in problems}) == 1 and len(table.grid.rows) > 2
    if problems and not (
        cells and (options.gaps or in_one_row or cells >= _CELLS_FOR_A_MISTAKE * len(problems))
    ):
        raise TableMistakes(raw.source, mistakes, len(problems))
    if not table.grid.rows:
        raise Unfilled(_("{source} has headings, but no rows below them.", source=raw.source))
    if not _does_something(table.grid):
        raise Unfilled(
            _("{source} has not been filled in: none of its cells has a result.", source=raw.source)
        )
    if problems:
        raw.cautions.append(N_("Cells that cannot be read are left as gaps: {names}."))
        if isinstance(table.grid, AttackGrid):
            lost_a_row = any(problem.cause == "label" for problem in problems)
            table = Table(table.name, with_ends(table.grid, lost_a_row=lost_a_row))
    elif not table.grid.is_whole or len({len(row.results) for row in table.grid.rows}) > 1:
        raw.cautions.append(N_("Only partly filled in, so the rest is read in the book: {names}."))
    notes = tell_notes(raw) + [_("Left out: {mistake}", mistake=mistake) for mistake in mistakes]
    return ImportedTable(table, raw.source, tuple(notes), raw.other_names, tuple(raw.cautions))


def _does_something(grid: AttackGrid | CriticalGrid) -> bool:
    if isinstance(grid, AttackGrid):
        return any(cell.hit for row in (*grid.rows, *grid.naturals) for cell in row.results.values())
    return any(entry.text or entry.wound or entry.cases for entry in grid.places)


def _attack(raw: RawTable, options: ImportOptions) -> tuple[Table, list[Problem]]:
    name = table_id(options.name or raw.name)
    attack = bare(attack_and_cap(name)[0])
    by_name = next((table for table, words in _TYPES_BY_NAME.items() if re.search(words, attack)), "")
    types = _own_letter(raw, by_name) | dict(options.types)
    convert_attack(raw, CRITICAL_SPELLINGS | types if types or not raw.numbered else {})
    if options.default_type and not (own := default_type_in(raw.rows)):
        raw.rows.append(["type", options.default_type])
    elif options.default_type and own != options.default_type:
        raw.note(_("It keeps its own type of critical, {type}.", type=own))
    grid, problems = read_attack(raw.rows)
    if by_name and _lacks_a_type(raw, grid, problems):
        raw.rows.append(["type", by_name])
        grid, problems = read_attack(raw.rows)
        note = _(
            "It gives no type of critical, so its name decides: {type}.", type=critical_table_label(by_name)
        )
        if by_name in CRITICAL_TYPES.values():
            raw.caution(N_("The type of critical is guessed from the name: {names}."), note)
        else:  # martial arts and brawling have no other
            raw.note(note)
    if (filled := with_blanks_as_misses(grid)) != grid:
        raw.note(_("It writes no misses, so the blanks below each column's first hit are read as misses."))
    return Table(name, filled), problems


def _own_letter(raw: RawTable, table: str) -> dict[str, str]:
    """Return the letter that a table of martial arts or brawling uses for its criticals, as we have none."""
    if not table or table in CRITICAL_TYPES.values():
        return {}
    letters = Counter(match[1] for row in raw.rows for text in row if (match := _TYPE_LETTER.fullmatch(text)))
    return {
        letter.lower(): table for letter, _count in letters.most_common(1) if letter not in CRITICAL_TYPES
    }


def _lacks_a_type(raw: RawTable, grid: AttackGrid, problems: Sequence[Problem]) -> bool:
    typed = any(cell.severity for row in grid.rows for cell in row.results.values())
    return sum(problem.cause == "untyped" for problem in problems) > 1 and not (typed or raw.has_type_row)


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
    known = known or next(
        (size for size in SIZE_TABLES if built_in_name("critical", _FOR_SPELLS.sub("", raw.name)) == size),
        None,
    )
    if known in SIZE_TABLES and any(map(_FOR_SPELLS.search, names)):
        raw.note(_("It seems to be for spells, and “{name}” is the table for weapons.", name=known))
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
        if _lacks_a_type(raw, grid, problems):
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
