"""`overroll simulate`: running a forecast with its progress, and printing it as text or JSON."""

import json
import random
from argparse import Namespace
from collections.abc import Callable, Generator
from contextlib import closing

from tracker.core.base.errors import FileFault, Invalid
from tracker.core.base.files import is_file
from tracker.core.base.language import _
from tracker.core.base.limits import MOST_COPIES
from tracker.core.base.values import check_bounds
from tracker.core.commands import readers
from tracker.core.documents.table import table_lines
from tracker.core.fight.conversion import Raw
from tracker.core.fight.names import find
from tracker.core.library.encounters import Encounter, load_encounter
from tracker.core.library.library import Library
from tracker.core.shell.arguments import read_fight
from tracker.core.shell.output import say, say_lines, show_progress, warn
from tracker.core.text.odds import percent
from tracker.features.forecast import words
from tracker.features.forecast.forecast import RUNS, Forecast, Progress
from tracker.features.forecast.how_many import HowMany
from tracker.features.forecast.totals import MOST_RUNS, MOST_SEED, Estimate, interval

_MOST_JOBS = 256


def print_forecast(arguments: Namespace, library: Library) -> None:
    _check(arguments)
    seed = random.randrange(1, 10**6) if arguments.seed is None else arguments.seed
    if arguments.vary:
        _print_counts(arguments, library, seed)
        return
    runs = arguments.runs or RUNS
    if arguments.encounter:
        forecast = Forecast.of_encounter(_encounter(arguments, library), library, seed, runs)
    else:
        forecast = Forecast.of_fight(read_fight(arguments.fight, library), arguments.at, seed, runs)
    path = None if arguments.save is None else forecast.library.save_path(arguments.save)
    if path and is_file(path):
        raise FileFault(_("{path} exists already. Choose another name.", path=path))
    progress = _play(forecast.play(arguments.jobs), lambda so_far: words.headline(*so_far.estimates))
    (estimate,) = progress.estimates
    sides, party = table_lines(words.sides_table(estimate)), table_lines(words.party_table(estimate))
    lines = [words.headline(estimate), "", *sides, "", *party, "", *words.findings(estimate)]
    data = _forecast_data(estimate)
    if path:
        offered = {"typical": estimate.totals.typical_run, "worst": estimate.totals.worst_run}
        number = offered.get(arguments.which or "typical") or int(arguments.which)
        data["saved"] = str(forecast.save_run(number, path))
        lines.append(_("Run {number} is saved as {path}", number=number, path=path))
    _print(arguments, forecast, progress, data, lines)


def _print_counts(arguments: Namespace, library: Library, seed: int) -> None:
    encounter = _encounter(arguments, library)
    place, _entry = find(
        arguments.vary,
        list(enumerate(encounter.entries)),
        lambda placed: placed[1].sheet.name,
        _("The encounter has no “{name}”."),
    )
    how_many = HowMany(encounter, place, library, arguments.up_to, seed, arguments.runs)

    def played(progress: Progress) -> list[tuple[int, Estimate]]:
        return [
            pair for pair in zip(how_many.forecasts, progress.estimates, strict=True) if pair[1].totals.runs
        ]

    def summary(progress: Progress) -> str:
        return "  ".join(f"{n}: {percent(each.mean(each.totals.party_wins))}" for n, each in played(progress))

    progress = _play(how_many.play(arguments.jobs), summary)
    counts = [{"count": count} | _forecast_data(estimate) for count, estimate in played(progress)]
    data = {"name": how_many.name, "too_strong": how_many.too_strong(progress), "counts": counts}
    table = table_lines(words.counts_table(how_many.name, how_many.forecasts, progress.estimates))
    lines = [*table, "", *filter(None, [how_many.advice(progress)]), *words.caveats(*progress.estimates)]
    _print(arguments, how_many.forecasts[1], progress, data, lines)


