"""Reading attack and critical tables: those that the tracker has, or the printed ones by asking the GM."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.base.strings import slug
from tracker.core.commands import options
from tracker.core.engine.dice import Question
from tracker.core.engine.draft import Draft
from tracker.core.fight.changes import Set
from tracker.core.fight.events import Critical, Reading, attacks_of, criticals_of
from tracker.core.fight.sheet import BOOK, Sheet, Weapon
from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules.criticals import normal_line
from tracker.core.rules.ruleset import Ruleset
from tracker.core.rules.terms import SEVERITIES, Kind
from tracker.core.rules.wounds import Wound, only_hits, parse_typed_wound, summed
from tracker.core.tables.builtin.registry import weapon_defaults
from tracker.core.tables.cases import assumed_case, case_called, each_case, gear_with_answer, known_case
from tracker.core.tables.cells import format_cell, parse_cell
from tracker.core.tables.critical_text import critical_table_label
from tracker.core.tables.formats.critical_sheet import format_entry
from tracker.core.tables.model import MISS, AttackTable, Case, Cell, Entry
from tracker.core.tables.names import ANIMAL_ATTACKS, attack_and_cap
from tracker.core.tables.table_set import TableSet

_FUMBLE_TABLES: dict[Kind, str] = {
    "melee": "fumble-melee",
    "thrown": "fumble-missile",
    "missile": "fumble-missile",
    "elemental": "fumble-spell",
}
# The fumble table for a melee attack, by its attack table.
_OWN_FUMBLE_TABLES = {
    **dict.fromkeys(("spear", "halberd", "javelin", "glaive", "trident", "pike"), "fumble-pole-arm"),
    **dict.fromkeys(ANIMAL_ATTACKS, "fumble-animal"),
    "lance": "fumble-mounted",
    "martial-strike": "fumble-strike",
    "martial-sweep": "fumble-sweep",
    "brawl": "fumble-brawl",
}


def uses_book(fight: Fight, table: str = "") -> bool:
    """Tell whether the GM reads this attack table, and its criticals, in the printed book."""
    return fight.setup.book or table == BOOK


def _offering_tables(draft: Draft) -> Iterator[TableSet]:
    """Yield where to look for an answer to offer: first what the GM has typed, then the group's files."""
    yield draft.sources.learned()
    yield draft.sources.tables(draft.fight.setup)


# Attack tables


def attack_table_name(table: str, weapon_name: str) -> str:
    """Return the name of a weapon's table. One that is only in the book is named after the weapon."""
    return slug(weapon_name) if table == BOOK else table


def table_cell(table: AttackTable | None, total: int, at: int, natural: int | None) -> Cell | None:
    """Return the table's cell, or None if the table or the cell is missing.

    Only a natural roll can fumble; a low total that lands on a table's fumble row just misses.
    """
    if table is None:
        return None
    if natural is not None and (cell := table.natural(natural, at)):
        return cell
    cell = table.cell(total, at)
    return MISS if cell and cell.fumble else cell


def read_attack(draft: Draft, weapon: Weapon, at: int, total: int, natural: int | None) -> Reading:
    """Return the cell for a total from the command, or else the amended attack, the table or the GM."""
    name, place = attack_table_name(weapon.table, weapon.name), draft.place("result")
    if total < 1 and options.RESULT not in draft.command:
        return Reading(total, MISS)
    known = None
    if not uses_book(draft.fight, weapon.table):
        table = draft.sources.tables(draft.fight.setup).attack(name, cap=weapon.cap)
        known = table_cell(table, total, at, natural)
    if (given := draft.given(options.RESULT, place)) is not None:
        if known and format_cell(known) == format_cell(given):
            return Reading(total, known)
        return Reading(total, _with_critical_type(given, name), "overruled" if known else "book")
    for earlier in chain.from_iterable(map(attacks_of, draft.versions)):
        if (earlier.table, earlier.weapon, earlier.at) == (weapon.table, weapon.name, at):
            for reading in earlier.readings:
                if reading.total == total:
                    return reading
    if known:
        return Reading(total, known)
    remembered = remembered_cell(_offering_tables(draft), name, total, at, natural)
    offer = format_cell(remembered) if remembered else None
    where = _("{weapon}, AT {at}, {total}", weapon=weapon.name, at=at, total=total)
    prompt = _("Look up {where}", where=where)
    answer = draft.dice.text(Question(options.RESULT, prompt, place, subject=where, offer=offer))
    if remembered and answer == offer:
        return Reading(total, remembered, "book")
    return Reading(total, _with_critical_type(parse_cell(answer), name), "book")


