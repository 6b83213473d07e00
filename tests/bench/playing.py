"""A GM's keys in one fight, each timed."""

from collections import defaultdict

from tests.bench.rig import peak_mib, press, showing
from tests.support.terminal import DOWN, ENTER, HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, TAB, UP

_RESOLVER = "? Why"  # among the resolver's key hints
_RESOLVED = "enter Apply"
_UNTIL_THE_ODDS = 0.08  # seconds of silence, after which no odds will follow
_MOST_ROLLS = 8


class Playing:
    """`paints` has what each key cost, by the name of its measure."""

    def __init__(self, app, keys):
        self.app, self.keys = app, keys
        self.paints = defaultdict(list)
        self.peak_mib = 0

    def play(self, *, scrolls):
        """`scrolls` says whether the cards and the log are many pages long."""
        self._to_and_fro("slider", RIGHT, LEFT, 5, _UNTIL_THE_ODDS)
        self._to_and_fro("card", DOWN, UP, 4)
        self._to_and_fro("cards page", PAGE_DOWN, PAGE_UP, 20 if scrolls else 1)
        press(self.app, "n")
        for turn in range(self.keys):
            self._attack(roll=50 + turn * 7 % 45)
            if turn % 5 == 4:  # the example would run out of attackers
                for _attack in range(5):
                    press(self.app, "u")
        press(self.app, HOME)  # whoever is next may be too badly hurt to parry
        press(self.app, RIGHT)
        press(self.app, "2")
        self._to_and_fro("late slider", RIGHT, LEFT, 4, _UNTIL_THE_ODDS)
        press(self.app, TAB)
        self._to_and_fro("log page", PAGE_UP, PAGE_DOWN, 20 if scrolls else 1)
        self.peak_mib = peak_mib(self.app.process.pid)

    def _to_and_fro(self, measure, there, back, reach, quiet=0.04):
        for turn in range(self.keys):
            self.paints[measure].append(press(self.app, back if turn // reach % 2 else there, quiet))

    def _attack(self, roll):
        app = self.app
        self.paints["resolver"].append(press(app, " ", _UNTIL_THE_ODDS, showing(_RESOLVER)))
        for _roll in range(_MOST_ROLLS):
            if _RESOLVED in app.text:
                break
            self.paints["digit"] += [press(app, digit, 0.02) for digit in str(roll)]
            press(app, ENTER)
            roll = 30
        self.paints["apply"].append(press(app, ENTER, until=showing(_RESOLVER, shown=False)))
