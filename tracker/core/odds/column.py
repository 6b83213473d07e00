"""The outcome of each total in one column of an attack table."""

from typing import NamedTuple

from tracker.core.engine import lookups
from tracker.core.engine.attack import results
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.fight.events import Reading
from tracker.core.fight.state import Fight
from tracker.core.odds.cache import Cache, TableGap
from tracker.core.odds.rolls import FACES, RollChance, roll_chances
from tracker.core.rules.criticals import Due
from tracker.core.rules.dice import Openness, Roll
from tracker.core.rules.ruleset import Ruleset
from tracker.core.tables.model import MISS, AttackTable, Cell
from tracker.core.tables.table_set import TableSet


class Outcome(NamedTuple):
    """What the attack table gives for a roll, before any critical is rolled."""

    fumble: bool = False
    hit: bool = False
    hits: int = 0
    criticals: tuple[Due, ...] = ()


class Column:
    """Remembers the outcomes for all attacks that read a table alike, whatever their OB and DB."""

    def __init__(self, rules: Ruleset, table: AttackTable, attack: AttackSetup) -> None:
        self._rules, self._table, self._attack = rules, table, attack
        self._at = attack.target.sheet.at
        # The natural rolls for which the table has rows of their own.
        self.naturals = {face: cell for face in FACES if (cell := table.natural(face, self._at))}
        self._readings: dict[tuple[int, int | None], Reading] = {}
        self._by_cells: dict[tuple[Cell, ...], Outcome] = {}
        self._by_total: dict[tuple[int, bool, int], Outcome] = {}
        self._critical_chances: dict[tuple[int, int, Openness], float] = {}

    def rolls(self, attack: AttackSetup, strays_up_to: int = 0) -> tuple[RollChance, ...]:
        """Return all attack rolls, keeping apart natural rolls that fumble, stray or have their own row."""
        dice, low = self._rules.dice, max(strays_up_to, attack.weapon.fumble)
        special = frozenset(face for face in FACES[dice.high - 1 :] if face <= low or face in self.naturals)
        return roll_chances(dice, results.openness(self._rules, attack), special)

    def outcome(self, roll: RollChance, net_bonus: int) -> Outcome:
        total = roll.total + net_bonus
        key = (total, roll.open_ended, roll.natural if roll.natural in self.naturals else 0)
        if key not in self._by_total:
            readings = results.readings(self._rules, self._attack, roll.example, total, self._read)
            self._by_total[key] = self._outcome_of(tuple(reading.cell for reading in readings))
        return self._by_total[key]

    def critical_chance(self, attack: AttackSetup, net_bonus: int) -> float:
        """Return the chance that the attack gives at least one critical."""
        fumble, cap = attack.weapon.fumble, attack.weapon.cap
        key = (net_bonus, fumble, results.openness(self._rules, attack))
        if key not in self._critical_chances:
            critical_at_cap = self._critical_at_cap()

            def gives_critical(roll: RollChance) -> bool:
                # Beyond the cap the first reading stays the same, and overrolls only add to its criticals.
                if critical_at_cap and roll.total + net_bonus >= cap and roll.natural not in self.naturals:
                    return True
                return bool(self.outcome(roll, net_bonus).criticals)

            self._critical_chances[key] = sum(
                roll.chance for roll in self.rolls(attack) if roll.natural > fumble and gives_critical(roll)
            )
        return self._critical_chances[key]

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


_columns = Cache[Column](128)


def column_of(fight: Fight, tables: TableSet, attack: AttackSetup) -> Column:
    """Return the column that the attack reads, or raise TableGap if its table is only in the book."""
    weapon = attack.weapon
    if lookups.uses_book(fight, weapon.table) or (table := tables.attack(weapon.table)) is None:
        raise TableGap
    # This is all that `results` reads of an attack on the way from a total to the criticals that are due.
    key = (attack.target.sheet.at, weapon.cap, weapon.grip, attack.attacks, attack.larger_by, attack.push)
    return _columns.get((fight.rules, table), key, lambda: Column(fight.rules, table, attack))
