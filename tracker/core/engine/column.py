"""The outcome of each total in one column of an attack table."""

from collections import deque
from functools import cache
from typing import NamedTuple

from tracker.core.engine import lookups
from tracker.core.engine.attack import results
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.fight.events import Reading
from tracker.core.fight.state import Fight
from tracker.core.rules.chances import FACES, RollChance, roll_chances
from tracker.core.rules.criticals import Due
from tracker.core.rules.dice import Roll
from tracker.core.rules.ruleset import Ruleset
from tracker.core.tables.model import MISS, AttackTable, Cell
from tracker.core.tables.table_set import TableSet


class TableGap(Exception):
    """The odds need a result that is only in the printed book."""


class Outcome(NamedTuple):
    """What the attack table gives for a roll, before any critical is rolled."""

    fumble: bool = False
    hit: bool = False
    hits: int = 0
    criticals: tuple[Due, ...] = ()


class Column:
    """The column that one attack reads. It remembers each total's outcome, since many rolls share one."""

    def __init__(self, rules: Ruleset, table: AttackTable, attack: AttackSetup) -> None:
        self._rules, self._table, self._attack = rules, table, attack
        self._at = attack.target.sheet.at
        # The natural rolls for which the table has rows of their own.
        self.naturals = {face: cell for face in FACES if (cell := table.natural(face, self._at))}
        self._readings: dict[tuple[int, int | None], Reading] = {}
        self._by_cells: dict[tuple[Cell, ...], Outcome] = {}
        self._by_total: dict[tuple[int, bool, int], Outcome] = {}
        self.critical_chance = cache(self._critical_chance)

    def rolls(self, strays_up_to: int = 0) -> tuple[RollChance, ...]:
        """Return all attack rolls, keeping apart natural rolls that fumble, stray or have their own row."""
        dice, low = self._rules.dice, max(strays_up_to, self._attack.weapon.fumble)
        special = frozenset(face for face in FACES[dice.high - 1 :] if face <= low or face in self.naturals)
        return roll_chances(dice, results.openness(self._rules, self._attack), special)

    def outcome(self, roll: RollChance, net_bonus: int) -> Outcome:
        total = roll.total + net_bonus
        key = (total, roll.open_ended, roll.natural if roll.natural in self.naturals else 0)
        if key not in self._by_total:
            readings = results.readings(self._rules, self._attack, roll.example, total, self._read)
            self._by_total[key] = self._outcome_of(tuple(reading.cell for reading in readings))
        return self._by_total[key]

    def _critical_chance(self, net_bonus: int) -> float:
        """Return the chance that the attack gives at least one critical."""
        weapon, critical_at_cap = self._attack.weapon, self._critical_at_cap()

        def gives_critical(roll: RollChance) -> bool:
            # Beyond the cap the first reading stays the same, and overrolls only add to its criticals.
            if critical_at_cap and roll.total + net_bonus >= weapon.cap and roll.natural not in self.naturals:
                return True
            return bool(self.outcome(roll, net_bonus).criticals)

        return sum(
            roll.chance for roll in self.rolls() if roll.natural > weapon.fumble and gives_critical(roll)
        )

    def _critical_at_cap(self) -> bool:
        attack = self._attack
        readings = results.readings(
            self._rules,
            attack,
            Roll((1,)),
            attack.weapon.cap,
            lambda total, _natural: self._read(total, None),
        )
        return not self._attack.push and bool(self._outcome_of((readings[0].cell,)).criticals)

    def _outcome_of(self, cells: tuple[Cell, ...]) -> Outcome:
        if cells[0].fumble:
            return Outcome(fumble=True)
        if (outcome := self._by_cells.get(cells)) is None:
            rules, attack = self._rules, self._attack
            due = results.criticals_due(rules, attack, cells)
            if due and self._attack.push:
                due = results.after_push(rules, attack, due)
            hits = results.table_hits(rules, attack, cells)
            outcome = self._by_cells[cells] = Outcome(False, cells[0].hit, hits, tuple(due))
        return outcome

    def _read(self, total: int, natural: int | None) -> Reading:
        key = (total, natural if natural in self.naturals else None)
        if key not in self._readings:
            cell = lookups.table_cell(self._table, total, self._at, natural) if total > 0 else MISS
            if cell is None:
                raise TableGap
            self._readings[key] = Reading(total, cell)
        return self._readings[key]


# Each step of a slider asks for the same columns. All their inputs are compared, so none is stale.
_recent = deque[tuple[tuple[Ruleset, AttackTable, AttackSetup], Column]](maxlen=16)


def column_of(fight: Fight, tables: TableSet, attack: AttackSetup) -> Column:
    """Return the column that the attack reads, or raise TableGap if its table is only in the book."""
    name = attack.weapon.table
    if lookups.uses_book(fight, name) or (table := tables.attack(name, cap=attack.weapon.cap)) is None:
        raise TableGap
    inputs = (fight.rules, table, attack)
    column = next((column for known, column in _recent if known == inputs), None)
    if column is None:
        _recent.append((inputs, column := Column(*inputs)))
    return column
