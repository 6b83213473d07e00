"""The chance that a blow's hits and criticals put its target out."""

from bisect import bisect_left
from collections import defaultdict
from itertools import accumulate

from attrs import evolve

from tracker.analysis.odds.cache import Cache, TableGap
from tracker.analysis.odds.column import Result
from tracker.analysis.odds.rolls import RollChance, roll_chances
from tracker.engine import wounds
from tracker.engine.attack import results
from tracker.engine.attack.setup import AttackSetup
from tracker.fight.state import Combatant, health_with
from tracker.rules import criticals, subduing
from tracker.rules.criticals import Due
from tracker.rules.dice import Roll
from tracker.rules.ruleset import Ruleset
from tracker.rules.wounds import Wound
from tracker.tables.model import CriticalTable, Entry
from tracker.tables.table_set import TableSet

# The chance of each number of hits. What it lacks to 1 is the chance that the target falls.
Spread = dict[int, float]
# The criticals that one roll serves.
OneRoll = tuple[Due, ...]

# An effect that fells by itself counts as more hits than anyone has.
FELLS = 10**9
_ANY_ROLL = Roll((1,))
# The hits of an entry, softened or not. It is kept with them, so that no other can get its id.
_Known = dict[tuple[int, bool], tuple[int, Entry]]

_lines = Cache[list[int]](256)
_hits = Cache[list[int]](2048)
_entries = Cache[_Known](64)


def hits_to_knock_out(one: Combatant) -> int:
    """Wounds that have yet to take hold count: they will, together with this one."""

    def fells(hits: int) -> bool:
        return health_with(one, one.wounds + Wound(hits=hits)) != "conscious"

    return bisect_left(range(one.sheet.hits + 1), True, key=fells)


class KnockoutOdds:
    """For one stroke against its target as it is now."""

    def __init__(self, rules: Ruleset, shelf: TableSet, stroke: AttackSetup) -> None:
        self._rules, self._shelf, self._stroke = rules, shelf, stroke
        self._room = hits_to_knock_out(stroke.target)
        self._chances: dict[tuple[Result, int], float] = {}
        self._spreads: dict[tuple[OneRoll, int], Spread] = {}
        self._together: dict[tuple[tuple[OneRoll, ...], int], list[float]] = {}

    def chance(self, result: Result, total: int) -> float:
        """Raises Gap where a critical table has one."""
        if (room := self._room - result.hits) <= 0:
            return 1.0
        if not result.due:
            return 0.0
        # Only through this bonus does the attack's total bear on its criticals, and only on normal tables.
        ambush = self._stroke.ambush is not None
        bonus = 0 if self._stroke.larger_by else criticals.over_top_bonus(self._rules, total, ambush)
        if (chance := self._chances.get((result, bonus))) is None:
            *others, last = _by_roll(result.due)
            at_most = list(accumulate(self._sum_of(tuple(others), total, bonus)))
            stands = sum(
                each * at_most[min(room - hits, len(at_most)) - 1]
                for hits, each in self._spread(last, total, bonus).items()
                if hits < room
            )
            chance = self._chances[result, bonus] = 1 - stands
        return chance

    def _sum_of(self, rolls: tuple[OneRoll, ...], total: int, bonus: int) -> list[float]:
        """The chance that these rolls do 0, 1, 2… hits in all and leave the target standing."""
        if not rolls:
            return [1.0]
        if (rolls, bonus) not in self._together:
            before, spread = self._sum_of(rolls[:-1], total, bonus), self._spread(rolls[-1], total, bonus)
            after = [0.0] * min(self._room, len(before) + max(spread, default=0))
            for hits, chance in spread.items():
                end = hits + len(before)
                after[hits:end] = [
                    old + chance * each for old, each in zip(after[hits:end], before, strict=False)
                ]
            self._together[rolls, bonus] = after
        return self._together[rolls, bonus]

    def _spread(self, due: OneRoll, total: int, bonus: int) -> Spread:
        if (due, bonus) not in self._spreads:
            rolls = _critical_throws(self._rules, self._stroke)
            columns = [self._hits_by_roll(each, total, bonus) for each in due]
            spread = self._spreads[due, bonus] = defaultdict(float)
            for throw, hits in zip(rolls, map(sum, zip(*columns, strict=True)), strict=True):
                if hits < self._room:
                    spread[hits] += throw.chance
        return self._spreads[due, bonus]

    def _hits_by_roll(self, due: Due, total: int, bonus: int) -> list[int]:
        rules, stroke, target = self._rules, self._stroke, self._stroke.target.sheet
        if (table := self._shelf.critical(due.table)) is None:
            raise TableGap
        # All that `impact` asks of a stroke to find a roll's line, which is the same on every table.
        shift = (stroke.aim, stroke.ambush, stroke.larger_by, bonus)

        def work_out() -> list[int]:
            rolls = [each.roll for each in _critical_throws(rules, stroke)]
            lines = _lines.recall(
                (rules,),
                shift,
                lambda: [results.critical_on(rules, stroke, total, due, roll).line for roll in rolls],
            )
            return [
                self._hits_of(
                    table,
                    line,
                    column,
                    stroke.subdue and subduing.can_soften(rules.subduing, due.table, roll),
                    known,
                )
                for roll, line in zip(rolls, lines, strict=True)
            ]

        column = results.critical_on(rules, stroke, total, due, _ANY_ROLL).column
        immune = (target.immune_stun, target.immune_bleed)
        known = _entries.recall((table,), immune, dict)
        return _hits.recall((rules, table), (due.table, column, shift, stroke.subdue, immune), work_out)

    def _hits_of(self, table: CriticalTable, line: int, column: str, soften: bool, known: _Known) -> int:
        if (entry := table.entry(line, column)) is None:
            raise TableGap
        if (key := (id(entry), soften)) not in known:
            target = self._stroke.target
            wound = wounds.after_immunities(
                target, subduing.softened(entry.wound, entry.wound) if soften else entry.wound
            )
            fells = health_with(target, evolve(wound, hits=0)) != "conscious"
            known[key] = FELLS if fells else wound.hits, entry
        return known[key][0]


def _critical_throws(rules: Ruleset, stroke: AttackSetup) -> tuple[RollChance, ...]:
    """Subduing has a natural roll of its own, but as a rule it cannot soften a table for large creatures."""
    matters = stroke.larger_by and any(table in rules.subduing.tables for table in rules.size.tables)
    special = frozenset([rules.subduing.accident] if matters else [])
    return roll_chances(rules.dice, results.critical_openness(stroke), special)


def _by_roll(due: tuple[Due, ...]) -> list[OneRoll]:
    first, *others = due
    return [
        (first, *(each for each in others if each.shared)),
        *((each,) for each in others if not each.shared),
    ]
