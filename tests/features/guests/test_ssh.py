"""Through a real OpenSSH server, with keys and a configuration of its own."""

import os
import pwd
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.hosting import descendants, eventually, running
from tests.support.screen import new_save
from tests.support.terminal import OVERROLL, RIGHT, Pty

SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")
NAME = "Bera \\ O'Hara $HOME"
CONFIGURATION = """\
ListenAddress 127.0.0.1:{port}
HostKey "{folder}/host"
AuthorizedKeysFile "{folder}/authorized_keys"
SetEnv "HOME={folder}" PATH=/nowhere
PidFile none
StrictModes no
UsePAM no
AuthenticationMethods publickey
PermitRootLogin forced-commands-only
PermitUserRC no
"""


@pytest.fixture
def server(tmp_path):
    """Its process, and the client's command."""
    if not (SSHD and shutil.which("ssh") and shutil.which("ssh-keygen")):
        pytest.skip("OpenSSH's server or client is missing; on Debian, install openssh-server")
    account = next((user for user in pwd.getpwall() if user.pw_uid == os.getuid()), None)
    if account is None or account.pw_shell.endswith(("nologin", "false")):
        pytest.skip("this account has no shell to run a forced command")
    if os.getuid() == 0:  # root's sshd insists on this empty folder, which its service makes at boot
        try:
            Path("/run/sshd").mkdir(0o755, exist_ok=True)
        except OSError as error:
            pytest.skip(f"sshd cannot run as root: {error}")
    for key in ("host", "player"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "sshd_config").write_text(CONFIGURATION.format(port=port, folder=tmp_path))
    (tmp_path / "known_hosts").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
    options = [
        f"UserKnownHostsFile={tmp_path}/known_hosts",
        f"IdentityFile={tmp_path}/player",
        f"Port={port}",
    ]
    options += ["GlobalKnownHostsFile=none", "IdentitiesOnly=yes", "IdentityAgent=none", "BatchMode=yes"]
    client = ["ssh", "-F", "none", *(f"-o{option}" for option in options), "-l", account.pw_name]
    (log := tmp_path / "sshd.log").touch()
    with subprocess.Popen([SSHD, "-D", "-f", tmp_path / "sshd_config", "-E", log]) as process:
        try:
            eventually(lambda: "listening" in log.read_text() or process.poll() is not None)
            assert process.poll() is None
            yield process, client
        finally:
            process.terminate()
            print(log.read_text())


def test_a_player_joins_by_invitation_is_cut_off_and_comes_back(server, tmp_path, monkeypatch):
    sshd, ssh = server
    monkeypatch.setenv("OVERROLL_HOME", str(tmp_path / 'the "GM\'s" $library\\'))
    path = new_save("declare Bera target=Orc", f'set Bera rename="{NAME}"', encounter="skirmish")
    line = subprocess.check_output([*OVERROLL, "invite", NAME, tmp_path / "player.pub", "--lang", "en"])
    (tmp_path / "authorized_keys").write_bytes(line)

    with Pty([*OVERROLL, "play", str(path)]) as gm:
        gm.wait_for("Declared: Bera")
        with Pty([*ssh, "127.0.0.1"]) as player:
            player.wait_for("The GM is preparing")
            gm.send("K")
            player.wait_for("Declared")
            player.send(RIGHT * 3)
            gm.wait_for("DB  35")
            remote = descendants(sshd.pid)
            assert remote
            player.process.kill()
        eventually(lambda: not any(map(running, remote)))

        with Pty([*ssh, "-t", "127.0.0.1", "echo a shell"]) as player:  # the forced command wins
            player.wait_for("DB 35")
            player.send(RIGHT)
            gm.wait_for("DB  40")
            player.send("q")
            player.wait_for("closed")
            assert player.process.wait(30) == 0

    piped = subprocess.run([*ssh, "-T", "127.0.0.1"], input="", capture_output=True, text=True, timeout=60)
    assert (piped.returncode, piped.stdout) == (2, "")
    assert "needs a terminal" in piped.stderr
