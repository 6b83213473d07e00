"""Measure the installed command, and print a table of the results. Linux only."""

import argparse
import tempfile
from pathlib import Path

from tests.bench.measures import MEASURES, QUICK, Bench, Scale
from tests.bench.rig import Rig, install


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--command", type=Path, help="an environment's overroll; otherwise one is installed")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the generated saves for the next run")
    parser.add_argument("--only", nargs="+", choices=MEASURES)
    parser.add_argument(
        "--quick",
        action="store_true",
        help="starts and keys, with fewer repeats and no long battle",
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = arguments.command.absolute() if arguments.command else install(folder / "venv")
        (store := (arguments.keep or folder).absolute()).mkdir(exist_ok=True)
        bench = Bench(Rig(command, folder), store, QUICK if arguments.quick else Scale())
        print("| Measure | Target | Result |\n|---|---|---|")
        for measure in arguments.only or (("starting", "keys") if arguments.quick else MEASURES):
            for row in getattr(bench, measure)():
                missed = ", **missed**" if row.met is False else ""
                print(f"| {row.measure} | {row.target} | {row.result}{missed} |", flush=True)


if __name__ == "__main__":
    main()
