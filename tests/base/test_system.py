import signal
import sys

import pytest

from tests.support.terminal import Pty

STALLED = """
import time
from tracker.base.system import end_with_the_terminal
end_with_the_terminal(lambda: time.sleep(600))
print("ready", flush=True)
time.sleep(600)
"""


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM])
def test_a_signal_ends_even_a_program_that_cannot_leave(ending):
    with Pty([sys.executable, "-c", STALLED]) as program:
        program.wait_for("ready")
        program.process.send_signal(ending)
        assert program.process.wait(30) == 128 + ending


def test_a_closed_terminal_ends_the_program():
    with Pty([sys.executable, "-c", STALLED]) as program:
        program.wait_for("ready")
        program.hang_up()
        assert program.process.wait(30) == 128 + signal.SIGHUP
