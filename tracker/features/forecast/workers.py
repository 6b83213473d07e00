"""Playing runs in other processes, one to a core, none of which outlives this one."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr, suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import NamedTuple

from tracker.core.base import system
from tracker.core.base.errors import Invalid, Refusal
from tracker.core.base.language import _, current_language, set_language
from tracker.core.library.campaigns import Campaign
from tracker.core.library.library import Library
from tracker.features.forecast.scenario import Scenario
from tracker.features.forecast.totals import Totals, play_runs

_LONGEST_WAIT = 0.2  # in seconds, after which the caller can stop
_MOST_WORKERS = 61  # Windows allows no more
_BATCHES_AHEAD = 4  # for each worker, so that none waits for a slower one
_MOST_FAILURES = 3  # of pools in a row, without a result between them


class Batch(NamedTuple):
    """The runs of these numbers, of the scenario in this `place`."""

    place: int
    seed: int
    numbers: range


def play_batches(
    scenarios: Sequence[Scenario], library: Library, waves: Iterator[Iterable[Batch]], jobs: int | None = None
) -> Generator[tuple[int, Totals] | None, None, None]:
    """Yield each batch's place and totals in order, and None after each short wait for one.

    A wave is asked for only when the one before is done, so it can depend on that one's results.
    If a worker is killed, new ones play what is unfinished. The workers end when the generator is closed.
    """
    jobs = min(jobs or system.cores(), _MOST_WORKERS)
    waiting: Iterator[Batch] = iter(())
    unfinished, failures = deque[Batch](), 0
    while failures < _MOST_FAILURES:
        # An OSError means that the system has no room for another process.
        with suppress(BrokenProcessPool, OSError), _workers(scenarios, library, jobs) as submit:
            futures = deque(map(submit, unfinished))
            while True:
                for batch in islice(waiting, jobs * _BATCHES_AHEAD - len(unfinished)):
                    unfinished.append(batch)
                    futures.append(submit(batch))
                if not futures:
                    if (wave := next(waves, None)) is None:
                        return
                    waiting = iter(wave)
                    continue
                try:
                    totals = futures[0].result(_LONGEST_WAIT)
                except TimeoutError:
                    yield None
                else:
                    futures.popleft()
                    failures = 0
                    yield unfinished.popleft().place, totals
        failures += 1
    raise Refusal(_("The forecast has stopped, because its processes keep failing. Memory may be short."))


@contextmanager
def _workers(
    scenarios: Sequence[Scenario], library: Library, jobs: int
) -> Iterator[Callable[[Batch], Future[Totals]]]:
    """Give the function that hands a batch to a new pool of workers.

    They end in mid-run as soon as their lifeline is cut: after the block, or when this process is killed.
    """
    context = multiprocessing.get_context("spawn")  # a fork would copy the screen's threads
    lifeline, our_end = context.Pipe(duplex=False)
    # Starting a process waits for ever if it is killed before it has read more than a pipe holds.
    packed = zlib.compress(pickle.dumps(scenarios))
    with redirect_stderr(sys.__stderr__):  # Textual's stand-in has no file to pass on
        pool = ProcessPoolExecutor(
            jobs, context, _begin, (lifeline, packed, library.campaign, current_language())
        )

    def submit(batch: Batch) -> Future[Totals]:
        try:
            with system.defer_interrupts():  # this may start a worker
                return pool.submit(_play, batch)
        except (RuntimeError, ValueError) as error:  # Python 3.11's, if the pool breaks at this moment
            raise BrokenProcessPool from error

    with lifeline, pool, our_end:
        yield submit


_scenarios: Sequence[Scenario]
_library: Library


def _begin(lifeline: Connection, packed: bytes, campaign: Campaign, language: str) -> None:
    global _scenarios, _library
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_when_cut, args=[lifeline], daemon=True).start()
    _scenarios, _library = pickle.loads(zlib.decompress(packed)), Library(campaign.home, campaign.key)
    set_language(language)
    system.give_way()
    gc.freeze()
    gc.set_threshold(10_000)


def _end_when_cut(lifeline: Connection) -> None:
    wait([lifeline])
    os._exit(0)


def _play(batch: Batch) -> Totals:
    try:
        return play_runs(_scenarios[batch.place], _library, batch.seed, batch.numbers)
    except Refusal as refusal:  # not all of its kinds can be pickled
        raise Invalid(str(refusal)) from None
