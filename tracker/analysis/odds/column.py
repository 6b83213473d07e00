"""What each total does, for one kind of stroke against one column of an attack table."""

from typing import NamedTuple

from tracker.analysis.odds.cache import Cache, TableGap
from tracker.analysis.odds.rolls import FACES, RollChance, roll_chances
from tracker.engine import lookups
from tracker.engine.attack import results
from tracker.engine.attack.setup import AttackSetup
from tracker.fight.events import Reading
from tracker.fight.state import Fight
from tracker.rules.criticals import Due
from tracker.rules.dice import Openness, Roll
from tracker.rules.ruleset import Ruleset
from tracker.tables.model import MISS, AttackTable, Cell
from tracker.tables.table_set import TableSet


class Result(NamedTuple):
    fumble: bool = False
    hit: bool = False
    hits: int = 0
    due: tuple[Due, ...] = ()


class Column:
    """It serves every stroke that `column_of` takes for the same, whatever its OB and DB."""

    def __init__(self, rules: Ruleset, table: AttackTable, stroke: AttackSetup, push: bool) -> None:
        self._rules, self._table, self._stroke, self._push = rules, table, stroke, push
        self._at = stroke.target.sheet.at
        self.naturals = {face: cell for face in FACES if (cell := table.natural(face, self._at))}
        self._readings: dict[tuple[int, int | None], Reading] = {}
        self._cells: dict[Cell, Cell] = {}
        self._by_cells: dict[tuple[int, ...], Result] = {}
        self._by_total: dict[tuple[int, bool, int], Result] = {}
        self._critical_chances: dict[tuple[int, int, Openness], float] = {}

    def throws(self, stroke: AttackSetup, up_to: int = 0) -> tuple[RollChance, ...]:
        """Its attack rolls. Natural rolls that fumble, or are `up_to` this, are told apart."""
        dice, low = self._rules.dice, max(up_to, stroke.weapon.fumble)
        special = frozenset(face for face in FACES[dice.high - 1 :] if face <= low or face in self.naturals)
        return roll_chances(dice, results.openness(self._rules, stroke), special)

    def result(self, throw: RollChance, edge: int) -> Result:
        """`edge` is the OB less the DB."""
        total = throw.total + edge
        key = (total, throw.open_ended, throw.natural if throw.natural in self.naturals else 0)
        if (result := self._by_total.get(key)) is None:
            readings = results.readings(self._rules, self._stroke, throw.roll, total, self._read)
            result = self._by_total[key] = self._result_of([each.cell for each in readings])
        return result

    def critical_chance(self, stroke: AttackSetup, edge: int) -> float:
        """Of at least one."""
        fumble = stroke.weapon.fumble
        key = (edge, fumble, results.openness(self._rules, stroke))
        if key not in self._critical_chances:
            # Beyond the cap the first reading stays the same, and overrolls only add to its criticals.
            cap, beyond = stroke.weapon.cap, self._critical_at_cap()
            self._critical_chances[key] = sum(
                throw.chance
                for throw in self.throws(stroke)
                if throw.natural > fumble
                and (
                    (beyond and throw.total + edge >= cap and throw.natural not in self.naturals)
                    or self.result(throw, edge).due
                )
            )
        return self._critical_chances[key]

    def _critical_at_cap(self) -> bool:
        stroke = self._stroke
        first = results.readings(
            self._rules,
            stroke,
            Roll((1,)),
            stroke.weapon.cap,
            lambda total, _natural: self._read(total, None),
        )[0]
        return not self._push and bool(self._result_of([first.cell]).due)

    def _result_of(self, cells: list[Cell]) -> Result:
        if (key := tuple(map(id, cells))) not in self._by_cells:
            rules, stroke = self._rules, self._stroke
            due = results.criticals_due(rules, stroke, cells)
            if due and self._push:
                due = results.after_push(rules, stroke, due)
            landed = Result(False, cells[0].hit, results.table_hits(rules, stroke, cells), tuple(due))
            self._by_cells[key] = Result(fumble=True) if cells[0].fumble else landed
        return self._by_cells[key]

    def _read(self, total: int, natural: int | None) -> Reading:
        key = (total, natural if natural in self.naturals else None)
        if (reading := self._readings.get(key)) is None:
            cell = lookups.cell_on(self._table, total, self._at, natural) if total > 0 else MISS
            if cell is None:
                raise TableGap
            # Equal cells become one object, whose id is quicker to look up than its fields.
            reading = self._readings[key] = Reading(total, self._cells.setdefault(cell, cell))
        return reading


_columns = Cache[Column](128)


def column_of(fight: Fight, shelf: TableSet, stroke: AttackSetup, push: bool = False) -> Column:
    """Raises Gap for a printed table."""
    weapon = stroke.weapon
    if lookups.uses_book(fight, weapon.table) or (table := shelf.attack(weapon.table)) is None:
        raise TableGap
    # All that `impact` asks of a stroke on the way from a total to the criticals that are due.
    kind = (stroke.target.sheet.at, weapon.cap, weapon.grip, stroke.attacks, stroke.larger_by, push)
    return _columns.recall((fight.rules, table), kind, lambda: Column(fight.rules, table, stroke, push))
