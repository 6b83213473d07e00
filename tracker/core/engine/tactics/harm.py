"""The harm that an attack does on average, read from the tables once and then remembered."""

from collections import defaultdict, deque
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from tracker.core.base.errors import Refusal
from tracker.core.engine import lookups, wounds
from tracker.core.engine.attack import results
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.engine.column import Column, Outcome
from tracker.core.fight.sheet import Weapon
from tracker.core.rules import attacks
from tracker.core.rules.chances import ROUGHLY, RollChance, roll_chances
from tracker.core.rules.criticals import Due
from tracker.core.rules.dice import Openness, Roll
from tracker.core.rules.ruleset import DiceRules, Ruleset
from tracker.core.rules.terms import Kind
from tracker.core.rules.wounds import Wound
from tracker.core.tables.builtin import registry
from tracker.core.tables.model import MISS, TABLE_KINDS, AttackTable, Cell, CriticalTable
from tracker.core.tables.names import built_in_name
from tracker.core.tables.table_set import TableSet

# What the parts of a wound are worth, where putting someone out of the fight is worth 1.
_LOST_ROUND = 0.15
_POINT_OF_PENALTY = 0.006
_DYING = 0.5
_ROUNDS_OF_BLEEDING = 2.5

_STEP = 10  # totals are read this far apart
# Of the dice themselves, it only matters to a column whether there are several.
_ONE_DIE, _OPEN_ENDED = RollChance(Roll((0,)), 0, 0, False, 1.0), RollChance(Roll((0, 0)), 0, 0, True, 1.0)

# The tables that stand in for one which is only in print, and has no built-in namesake.
_USUAL_ATTACK: dict[Kind, str] = {
    "melee": "broadsword",
    "thrown": "javelin",
    "missile": "short-bow",
    "elemental": "fire-bolt",
}
_USUAL_CRITICAL = "crush"


class Harm(NamedTuple):
    """Hits, and the `share` of a combatant that is lost in other ways: 1 is all of it."""

    hits: float = 0.0
    share: float = 0.0

    def against(self, hits: int) -> float:
        """Return the share that it takes in all of one who has so many hits."""
        return self.hits / hits + self.share


def harm_of(wound: Wound) -> Harm:
    if wound.dead or wound.out:
        return Harm(share=1.0)
    lost_rounds = wound.must_parry / 2 + wound.stunned + wound.prone + 1.5 * (wound.no_parry + wound.down)
    share = lost_rounds * _LOST_ROUND - wound.penalties * _POINT_OF_PENALTY + _DYING * bool(wound.dies_in)
    return Harm(wound.hits + wound.bleed * _ROUNDS_OF_BLEEDING, min(1.0, share))


def _mean(chances: list[tuple[float, Harm]]) -> Harm:
    return Harm(
        sum([chance * harm.hits for chance, harm in chances]),
        sum([chance * harm.share for chance, harm in chances]),
    )


