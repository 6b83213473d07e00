"""Reading text as people really save it, and writing it so that no half file is ever left."""

import codecs
import os
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from tracker.base.errors import FileFault
from tracker.base.language import _

MEBIBYTE = 2**20
LARGEST_INPUT = 4 * MEBIBYTE

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

Stamp = tuple[int, ...]


def file_error(path: Path, error: OSError) -> FileFault:
    """The system's complaint about a file, for a person."""
    if isinstance(error, FileNotFoundError):
        return FileFault(_("{path}: there is no such file or folder.", path=path))
    if isinstance(error, FileExistsError):
        return FileFault(_("{path} exists already. Choose another name.", path=path))
    return FileFault(f"{path}: {error.strerror or error}.")


def expanded(name: str) -> Path:
    """A typed path. A `~` that is nobody's home stays a letter."""
    try:
        return Path(name).expanduser()
    except RuntimeError:
        return Path(name)


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, this does not raise for a name that is too long or a folder that is closed."""
    return os.path.isfile(path)  # noqa: PTH113


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112


def stamp(path: Path) -> Stamp:
    """Differs once the file has changed."""
    try:
        return stamp_of(path.stat())
    except OSError:
        return ()


def stamp_of(status: os.stat_result) -> Stamp:
    """An editor can change a value and keep the size, or even the time of modification."""
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def toml_files(folder: Path) -> list[Path]:
    """Without the hidden ones, which editors and macOS leave beside the real ones."""
    try:
        return sorted(each for each in folder.glob("*.toml") if not each.name.startswith("."))
    except OSError:
        return []


def read_bytes(path: Path, limit: int = LARGEST_INPUT) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise FileFault(_("{path} is not a file.", path=path))
        if path.stat().st_size > limit:
            raise FileFault(
                _("{path} is larger than the limit of {limit} MiB.", path=path, limit=limit // MEBIBYTE)
            )
        return path.read_bytes()
    except OSError as error:
        raise file_error(path, error) from None


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a BOM, or else Windows-1252; any line ending."""
    if data.startswith(_UTF16_MARKS):
        text = data.decode("utf-16", "replace")
    elif is_utf16(data):
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def is_utf16(data: bytes) -> bool:
    return data.startswith(_UTF16_MARKS) or b"\0" in data[:2]


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def write_atomically(path: Path, data: bytes, *, replace: bool = False, mode: int = 0o666) -> None:
    """Write beside the file, sync, and only then give it its name."""
    draft = path.parent / f".{os.urandom(6).hex()}.part"
    try:
        with suppress(FileExistsError):  # a file in the folder's place is reported as that below
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if replace:
                draft.replace(path)
            else:
                _name_anew(draft, path, mode)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise file_error(path, error) from None
    _sync_folder(path.parent)


def rewrite(path: Path, text: str) -> None:
    """Replace a file of the user's. It keeps its rights, and a link to it stays a link."""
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


def _name_anew(draft: Path, path: Path, mode: int) -> None:
    """A link never overwrites, and nobody sees an empty file meanwhile."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # a memory stick has no hard links
        path.touch(mode, exist_ok=False)
        draft.replace(path)


def _sync_folder(folder: Path) -> None:
    """A new name survives a power cut only once its folder is synced. Not every system can do that."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def unused_path(path: Path) -> Path:
    """The path, with a number added to its name if it is taken."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not os.path.lexists(each))
