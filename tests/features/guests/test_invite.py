import json
import re
import subprocess
import sys
from base64 import b64encode
from textwrap import fill

import pytest

from tracker.cli.main import main

BLOB = b64encode(b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + bytes(range(32))).decode()
KEY = f"ssh-ed25519 {BLOB}"


@pytest.fixture
def invite(tmp_path, capsys):
    def run(*words, key=KEY, status=0):
        (path := tmp_path / "key.pub").write_bytes(key if isinstance(key, bytes) else key.encode())
        assert main(["invite", *words, str(path)]) == status
        out, err = capsys.readouterr()
        assert len((out + err).splitlines()) == 1 or status
        return err if status else out

    return run


def forced_command(line):
    """As sshd reads it."""
    return re.match(r'restrict,pty,command="((?:\\"|[^"])*+)" ssh-ed25519 ', line)[1].replace('\\"', '"')


@pytest.mark.parametrize("name", ["Bera", "Bera,Odo", 'Jörð\'s "Ax"', "$(echo x) `y`; *", 'a\\"b\\', "-x y"])
def test_any_name_and_path_arrive_as_they_are(invite, name, tmp_path, monkeypatch):
    python, home = tmp_path / f"a={name}", tmp_path / f"home {name}"
    script = "import json, os, sys; print(json.dumps([os.environ['OVERROLL_HOME'], *sys.argv[1:]]))"
    python.write_text(f'#!/bin/sh\nexec "$REAL" -c "{script}" "$@"')
    python.chmod(0o700)
    environment = {"REAL": sys.executable, "PATH": ""}
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setenv("OVERROLL_HOME", str(home))
    command = forced_command(invite("--lang", "en", "--", name))
    arrived = json.loads(subprocess.check_output(["/bin/sh", "-c", command], env=environment))
    assert arrived == [str(home), "-P", "-m", "tracker", "join", f"--as={name}", "--lang=en"]


def test_a_display_is_invited_to_watch(invite):
    assert invite("--watch", "TV").endswith(f'-m tracker watch" {KEY} overroll: TV\n')


def test_only_an_invitation_that_names_a_campaign_is_kept_to_it(invite, overroll):
    overroll("campaign", "The North", "--new")
    assert forced_command(invite("Bera")).endswith("--as=Bera")
    assert forced_command(invite("Bera", "--campaign", "the north")).endswith("--campaign=the-north")


@pytest.mark.parametrize(
    "key",
    [
        f"{KEY} ann@laptop\n",
        f'# mine\r\n\r\n  {KEY} Jörg "x"\r\n'.encode("cp1252"),
        f"{KEY}\r\n".encode("utf-16"),
        KEY.encode("utf-8-sig"),
        fill(f"{KEY} ann", 30),
        f"---- BEGIN SSH2 PUBLIC KEY ----\nComment: a\\\nb\n{fill(BLOB, 64)}\n---- END SSH2 PUBLIC KEY ----",
    ],
)
def test_a_key_is_read_as_people_save_it(invite, key):
    assert invite("Bera", key=key).endswith(f'" {KEY} overroll: Bera\n')


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        (f"-----BEGIN OPENSSH PRIVATE KEY-----\n{BLOB}", "is a private key"),
        (f"PuTTY-User-Key-File-3: ssh-ed25519\n{BLOB}", "is a private key"),
        (f"{KEY}\n{KEY}", "several keys"),
        (f'command="sh",no-pty {KEY}', "options"),
        (KEY[:-4], "no whole public key"),
        (f"{KEY}ö", "no whole public key"),
        ("", "no whole public key"),
        (bytes(range(256)), "not text"),
    ],
)
def test_anything_but_one_public_key_is_refused_and_not_quoted(invite, key, reason):
    refusal = invite("Bera", key=key, status=2)
    assert reason in refusal
    assert BLOB[:20] not in refusal


def test_what_one_line_cannot_hold_is_refused(invite, monkeypatch, tmp_path):
    assert "control character" in invite("Bera\nOdo", status=2)
    assert "Name the player's character" in invite(" ", status=2)
    for folder in ("two\nlines", "latin-\udcf6"):
        monkeypatch.setenv("OVERROLL_HOME", str(tmp_path / folder))
        assert "cannot hold the path" in invite("Bera", status=2)
