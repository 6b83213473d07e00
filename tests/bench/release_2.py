"""The forecast beside that of release 2, which is taken from the repository's history.

Both are run as commands, and play release 2's example, so that the fights are the same.
"""

import io
import json
import subprocess
import tarfile
from concurrent.futures import ThreadPoolExecutor

from tests.bench.rig import ROOT
from tests.bench.rows import Row, at_most

RELEASE_2 = "8b5b309"

_CPU_SECONDS = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))
"""


def compare(rig, fights):
    archive = subprocess.check_output(["git", "archive", RELEASE_2], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(release := rig.fresh(), filter="data")
    paths = (str(release), "")
    words = ("simulate", "--from", release / "saves/examples/encounters/ambush-at-the-ford.toml", "--seed", 1)
    command = ("-P", "-m", "tracker", *words)

    def cost(path, runs):
        simulate = (rig.python, *command, "--json", "--jobs", 1, "--runs", runs)
        printed = rig.run("-c", _CPU_SECONDS, *simulate, program=rig.python, PYTHONPATH=path)[1]
        data, seconds = printed.splitlines()
        return float(seconds) * 1000, json.loads(data)["attacks"]

    def each_fight(path):
        cost(path, 1)  # compiles the modules
        (start_ms, start_attacks), (ms, attacks) = cost(path, 1), cost(path, 1 + fights)
        return (ms - start_ms) / fights, (attacks - start_attacks) / fights

    with ThreadPoolExecutor() as pool:  # both at once, since the machine's speed drifts
        (old_ms, old_attacks), (ms, attacks) = pool.map(each_fight, paths)
    yield _speed("Whole fights, by CPU time", 1.5, old_ms, ms, "ms")
    yield Row("Attacks in a fight, release 2 / now", "", f"{old_attacks:.0f} / {attacks:.0f}")
    old_ms, ms = (
        rig.run(*command, "--vary", "Orc", program=rig.python, PYTHONPATH=path)[0] for path in paths
    )
    yield _speed("“How many?”, to its end", 4, old_ms / 1000, ms / 1000, "s")
    with rig.terminal(*words, "--vary", "Orc") as app:
        yield at_most("“How many?”, to its first numbers, with the start", 1000, [app.wait_for("%").ms], "ms")


def _speed(measure, least, old, new, unit):
    result = f"{old / new:.2f} × ({new:.1f} {unit} to {old:.1f} {unit})"
    return Row(f"{measure}: times as quick as release 2", f"{least} ×", result, old >= least * new)
