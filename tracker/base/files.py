"""Reading text as people really save it, and writing it so that no half file is ever left."""

import codecs
import os
from itertools import chain, count
from pathlib import Path

from tracker.base.errors import FileFault
from tracker.base.language import _

MEBIBYTE = 2**20
LARGEST_INPUT = 4 * MEBIBYTE


def fault(path: Path, error: OSError) -> FileFault:
    """The system's complaint about a file, for a person."""
    if isinstance(error, FileNotFoundError):
        return FileFault(_("{path}: there is no such file or folder.", path=path))
    if isinstance(error, FileExistsError):
        return FileFault(_("{path} exists already. Choose another name.", path=path))
    return FileFault(f"{path}: {error.strerror or error}.")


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
        raise fault(path, error) from None


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a BOM, or else Windows-1252; any line ending."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2]:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def write_whole(path: Path, data: bytes, *, replace: bool = False, mode: int = 0o666) -> None:
    """Write beside the file, sync, and only then give it its name."""
    draft = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if not replace:
                path.touch(mode, exist_ok=False)  # claims the name, also where there are no hard links
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise fault(path, error) from None


def unused_path(path: Path) -> Path:
    """The path, with a number added to its name if it is taken."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not each.exists())