def _check(arguments: Namespace) -> None:
    """Refuse options that do not go together, and numbers past their limits."""
    if (arguments.fight is None) == (arguments.encounter is None):
        raise Invalid(_("Name either a fight, or an encounter with --from."))
    given = {name for name, value in vars(arguments).items() if value is not None}
    for name, needed, shown in (
        ("at", "fight", _("FIGHT")),
        ("vary", "encounter", "--from"),
        ("up_to", "vary", "--vary"),
        ("which", "save", "--save"),
    ):
        if name in given and needed not in given:
            raise Invalid(_("{option} needs {other}.", option=_option(name), other=shown))
    if {"vary", "save"} <= given:
        raise Invalid(_("--save does not go with --vary."))
    bounds = {
        "runs": (1, MOST_RUNS),
        "seed": (-MOST_SEED, MOST_SEED),
        "jobs": (1, _MOST_JOBS),
        "up_to": (1, MOST_COPIES),
    }
    for name in sorted(given & bounds.keys()):
        try:
            check_bounds(getattr(arguments, name), *bounds[name])
        except Invalid as error:
            raise Invalid(f"{_option(name)}: {error}") from None
    if arguments.which not in (None, "typical", "worst"):
        try:
            readers.number(1, MOST_RUNS)(arguments.which)
        except Invalid:
            raise Invalid(_("--which takes typical, worst or the number of a run.")) from None


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _encounter(arguments: Namespace, library: Library) -> Encounter:
    encounter = load_encounter(library.find_encounter(arguments.encounter), library)
    for notice in library.notices():
        warn(notice)
    return encounter


def _play(stream: Generator[Progress, None, None], summary: Callable[[Progress], str]) -> Progress:
    """Return the last progress. After ctrl+c that is the one so far, if it has any runs."""
    progress = Progress([], 0)
    try:
        with closing(stream):
            for progress in stream:
                if progress.runs:
                    show_progress(f"{progress}  {summary(progress)}")
    except KeyboardInterrupt:
        if not progress.runs:
            raise
    finally:
        show_progress("")
    return progress


def _print(arguments: Namespace, forecast: Forecast, progress: Progress, data: Raw, lines: list[str]) -> None:
    if arguments.json:
        say(json.dumps(data | {"seed": forecast.seed, "remarks": forecast.basis}))
    else:
        runs = _("{runs}, with the seed {seed}.", runs=progress, seed=forecast.seed)
        say_lines(*lines, runs, *forecast.basis)


def _forecast_data(estimate: Estimate) -> Raw:
    totals, mean = estimate.totals, estimate.mean
    sides = []
    for side in estimate.sides:
        low, high = interval(totals.wins[side], totals.runs)
        sides.append({"side": side, "wins": mean(totals.wins[side]), "low": low, "high": high})
    combatants = [
        {
            "name": combatant.name,
            "side": combatant.sheet.side,
            "dead": mean(totals.dead[combatant.id]),
            "out": mean(totals.out[combatant.id]),
            "mean_hits_taken": mean(totals.hits_taken[combatant.id]),
            "mean_hits_to_party": mean(totals.hits_dealt[combatant.id]),
            "mean_power_spent": mean(totals.power_spent[combatant.id]),
        }
        for combatant in estimate.fight.combatants
    ]
    return {
        "runs": totals.runs,
        "attacks": totals.attacks,
        "unconfirmed_criticals": totals.unconfirmed,
        "assumed_cases": totals.assumed,
        "rounds": totals.mean_rounds,
        "round_shares": {str(rounds): mean(count) for rounds, count in sorted(totals.rounds.items())},
        "undecided": mean(totals.wins[""]),
        "party_wins": mean(totals.party_wins),
        "party_death": mean(totals.with_a_death),
        "henchman_death": mean(totals.with_a_dead_henchman),
        "difficulty": totals.difficulty,
        "typical_run": totals.typical_run,
        "worst_run": totals.worst_run,
        "sides": sides,
        "combatants": combatants,
    }
