"""Each measure yields its rows of the table."""

import shutil
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.bench import material, release_2
from tests.bench.playing import Playing
from tests.bench.rig import FULL_SCREEN, changed, peak_mib, press, press_at_once
from tests.bench.rows import Row, at_most, figures, key_ratios, ratio
from tests.support.hosting import descendants, hosting
from tests.support.terminal import END, ENTER, HOME, LEFT, RIGHT, cpu_seconds, percentile, read_together
from tracker.core.library.library import DEMO

_PARSE = """
import gc, sys, time, tomli
text = open(sys.argv[1], encoding="utf-8").read()
gc.disable()
start = time.perf_counter()
tomli.loads(text)
print((time.perf_counter() - start) * 1000)
"""

# A process inherits its parent's peak, so a small one stands between the benchmark and the command.
_PEAK_MIB = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""

# The name of each key's measure, its row, and its target as a multiple of the empty app's key.
_KEYS = (
    ("slider", "A slider's step", 5),
    ("late slider", "A slider's step in mid-round", 5),
    ("card", "Choosing a card", 5),
    ("digit", "A digit", 5),
    ("resolver", "Opening the resolver", 25),
    ("apply", "Applying an attack", 25),
    ("cards page", "A page of cards", None),
    ("log page", "A page of the log", None),
)


class Scale(NamedTuple):
    """How much is measured. Without `long_starts`, there is no long battle."""

    combatants: int = 400
    records: int = 1000
    fights: int = 500
    tables: int = 60
    others: int = 8
    starts: int = 15
    long_starts: int = 3
    keys: int = 60
    idle_seconds: float = 5
    engine_fights: int = 100
    runs: int = 1000


QUICK = Scale(
    fights=50, others=2, starts=3, long_starts=0, keys=10, idle_seconds=2, engine_fights=20, runs=100
)


