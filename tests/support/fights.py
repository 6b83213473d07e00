"""Playing commands on the worked cases' encounters."""

from functools import cache
from pathlib import Path

import pytest

from tracker.core.base.errors import Refusal
from tracker.core.commands.verbs import parse_command
from tracker.core.engine.decide import decide
from tracker.core.engine.dice import AutoDice
from tracker.core.engine.draft import Draft
from tracker.core.fight.history import History
from tracker.core.fight.seats import GAME_MASTER
from tracker.core.fight.state import Fight
from tracker.core.library.encounters import load_encounter, opening_of
from tracker.core.library.library import Library
from tracker.core.shell.fight_json import combatant_data, fight_data, record_data
from tracker.core.text.records import describe_record

CASES = Path(__file__).parents[1] / "cases"
RULESETS = ("house", "harn", "krynn")
# Never written to, so the user's own library cannot touch a test.
LIBRARY = Library(CASES / "no-library")


@cache
def ruleset(name="house"):
    return LIBRARY.ruleset(name)


@cache
def opening(encounter="arena", rules="house", seed=1):
    """For `tracker.core.store.save.create`. The encounters are arena, skirmish and warband."""
    return opening_of(load_encounter(CASES / f"{encounter}.toml", LIBRARY, rules), seed)


class Game:
    """A fight in memory, with seeded dice."""

    def __init__(self, encounter="arena", rules="house", seed=1):
        start = opening(encounter, rules, seed)
        self.history = History(Fight(start.setup, start.rules, {one.id: one for one in start.combatants}))

    @property
    def fight(self):
        return self.history.fight

    def decide(self, line, seat=GAME_MASTER):
        """The record that a command would make."""
        return decide(Draft(self.history, parse_command(line), AutoDice(), LIBRARY, seat))

    def do(self, *lines):
        """What `do --json` prints for the last of these commands."""
        for line in lines:
            self.history.append(self.decide(line))
        return record_data(self.history, self.history.records[-1])

    def told(self, *lines):
        """What the log says of the last of these commands."""
        self.do(*lines)
        return "\n".join(describe_record(self.history, self.history.records[-1]))

    def refused(self, line, kind=Refusal, seat=GAME_MASTER):
        """The reason."""
        with pytest.raises(kind) as refusal:
            self.decide(line, seat)
        return str(refusal.value)

    def one(self, name):
        return next(one for one in self.fight.combatants if one.name == name)

    def show(self, name=""):
        """What `show --json` prints for a combatant, or for the fight."""
        return combatant_data(self.fight, self.one(name)) if name else fight_data(self.fight)


def criticals(result):
    """An attack's criticals, each as `C slash 20`."""
    return ["{severity} {table} {line}".format(**each) for each in result["criticals"]]
