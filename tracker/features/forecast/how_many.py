"""“How many?”: forecasts of one encounter with several numbers of one of its creatures."""

from collections import Counter
from collections.abc import Generator

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.base.limits import MOST_COMBATANTS, MOST_COPIES
from tracker.core.library.encounters import Encounter
from tracker.core.library.library import Library
from tracker.features.forecast.forecast import Forecast, Progress, entry_of_each, play_together
from tracker.features.forecast.totals import Estimate

_MOST_COUNTS = 10
_RUNS_IN_ALL = 300
_RUNS_AT_A_TIME = 6
_LEAST_RUNS_TO_BE_SURE = 36


class HowMany:
    """Has `forecasts` for some numbers, from one to `most`, of the creature in this place of the entries.

    Each number gets `runs`. Without those each gets a few, and the rest go to where the difficulty changes.
    """

    def __init__(
        self,
        encounter: Encounter,
        place: int,
        library: Library,
        most: int | None = None,
        seed: int = 1,
        runs: int | None = None,
    ) -> None:
        entries, entry = list(encounter.entries), encounter.entries[place]
        self.name, self.now, self.runs = entry.sheet.name, entry.extras.count, runs
        if entry.sheet.player:
            raise Invalid(_("There is only one {who}.", who=self.name))
        room = MOST_COMBATANTS - len(entry_of_each(encounter)) + self.now
        most = min(most or max(_MOST_COUNTS, self.now * 3 // 2), MOST_COPIES, room)
        self.forecasts: dict[int, Forecast] = {}
        self._creatures: list[dict[str, str]] = []  # for each forecast, the entries' names by combatant
        for count in sorted({1 + round(n * (most - 1) / (_MOST_COUNTS - 1)) for n in range(_MOST_COUNTS)}):
            entries[place] = entry._replace(extras=evolve(entry.extras, count=count))
            varied = encounter._replace(entries=tuple(entries))
            self.forecasts[count] = Forecast.of_encounter(varied, library, seed)
            names = (source.sheet.name for source in entry_of_each(varied))
            self._creatures.append(dict(zip(self.forecasts[count].scenario.fight.roster, names, strict=True)))

    def play(self, jobs: int | None = None) -> Generator[Progress, None, None]:
        forecasts = list(self.forecasts.values())
        if self.runs:
            return play_together(forecasts, self.runs, jobs)
        return play_together(forecasts, _RUNS_AT_A_TIME, jobs, in_doubt, _RUNS_IN_ALL)

    def too_strong(self, progress: Progress) -> str | None:
        """If every number is hard or deadly, return the creature that does most harm with the easiest."""
        if not _difficulties(progress) <= {"hard", "deadly"}:
            return None
        is_foe = self.name in (self._creatures[0][foe.id] for foe in progress.estimates[0].foes)
        easiest = 0 if is_foe else -1
        estimate, harm = progress.estimates[easiest], Counter[str]()
        for foe in estimate.foes:
            harm[self._creatures[easiest][foe.id]] += estimate.totals.hits_dealt[foe.id]
        return max(harm, key=harm.__getitem__)

    def advice(self, progress: Progress) -> str:
        """Say why no number is fair, once that is known."""
        if not progress.is_complete or "fair" in (difficulties := _difficulties(progress)):
            return ""
        if difficulties == {"easy"}:
            return _("No number is fair: all of them are easy.")
        if not (foe := self.too_strong(progress)):
            return _("No number is fair: each {who} makes too great a difference.", who=self.name)
        if foe == self.name:
            return _("No number is fair: even one {who} is too much.", who=foe)
        return _("No number is fair, because of {who}, who does the most harm.", who=foe)


def _difficulties(progress: Progress) -> set[str]:
    return {estimate.totals.difficulty for estimate in progress.estimates if estimate.totals.runs}


def in_doubt(estimates: list[Estimate]) -> list[int]:
    """Return the places on either side of each change of difficulty, unless theirs is certain."""
    difficulties = ["easy", *(estimate.totals.difficulty for estimate in estimates), "deadly"]
    return [
        place
        for place, (_fight, totals) in enumerate(estimates)
        if len(set(difficulties[place : place + 3])) > 1
        and not (totals.runs >= _LEAST_RUNS_TO_BE_SURE and totals.is_difficulty_certain)
    ]
