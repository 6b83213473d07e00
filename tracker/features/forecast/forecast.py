"""Forecasting a fight by playing it many times."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, Self

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _, ngettext
from tracker.core.base.limits import LONGEST_TEXT
from tracker.core.commands import verbs
from tracker.core.engine.decide import decide
from tracker.core.engine.dice import AutoDice
from tracker.core.engine.draft import Draft
from tracker.core.fight.history import History
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.library.encounters import Encounter, fit_to_save, unchecked_opening_of
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.core.store.opening import Opening
from tracker.core.store.save import create
from tracker.features.forecast.run import Run
from tracker.features.forecast.scenario import Scenario, prepare
from tracker.features.forecast.totals import Estimate, Totals, seed_of
from tracker.features.forecast.workers import Batch, play_batches

RUNS = 1000

_COMBATANTS_TO_A_BATCH = 40  # few enough for an early first estimate
_LEAST_BATCHES = 8  # so that all cores share even a few runs


class Progress(NamedTuple):
    """The estimates so far, of which some may have no runs yet, and how many runs are `wanted` in all."""

    estimates: list[Estimate]
    wanted: int

    @property
    def runs(self) -> int:
        return sum(estimate.totals.runs for estimate in self.estimates)

    @property
    def is_complete(self) -> bool:
        return self.runs == self.wanted

    def __str__(self) -> str:
        if self.is_complete:
            return ngettext("{n} run", "{n} runs", self.runs)
        return _("{done} of {wanted} runs", done=self.runs, wanted=self.wanted)


class Forecast:
    """A fight that is ready to be played `runs` times from the end of its history, or else is refused.

    `basis` has the sentences that say what it rests on.
    """

    def __init__(
        self, opening: Opening, history: History, library: Library, seed: int = 1, runs: int = RUNS
    ) -> None:
        library.refresh_tables()
        self.library, self.seed, self.runs = library, seed, runs
        self._opening = opening
        self.history, self.basis = prepare(history, library)
        self.scenario = Scenario(self.history.fight, len(self.history))

    @classmethod
    def of_encounter(cls, encounter: Encounter, library: Library, seed: int = 1, runs: int = RUNS) -> Self:
        opening = unchecked_opening_of(encounter, seed)
        forecast = cls(opening, History(opening.fight), library, seed, runs)
        ranges = tuple(
            (combatant.name, f"{entry.sheet.hits}-{entry.extras.most_hits}")
            for combatant, entry in zip(opening.combatants, entry_of_each(encounter), strict=True)
            if entry.extras.most_hits > entry.sheet.hits
        )
        forecast.scenario = forecast.scenario._replace(hit_ranges=ranges)
        return forecast

    @classmethod
    def of_fight(cls, session: Session, at: int | None = None, seed: int = 1, runs: int = RUNS) -> Self:
        """Forecast from where the fight stands, or from after record `at`."""
        if not session.is_gm:
            raise Invalid(_("Only the GM can see a forecast."))
        if at is not None:
            session.history.at(at)  # refuses a record that is not there
        history = session.history if at is None else session.history.up_to(at)
        return cls(session.save.opening, history, session.library, seed, runs)

    def play(self, jobs: int | None = None) -> Generator[Progress, None, None]:
        """Play all runs, on `jobs` cores or else on all."""
        return play_together([self], self.runs, jobs)

    def save_run(self, number: int, path: Path | None = None) -> Path:
        """Play one run again, write it as an ordinary save, and return its path."""
        history = self.history.copy()
        title = _("{title} (run {number})", title=history.fight.setup.title, number=number)
        title = title.strip()[-LONGEST_TEXT:]
        Run(self.scenario, self.library, seed_of(self.seed, number), history).play()
        history.append(decide(Draft(history, verbs.FIGHT(title=title), AutoDice(), self.library)))
        path = path or self.library.fresh_save_path(title)
        create(path, fit_to_save(self._opening), tuple(history.records), shared=self.library.settings.shared)
        return path


def entry_of_each(encounter: Encounter) -> list[CombatantEntry]:
    """Return the entry from which each combatant of the encounter's fight comes."""
    return [entry for entry in encounter.entries for _copy in range(entry.extras.count)]


def play_together(
    forecasts: Sequence[Forecast],
    runs: int,
    jobs: int | None,
    choose: Callable[[list[Estimate]], Sequence[int]] = lambda _estimates: (),
    most_runs: int = 0,
) -> Generator[Progress, None, None]:
    """Play so many runs of each forecast, and yield their progress several times a second.

    Up to `most_runs` in all, those whose places `choose` gives then get as many runs again and again.
    Closing the generator ends the work.
    """
    scenarios, seed = [forecast.scenario for forecast in forecasts], forecasts[0].seed
    most_runs = max(most_runs, runs * len(scenarios))
    combatants = max(len(scenario.fight.names) for scenario in scenarios)
    size = max(1, min(_COMBATANTS_TO_A_BATCH // combatants, runs // _LEAST_BATCHES))
    latest = [Estimate(scenario.fight, Totals()) for scenario in scenarios]

    def waves() -> Iterator[Iterator[Batch]]:
        places: Sequence[int] = range(len(scenarios))
        while places:
            firsts = {place: latest[place].totals.runs + 1 for place in places}
            yield (
                Batch(place, seed, range(first, first + runs)[start : start + size])
                for start in range(0, runs, size)
                for place, first in firsts.items()
            )
            places = choose(latest)[: (most_runs - Progress(latest, most_runs).runs) // runs]

    with closing(play_batches(scenarios, forecasts[0].library, waves(), jobs)) as results:
        for result in results:
            if result:
                place, totals = result
                totals.add(latest[place].totals)  # not the other way round: that one may be on the screen
                latest[place] = latest[place]._replace(totals=totals)
            yield Progress(list(latest), most_runs)
    if (played := Progress(latest, most_runs).runs) < most_runs:
        yield Progress(latest, played)
