"""Plays the example as often as its argument says, and prints the attacks resolved per CPU second."""

import sys
import time

from tracker.core.library.encounters import load_encounter, opening_of
from tracker.core.library.library import DEMO, Library
from tracker.features.forecast.scenario import Scenario
from tracker.features.forecast.totals import play_runs

WARM_UP = 10  # fights, in which the columns of the tables are computed

if __name__ == "__main__":
    library = Library()
    scenario = Scenario(opening_of(load_encounter(DEMO, library), 1).fight, 0)
    play_runs(scenario, library, 0, range(WARM_UP))
    began = time.process_time()
    totals = play_runs(scenario, library, 1, range(int(sys.argv[1])))
    print(totals.attacks / (time.process_time() - began))