@cache
def _sampled_rolls(dice: DiceRules, openness: Openness, fumble: int) -> list[tuple[int, bool, float]]:
    """Return a total for each few, whether it is open-ended, and the chance of all that are no fumble."""
    chances = defaultdict[tuple[int, bool], float](float)
    for roll in roll_chances(dice, openness, negligible=ROUGHLY):
        if roll.natural > fumble:
            chances[(roll.total - 1) // _STEP * _STEP + _STEP // 2 + 1, roll.open_ended] += roll.chance
    return [(total, opened, chance) for (total, opened), chance in chances.items()]


class _WithoutGaps:
    """A group's attack table, with a built-in one wherever it lacks a cell."""

    def __init__(self, *tables: AttackTable | None) -> None:
        self._tables = tables

    def cell(self, total: int, at: int) -> Cell:
        return next(filter(None, (table.cell(total, at) for table in self._tables if table)), MISS)

    def natural(self, roll: int, at: int) -> None:
        """Rows for natural rolls are too rare to change a choice."""


class _Results:
    """The harm of each total in one column of an attack table, with that of its criticals."""

    def __init__(self, gauge: "Gauge", attack: AttackSetup) -> None:
        self._column = Column(gauge.rules, gauge.attack_table(attack.weapon), attack)
        self._critical = cache(partial(gauge.critical, attack))
        self.harm, self._of_outcome = cache(self._harm), cache(self._harm_of_outcome)

    def _harm(self, total: int, open_ended: bool) -> Harm:
        return self._of_outcome(self._column.outcome(_OPEN_ENDED if open_ended else _ONE_DIE, total))

    def _harm_of_outcome(self, outcome: Outcome) -> Harm:
        criticals = _mean([(1.0, self._critical(due)) for due in outcome.criticals])
        return Harm(outcome.hits + criticals.hits, min(1.0, criticals.share))


class Curve:
    """The mean harm of one kind of attack on one kind of target, for any net bonus."""

    def __init__(self, column: _Results, dice: DiceRules, openness: Openness, fumble: int) -> None:
        self._harm, self._rolls = column.harm, _sampled_rolls(dice, openness, fumble)
        self._at_step, self.at = cache(self._mean_harm), cache(self._between_steps)

    def _between_steps(self, net_bonus: int) -> Harm:
        if not (over := net_bonus % _STEP):
            return self._at_step(net_bonus)
        below, above = self._at_step(net_bonus - over), self._at_step(net_bonus - over + _STEP)
        return _mean([(1 - over / _STEP, below), (over / _STEP, above)])

    def _mean_harm(self, net_bonus: int) -> Harm:
        return _mean([(chance, self._harm(roll + net_bonus, opened)) for roll, opened, chance in self._rolls])


class Gauge:
    """Measures attacks by one ruleset and one set of tables. It never needs the printed book."""

    def __init__(self, rules: Ruleset, tables: TableSet) -> None:
        self.rules, self.tables = rules, tables
        self._curve = cache(Curve)
        self._columns: dict[tuple[object, ...], _Results] = {}
        self._lines: dict[bool, dict[int, float]] = {}
        self._criticals: dict[tuple[object, ...], Harm] = {}
        self._attacks_read: dict[tuple[str, int], AttackTable | None] = {}
        self._criticals_read: dict[str, CriticalTable | None] = {}
        self._built_in = not self._has_own_tables()

    def curve(self, attack: AttackSetup) -> Curve:
        weapon, several = attack.weapon, self.rules.several_attacks
        key = (
            (lookups.attack_table_name(weapon.table, weapon.name), weapon.kind, weapon.quality, weapon.cap),
            attacks.table_cap(several, attack.attacks, weapon.grip, weapon.cap),
            attacks.highest_severity(several, attack.attacks, weapon.grip),
            (attack.target.sheet.at, self._resilience(attack)),
        )
        if key not in self._columns:
            self._columns[key] = _Results(self, attack)
        return self._curve(
            self._columns[key], self.rules.dice, results.openness(self.rules, attack), weapon.fumble
        )

    def attack_table(self, weapon: Weapon) -> AttackTable:
        name = lookups.attack_table_name(weapon.table, weapon.name)
        own = self._attacks_read[name, weapon.cap] = self._own_attack(name, weapon.cap)
        like = registry.attack_table(name) or registry.attack_table(
            built_in_name("attack", name) or _USUAL_ATTACK[weapon.kind]
        )
        return _WithoutGaps(own, like)

    def critical(self, attack: AttackSetup, due: Due) -> Harm:
        """Return the mean harm of a critical."""
        name = results.table_for(self.rules, attack, due)
        column = attack.weapon.quality if attack.larger_by else due.severity
        key = (name, column, self._resilience(attack))
        if key not in self._criticals:
            own = self._criticals_read[name] = self._own_critical(name)
            tables = [own, registry.critical_table(name) or registry.critical_table(_USUAL_CRITICAL)]
            chances = []
            for line, chance in self._line_chances(attack, due).items():
                if entry := next(
                    filter(None, (table.entry(line, column) for table in tables if table)), None
                ):
                    wound = (
                        lookups.likely_case(entry, attack.target.sheet).wound if entry.cases else entry.wound
                    )
                    chances.append((chance, harm_of(wounds.after_immunities(attack.target, wound))))
            self._criticals[key] = _mean(chances)
        return self._criticals[key]

    def _line_chances(self, attack: AttackSetup, due: Due) -> dict[int, float]:
        """Return the chance of each line. That differs only between normal tables and those for the large."""
        if (large := bool(attack.larger_by)) not in self._lines:
            lines = self._lines[large] = defaultdict(float)
            for roll in roll_chances(self.rules.dice, results.critical_openness(attack), negligible=ROUGHLY):
                lines[results.critical_on(self.rules, attack, 0, due, roll.example, 0).line] += roll.chance
        return self._lines[large]

    def _resilience(self, attack: AttackSetup) -> tuple[object, ...]:
        """Return all about a target that changes what a critical does to it."""
        sheet = attack.target.sheet
        gear = () if self._built_in else (sheet.at, sheet.shield, sheet.gear)  # for the cases of an entry
        return attack.larger_by, sheet.crit_reduction, sheet.immune_stun, sheet.immune_bleed, gear

    def is_current(self) -> bool:
        """Tell whether the group's tables are still those that were measured."""
        if self._built_in:
            return not self._has_own_tables()
        return all(self._own_attack(*key) is table for key, table in self._attacks_read.items()) and all(
            self._own_critical(name) is table for name, table in self._criticals_read.items()
        )

    # A faulty file is reported by the attack that needs it, and must not keep a round from opening.

    def _has_own_tables(self) -> bool:
        with suppress(Refusal):
            return any(map(self.tables.own_names, TABLE_KINDS))
        return False

    def _own_attack(self, name: str, cap: int) -> AttackTable | None:
        with suppress(Refusal):
            return self.tables.attack(name, builtin=False, cap=cap)
        return None

    def _own_critical(self, name: str) -> CriticalTable | None:
        with suppress(Refusal):
            return self.tables.critical(name, builtin=False)
        return None


_recent = deque[Gauge](maxlen=8)


def gauge_for(rules: Ruleset, tables: TableSet) -> Gauge:
    """Return the gauge for these rules and tables, with all that it has measured before."""
    for gauge in tuple(_recent):
        if (gauge.tables, gauge.rules) == (tables, rules) and gauge.is_current():
            return gauge
    _recent.appendleft(gauge := Gauge(rules, tables))
    return gauge
