"""Parsing a long save on another core while the program loads, which takes about as long."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli

from tracker.base.files import MEBIBYTE, decode, read_bytes
from tracker.base.system import Errand

# Outside of these sizes, handing the result over costs more than the head start saves.
_SMALLEST, _LARGEST = MEBIBYTE // 8, 4 * MEBIBYTE

_begun: list[tuple[str, Errand[dict[str, Any]]]] = []


def begin(path: Path) -> None:
    if _SMALLEST <= path.stat().st_size <= _LARGEST:
        text = decode(read_bytes(path, _LARGEST))
        with suppress(OSError):
            _begun.append((text, Errand(lambda: _interned(tomli.loads(text)))))


def parsed(text: str) -> dict[str, Any]:
    """Always what `tomli.loads` gives or raises. A head start counts only if it was on this very text."""
    while _begun:
        earlier, errand = _begun.pop()
        if earlier != text:
            errand.cancel()
        elif (document := errand.result()) is not None:
            return document
    return tomli.loads(text)


def _interned(value: Any) -> Any:
    """Each key and text is then handed over once, and not thousands of times."""
    if type(value) is dict:
        return {sys.intern(key): _interned(each) for key, each in value.items()}
    if type(value) is list:
        return [_interned(each) for each in value]
    return sys.intern(value) if type(value) is str else value
