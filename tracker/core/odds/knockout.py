"""The chance that an attack's hits and criticals leave its target unconscious or dead."""

from bisect import bisect_left
from collections import defaultdict
from functools import cache, partial
from itertools import accumulate

from attrs import evolve

from tracker.core.engine import wounds
from tracker.core.engine.attack import results
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.engine.column import Outcome, TableGap
from tracker.core.engine.lookups import likely_case
from tracker.core.fight.events import Critical
from tracker.core.fight.state import Combatant, health_with
from tracker.core.rules import attacks, criticals
from tracker.core.rules.chances import RollChance, roll_chances
from tracker.core.rules.criticals import Due
from tracker.core.rules.ruleset import Ruleset
from tracker.core.rules.wounds import Wound
from tracker.core.tables.table_set import TableSet

# The chance of each number of hits that leaves the target standing. The rest, up to 1, is a knockout.
HitChances = dict[int, float]
# The criticals that are all read with the same roll, each with the shift that an ambush gives it.
RollGroup = tuple[tuple[Due, int], ...]

# An entry that knocks out by itself counts as more hits than anyone has.
_KNOCKOUT_HITS = 10**9


def hits_to_knock_out(combatant: Combatant) -> int:
    """Return how many more hits put the combatant out, counting wounds that have yet to take hold."""

    def knocks_out(hits: int) -> bool:
        return health_with(combatant, combatant.wounds + Wound(hits=hits)) != "conscious"

    return bisect_left(range(combatant.sheet.hits + 1), True, key=knocks_out)


class KnockoutOdds:
    """The chances of a knockout for the outcomes of one attack, against its target as it is now.

    The attack's total bears on its criticals only through `bonus`, the bonus for a total beyond the table's
    top. So the methods take both, and remember their results by the bonus alone.
    """

    def __init__(self, rules: Ruleset, tables: TableSet, attack: AttackSetup) -> None:
        self._rules, self._tables, self._attack = rules, tables, attack
        self._hits_left = hits_to_knock_out(attack.target)
        self._rolls = _critical_rolls(rules, attack)
        self._lines: dict[tuple[int, int], list[int]] = {}
        self._hits_of = cache(partial(_hits_of, attack.target))
        self._by_outcome: dict[tuple[Outcome, int], float] = {}
        self._by_group: dict[tuple[RollGroup, int], HitChances] = {}
        self._by_groups: dict[tuple[tuple[RollGroup, ...], int], list[float]] = {}

    def chance(self, outcome: Outcome, total: int) -> float:
        """Return the chance of a knockout, or raise TableGap if a critical is only in the book."""
        hits_left = self._hits_left - outcome.hits
        if hits_left <= 0:
            return 1.0
        if not outcome.criticals:
            return 0.0
        ambush = bool(self._attack.ambush)
        bonus = 0 if self._attack.larger_by else criticals.over_top_bonus(self._rules, total, ambush)
        if (outcome, bonus) not in self._by_outcome:
            *others, last = _roll_groups(self._attack, outcome.criticals)
            at_most = list(accumulate(self._combined_chances(tuple(others), total, bonus)))
            stays_up = sum(
                chance * at_most[min(hits_left - hits, len(at_most)) - 1]
                for hits, chance in self._hit_chances(last, total, bonus).items()
                if hits < hits_left
            )
            self._by_outcome[outcome, bonus] = 1 - stays_up
        return self._by_outcome[outcome, bonus]

    def _combined_chances(self, groups: tuple[RollGroup, ...], total: int, bonus: int) -> list[float]:
        """Return the chances that these rolls do 0, 1, 2… hits in all and leave the target standing."""
        if not groups:
            return [1.0]
        if (groups, bonus) not in self._by_groups:
            before = self._combined_chances(groups[:-1], total, bonus)
            last = self._hit_chances(groups[-1], total, bonus)
            after = [0.0] * min(self._hits_left, len(before) + max(last, default=0))
            for hits, chance in last.items():
                span = slice(hits, hits + len(before))
                after[span] = [
                    old + chance * earlier for old, earlier in zip(after[span], before, strict=False)
                ]
            self._by_groups[groups, bonus] = after
        return self._by_groups[groups, bonus]

    def _hit_chances(self, group: RollGroup, total: int, bonus: int) -> HitChances:
        if (group, bonus) not in self._by_group:
            hits_by_critical = [self._hits_for_each_roll(due, shift, total, bonus) for due, shift in group]
            chances: HitChances = defaultdict(float)
            for roll, hits in zip(self._rolls, map(sum, zip(*hits_by_critical, strict=True)), strict=True):
                if hits < self._hits_left:
                    chances[hits] += roll.chance
            self._by_group[group, bonus] = chances
        return self._by_group[group, bonus]

    def _hits_for_each_roll(self, due: Due, shift: int, total: int, bonus: int) -> list[int]:
        rules, attack = self._rules, self._attack
        if (table := self._tables.critical(results.table_for(rules, attack, due))) is None:
            raise TableGap

        def critical(roll: RollChance) -> Critical:
            return results.critical_on(rules, attack, total, due, roll.example, shift)

        if (shift, bonus) not in self._lines:  # a roll leads to the same line on every table
            self._lines[shift, bonus] = [critical(roll).line for roll in self._rolls]
        column, hits = critical(self._rolls[0]).column, []
        for roll, line in zip(self._rolls, self._lines[shift, bonus], strict=True):
            if (entry := table.entry(line, column)) is None:
                raise TableGap
            wound = likely_case(entry, attack.target.sheet).wound if entry.cases else entry.wound
            hits.append(self._hits_of(wound, results.softens(rules, attack, due, roll.example)))
        return hits


def _hits_of(target: Combatant, wound: Wound, soften: bool) -> int:
    wound = wounds.after_immunities(target, attacks.softened(wound, wound) if soften else wound)
    return wound.hits if health_with(target, evolve(wound, hits=0)) == "conscious" else _KNOCKOUT_HITS


def _critical_rolls(rules: Ruleset, attack: AttackSetup) -> tuple[RollChance, ...]:
    """Return all critical rolls, keeping apart the natural roll that spoils subduing if it can matter."""
    special = frozenset([rules.subduing.accident] if attack.larger_by and attack.subdue else [])
    return roll_chances(rules.dice, results.critical_openness(attack), special)


def _roll_groups(attack: AttackSetup, criticals_due: tuple[Due, ...]) -> list[RollGroup]:
    """Group the criticals by roll: the shared ones go with the first, and each other one stands alone."""
    first, *others = ((due, attack.shift(place)) for place, due in enumerate(criticals_due))
    shared = [(due, shift) for due, shift in others if due.shared]
    return [(first, *shared), *(((due, shift),) for due, shift in others if not due.shared)]
