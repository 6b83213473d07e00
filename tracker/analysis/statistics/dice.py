"""How the dice fell, against what fair dice would do. Each die of an open-ended roll counts alone."""

from collections.abc import Iterator
from math import exp, sqrt
from statistics import NormalDist, fmean
from typing import Literal, NamedTuple

from tracker.analysis.secrecy import open_names, sight_of
from tracker.analysis.statistics.effective_log import effective_log
from tracker.fight import events as e
from tracker.fight.history import History
from tracker.fight.seats import Seat
from tracker.rules.dice import Roll

Roller = Literal["table", "tracker"]
Verdict = Literal["too-few", "ordinary", "high", "low", "uneven"]

FAIR_MEAN = 50.5
BANDS = 5
# With fewer dice, the normal and the chi-squared distribution are too poor a guide.
ENOUGH, _ENOUGH_FOR_BANDS = 10, 5 * BANDS
# How often fair dice fail each of the two tests.
_RARE = 0.01
_REACH = NormalDist().inv_cdf(1 - _RARE / 2) * sqrt((100**2 - 1) / 12)


class DiceStatistics(NamedTuple):
    """Without a name, it is everyone's."""

    name: str
    roller: Roller
    faces: list[int]

    @property
    def mean(self) -> float:
        return fmean(self.faces)

    @property
    def fair_range(self) -> tuple[float, float]:
        """Where the mean of so many fair dice all but always lies."""
        margin = _REACH / sqrt(len(self.faces))
        return max(1, FAIR_MEAN - margin), min(100, FAIR_MEAN + margin)

    @property
    def bands(self) -> list[int]:
        """How many fell on 1–20, 21–40 and so on."""
        counts = [0] * BANDS
        for face in self.faces:
            counts[(face - 1) * BANDS // 100] += 1
        return counts

    @property
    def verdict(self) -> Verdict:
        if len(self.faces) < ENOUGH:
            return "too-few"
        low, high = self.fair_range
        if not low <= self.mean <= high:
            return "low" if self.mean < low else "high"
        expected = len(self.faces) / BANDS
        half = sum((count - expected) ** 2 for count in self.bands) / expected / 2
        chance = exp(-half) * (1 + half)  # the tail of chi-squared with four degrees of freedom
        return "uneven" if chance < _RARE and len(self.faces) >= _ENOUGH_FOR_BANDS else "ordinary"


def dice_statistics(history: History, seat: Seat) -> list[DiceStatistics]:
    """Everyone's together, and then each one's; the table's dice before the tracker's."""
    faces: dict[tuple[str, Roller], list[int]] = {}
    for who, roll in _rolls(history, seat):
        for place, face in enumerate(roll.dice):
            faces.setdefault((who, "tracker" if place in roll.auto else "table"), []).append(face)
    rollers: tuple[Roller, ...] = ("table", "tracker")
    each_ones = [
        DiceStatistics(name, roller, faces[who, roller])
        for who, name in open_names(history.fight, seat).items()
        for roller in rollers
        if (who, roller) in faces
    ]
    own = {
        roller: [face for each in each_ones if each.roller == roller for face in each.faces]
        for roller in rollers
    }
    pooled = (DiceStatistics("", roller, own[roller] + faces.get(("", roller), [])) for roller in rollers)
    return [*(each for each in pooled if each.faces), *each_ones]


def _rolls(history: History, seat: Seat) -> Iterator[tuple[str, Roll]]:
    """A player is told only of the party's attack rolls. One morale roll for several is nobody's own."""
    for each in effective_log(history):
        if isinstance(each.event, e.Checked) and each.event.checks[1:] and seat.role == "gm":
            yield "", each.event.checks[0].roll
        elif each.event and seat.role == "gm":
            yield from ((throw.who, throw.roll) for throw in e.rolls_of(each.event))
        elif isinstance(each.event, e.Attacked):
            sight = sight_of(each.after, seat)
            blows = (blow for blow in each.event.blows if sight.knows(blow.attacker))
            yield from ((blow.attacker, blow.roll) for blow in blows if blow.roll)
