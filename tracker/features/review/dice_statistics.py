"""How the dice fell, against what fair dice would do. Each die of an open-ended roll counts alone."""

from collections.abc import Iterator
from math import exp, sqrt
from statistics import NormalDist, fmean
from typing import Literal, NamedTuple, get_args

from tracker.core.experience.effective_log import effective_log
from tracker.core.fight import events
from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.core.fight.visibility.review import seen_names, seen_rolls
from tracker.core.rules.dice import Roll

Roller = Literal["table", "tracker"]
Verdict = Literal["too-few", "ordinary", "high", "low", "uneven"]

FAIR_MEAN = 50.5
BANDS = 5
# With fewer dice, the normal and the chi-squared distribution are too poor a guide.
ENOUGH_DICE = 10
_ENOUGH_FOR_BANDS = 5 * BANDS
# How often fair dice fail each of the two tests.
_SIGNIFICANCE = 0.01
# How far the mean may stray from the fair one, before it is divided by the root of the number of dice.
_MARGIN = NormalDist().inv_cdf(1 - _SIGNIFICANCE / 2) * sqrt((100**2 - 1) / 12)


class DiceStatistics(NamedTuple):
    """The dice that the table or the tracker rolled for a combatant, or for everyone if `name` is empty."""

    name: str
    roller: Roller
    faces: list[int]

    @property
    def mean(self) -> float:
        return fmean(self.faces)

    @property
    def fair_range(self) -> tuple[float, float]:
        """The range in which the mean of this many fair dice almost always lies."""
        margin = _MARGIN / sqrt(len(self.faces))
        return max(1, FAIR_MEAN - margin), min(100, FAIR_MEAN + margin)

    @property
    def bands(self) -> list[int]:
        """The number of dice that fell on 1–20, 21–40 and so on."""
        counts = [0] * BANDS
        for face in self.faces:
            counts[(face - 1) * BANDS // 100] += 1
        return counts

    @property
    def verdict(self) -> Verdict:
        if len(self.faces) < ENOUGH_DICE:
            return "too-few"
        low, high = self.fair_range
        if not low <= self.mean <= high:
            return "low" if self.mean < low else "high"
        expected = len(self.faces) / BANDS
        half = sum((count - expected) ** 2 for count in self.bands) / expected / 2
        chance = exp(-half) * (1 + half)  # the tail of chi-squared with four degrees of freedom
        return "uneven" if chance < _SIGNIFICANCE and len(self.faces) >= _ENOUGH_FOR_BANDS else "ordinary"


def dice_statistics(history: History, seat: Seat) -> list[DiceStatistics]:
    """Return everyone's dice together and then each combatant's, the table's before the tracker's."""
    faces: dict[tuple[str, Roller], list[int]] = {}
    for who, roll in _rolls(history, seat):
        for index, face in enumerate(roll.dice):
            faces.setdefault((who, "tracker" if index in roll.auto else "table"), []).append(face)
    names = seen_names(history.fight, seat)
    pooled = [
        DiceStatistics("", roller, [face for who in (*names, "") for face in faces.get((who, roller), [])])
        for roller in get_args(Roller)
    ]
    individual = [
        DiceStatistics(name, roller, faces.get((who, roller), []))
        for who, name in names.items()
        for roller in get_args(Roller)
    ]
    return [dice for dice in pooled + individual if dice.faces]


def _rolls(history: History, seat: Seat) -> Iterator[tuple[str, Roll]]:
    """Yield the rolls with the id of whose they were. One morale roll for several is nobody's own."""
    for entry in effective_log(history):
        if entry.event:
            shared = isinstance(entry.event, events.Checked) and len(entry.event.checks) > 1
            for who, roll in seen_rolls(entry.event, entry.facts, seat):
                yield "" if shared else who, roll
