import signal
import sys

import pytest

from tests.support.terminal import Pty

STALLED = """
import time
from tracker.core.base.system import end_with_the_terminal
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


# As on macOS, where `poll` calls a terminal an invalid descriptor.
UNPOLLED = f"""
import select
real = select.poll
class Poll:
    def __init__(self): self.real, self.refused = real(), []
    def register(self, fd, events): self.real.register(fd, events) if fd else self.refused.append(fd)
    def unregister(self, fd): self.refused.remove(fd); print("given up", flush=True)
    def poll(self): return [(fd, select.POLLNVAL) for fd in self.refused] or self.real.poll()
select.poll = Poll
{STALLED}
"""


def test_a_terminal_that_cannot_be_polled_is_not_taken_for_closed():
    with Pty([sys.executable, "-c", UNPOLLED]) as program:
        program.wait_for("given up")
        program.process.send_signal(signal.SIGTERM)
        assert program.process.wait(30) == 128 + signal.SIGTERM
