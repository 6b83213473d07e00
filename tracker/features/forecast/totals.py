"""Adding up runs, and what they say. All sums are whole numbers, so their order makes no difference."""

from collections import Counter
from math import sqrt
from typing import Literal, NamedTuple

from attrs import Factory, asdict, define

from tracker.core.engine.sources import Sources
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.sides import party_side
from tracker.core.fight.state import Combatant, Fight
from tracker.features.forecast.run import Outcome, Run
from tracker.features.forecast.scenario import Scenario, characters_and_henchmen

_Z = 1.96  # for 95%
_RUNS_PER_SEED = 10**7
MOST_RUNS = 10**6
MOST_SEED = 2**63 - 1  # as for TOML's integers, in which a run's save keeps its seed

Difficulty = Literal["easy", "fair", "hard", "deadly"]

# A fight is this difficult if the party wins less often, or a character dies at least as often.
_LIMITS: dict[Difficulty, tuple[float, float]] = {
    "deadly": (0.5, 0.6),
    "hard": (0.75, 0.35),
    "fair": (0.95, 0.1),
}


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
    unconfirmed: int = 0  # the criticals that came from unconfirmed cells
    assumed: int = 0  # the criticals whose case had to be assumed
    with_a_dead_henchman: int = 0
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
        self.attacks += len(outcome.attacks)
        for critical in (critical for attack in outcome.attacks for critical in attack.criticals):
            self.unconfirmed += critical.unconfirmed
            self.assumed += critical.assumed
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
        characters, henchmen = characters_and_henchmen(start)
        self.with_a_dead_henchman += any(henchman.id in outcome.dead for henchman in henchmen)
        deaths = sum(character.id in outcome.dead for character in characters)
        course = Course(deaths, outcome.winner != party, outcome.rounds)
        self.courses[course] += 1
        self.examples.setdefault(course, number)

    def add(self, other: "Totals") -> None:
        for name, theirs in asdict(other, recurse=False).items():
            if isinstance(theirs, Counter):
                getattr(self, name).update(theirs)
            elif isinstance(theirs, int):
                setattr(self, name, getattr(self, name) + theirs)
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
        """The number of runs in which a character dies."""
        return sum(count for course, count in self.courses.items() if course.party_deaths)

    @property
    def typical_run(self) -> int:
        return self.examples[max(sorted(self.courses), key=self.courses.__getitem__)]

    @property
    def worst_run(self) -> int:
        return self.examples[max(self.courses, key=lambda course: (*course[:2], -course.rounds))]

    @property
    def difficulty(self) -> Difficulty:
        return _difficulty(self.party_wins / self.runs, self.with_a_death / self.runs)

    @property
    def is_difficulty_certain(self) -> bool:
        """Whether the difficulty is the same at both ends of the intervals."""
        fewest_wins, most_wins = interval(self.party_wins, self.runs)
        fewest_deaths, most_deaths = interval(self.with_a_death, self.runs)
        return _difficulty(fewest_wins, most_deaths) == _difficulty(most_wins, fewest_deaths)


class Estimate(NamedTuple):
    """The `totals` of the runs so far, and the `fight` from which they began."""

    fight: Fight
    totals: Totals

    def mean(self, total: int) -> float:
        """Return a total's mean over the runs. For a number of runs, that is their share."""
        return total / self.totals.runs

    @property
    def sides(self) -> list[str]:
        """The sides that can win."""
        return [side for side in self.fight.sides if side != NEUTRAL]

    @property
    def foes(self) -> list[Combatant]:
        """Those who fight the party, the most harmful first."""
        sides = [party_side(self.fight), NEUTRAL]
        foes = [combatant for combatant in self.fight.combatants if combatant.sheet.side not in sides]
        return sorted(foes, key=lambda foe: -self.totals.hits_dealt[foe.id])


def _difficulty(wins: float, death: float) -> Difficulty:
    return next((word for word, (least, most) in _LIMITS.items() if wins < least or death >= most), "easy")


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
