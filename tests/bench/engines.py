"""The simulator beside the first release's engine. They take turns, since the machine's speed drifts."""

import io
import os
import subprocess
import tarfile
from contextlib import ExitStack
from pathlib import Path

HERE = Path(__file__).parent
RELEASE_1 = "51ea1c2"
_WARM_UP = 10  # fights, in which both compute the columns of their tables


def unpack_release_1(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE_1], cwd=HERE.parents[1])
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
    return folder


def attacks_per_cpu_second(python, release_1, fights, current=""):
    """Return the rate of the first release and that of the simulator, which `current` may be the path of."""
    with ExitStack() as stack:
        engines = [
            stack.enter_context(
                subprocess.Popen(
                    [python, "-P", HERE / script],
                    env=os.environ | {"PYTHONPATH": str(path)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for script, path in (("release_1_fights.py", release_1), ("simulated_fights.py", current))
        ]
        attacks, seconds = [0, 0], [0, 0]
        for seed in range(_WARM_UP + fights):
            for place, engine in enumerate(engines):
                print(seed, file=engine.stdin, flush=True)
                count, spent = engine.stdout.readline().split()
                if seed >= _WARM_UP:
                    attacks[place] += int(count)
                    seconds[place] += float(spent)
    return [count / spent for count, spent in zip(attacks, seconds, strict=True)]
