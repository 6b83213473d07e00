"""Reading a save's bytes, which may be whole, torn, reformatted, damaged, or from a newer version."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_args

import attrs
import tomli

from tracker.core.base.errors import FileFault, Invalid, excerpt, hint
from tracker.core.base.files import MEBIBYTE, decode, normalise_text
from tracker.core.base.language import _
from tracker.core.fight.changes import Join
from tracker.core.fight.conversion import Raw
from tracker.core.fight.events import Record
from tracker.core.fight.history import History
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Combatant, Fight
from tracker.core.store.opening import Opening
from tracker.core.store.save_text import read_opening, read_record
from tracker.core.store.schema import FORMAT, TABLES

LARGEST_SAVE = 256 * MEBIBYTE

_HEADER = re.compile(rb"^[ \t]*\[\[[ \t]*event[ \t]*\]\]", re.MULTILINE)
_END = re.compile(rb"^[ \t]*(\[[ \t]*event\.end[ \t]*\]|end[ \t]*=[ \t]*\{[ \t]*\})", re.MULTILINE)


class Damaged(FileFault):
    """The refusal to open a save in which a record cannot be read.

    `damage` says where and why. `intact` holds the bytes before it, if they are worth recovering.
    """

    def __init__(self, path: Path, line: int, reason: object, intact: bytes) -> None:
        message = _("{path} is damaged at line {line}: {reason}", path=path, line=line, reason=reason)
        advice = _(
            "The file was not changed. Fix that line, or copy everything before it with: overroll recover"
        )
        super().__init__(f"{message}\n{advice} {path}" if intact else message)
        self.damage, self.intact = message, intact


class Contents(NamedTuple):
    """What a save holds.

    `whole` is its length in bytes without a torn last record. A file that is not `appendable` must be
    rewritten before a record can be added.
    """

    opening: Opening
    history: History
    whole: int
    appendable: bool


def whole_length(data: bytes) -> int:
    """Return the length of the data without an unfinished last record."""
    if (header := _last_header(data)) and not _END.search(data, header.end()):
        return header.start()
    last_line = data.rstrip(b"\0").rfind(b"\n") + 1
    stub = data[last_line:].rstrip(b"\0")  # a crash can leave zeros where the text was to be
    return last_line if b"[[event]]".startswith(stub) else len(data.rstrip(b"\0"))


def _last_header(data: bytes) -> re.Match[bytes] | None:
    """Find the last `[[event]]` that begins a line. The search runs backwards, since a save is long."""
    at = len(data)
    while (at := data.rfind(b"[[", 0, at)) >= 0:
        at = data.rfind(b"\n", 0, at) + 1
        if found := _HEADER.match(data, at):
            return found
    return None


def read_save(path: Path, data: bytes) -> Contents:
    text, whole, is_utf8 = _whole_records(path, data)
    document = _document(path, text)
    try:
        opening = read_opening(document)
        _check_combatants(opening.combatants)
    except Invalid as reason:
        raise FileFault(_("{path} cannot be opened: {reason}", path=path, reason=reason)) from None
    events = document.get("event", [])
    history = _replay(path, text, opening, events if isinstance(events, list) else [events])
    # A formatter may have made the records an inline list, which no `[[event]]` can follow.
    is_inline = "event" in document and not 0 < len(history) == len(_HEADER.findall(data, 0, whole))
    return Contents(opening, history, whole, is_utf8 and not is_inline)


def _whole_records(path: Path, data: bytes) -> tuple[str, int, bool]:
    """Return the text without a torn last record, its length in bytes, and whether it is still UTF-8."""
    if b"\0" in data[:4]:  # an editor has saved it as UTF-16, in which bytes cannot be searched for headers
        return decode(data, path), len(data), False
    whole = whole_length(data)
    try:
        return normalise_text(data[:whole].decode()), whole, True
    except UnicodeDecodeError:
        return decode(data[:whole], path), whole, False


def read_more(history: History, data: bytes) -> int | None:
    """Add appended records to the history. Return their length, or None if all must be read again."""
    whole = whole_length(data)
    try:
        document = tomli.loads(data[:whole].decode())
        records = [read_record(raw) for raw in document.pop("event", [])]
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
            raise _not_a_save(path, text) from None
        raise Damaged(path, error.lineno, error.msg, _intact_before(text, error.pos)) from None
    except (ValueError, RecursionError):
        raise _not_a_save(path, text) from None
    if type(version := document.get("format")) is not int or version < 1:
        raise _not_a_save(path, text)
    _check_format(path, version)
    return document


def _intact_before(text: str, position: int) -> bytes:
    """Return the opening and the whole records that come before a syntax error."""
    data = text[:position].encode()
    header = _last_header(data)
    if header is None:
        return b""
    if _END.search(data, header.end()):
        return data[: data.rfind(b"\n") + 1]
    return data[: header.start()]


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


def _not_a_save(path: Path, text: str) -> FileFault:
    if "[[combatant]]" in text.lower():
        return FileFault(
            _("{path} is an encounter. Start from it with: overroll new FIGHT --from {path}", path=path)
        )
    return FileFault(
        _("{path} is not a save of Overroll: it does not begin with a format number.", path=path)
    )


def _replay(path: Path, text: str, opening: Opening, events: list[object]) -> History:
    history = History(opening.fight, opening.began)
    for n, raw in enumerate(events, 1):
        try:
            _append(history, read_record(raw))
        except Invalid as reason:
            raise damaged_record(path, text, n, reason) from None
        except LookupError:
            raise damaged_record(path, text, n, _("It does not follow from the records before it.")) from None
    return history


def damaged_record(path: Path, text: str, n: int, reason: object) -> Damaged:
    data = text.encode()
    starts = [header.start() for header in _HEADER.finditer(data)]
    start = starts[n - 1] if n <= len(starts) else 0  # inline records have no headers
    line = data.count(b"\n", 0, start) + 1
    return Damaged(path, line, _("record {n}: {reason}", n=n, reason=reason), data[:start])


# Whatever a save refers to must exist. A hand edit can leave an id that names nobody.


def _check_combatants(combatants: Collection[Combatant]) -> None:
    """Check the combatants of a fight's opening."""
    ids = _ids_with((), combatants)
    for combatant in combatants:
        _check(combatant, ids, 0)


