"""That the benchmark still runs. Nothing is timed."""

import sys
from pathlib import Path

import pytest

from tests.bench.measures import Bench, Scale
from tests.bench.rig import Rig

COMMAND = Path(sys.executable).with_name("overroll")
SMALL = Scale(combatants=20, records=100, tables=1, starts=1, long_starts=0, keys=8, engine_fights=1, runs=10)

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not COMMAND.exists(), reason="needs the command, on Linux"
)


@pytest.fixture
def bench(tmp_path):
    return Bench(Rig(COMMAND, tmp_path), tmp_path, SMALL)


def test_the_benchmark_plays_its_fights_and_drives_the_command(bench):
    rows = [*bench.reviewing(), *bench.importing()]
    assert [row.target for row in rows] == ["50 ms", "50 ms", "5 s"]


def test_it_declares_by_tactics(bench):
    assert [row.result.split()[-1] for row in bench.declaring()] == ["ms", "µs"]


def test_it_counts_the_engines_attacks(bench):
    (row,) = bench.engine()
    assert int(row.result.replace(",", "")) > 0


def test_it_simulates(bench):
    assert [row.result.split()[-1] for row in bench.simulating()] == ["s", "MiB"]
