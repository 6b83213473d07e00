"""Forecasting a fight by playing it many times."""

from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Self

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.base.limits import LONGEST_TEXT, MOST_COMBATANTS, MOST_COPIES
from tracker.core.commands import verbs
from tracker.core.engine.decide import decide
from tracker.core.engine.dice import AutoDice
from tracker.core.engine.draft import Draft
from tracker.core.fight.history import History
from tracker.core.library.encounters import Encounter, opening_of
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.core.store.opening import Opening
from tracker.core.store.save import create
from tracker.features.forecast.estimate import Estimate
from tracker.features.forecast.run import Run
from tracker.features.forecast.scenario import Scenario, prepare
from tracker.features.forecast.totals import Totals, seed_of
from tracker.features.forecast.words import basis
from tracker.features.forecast.workers import Batch, play_batches

RUNS = 1000
RUNS_FOR_EACH_COUNT = 200
MOST_COUNTS = 10

_COMBATANTS_TO_A_BATCH = 40  # few enough for an early first estimate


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
        self.history, remarks = prepare(history, library)
        self.scenario = Scenario(self.history.fight, len(self.history))
        self.basis = [*basis(self.history.fight, library.tables(history.fight.setup)), *remarks]

    @classmethod
    def of_encounter(cls, encounter: Encounter, library: Library, seed: int = 1, runs: int = RUNS) -> Self:
        opening = opening_of(encounter, seed)
        forecast = cls(opening, History(opening.fight), library, seed, runs)
        entries = (entry for entry in encounter.entries for _copy in range(entry.extras.count))
        ranges = tuple(
            (combatant.name, f"{entry.sheet.hits}-{entry.extras.most_hits}")
            for combatant, entry in zip(opening.combatants, entries, strict=True)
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

    def run(self, jobs: int | None = None) -> Estimate:
        """Play all runs, on `jobs` cores or else on all."""
        for last in estimates([self], jobs):
            estimate = last[0]
        return estimate

    def save_run(self, number: int, path: Path | None = None) -> Path:
        """Play one run again, write it as an ordinary save, and return its path."""
        history = self.history.copy()
        title = _("{title} (run {number})", title=history.fight.setup.title, number=number)
        title = title.strip()[-LONGEST_TEXT:]
        Run(self.scenario, self.library, seed_of(self.seed, number), history).play()
        history.append(decide(Draft(history, verbs.FIGHT(title=title), AutoDice(), self.library)))
        path = path or self.library.fresh_save_path(title)
        create(path, self._opening, tuple(history.records), shared=self.library.settings.shared)
        return path


def estimates(
    forecasts: Sequence[Forecast], jobs: int | None = None
) -> Generator[list[Estimate], None, None]:
    """Yield an estimate for each forecast, several times a second. All have the same seed and runs.

    An estimate may have no runs yet. Closing the generator ends the work.
    """
    scenarios, first = [forecast.scenario for forecast in forecasts], forecasts[0]
    size = max(1, _COMBATANTS_TO_A_BATCH // max(len(scenario.fight.names) for scenario in scenarios))
    batches = (
        Batch(place, first.seed, range(start, min(start + size, first.runs + 1)))
        for start in range(1, first.runs + 1, size)
        for place in range(len(scenarios))
    )
    latest = [Estimate(scenario.fight, Totals(), first.runs) for scenario in scenarios]
    with closing(play_batches(scenarios, first.library, batches, jobs)) as results:
        for result in results:
            if result:
                place, totals = result
                totals.add(latest[place].totals)  # not the other way round: that one may be on the screen
                latest[place] = latest[place]._replace(totals=totals)
            yield list(latest)


def by_count(
    encounter: Encounter,
    place: int,
    library: Library,
    most: int | None = None,
    seed: int = 1,
    runs: int = RUNS_FOR_EACH_COUNT,
) -> dict[int, Forecast]:
    """Return forecasts for some numbers, from one to `most`, of the creature in this place of the entries."""
    entries, entry = list(encounter.entries), encounter.entries[place]
    if entry.sheet.player:
        raise Invalid(_("There is only one {who}.", who=entry.sheet.name))
    room = MOST_COMBATANTS - sum(other.extras.count for other in entries) + entry.extras.count
    most = min(most or max(MOST_COUNTS, entry.extras.count * 3 // 2), MOST_COPIES, room)
    counts = {1 + round(step * (most - 1) / (MOST_COUNTS - 1)) for step in range(MOST_COUNTS)}
    forecasts = {}
    for count in sorted(counts):
        entries[place] = entry._replace(extras=evolve(entry.extras, count=count))
        forecasts[count] = Forecast.of_encounter(
            encounter._replace(entries=tuple(entries)), library, seed, runs
        )
    return forecasts