def check_record(record: Record, before: Fight) -> None:
    ids: Collection[str] = before.roster
    if newcomers := [change.combatant for change in record.changes if isinstance(change, Join)]:
        ids = _ids_with(ids, newcomers)
    _check(record, ids, record.n)


def _ids_with(taken: Collection[str], newcomers: Collection[Combatant]) -> set[str]:
    """Return the ids with those of the newcomers, each of which must be new."""
    ids = set(taken)
    for combatant in newcomers:
        if not combatant.id or combatant.id in ids:
            raise Invalid(_("{name} needs an id of its own.", name=combatant.name))
        ids.add(combatant.id)
    return ids


def _check(value: Any, ids: Collection[str], last_record: int) -> None:
    """Check the references that the schema marks, in this value and in all its parts."""
    if isinstance(value, Sheet):
        _check_spells(value)
        return
    table = TABLES[type(value)]
    for key in table.ids + table.optional_ids:
        held = getattr(value, table.fields[key])
        for who in (held,) if isinstance(held, str) else held or ():
            if who not in ids and (who or key in table.ids):
                nobody = _("Nobody has the id “{id}”.", id=excerpt(who))
                raise Invalid(f"{key}: {nobody} {hint(who, ids)}")
    for key in table.records + table.optional_records:
        first = 1 if key in table.records else 0
        if not first <= (n := getattr(value, table.fields[key])) <= last_record:
            raise Invalid(f"{key}: " + _("There is no record {n} before this.", n=n))
    for field in _fields_with_references(table.cls):
        if held := getattr(value, field):
            for part in held if isinstance(held, tuple) else (held,):
                _check(part, ids, last_record)


def _check_spells(sheet: Sheet) -> None:
    for spell in sheet.spells:
        if spell.weapon and not sheet.weapon(spell.weapon):
            raise Invalid(
                _("{name} has no weapon with the id “{id}”.", name=sheet.name, id=excerpt(spell.weapon))
            )


@cache
def _fields_with_references(cls: type) -> list[str]:
    """Return the fields that lead to a reference. Every record is checked, so the others are skipped."""
    return [field.name for field in attrs.fields(cls) if _has_references(field.type)]


def _has_references(annotation: Any) -> bool:
    if table := TABLES.get(annotation):
        marked = table.ids + table.optional_ids + table.records + table.optional_records
        return table.cls is Sheet or bool(marked or _fields_with_references(table.cls))
    return any(_has_references(argument) for argument in get_args(annotation))
