"""The key by which the players' SSH clients know the host from evening to evening."""

from pathlib import Path

import asyncssh

from tracker.core.base.errors import FileFault
from tracker.core.base.files import is_file, locked, read_bytes
from tracker.core.base.language import _
from tracker.features.guests.hosting.private_files import private_folder, write_privately


def host_key(home: Path) -> asyncssh.SSHKey:
    """Return the library's key, which is made when it is first needed."""
    path = private_folder(home) / "host_key"
    with locked(path.parent):
        if not is_file(path):
            write_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.import_private_key(read_bytes(path))
    except asyncssh.KeyImportError:
        raise FileFault(
            _(
                "{path} is damaged. Delete it to get a new host key, which the players must then accept.",
                path=path,
            )
        ) from None
