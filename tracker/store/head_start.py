"""Parsing a long save on another core while the program loads, which takes about as long."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomli

from tracker.base import system
from tracker.base.files import MEBIBYTE, decode, read_bytes

# Outside of these sizes, handing the result over costs more than the head start saves.
_SMALLEST, _LARGEST = MEBIBYTE // 8, 4 * MEBIBYTE

_begun: list[tuple[str, Callable[[], dict[str, Any] | None]]] = []


def begin(path: Path) -> None:
    if _SMALLEST <= path.stat().st_size <= _LARGEST:
        text = decode(read_bytes(path, _LARGEST))
        _begun.append((text, system.meanwhile(lambda: _interned(tomli.loads(text)))))


def parsed(text: str) -> dict[str, Any]:
    """Always what `tomli.loads` gives or raises. A head start counts only if it was on this very text."""
    while _begun:
        earlier, result = _begun.pop()
        if (document := result()) is not None and earlier == text:
            return document
    return tomli.loads(text)


def _interned(value: Any) -> Any:
    """Each key and text is then handed over once, and not thousands of times."""
    if type(value) is dict:
        return {sys.intern(key): _interned(each) for key, each in value.items()}
    if type(value) is list:
        return [_interned(each) for each in value]
    return sys.intern(value) if type(value) is str else value
