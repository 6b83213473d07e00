"""Adding up runs. All sums are whole numbers, so the order in which runs come in makes no difference."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from attrs import Factory, define, fields

from tracker.core.engine.sources import Sources
from tracker.core.fight.sides import party_side
from tracker.core.fight.state import Combatant, Fight
from tracker.features.forecast.run import Outcome, Run
from tracker.features.forecast.scenario import Scenario, characters

_Z = 1.96  # for 95%
_RUNS_PER_SEED = 10**7
MOST_RUNS = 10**6
MOST_SEED = 2**63 - 1  # as for TOML's integers, in which a run's save keeps its seed


class Course(NamedTuple):
    """A run in outline. The greater is the worse for the party."""

    party_deaths: int
    party_lost: bool
    rounds: int


@define
class Totals:
    """`wins` is by side, `rounds` by number, and the other counters by id.

    `examples` has the first run that took each course, so its size does not depend on the number of runs.
    """

    runs: int = 0
    attacks: int = 0
    unconfirmed: int = 0
    wins: Counter[str] = Factory(Counter)
    rounds: Counter[int] = Factory(Counter)
    out: Counter[str] = Factory(Counter)
    dead: Counter[str] = Factory(Counter)
    hits_taken: Counter[str] = Factory(Counter)
    hits_dealt: Counter[str] = Factory(Counter)  # to the party
    power_spent: Counter[str] = Factory(Counter)
    courses: Counter[Course] = Factory(Counter)
    examples: dict[Course, int] = Factory(dict)

    def add_run(self, number: int, start: Fight, outcome: Outcome) -> None:
        party = party_side(start)
        self.runs += 1
        self.attacks += outcome.attacks
        self.unconfirmed += outcome.unconfirmed
        self.wins[outcome.winner] += 1
        self.rounds[outcome.rounds] += 1
        self.out.update(outcome.out)
        self.dead.update(outcome.dead)
        for old in start.combatants:
            new = outcome.end[old.id]
            self.power_spent[old.id] += new.power_spent - old.power_spent
            suffered = _hits_by_dealer(new)
            suffered.subtract(_hits_by_dealer(old))
            self.hits_taken[old.id] += suffered.total()
            if old.sheet.side == party:
                self.hits_dealt.update(suffered)
        deaths = sum(character.id in outcome.dead for character in characters(start))
        course = Course(deaths, outcome.winner != party, outcome.rounds)
        self.courses[course] += 1
        self.examples.setdefault(course, number)

    def add(self, other: "Totals") -> None:
        self.runs += other.runs
        self.attacks += other.attacks
        self.unconfirmed += other.unconfirmed
        for field in fields(Totals):
            if isinstance(counter := getattr(self, field.name), Counter):
                counter.update(getattr(other, field.name))
        for course, number in other.examples.items():
            self.examples[course] = min(number, self.examples.get(course, number))

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.rounds.items()) / self.runs

    def rounds_at(self, share: float) -> int:
        """Return the number of rounds within which this share of the runs is over."""
        seen = 0
        for rounds in sorted(self.rounds):
            if (seen := seen + self.rounds[rounds]) >= share * self.runs:
                break
        return rounds

    @property
    def party_wins(self) -> int:
        return sum(count for course, count in self.courses.items() if not course.party_lost)

    @property
    def with_a_death(self) -> int:
        """The number of runs in which someone of the party dies."""
        return sum(count for course, count in self.courses.items() if course.party_deaths)

    @property
    def typical_run(self) -> int:
        return self.examples[max(sorted(self.courses), key=self.courses.__getitem__)]

    @property
    def worst_run(self) -> int:
        return self.examples[max(self.courses, key=lambda course: (*course[:2], -course.rounds))]


def _hits_by_dealer(combatant: Combatant) -> Counter[str]:
    hits = Counter[str]()
    for injury in combatant.injuries:
        hits[injury.by] += injury.wound.hits + injury.healed
    return hits


def seed_of(seed: int, number: int) -> int:
    """Return the seed of one run, which depends on nothing but the forecast's seed and its number."""
    return (seed * _RUNS_PER_SEED + number) % MOST_SEED


def play_runs(scenario: Scenario, sources: Sources, seed: int, numbers: range) -> Totals:
    totals = Totals()
    for number in numbers:
        totals.add_run(number, scenario.fight, Run(scenario, sources, seed_of(seed, number)).play())
    return totals


def interval(count: int, runs: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share, which also holds near none and all."""
    share, spread = count / runs, _Z**2 / runs
    middle, half = share + spread / 2, sqrt(spread * share * (1 - share) + spread**2 / 4)
    low, high = (middle - half) / (1 + spread), (middle + half) / (1 + spread)
    return max(0, min(share, low)), min(1, max(share, high))
