"""`overroll host` on 127.0.0.1, and OpenSSH's own client."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.terminal import OVERROLL, Pty

LOCAL = "127.0.0.1"

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's client is missing")


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def descendants(pid):
    """Those that still run."""
    children = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = path.read_bytes().rpartition(b")")[2].split()[:2]
            if state != b"Z":
                children.setdefault(int(parent), []).append(int(path.parent.name))
    found = [pid]
    for process in found:
        found += children.get(process, [])
    return set(found[1:])


def running(pid):
    with suppress(OSError):
        return bool(Path(f"/proc/{pid}/cmdline").read_bytes())
    return False


class Clients:
    """Connects to the host that has printed this JSON. `folder` is for the clients' files."""

    def __init__(self, listing, folder):
        self.listing, self.port, self.folder = listing, listing["port"], folder
        self.codes = {seat["user"]: seat["code"] for seat in listing["seats"]}
        self._askpass = folder / "askpass"
        self._askpass.write_text('#!/bin/sh\nprintf "%s\\n" "$CODE"\n')
        self._askpass.chmod(0o700)

    def options(self):
        options = [f"Port={self.port}", f"UserKnownHostsFile={self.folder}/known_hosts"]
        options += [
            "GlobalKnownHostsFile=none",
            "StrictHostKeyChecking=accept-new",
            "PubkeyAuthentication=no",
        ]
        return ["-F", "none", *(f"-o{option}" for option in options)]

    def variables(self, user, code=None):
        code = self.codes[user] if code is None else code
        return {"SSH_ASKPASS": str(self._askpass), "SSH_ASKPASS_REQUIRE": "force", "CODE": code}

    def terminal(self, user, *options, code=None, cols=80, rows=24, **variables):
        argv = ["ssh", *self.options(), *options, f"{user}@{LOCAL}"]
        return Pty(argv, cols, rows, env=self.variables(user, code) | variables)

    def run(self, program, *words, user="bera", code=None):
        """Without a terminal."""
        argv = [program, *self.options(), f"-oUser={user}", *map(str, words)]
        environment = os.environ | self.variables(user, code)
        return subprocess.run(argv, env=environment, input="", capture_output=True, text=True, timeout=60)


@contextmanager
def hosting(folder, *words, command=OVERROLL, env=None):
    """Gives the host's process and its `Clients`."""
    argv = [*command, "host", *map(str, words), "--listen", LOCAL, "--port", "0", "--json"]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        argv, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, text=True, env=env
    ) as host:
        try:
            line = host.stdout.readline()
            assert line, host.stderr.read()
            yield host, Clients(json.loads(line), folder)
        finally:
            host.terminate()
        assert host.communicate(timeout=30) == ("", "")  # one line, no traceback and no log
