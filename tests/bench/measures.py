"""Each measure yields its rows of the table."""

import shutil
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import cached_property
from statistics import median
from typing import NamedTuple

from tests.bench import material
from tests.bench.rig import FULL_SCREEN, changed, peak_mib, press, press_at_once, read_together
from tests.support.terminal import DOWN, ENTER, LEFT, RIGHT, UP, percentile

PAGE_UP, PAGE_DOWN, HOME, END = "\x1b[5~", "\x1b[6~", "\x1b[H", "\x1b[F"

_PARSE = """
import gc, sys, time, tomli
text = open(sys.argv[1], encoding="utf-8").read()
gc.disable()
start = time.perf_counter()
tomli.loads(text)
print((time.perf_counter() - start) * 1000)
"""


class Scale(NamedTuple):
    combatants: int = 400
    records: int = 1000
    fights: int = 500
    tables: int = 60
    others: int = 8
    starts: int = 15
    long_starts: int = 3
    keys: int = 60
    idle_seconds: float = 5


class Row(NamedTuple):
    measure: str
    target: str
    result: str
    met: bool | None = None


def at_most(measure, limit, values, unit):
    result = " / ".join(f"{each:.1f}" for each in values)
    return Row(measure, f"{limit} {unit}", f"{result} {unit}", max(values) <= limit)


def ratio(measure, limit, value, base, unit="ms"):
    result = f"{value / base:.2f} × ({value:.0f} {unit} to {base:.0f} {unit})"
    return Row(measure, f"{limit} ×", result, value <= limit * base)


def p95(paints):
    return percentile((each.ms for each in paints), 95)


