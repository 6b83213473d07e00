"""That the benchmark still runs. Nothing is timed."""

import sys
from pathlib import Path

import pytest

from tests.bench.measures import Bench, Scale
from tests.bench.rig import Rig

COMMAND = Path(sys.executable).with_name("overroll")


@pytest.mark.skipif(sys.platform != "linux" or not COMMAND.exists(), reason="needs the command, on Linux")
def test_the_benchmark_plays_its_fights_and_drives_the_command(tmp_path):
    bench = Bench(
        Rig(COMMAND, tmp_path), tmp_path, Scale(combatants=20, records=100, tables=1, long_starts=0, keys=8)
    )
    rows = [*bench.reviewing(), *bench.importing()]
    assert [row.target for row in rows] == ["50 ms", "50 ms", "5 s"]
