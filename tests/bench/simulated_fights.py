"""Plays the example through the simulator: a fight for each seed on standard input."""

import sys
import time

from tracker.core.library.encounters import load_encounter, opening_of
from tracker.core.library.library import DEMO, Library
from tracker.features.forecast.scenario import Scenario
from tracker.features.forecast.totals import play_runs

if __name__ == "__main__":
    library = Library()
    scenario = Scenario(opening_of(load_encounter(DEMO, library), 1).fight, 0)
    for line in sys.stdin:
        began = time.process_time()
        totals = play_runs(scenario, library, int(line), range(1))
        print(totals.attacks, time.process_time() - began, flush=True)
