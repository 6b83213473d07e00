"""The subcommand `invite`: a line for `authorized_keys` that lets a key open one seat and nothing else."""

import re
import shlex
import sys
from argparse import Namespace
from base64 import b64decode
from itertools import accumulate
from pathlib import Path

from tracker.core.base.errors import Invalid
from tracker.core.base.files import expand_home, read_text
from tracker.core.base.language import _
from tracker.core.base.strings import checked_input, printable
from tracker.core.library.library import Library
from tracker.core.shell.output import say

# The kinds of key, and how many fields each has.
_FIELD_COUNTS = {
    "ssh-ed25519": 2,
    "ssh-rsa": 3,
    "ecdsa-sha2-nistp256": 3,
    "ecdsa-sha2-nistp384": 3,
    "ecdsa-sha2-nistp521": 3,
    "sk-ssh-ed25519@openssh.com": 3,
    "sk-ecdsa-sha2-nistp256@openssh.com": 4,
}
_KEY = re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, _FIELD_COUNTS))})\s+(?=AAAA)")
_PUTTY_KEY = re.compile(r"-+ BEGIN SSH2 PUBLIC KEY -+\n(?:[\w-]+:(?:.*\\\n)*.*\n)*")  # RFC 4716
_MOST_LINES = 100


def invite(arguments: Namespace, library: Library) -> None:
    if not (name := checked_input(arguments.name).strip()):
        raise Invalid(_("Name the player's character."))
    argv = ["watch"] if arguments.watch else ["join", f"--as={name}"]
    if arguments.lang:
        argv.append(f"--lang={arguments.lang}")
    if arguments.campaign is not None:
        argv.append(f"--campaign={checked_input(library.campaign.word)}")
    command = _forced_command(library, argv).replace('"', r"\"")  # sshd knows no other escape
    say(f'restrict,pty,command="{command}" {_public_key(expand_home(arguments.key))} overroll: {name}')


def _forced_command(library: Library, argv: list[str]) -> str:
    """Return the shell command for sshd to run.

    A login has neither our PATH nor our variables. `-P` keeps its folder out of the imports.
    """
    for path in (str(library.home), sys.executable):
        if printable(path) != path:
            raise Invalid(_("A line of authorized_keys cannot hold the path {path}. Rename it.", path=path))
    program = shlex.join([sys.executable, "-P", "-m", "tracker", *argv])
    return f"export OVERROLL_HOME={shlex.quote(str(library.home))}; exec {program}"


def _public_key(path: Path) -> str:
    """Return the kind and data of the one key in a file. No refusal quotes the file, which may be secret."""
    text = "\n".join(line for line in map(str.strip, read_text(path).split("\n")) if not line.startswith("#"))
    if re.search("BEGIN .*PRIVATE KEY|PuTTY-User-Key-File", text):
        raise Invalid(
            _("{path} is a private key, which stays with its owner. Give the .pub file instead.", path=path)
        )
    starts = [*_KEY.finditer(text), *_PUTTY_KEY.finditer(text)]
    if len(starts) > 1:
        raise Invalid(_("{path} holds several keys. Give a file with only this player's key.", path=path))
    for start in starts:
        if text[: start.start()].strip():
            raise Invalid(
                _("{path} has options or other text before the key. Give the key alone.", path=path)
            )
        for encoded in accumulate(text[start.end() :].split()[:_MOST_LINES]):  # mail wraps long lines
            if kind := _kind_of(encoded):
                return f"{kind} {encoded}"
    raise Invalid(
        _("{path} holds no whole public key. That is one line, such as “ssh-ed25519 AAAA…”.", path=path)
    )


def _kind_of(encoded: str) -> str | None:
    """Return the kind of a base64 key, or None if it is not a whole key."""
    try:
        data = b64decode(encoded, validate=True)
    except ValueError:
        return None
    fields, offset = [], 0
    while offset < len(data):  # each field follows its length, and the first field is the kind
        start = offset + 4
        offset = start + int.from_bytes(data[offset:start])
        fields.append(data[start:offset].decode("latin-1"))
    if fields and offset == len(data) and _FIELD_COUNTS.get(fields[0]) == len(fields):
        return fields[0]
    return None
