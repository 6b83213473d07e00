"""Reading text as people really save it, and writing it so that no half file is ever left."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from urllib.parse import unquote, urlsplit

import charset_normalizer

from tracker.core.base import system
from tracker.core.base.errors import FileFault, system_reason
from tracker.core.base.language import _

MEBIBYTE = 2**20
LARGEST_INPUT = 4 * MEBIBYTE
_LOCK_WAIT_SECONDS = 2.0

# Given a free choice, the detector takes short German files for Big5.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# Valid UTF-8 is also valid Windows-1252, and a short text is also valid UTF-16, so what fits first wins.
_PREFERENCE = {"utf_8": 0, "utf_16": 1, "cp1252": 2}

Stamp = tuple[int, ...]


def file_error(path: Path, error: OSError) -> FileFault:
    """Return the operating system's error as a refusal that names the file."""
    if isinstance(error, FileNotFoundError):
        return FileFault(_("{path}: there is no such file or folder.", path=path))
    if isinstance(error, FileExistsError):
        return FileFault(_("{path} exists already. Choose another name.", path=path))
    return FileFault(f"{path}: {system_reason(error)}.")


def expand_home(name: str) -> Path:
    """Return a typed path with `~` expanded. A `~name` of no known user stays as it is."""
    try:
        return Path(name).expanduser()
    except RuntimeError:
        return Path(name)


def dropped_path(text: str) -> Path:
    """Return a typed path, or one that a terminal has quoted, escaped or made a URL of for a dropped file."""
    name = text.strip()
    if name.startswith("file://"):
        return Path(unquote(urlsplit(name).path))
    with suppress(ValueError):  # a lone apostrophe is part of the name
        if not os.path.lexists(expand_home(name)) and len(words := shlex.split(name)) == 1:
            return expand_home(words[0])
    return expand_home(name)


def is_file(path: Path) -> bool:
    """Like `Path.is_file`, except that it never raises, not even for a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112


def is_missing_or_empty(path: Path) -> bool:
    try:
        return not path.stat().st_size
    except OSError as error:
        return isinstance(error, FileNotFoundError)


def stamp(path: Path) -> Stamp:
    """Return a value that differs once the file has changed. It is empty for a missing file."""
    try:
        return stamp_of(path.stat())
    except OSError:
        return ()


def stamp_of(status: os.stat_result) -> Stamp:
    """Combine several signs of change, since an edit can keep the size or the modification time."""
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def toml_files(folder: Path) -> list[Path]:
    """List a folder's TOML files, without the hidden ones that editors and macOS leave there."""
    try:
        return sorted(path for path in folder.glob("*.toml") if not path.name.startswith("."))
    except OSError:
        return []


def check_size(path: Path, limit: int) -> None:
    """Refuse what is larger than the limit, or is no plain file and so may have no end."""
    if path.exists() and not path.is_file():
        raise FileFault(_("{path} is not a file.", path=path))
    if path.stat().st_size > limit:
        raise FileFault(
            _("{path} is larger than the limit of {limit} MiB.", path=path, limit=limit // MEBIBYTE)
        )


def read_bytes(path: Path, limit: int = LARGEST_INPUT) -> bytes:
    try:
        check_size(path, limit)
        return path.read_bytes()
    except OSError as error:
        raise file_error(path, error) from None


def decode(data: bytes, source: object = "") -> str:
    """Return UTF-8, UTF-16 or Windows-1252 as text, without a BOM and with Unix line ends."""
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    match = min(matches, key=lambda match: _PREFERENCE.get(match.encoding, len(_PREFERENCE)), default=None)
    if match is None:
        reason = _("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
        raise FileFault(f"{source}: {reason}" if source else reason)
    return normalise_text(str(match).removeprefix("ï»¿"))  # a UTF-8 BOM that an editor kept in Windows-1252


def normalise_text(text: str) -> str:
    """Return the text without a BOM and with Unix line ends."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def write_atomically(path: Path, data: bytes, *, replace: bool = False, mode: int = 0o666) -> None:
    """Write a temporary file, sync it, and only then give it its name."""
    temporary = path.parent / f".{os.urandom(6).hex()}.part"
    try:
        with suppress(FileExistsError):  # a file in the folder's place is reported as that below
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(data)
                file.flush()
                system.sync(file.fileno())
            if replace:
                temporary.replace(path)
            else:
                _publish(temporary, path, mode)
        finally:
            with suppress(OSError):
                temporary.unlink()
    except OSError as error:
        raise file_error(path, error) from None
    _sync_folder(path.parent)


def rewrite(path: Path, text: str) -> None:
    """Replace a user's file. It keeps its permissions, and a symbolic link stays a link."""
    try:
        mode = path.stat().st_mode
    except OSError as error:
        raise file_error(path, error) from None
    write_atomically(path.resolve(), text.encode(), replace=True, mode=mode)


def delete(path: Path) -> None:
    try:
        path.unlink()
    except OSError as error:
        raise file_error(path, error) from None


def move(path: Path, to: Path) -> None:
    """Rename a file, replacing any that has the new name."""
    try:
        path.replace(to)
    except OSError as error:
        raise file_error(to, error) from None
    _sync_folder(to.parent)


def _publish(temporary: Path, path: Path, mode: int) -> None:
    """Give a file its name by a hard link, which never overwrites and never shows an empty file."""
    try:
        os.link(temporary, path)
    except FileExistsError:
        raise
    except OSError:  # a memory stick has no hard links
        path.touch(mode, exist_ok=False)
        temporary.replace(path)


def _sync_folder(folder: Path) -> None:
    """Sync a folder, so that a new name in it survives a power cut. Not every system can do that."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def unused_path(path: Path) -> Path:
    """Return the path, with a number added to its name if it is taken."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(candidate for candidate in chain([path], numbered) if not os.path.lexists(candidate))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other terminals from writing to the folder until the block ends."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder / ".lock", os.O_RDONLY | os.O_CREAT, 0o666)
        try:
            with system.defer_suspension():
                if not system.lock(descriptor, _LOCK_WAIT_SECONDS):
                    raise FileFault(_("Another terminal is writing to {path}. Try again.", path=folder))
                yield
        finally:
            os.close(descriptor)
    except OSError as error:
        raise file_error(folder, error) from None
