"""Making sense of a save's bytes: whole, torn, reformatted, damaged, or from a newer version."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import tomli

from tracker.base.conversion import Raw
from tracker.base.errors import FileFault, Invalid
from tracker.base.files import MEBIBYTE, decode, is_utf16
from tracker.base.language import _
from tracker.fight.events import Record
from tracker.fight.history import History
from tracker.store.references import check_combatants, check_record
from tracker.store.save_text import FORMAT, Opening, read_opening, read_record

LARGEST_SAVE = 256 * MEBIBYTE

_HEADER = re.compile(rb"^[ \t]*\[\[[ \t]*event[ \t]*\]\]", re.MULTILINE)
_LATER_HEADER = re.compile(b"\n" + _HEADER.pattern[1:])  # found several times as fast as a line's start
_END = re.compile(rb"^[ \t]*(\[[ \t]*event\.end[ \t]*\]|end[ \t]*=[ \t]*\{[ \t]*\})", re.MULTILINE)


class Damaged(FileFault):
    """`intact` is the text up to the record that cannot be read, if that is worth a copy."""

    def __init__(self, path: Path, line: int, reason: object, intact: bytes) -> None:
        message = _("{path} is damaged at line {line}: {reason}", path=path, line=line, reason=reason)
        advice = _("It is left as it is. Mend that line, or copy all before it with: overroll recover")
        super().__init__(f"{message}\n{advice} {path}" if intact else message)
        self.intact = intact


class Contents(NamedTuple):
    """`whole` counts the bytes of whole records. What is not `appendable` is written anew first."""

    opening: Opening
    history: History
    whole: int
    appendable: bool


def whole_length(data: bytes) -> int:
    """Where an unfinished last record begins, or else the length."""
    if (header := _last_header(data)) and not _END.search(data, header.end()):
        return header.start()
    last_line = data.rstrip(b"\0").rfind(b"\n") + 1
    stub = data[last_line:].rstrip(b"\0")  # a crash can leave zeros where the text was to be
    return last_line if b"[[event]]".startswith(stub) else len(data.rstrip(b"\0"))


def _last_header(data: bytes) -> re.Match[bytes] | None:
    """Searches from the end, since a save is long. Brackets within a note are no header."""
    at = len(data)
    while (at := data.rfind(b"[[", 0, at)) >= 0:
        at = data.rfind(b"\n", 0, at) + 1
        if found := _HEADER.match(data, at):
            return found
    return None


def read_save(path: Path, data: bytes) -> Contents:
    wide = is_utf16(data)
    whole = len(data) if wide else whole_length(data)
    text = decode(data[:whole])
    with _without_collecting():
        document = _document(path, text)
        try:
            opening = read_opening(document)
            check_combatants(opening.combatants)
        except Invalid as reason:
            raise FileFault(_("{path} cannot be opened: {reason}", path=path, reason=reason)) from None
        listed = "event" in document
        history, events = History(opening.fight), document.pop("event", [])
        headers = len(_LATER_HEADER.findall(data, 0, whole)) + bool(_HEADER.match(data, 0, whole))
        inline = listed and not (isinstance(events, list) and 0 < len(events) == headers)
        _replay(path, text, history, events if isinstance(events, list) else [events])
    return Contents(opening, history, whole, not (wide or inline) and _is_utf8(data[:whole]))


def read_more(history: History, data: bytes) -> int | None:
    """Add the records that were appended. Gives their length, or None if only a full reading can tell."""
    whole = whole_length(data)
    try:
        document = tomli.loads(data[:whole].decode())
        records = [read_record(each) for each in document.pop("event", [])]
        if document:
            return None
        for record in records:
            _append(history, record)
    except (ValueError, LookupError, TypeError, RecursionError, Invalid):
        return None
    return whole


def _append(history: History, record: Record) -> None:
    check_record(record, history.fight)
    history.append(record)


def _document(path: Path, text: str) -> Raw:
    try:
        document = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        if stated := re.search(r"^[ \t]*format[ \t]*=[ \t]*([0-9]{1,9})", text, re.MULTILINE):
            _check_format(path, int(stated[1]))
        elif "[fight" not in text:
            raise _no_save(path, text) from None
        data = text.encode()
        upto = len(text[: error.pos].encode())
        before = [each.start() for each in _HEADER.finditer(data, 0, upto)]
        closed = before and _END.search(data, before[-1], upto)
        line_start = data.rfind(b"\n", 0, upto) + 1
        intact = data[: line_start if closed else before[-1]] if before else b""
        raise Damaged(path, error.lineno, error.msg, intact) from None
    except (ValueError, RecursionError):
        raise _no_save(path, text) from None
    if type(version := document.get("format")) is not int or version < 1:
        raise _no_save(path, text)
    _check_format(path, version)
    return document


def _check_format(path: Path, version: int) -> None:
    if version > FORMAT:
        raise FileFault(
            _(
                "{path} is from a newer Overroll: it has format {format}, and this one reads up to {ours}.",
                path=path,
                format=version,
                ours=FORMAT,
            )
        )


def _no_save(path: Path, text: str) -> FileFault:
    if "[[combatant]]" in text.lower():
        return FileFault(
            _("{path} is an encounter. Start from it with: overroll new FIGHT --from {path}", path=path)
        )
    return FileFault(
        _("{path} is not a save of Overroll: it does not begin with a format number.", path=path)
    )


def _replay(path: Path, text: str, history: History, events: list[object]) -> None:
    events.reverse()  # popping frees each as soon as it is read
    while events:
        try:
            _append(history, read_record(events.pop()))
        except (Invalid, LookupError) as error:
            n, data = len(history) + 1, text.encode()
            reason = (
                error if isinstance(error, Invalid) else _("It does not follow from the records before it.")
            )
            start = [*(each.start() for each in _HEADER.finditer(data)), *[0] * n][n - 1]
            where = _("record {n}: {reason}", n=n, reason=reason)
            raise Damaged(path, data.count(b"\n", 0, start) + 1, where, data[:start]) from None


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Reading makes many objects and no cycles, so the collector would only cost time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
