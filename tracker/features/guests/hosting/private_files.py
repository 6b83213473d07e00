"""The folder of the host key and the codes. Only the GM can read it, even in a shared library."""

from pathlib import Path

from tracker.core.base.files import file_error, write_atomically


def private_folder(home: Path) -> Path:
    """Return the folder, and close it to others again if a copy or a backup has opened it."""
    folder = home / "hosting"
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
    except OSError as error:
        raise file_error(folder, error) from None
    return folder


def write_privately(path: Path, data: bytes) -> None:
    write_atomically(path, data, replace=True, mode=0o600)