def _with_critical_type(cell: Cell, table: str) -> Cell:
    """Return the cell with its critical's type, which some books leave out where a weapon has only one."""
    if not cell.severity or cell.table:
        return cell
    if (defaults := weapon_defaults(table)) is None:
        raise Invalid(_("Give the critical's type too, as in {cell}S.", cell=format_cell(cell)))
    return evolve(cell, table=defaults.critical)


def remembered_cell(
    table_sets: Iterable[TableSet], name: str, total: int, at: int, natural: int | None
) -> Cell | None:
    """Return the cell from the first table set that has it. Built-in tables are not the book's."""
    for tables in table_sets:
        if cell := table_cell(tables.attack(name, builtin=False), total, at, natural):
            return cell
    return None


def criticals_in(rules: Ruleset, cell: Cell) -> Sequence[tuple[str, str]]:
    """Return the severity and table of each critical in a cell. A severity above E may stand for several."""
    if cell.several or not cell.severity:
        return cell.several
    several = {str(severity): severities for severity, severities in rules.attack.several.items()}
    single = (min(cell.severity, SEVERITIES[-1]),)
    return [(severity, cell.table) for severity in several.get(cell.severity, single)]


# Critical and fumble tables


def table_entry(draft: Draft, critical: Critical, book: bool) -> Entry | None:
    """Return the critical's entry in the fight's tables, or None if it has to be read in the book."""
    table = None if book else draft.sources.tables(draft.fight.setup).critical(critical.table)
    return table.entry(critical.line, critical.column) if table else None


def read_critical(draft: Draft, critical: Critical, book: bool, victim: str) -> Critical:
    """Return the critical with its entry from the command, the amended event, the table or the GM."""
    place, known = draft.place("effect"), table_entry(draft, critical, book)
    if (given := draft.given(options.EFFECT, place)) is not None:
        for label, case in each_case(known).items() if known else ():
            if known and case.wound == given:
                return evolve(critical, entry=evolve(known, wound=given), case=label)
        return evolve(critical, entry=Entry(given), source="overruled" if known else "book")
    spot = (critical.table, critical.column, critical.line)
    for who, earlier in chain.from_iterable(map(criticals_of, draft.versions)):
        if (earlier.table, earlier.column, earlier.line) == spot and earlier.entry and not earlier.softened:
            same = known and not (known.cases or earlier.entry.cases) and known.wound == earlier.entry.wound
            entry = known if same else earlier.entry
            kept = evolve(critical, entry=entry, source=earlier.source, unconfirmed=earlier.unconfirmed)
            return _in_its_case(draft, kept, victim, place, earlier if who == victim else None)
    if known:
        critical = _in_its_case(draft, evolve(critical, entry=known), victim, place)
        doubt = draft.sources.tables(draft.fight.setup).doubt(critical.table, known, critical.case)
        return evolve(critical, unconfirmed=True) if doubt else critical
    remembered = remembered_entry(_offering_tables(draft), critical)
    offered = _in_its_case(draft, evolve(critical, entry=remembered, source="book"), victim, place)
    offer = (str(offered.entry.wound) or "-") if offered.entry else None
    name = f"{critical.column} {critical_table_label(critical.table)}".strip()
    where = _("{table}, line {line}", table=name, line=critical.line)
    prompt = _("Look up {where}", where=where)
    wound = parse_typed_wound(
        draft.dice.text(Question(options.EFFECT, prompt, place, subject=where, offer=offer))
    )
    if offered.entry and offered.entry.wound == wound:
        return offered
    return evolve(critical, entry=Entry(wound), source="book")


