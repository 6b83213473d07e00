"""Reading a table: one that the tracker has, or the printed one through the GM."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.base.strings import slug
from tracker.commands import options
from tracker.engine.dice import Question
from tracker.engine.draft import Draft
from tracker.fight.events import AttackResult, Critical, Reading, attacks_of, criticals_of
from tracker.fight.sheet import BOOK
from tracker.fight.state import Combatant, Fight
from tracker.rules.criticals import normal_line
from tracker.rules.dice import Roll
from tracker.rules.wounds import parse_wound
from tracker.tables.builtin.registry import weapon_defaults
from tracker.tables.cells import format_cell, parse_cell
from tracker.tables.critical_text import table_name
from tracker.tables.model import AttackTable, Cell, Entry
from tracker.tables.table_set import TableSet


def uses_book(fight: Fight, table: str = "") -> bool:
    """Whether the GM reads this weapon's table, and its criticals, in the book."""
    return fight.setup.book or table == BOOK


def attack_table_name(blow: AttackResult) -> str:
    """A weapon that has only the book goes by its own name."""
    return slug(blow.weapon) if blow.table == BOOK else blow.table


def cell_on(table: AttackTable | None, total: int, at: int, natural: int | None) -> Cell | None:
    """Only a natural roll can fumble; a low total that lands on a table's fumble row just misses."""
    if table is None:
        return None
    if natural is not None and (cell := table.natural(natural, at)):
        return cell
    cell = table.cell(total, at)
    return Cell() if cell and cell.fumble else cell


def read_attack(draft: Draft, blow: AttackResult, total: int, natural: int | None) -> Reading:
    name, place = attack_table_name(blow), draft.place("result")
    book = uses_book(draft.fight, blow.table)
    if total < 1 and options.RESULT not in draft.command:
        return Reading(total, Cell())
    shelf = draft.sources.tables(draft.fight.setup)
    known = None if book else cell_on(shelf.attack(name), total, blow.at, natural)
    if (given := draft.given(options.RESULT, place)) is not None:
        if known and format_cell(known) == format_cell(given):
            return Reading(total, known)
        return Reading(total, _typed(given, name), "overruled" if known else "book")
    for earlier in attacks_of(draft.earlier) if draft.earlier else ():
        if (earlier.table, earlier.weapon, earlier.at) == (blow.table, blow.weapon, blow.at):
            for reading in earlier.readings:
                if reading.total == total:
                    return reading
    if known:
        return Reading(total, known)
    offer = remembered_cell(_memory(draft), name, total, blow.at, natural)
    where = _("{weapon}, AT {at}, {total}", weapon=blow.weapon, at=blow.at, total=total)
    prompt = _("Look up {where}", where=where)
    answer = draft.desk.text(
        Question(options.RESULT, prompt, place, subject=where, offer=format_cell(offer) if offer else None)
    )
    return Reading(
        total, offer if offer and answer == format_cell(offer) else _typed(parse_cell(answer), name), "book"
    )


def _typed(cell: Cell, table: str) -> Cell:
    """Some books leave out the critical's type where a weapon has only one."""
    if not cell.severity or cell.table:
        return cell
    if (defaults := weapon_defaults(table)) is None:
        raise Invalid(_("Give the critical's type too, as in {cell}S.", cell=format_cell(cell)))
    return evolve(cell, table=defaults.critical)


def entry_on(draft: Draft, critical: Critical, book: bool) -> Entry | None:
    table = None if book else draft.sources.tables(draft.fight.setup).critical(critical.table)
    return table.entry(critical.line, critical.column) if table else None


def read_critical(draft: Draft, critical: Critical, book: bool) -> Critical:
    """The critical with its entry."""
    place, known = draft.place("effect"), entry_on(draft, critical, book)
    if (given := draft.given(options.EFFECT, place)) is not None:
        if known and known.wound == given:
            return evolve(critical, entry=known)
        return evolve(critical, entry=Entry(given), source="overruled" if known else "book")
    spot = (critical.table, critical.column, critical.line)
    for _who, earlier in criticals_of(draft.earlier) if draft.earlier else ():
        if (earlier.table, earlier.column, earlier.line) == spot and not earlier.softened:
            return evolve(critical, entry=earlier.entry, source=earlier.source)
    if known:
        return evolve(critical, entry=known)
    offer = remembered_entry(_memory(draft), critical)
    name = f"{critical.column} {table_name(critical.table)}".strip()
    where = _("{table}, line {line}", table=name, line=critical.line)
    shorthand = (str(offer.wound) or "-") if offer else None
    wound = parse_wound(
        draft.desk.text(
            Question(options.EFFECT, _("Look up {where}", where=where), place, subject=where, offer=shorthand)
        )
    )
    return evolve(critical, entry=offer if offer and offer.wound == wound else Entry(wound), source="book")


def remembered_cell(
    memory: Iterable[TableSet], name: str, total: int, at: int, natural: int | None
) -> Cell | None:
    """What is on offer for this spot of the book, from the first shelf that has it."""
    cells = (cell_on(each.attack(name, builtin=False), total, at, natural) for each in memory)
    return next(filter(None, cells), None)


def remembered_entry(memory: Iterable[TableSet], critical: Critical) -> Entry | None:
    tables = filter(None, (each.critical(critical.table, builtin=False) for each in memory))
    return next(filter(None, (each.entry(critical.line, critical.column) for each in tables)), None)


def _memory(draft: Draft) -> Iterator[TableSet]:
    """Where an answer may be on offer: what was typed last goes before the group's own files."""
    yield draft.sources.learned()
    yield draft.sources.tables(draft.fight.setup)


def critical_prompt(severity: str, table: str) -> str:
    return _("Critical {severity} {table}", severity=severity, table=table_name(table))


def plain_critical(draft: Draft, victim: Combatant, severity: str, table: str) -> Critical:
    """One with no attacker, on a normal table."""
    roll = draft.roll(options.CRIT, "flat", victim, f"{victim.name}: {critical_prompt(severity, table)}")
    line, parts = normal_line(draft.fight.rules.criticals, roll, ())
    return read_critical(
        draft, Critical(severity, table, roll, line, severity, parts), uses_book(draft.fight)
    )


def fumble(draft: Draft, one: Combatant, table: str, book: bool) -> Critical:
    roll: Roll = draft.roll(options.CRIT, "flat", one, _("Fumble"))
    return read_critical(draft, Critical("", table, roll, roll.total), book)