class Bench:
    """`store` keeps the saves, which take a while to play."""

    def __init__(self, rig, store, scale):
        self.rig, self.store, self.scale = rig, store, scale

    def _stored(self, name, make, *sizes):
        if not (path := self.store / name).exists():
            make(path, *sizes)
        return path

    def _battle(self, records):
        size = self.scale.combatants
        return self._stored(f"{size}-{records}.toml", material.battle, size, records)

    @cached_property
    def saves(self):
        """The example, the battle, and, if it is wanted, the battle with ten times the records."""
        saves = [self._stored("example.toml", material.example), self._battle(self.scale.records)]
        if self.scale.long_starts:
            saves.append(self._battle(self.scale.records * 10))
        return saves

    def starting(self):
        rig = self.rig
        example, battle, *_long = copies = [rig.copy(save) for save in self.saves]
        calls = {"show": ["show", example], "do": ["do", example, "attack Chief force=yes"]}
        ms, memory = defaultdict(list), {}

        def start(name, *words, one_core=False):
            with rig.terminal(*words, one_core=one_core) as app:
                ms[name].append(app.wait_for(FULL_SCREEN).ms)
                memory[name] = peak_mib(app.process.pid)

        for turn in range(self.scale.starts):  # in turns, so that a busy machine slows all alike
            with rig.empty_app() as app:
                ms["empty"].append(app.wait_for("READY").ms)
            start("demo", "demo")
            start("battle", "play", battle)
            start("one core", "play", battle, one_core=True)
            with rig.terminal("demo") as app:
                ms["key"].append(press_at_once(app, "g", "Go to").ms)
            for name, words in calls.items():
                shutil.copy(self.saves[0], example)
                ms[name].append(rig.run(*words)[0])
            if turn < self.scale.long_starts:
                start("long", "play", copies[-1])
                start("review", "review", copies[-1])
                ms["parse"].append(float(rig.run("-c", _PARSE, copies[-1], program=rig.python)[1]))
        took = {name: min(times) for name, times in ms.items()}  # a busy machine only ever adds to it
        yield ratio("Start, the example, to the empty app", 3, took["demo"], took["empty"])
        yield ratio("Start, the battle, to the empty app", 5, took["battle"], took["empty"])
        yield ratio("The same, confined to one core", None, took["one core"], took["empty"])
        yield figures("A key pressed as the first screen arrives, median", [median(ms["key"])], "ms")
        for name, words in calls.items():
            yield ratio(f"`{name}` on the example, to the empty app", 1.5, took[name], took["empty"])
            shutil.copy(self.saves[0], example)
            imports = " textual" in rig.run(*words, PYTHONPROFILEIMPORTTIME="1")[1]
            yield Row(f"`{name}` imports Textual", "no", "yes" if imports else "no", not imports)
        if self.scale.long_starts:
            yield ratio("Start, the long battle, to the battle", 10, took["long"], took["battle"])
            yield ratio("Memory to open, the same", 10, memory["long"], memory["battle"], "MiB")
            yield ratio(
                "Start of `review`, the long battle, to parsing its TOML", 3, took["review"], took["parse"]
            )

    def keys(self):
        empty, fights = [], []
        for save in self.saves:  # in turns, so that a busy machine slows all alike
            with self.rig.empty_app() as app:
                app.wait_for("READY")
                app.settle(0.2)
                empty += [press(app, "j").ms for _key in range(self.scale.keys)]
            with self.rig.screen("play", self.rig.copy(save)) as app:
                fights.append(Playing(app, self.scale.keys))
                fights[-1].play(scrolls=save != self.saves[0])
        base = median(empty)

        def costs(name, cost):
            return [[getattr(paint, cost) for paint in fight.paints[name]] for fight in fights]

        yield figures("The empty app's key, median", [base], "ms")
        for name, measure, limit in _KEYS:
            yield key_ratios(f"{measure}, to that", limit, costs(name, "ms"), base)
        for name, measure in (("slider", "A slider's step"), ("resolver", "Opening the resolver")):
            yield figures(
                f"{measure}, until the odds show, median", map(median, costs(name, "last_ms")), "ms"
            )
        for name, measure, limit in (
            ("slider", "Bytes for a slider's step, most", 2),
            ("resolver", "Bytes for opening the resolver, most", 40),
            ("apply", "Bytes for applying an attack, most", 40),
        ):
            yield at_most(measure, limit, [max(sizes) / 1000 for sizes in costs(name, "bytes")], "KB")
        peaks = [fight.peak_mib for fight in fights[:2]]
        yield at_most("Peak memory in play, the example / the battle", 100, peaks, "MiB")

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
                apps = [stack.enter_context(self.rig.screen(*seats[0]))]
                self.rig.run("curtain", "up")
                apps += [stack.enter_context(self.rig.screen(*seat)) for seat in seats[1:]]
                read_together(apps, 2)  # the GM's screen shows who has come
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

    def hosting(self):
        rig, save = self.rig, self.rig.copy(self.saves[0])
        with ExitStack() as stack:
            master = stack.enter_context(rig.screen("play", save))
            host, clients = stack.enter_context(
                hosting(rig.folder, command=[rig.command], env=rig.environment())
            )
            rig.run("curtain", "up")
            seats = []
            for user in islice(cycle(reversed(clients.codes)), self.scale.others):
                seats.append(stack.enter_context(clients.terminal(user, cols=120, rows=40)))
                seats[-1].wait_for(FULL_SCREEN)
            read_together([master, *seats], 1)
            cpu, sent = cpu_seconds(host.pid), sum(len(seat.output) for seat in seats)
            read_together([master, *seats], self.scale.idle_seconds)
            idle = (cpu_seconds(host.pid) - cpu) / self.scale.idle_seconds * 100
            sent = sum(len(seat.output) for seat in seats) - sent
            screens = descendants(host.pid)
            cpu = sum(map(cpu_seconds, screens))
            delays = [_spread(master, *seats, hero="Bera", turn=n) for n in range(self.scale.keys)]
            cpu = (sum(map(cpu_seconds, screens)) - cpu) / len(delays) / len(screens) * 1000
            memory = [peak_mib(host.pid), max(map(peak_mib, screens))]
        yield at_most(
            f"A change on all of {len(seats)} hosted seats, p95", 100, [percentile(delays, 95)], "ms"
        )
        yield figures("The same, median", [median(delays)], "ms")
        yield figures("CPU time of one seat for a change, mean", [cpu], "ms")
        yield at_most("Idle `host`, of a core", 1, [idle], "%")
        yield Row("Idle, bytes to its seats", "0", str(sent), not sent)
        yield figures("Peak memory of `host` / of its largest seat", memory, "MiB")

    def reviewing(self):
        with self.rig.screen("review", self.saves[-1]) as app:
            steps = [press(app, RIGHT) for _key in range(self.scale.keys)]
            jumps = [
                press(app, key) for _key in range(self.scale.keys // 8) for key in (END, *",,NN", HOME, *".n")
            ]
            press(app, END)
            steps += [press(app, LEFT) for _key in range(self.scale.keys)]
        fight = "the long battle" if self.scale.long_starts else "the battle"
        yield at_most(f"A step in `review`, {fight}, slowest", 50, [max(paint.ms for paint in steps)], "ms")
        yield at_most("A jump in it, slowest", 50, [max(paint.ms for paint in jumps)], "ms")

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

    def declaring(self):
        few, many = sizes = 40, 400
        plays = {size: material.armies(self.rig.fresh(".toml"), size) for size in sizes}
        ms = defaultdict(list)
        for _turn in range(self.scale.starts):
            for size, play in plays.items():
                began = time.process_time()
                play.decide("auto *")
                ms[size].append((time.process_time() - began) * 1000)
        yield figures(f"Declaring by tactics, {few} / {many} combatants", map(min, ms.values()), "ms")
        each = [min(ms[size]) / size * 1000 for size in sizes]
        yield figures("The same, for each combatant", each, "µs")

    def engine(self):
        script = Path(__file__).with_name("simulated_fights.py")
        rate = self.rig.run("-P", script, self.scale.engine_fights, program=self.rig.python)[1]
        yield Row("Attacks per CPU second", "", f"{float(rate):,.0f}")

    def simulating(self):
        rig, runs = self.rig, self.scale.runs
        words = ("simulate", "--from", DEMO, "--seed", 1, "--json", "--runs")
        took = rig.run(*words, runs)[0]
        yield at_most(f"`simulate`, {runs:,} fights of the example", runs // 100, [took / 1000], "s")
        few, many = counts = runs // 10, runs * 3
        peaks = [rig.run("-c", _PEAK_MIB, rig.command, *words, n, program=rig.python)[1] for n in counts]
        yield figures(f"Its peak memory, {few:,} / {many:,} fights", map(float, peaks), "MiB")

    def forecasting(self):
        return release_2.compare(self.rig, self.scale.runs // 4)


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


MEASURES = (
    "starting",
    "keys",
    "sharing",
    "hosting",
    "reviewing",
    "listing",
    "importing",
    "declaring",
    "engine",
    "simulating",
    "forecasting",
)