def _in_its_case(
    draft: Draft, critical: Critical, victim: str, place: int, earlier: Critical | None = None
) -> Critical:
    """Return the critical with the wound of the case that holds. An answer goes onto the victim's sheet."""
    if not ((entry := critical.entry) and entry.cases):
        return critical
    sheet = draft.fight[victim].sheet
    known = known_case(entry, sheet.gear, sheet.shield)
    answer = draft.given(options.CASE, place) or (earlier and not earlier.assumed and earlier.case)
    if not answer and known is None:
        prompt = _("Which case holds for {who}?", who=sheet.name)
        answer = draft.dice.text(Question(options.CASE, prompt, place, subject=format_entry(entry), offer=""))
    case = case_called(entry, answer) if answer else known
    if case and case != known and (gear := gear_with_answer(sheet.gear, entry, case)) != sheet.gear:
        draft.apply(Set(victim, sheet=evolve(sheet, gear=gear)))
    taken = case or likely_case(entry, sheet)
    return evolve(critical, entry=evolve(entry, wound=taken.wound), case=taken.label, assumed=case is None)


def likely_case(entry: Entry, sheet: Sheet) -> Case:
    """Return the case that the sheet tells, or else the one to assume. An entry without cases has one."""
    if not entry.cases:
        return Case("", entry.wound)
    return known_case(entry, sheet.gear, sheet.shield) or assumed_case(entry, sheet.at)


def remembered_entry(table_sets: Iterable[TableSet], critical: Critical) -> Entry | None:
    """Return the entry from the first table set that has it. Built-in tables are not the book's."""
    for tables in table_sets:
        table = tables.critical(critical.table, builtin=False)
        if table and (entry := table.entry(critical.line, critical.column)):
            return entry
    return None


def critical_prompt(severity: str, table: str) -> str:
    return _("Critical {severity} {table}", severity=severity, table=critical_table_label(table))


def roll_plain_critical(draft: Draft, victim: Combatant, severity: str, table: str) -> Critical:
    """Roll and read a critical that has no attacker, and so no modifiers."""
    roll = draft.roll(options.CRIT, "flat", victim, f"{victim.name}: {critical_prompt(severity, table)}")
    line, parts = normal_line(draft.fight.rules.criticals, roll, ())
    critical = Critical(severity, table, roll, line, severity, parts)
    return read_critical(draft, critical, uses_book(draft.fight), victim.id)


def roll_fumble(
    draft: Draft, combatant: Combatant, kind: Kind, book: bool, weapon: Weapon | None = None
) -> Critical:
    """Roll and read the group's own fumble table for such a weapon, or else that for this kind of attack."""
    tables = draft.sources.tables(draft.fight.setup)
    own = (name for name in _special_fumble_tables(weapon) if tables.path("critical", name)) if weapon else ()
    table = next(iter(own), _FUMBLE_TABLES[kind])
    roll = draft.roll(options.CRIT, "flat", combatant, _("Fumble"))
    return read_critical(draft, Critical("", table, roll, roll.total), book, combatant.id)


def _special_fumble_tables(weapon: Weapon) -> Iterator[str]:
    """Yield the tables that suit a weapon, the best first."""
    if weapon.kind in ("thrown", "elemental"):
        yield f"fumble-{weapon.kind}"
    if weapon.kind == "melee" and (table := _OWN_FUMBLE_TABLES.get(attack_and_cap(weapon.table)[0])):
        yield table
    if weapon.kind == "melee" and weapon.grip == "two-handed":
        yield "fumble-two-handed"


def wound_of(criticals: Iterable[Critical], hits: int = 0) -> Wound:
    """Return the wound that these criticals make together, with the attack table's `hits`."""
    wounds = [critical.entry.wound for critical in criticals if critical.entry]
    return summed([only_hits(hits), *wounds] if hits else wounds)