class Bench:
    """`store` keeps the saves, which take a while to play."""

    def __init__(self, rig, store, scale):
        self.rig, self.store, self.scale = rig, store, scale

    def _stored(self, name, make, *sizes):
        if not (path := self.store / name).exists():
            make(path, *sizes)
        return path

    @cached_property
    def saves(self):
        """The example, the battle, and the battle with ten times the records."""
        size, records = self.scale.combatants, self.scale.records
        battles = [
            self._stored(f"{size}-{n}.toml", material.battle, size, n) for n in (records, records * 10)
        ]
        return [self._stored("example.toml", material.example), *battles]

    def starting(self):
        rig, (example, battle, long) = self.rig, map(self.rig.copy, self.saves)
        screens = {
            "demo": ["demo"],
            "battle": ["play", battle],
            "long": ["play", long],
            "review": ["review", long],
        }
        calls = {"show": ["show", example], "do": ["do", example, "attack Chief force=yes"]}
        ms, memory = defaultdict(list), {}
        for turn in range(self.scale.starts):  # in turns, so that a busy machine slows all alike
            with rig.empty_app() as app:
                ms["empty"].append(app.wait_for("READY").ms)
            slow_ones = turn < self.scale.long_starts
            for name, words in list(screens.items())[: None if slow_ones else 2]:
                with rig.terminal(*words) as app:
                    ms[name].append(app.wait_for(FULL_SCREEN).ms)
                    memory[name] = peak_mib(app)
            with rig.terminal("play", battle, one_core=True) as app:
                ms["one core"].append(app.wait_for(FULL_SCREEN).ms)
            with rig.terminal("demo") as app:
                ms["key"].append(press_at_once(app, "g", "Go to").ms)
            for name, words in calls.items():
                shutil.copy(self.saves[0], example)
                ms[name].append(rig.run(*words)[0])
            if slow_ones:
                ms["parse"].append(float(rig.run("-c", _PARSE, long, program=rig.python)[1]))
        took = {name: min(each) for name, each in ms.items()}  # a busy machine only ever adds to it
        yield ratio("Start, the example, to the empty app", 1.5, took["demo"], took["empty"])
        yield ratio("Start, the battle, to the empty app", 2, took["battle"], took["empty"])
        alone = ratio("The same, confined to one core", 2, took["one core"], took["empty"])
        yield alone._replace(target="", met=None)
        yield Row("A key pressed as the first screen arrives, median", "", f"{median(ms['key']):.1f} ms")
        for name, words in calls.items():
            yield ratio(f"`{name}` on the example, to the empty app", 1, took[name], took["empty"])
            shutil.copy(self.saves[0], example)
            imports = " textual" in rig.run(*words, PYTHONPROFILEIMPORTTIME="1")[1]
            yield Row(f"`{name}` imports Textual", "no", "yes" if imports else "no", not imports)
        yield ratio("Start, the long battle, to the battle", 10, took["long"], took["battle"])
        yield ratio("Memory to open, the same", 10, memory["long"], memory["battle"], "MiB")
        yield ratio(
            "Start of `review`, the long battle, to parsing its TOML", 3, took["review"], took["parse"]
        )

    def keys(self):
        fights = [self._play(save) for save in self.saves]
        for measure, limit in (
            *(("Slider", 16), ("Slider in mid-round", 16), ("Selection", 16), ("A digit", 16)),
            *(("Applying an attack", 16), ("Opening the resolver", 33)),
            *(("Scrolling the cards", 33), ("Scrolling the log", 33)),
        ):
            yield at_most(f"{measure}, p95", limit, [p95(each[measure]) for each in fights], "ms")
        for measure in ("Slider", "Opening the resolver"):
            last = [percentile((paint.last_ms for paint in each[measure]), 95) for each in fights]
            yield Row(
                f"{measure}, until the odds show, p95",
                "just after",
                " / ".join(f"{each:.1f}" for each in last) + " ms",
            )
        steps = [max(paint.bytes for paint in each["Slider"]) / 1000 for each in fights]
        yield at_most("Bytes for a slider step, most", 2, steps, "KB")
        yield at_most(
            "Bytes for a whole attack, most", 40, [max(each["bytes"]) / 1000 for each in fights], "KB"
        )
        yield at_most(
            "Peak memory in play, the example / the battle",
            64,
            [each["memory"] for each in fights[:2]],
            "MiB",
        )

    def _play(self, save):
        seen, count = defaultdict(list), self.scale.keys

        def to_and_fro(measure, there, back, reach, quiet=0.04):
            for n in range(count):
                seen[measure].append(press(app, back if n // reach % 2 else there, quiet))

        with self.rig.screen("play", self.rig.copy(save)) as app:
            to_and_fro("Slider", RIGHT, LEFT, 5, quiet=0.08)
            to_and_fro("Selection", DOWN, UP, 4)
            to_and_fro("Scrolling the cards", PAGE_DOWN, PAGE_UP, 2 if save == self.saves[0] else 20)
            press(app, "n")
            for n in range(count):
                self._attack(app, seen, roll=50 + n * 7 % 45)
                if n % 5 == 4:  # the example would run out of attackers
                    for _each in range(5):
                        press(app, "u")
            press(app, RIGHT)
            press(app, "2")
            to_and_fro("Slider in mid-round", RIGHT, LEFT, 4, quiet=0.08)
            press(app, "\t")
            to_and_fro("Scrolling the log", PAGE_UP, PAGE_DOWN, 1 if save == self.saves[0] else 20)
            return {**seen, "memory": peak_mib(app)}

    def _attack(self, app, seen, roll):
        before = len(app.output)
        seen["Opening the resolver"].append(press(app, " ", quiet=0.08))
        while "enter Apply" not in app.text:
            seen["A digit"] += [press(app, digit, quiet=0.02) for digit in str(roll)]
            press(app, ENTER)
            roll = 30
        seen["Applying an attack"].append(press(app, ENTER))
        seen["bytes"].append(len(app.output) - before)

    def sharing(self):
        delays, idle = [], defaultdict(list)
        for source, hero in zip(self.saves, ("Bera", "Hero1"), strict=False):
            save = self.rig.copy(source)
            seats = [
                ("play", save),
                ("watch",),
                *[("join", save, "--as", hero)] * (self.scale.others - 1),
            ]
            with ExitStack() as stack:
                apps = [stack.enter_context(self.rig.screen(*seat)) for seat in seats]
                marks = [(app.cpu_seconds(), len(app.output)) for app in apps[:3]]
                time.sleep(self.scale.idle_seconds)
                for (call, *_rest), app, (cpu, sent) in zip(seats, apps, marks, strict=False):
                    idle[call].append((app.cpu_seconds() - cpu) / self.scale.idle_seconds * 100)
                    app.settle(0.01)
                    idle["bytes"].append(len(app.output) - sent)
                delays.append(
                    percentile((_spread(*apps, hero=hero, turn=n) for n in range(self.scale.keys)), 95)
                )
        yield at_most(f"A change on all of {self.scale.others} other terminals, p95", 100, delays, "ms")
        for call in ("play", "watch", "join"):
            yield at_most(f"Idle `{call}`, of a core", 1, idle[call], "%")
        yield Row("Idle, bytes from those", "0", str(sum(idle["bytes"])), not any(idle["bytes"]))

    def reviewing(self):
        with self.rig.screen("review", self.saves[2]) as app:
            steps = [press(app, RIGHT) for _each in range(self.scale.keys)]
            jumps = [
                press(app, key)
                for _each in range(self.scale.keys // 8)
                for key in (END, *",,NN", HOME, *".n")
            ]
            press(app, END)
            steps += [press(app, LEFT) for _each in range(self.scale.keys)]
        yield at_most(
            "A step in `review`, the long battle, slowest", 50, [max(each.ms for each in steps)], "ms"
        )
        yield at_most("A jump in it, slowest", 50, [max(each.ms for each in jumps)], "ms")

    def listing(self):
        home, fights = self.rig.fresh(), self.scale.fights
        material.many_fights(home / "saves", fights)
        for state in ("without", "with"):
            with self.rig.terminal(home=home) as app:
                start = time.perf_counter()
                shown = app.wait_for(FULL_SCREEN).ms
                key = app.press("?", "Close", quiet=0).ms
                while not (home / "index.json").exists():
                    app.idle(0.05)
                read = time.perf_counter() - start
            yield at_most(
                f"A list of {fights} fights {state} its index: start and a key", 1000, [shown + key], "ms"
            )
            if state == "without":
                yield Row("The same, until every fight is read", "", f"{read:.1f} s")

    def importing(self):
        material.tables(folder := self.rig.fresh(), self.scale.tables)
        took = self.rig.run("tables", "import", folder, "--into", self.rig.fresh())[0]
        yield at_most(f"Importing {self.scale.tables} tables from CSV", 5, [took / 1000], "s")


def _spread(master, *others, hero, turn):
    """Milliseconds from the GM's key until the last of the others has painted the wound."""
    for app in (master, *others):
        app.settle(0.002)
    master.press(f":wound {hero} 1h", f"{hero} 1h")
    time.sleep(turn * 0.007 % 0.05)  # so that it meets every phase of the others' polling
    conditions = [changed(app) for app in others]
    for app in others:
        app.mark()
    master.send(ENTER)
    read_together([master, *others], 0.3)
    return max(app.wait_for(condition).ms for app, condition in zip(others, conditions, strict=True))


MEASURES = ("starting", "keys", "sharing", "reviewing", "listing", "importing")
