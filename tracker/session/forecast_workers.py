"""Playing runs in other processes, one to a core, none of which outlives this one."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Generator, Iterable, Sequence
from contextlib import redirect_stderr
from threading import Thread
from typing import NamedTuple

from tracker.analysis.simulation.scenario import Scenario
from tracker.analysis.simulation.totals import Totals, play_runs
from tracker.base import system
from tracker.base.errors import Invalid, Refusal
from tracker.base.language import current_language, set_language
from tracker.library.campaigns import Campaign
from tracker.library.library import Library

_LONGEST_WAIT = 0.2  # in seconds, after which the caller can stop


class Batch(NamedTuple):
    """The runs of these numbers, of the scenario in this `place`."""

    place: int
    seed: int
    numbers: range


def play_batches(
    scenarios: Sequence[Scenario], library: Library, batches: Iterable[Batch], jobs: int | None = None
) -> Generator[tuple[int, Totals] | None, None, None]:
    """Yield each batch's place and totals in order, and None after each short wait for one.

    The workers end when the generator is closed.
    """
    # A fork would copy the screen's threads. Textual's stand-in for standard error has no file to pass on.
    with redirect_stderr(sys.__stderr__), system.children_ignore_interrupts():
        pool = multiprocessing.get_context("spawn").Pool(
            jobs or system.cores(), _begin, (scenarios, library.campaign, current_language())
        )
    with pool:
        results = pool.imap(_play, batches)
        while True:
            try:
                yield results.next(_LONGEST_WAIT)
            except multiprocessing.TimeoutError:
                yield None
            except StopIteration:
                return


_scenarios: Sequence[Scenario]
_library: Library


def _begin(scenarios: Sequence[Scenario], campaign: Campaign, language: str) -> None:
    global _scenarios, _library
    _scenarios, _library = scenarios, Library(campaign.home, campaign.key)
    set_language(language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    system.give_way()
    gc.freeze()
    gc.set_threshold(10_000)
    Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """A parent that is killed cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(batch: Batch) -> tuple[int, Totals]:
    try:
        return batch.place, play_runs(_scenarios[batch.place], _library, batch.seed, batch.numbers)
    except Refusal as refusal:  # not all of its kinds can be pickled
        raise Invalid(str(refusal)) from None
