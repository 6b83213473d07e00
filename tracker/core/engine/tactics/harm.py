"""The harm that an attack does on average, read from the tables once and then remembered."""

from collections import defaultdict, deque
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from tracker.core.base.errors import Refusal
from tracker.core.engine import lookups, wounds
from tracker.core.engine.attack import results
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.engine.column import Column, Outcome
from tracker.core.fight.sheet import Weapon
from tracker.core.rules.chances import RollChance, roll_chances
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

# Totals are read this far apart, and rolls that are rarer than this are left out.
_STEP = 5
_RARE = 1e-4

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
def _sampled_rolls(dice: DiceRules, openness: Openness, fumble: int) -> list[RollChance]:
    """Return one roll for each few totals, with the chance of all of them that are no fumble."""
    chances = defaultdict[tuple[int, bool], float](float)
    for roll in roll_chances(dice, openness):
        if roll.natural > fumble:
            chances[(roll.total - 1) // _STEP * _STEP + _STEP // 2 + 1, roll.open_ended] += roll.chance
    return [
        RollChance(Roll((dice.high, total - dice.high) if opened else (total,)), 0, total, opened, chance)
        for (total, opened), chance in chances.items()
        if chance > _RARE
    ]


class _WithoutGaps:
    """A group's attack table, with a built-in one wherever it lacks a cell."""

    def __init__(self, *tables: AttackTable | None) -> None:
        self._tables = tables

    def cell(self, total: int, at: int) -> Cell:
        return next(filter(None, (table.cell(total, at) for table in self._tables if table)), MISS)

    def natural(self, roll: int, at: int) -> None:
        """Rows for natural rolls are too rare to change a choice."""


class Curve:
    """The mean harm of one kind of attack on one kind of target, for any net bonus."""

    def __init__(self, gauge: "Gauge", attack: AttackSetup) -> None:
        rules = gauge.rules
        self._gauge, self._attack = gauge, attack
        self._column = Column(rules, gauge.attack_table(attack.weapon), attack)
        self._rolls = _sampled_rolls(rules.dice, results.openness(rules, attack), attack.weapon.fumble)
        self._at_step = cache(self._mean_harm)
        self._harm_of = cache(self._outcomes_harm)

    def at(self, net_bonus: int) -> Harm:
        return self._at_step(net_bonus // _STEP * _STEP)

    def _mean_harm(self, net_bonus: int) -> Harm:
        outcome = self._column.outcome
        return _mean([(roll.chance, self._harm_of(outcome(roll, net_bonus))) for roll in self._rolls])

    def _outcomes_harm(self, outcome: Outcome) -> Harm:
        criticals = [self._gauge.critical(self._attack, due) for due in outcome.criticals]
        return Harm(
            outcome.hits + sum(harm.hits for harm in criticals),
            min(1.0, sum(harm.share for harm in criticals)),
        )


class Gauge:
    """Measures attacks by one ruleset and one set of tables. It never needs the printed book."""

    def __init__(self, rules: Ruleset, tables: TableSet) -> None:
        self.rules, self.tables = rules, tables
        self._curves: dict[tuple[object, ...], Curve] = {}
        self._criticals: dict[tuple[object, ...], Harm] = {}
        self._attacks_read: dict[str, AttackTable | None] = {}
        self._criticals_read: dict[str, CriticalTable | None] = {}
        self._built_in = not self._has_own_tables()

    def curve(self, attack: AttackSetup) -> Curve:
        weapon = attack.weapon
        key = (
            *(lookups.attack_table_name(weapon.table, weapon.name), weapon.kind, weapon.grip, weapon.quality),
            *(weapon.fumble, weapon.cap, attack.attacks, attack.place),
            *(_resilience(attack), _gear(attack)),
        )
        if key not in self._curves:
            self._curves[key] = Curve(self, attack)
        return self._curves[key]

    def attack_table(self, weapon: Weapon) -> AttackTable:
        name = lookups.attack_table_name(weapon.table, weapon.name)
        own = self._attacks_read[name] = self._own_attack(name)
        like = registry.attack_table(name) or registry.attack_table(
            built_in_name("attack", name) or _USUAL_ATTACK[weapon.kind]
        )
        return _WithoutGaps(own, like)

    def critical(self, attack: AttackSetup, due: Due) -> Harm:
        """Return the mean harm of a critical."""
        name = results.table_for(self.rules, attack, due)
        column = attack.weapon.quality if attack.larger_by else due.severity
        # Only a group's own entries have cases, which depend on what the target wears.
        key = (name, column, _resilience(attack), () if self._built_in else _gear(attack))
        if key not in self._criticals:
            own = self._criticals_read[name] = self._own_critical(name)
            tables = [own, registry.critical_table(name) or registry.critical_table(_USUAL_CRITICAL)]
            chances = []
            for roll in roll_chances(self.rules.dice, results.critical_openness(attack)):
                if roll.chance > _RARE:
                    read = results.critical_on(self.rules, attack, 0, due, roll.example, 0)
                    entries = (table.entry(read.line, read.column) for table in tables if table)
                    if entry := next(filter(None, entries), None):
                        wound = wounds.after_immunities(
                            attack.target, lookups.likely_case(entry, attack.target.sheet).wound
                        )
                        chances.append((roll.chance, harm_of(wound)))
            self._criticals[key] = _mean(chances)
        return self._criticals[key]

    def is_current(self) -> bool:
        """Tell whether the group's tables are still those that were measured."""
        if self._built_in:
            return not self._has_own_tables()
        return all(self._own_attack(name) is table for name, table in self._attacks_read.items()) and all(
            self._own_critical(name) is table for name, table in self._criticals_read.items()
        )

    # A faulty file is reported by the attack that needs it, and must not keep a round from opening.

    def _has_own_tables(self) -> bool:
        with suppress(Refusal):
            return any(map(self.tables.own_names, TABLE_KINDS))
        return False

    def _own_attack(self, name: str) -> AttackTable | None:
        with suppress(Refusal):
            return self.tables.attack(name, builtin=False)
        return None

    def _own_critical(self, name: str) -> CriticalTable | None:
        with suppress(Refusal):
            return self.tables.critical(name, builtin=False)
        return None


def _resilience(attack: AttackSetup) -> tuple[object, ...]:
    """Return all about a target, apart from its gear, that changes what a result does to it."""
    sheet = attack.target.sheet
    return attack.larger_by, sheet.crit_reduction, sheet.immune_stun, sheet.immune_bleed


def _gear(attack: AttackSetup) -> tuple[object, ...]:
    sheet = attack.target.sheet
    return sheet.at, sheet.shield, sheet.gear


_recent = deque[Gauge](maxlen=8)


def gauge_for(rules: Ruleset, tables: TableSet) -> Gauge:
    """Return the gauge for these rules and tables, with all that it has measured before."""
    for gauge in tuple(_recent):
        if (gauge.tables, gauge.rules) == (tables, rules) and gauge.is_current():
            return gauge
    _recent.appendleft(gauge := Gauge(rules, tables))
    return gauge
