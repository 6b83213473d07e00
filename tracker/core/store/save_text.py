"""A save's text: a format number, the fight's opening, and an `[[event]]` table for each record."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import cattrs
import tomli_w

from tracker.core.base.errors import Invalid, excerpt, hint
from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.fight.changes import Change
from tracker.core.fight.conversion import Raw, StrictConverter
from tracker.core.fight.events import Event, Record
from tracker.core.fight.history import History
from tracker.core.store.opening import Opening
from tracker.core.store.schema import CHANGE_TAG, CHANGES, EVENT_TAG, EVENTS, FORMAT, TABLES, Table
from tracker.core.text.records import describe_record

_LONGEST_LINE = 110
# tomli-w gives each entry of a list an indented line, and never breaks a line within a string.
_LIST = re.compile(r"^.* = \[\n(?: .*\n)+\]$", re.MULTILINE)
_RECORD_KEYS = TABLES[Record].fields.keys() - {"event"}


def _register_tagged_union(
    converter: cattrs.Converter, union: Any, tag_key: str, tables: Mapping[str, Table]
) -> None:
    """Convert a union by its tag. Unlike cattrs's own strategy, write the tag first and hint at a typo."""
    tags = {table.cls: tag for tag, table in tables.items()}

    def read(raw: object, _type: object) -> object:
        rest = dict(raw) if isinstance(raw, dict) else {}
        if (tag := str(rest.pop(tag_key, ""))) not in tables:
            unknown = _("“{value}” is unknown here.", value=excerpt(tag))
            raise Invalid(f"{tag_key}: {unknown} {hint(tag, tables)}")
        return converter.structure(rest, tables[tag].cls)

    def write(value: object) -> Raw:
        return {tag_key: tags[type(value)]} | _CONVERTER.unstructure(value)

    converter.register_structure_hook(union, read)
    converter.register_unstructure_hook(union, write)


def _register_unions(converter: cattrs.Converter) -> None:
    _register_tagged_union(converter, Event, EVENT_TAG, EVENTS)
    _register_tagged_union(converter, Change, CHANGE_TAG, CHANGES)


_CONVERTER = StrictConverter(lambda cls: TABLES[cls].fields, _register_unions)


def whole_text(opening: Opening, records: Iterable[Record]) -> str:
    parts, history = [opening_text(opening)], History(opening.fight)
    for record in records:
        history.append(record)
        parts.append(record_text(record, history))
    return "".join(parts)


def opening_text(opening: Opening) -> str:
    return f"format = {FORMAT}\n\n{_dumps({'fight': _CONVERTER.unstructure(opening)})}\n[fight.end]\n"


def record_text(record: Record, history: History) -> str:
    """Return the text to append for a record, given the history that ends with it.

    The header is written here, because tomli-w would make short records an inline list, which cannot be
    appended to. A torn write is often valid TOML, so only the closing table marks a whole record. The
    comment stands between the two, where it is torn off or kept together with its record.
    """
    body = _dumps({"event": _record_data(record)}).removeprefix("[event]\n")
    return f"\n[[event]]\n# {record.n}. {_log_line(record, history)}\n{body}[event.end]\n"


def _log_line(record: Record, history: History) -> str:
    """Return the record's line in the log, without any character that could end a comment."""
    try:
        return printable(describe_record(history, record)[0])
    except Exception:  # a bug in the wording must not cost the command
        return record.event.kind


def _record_data(record: Record) -> Raw:
    """Return the record's keys and its event's keys as one table."""
    raw = _CONVERTER.unstructure(record)
    event: Raw = raw.pop("event")
    head = {"n": raw["n"], EVENT_TAG: event[EVENT_TAG], "time": raw["time"], "seat": raw["seat"]}
    return head | event | raw


def _dumps(raw: Raw) -> str:
    return _LIST.sub(_on_one_line_if_short, tomli_w.dumps(raw, indent=2))


def _on_one_line_if_short(found: re.Match[str]) -> str:
    without_inner_breaks = re.sub(r"(?<=\[)\n *|,\n *(?=\])", "", found[0])
    line = re.sub(r"\n *", " ", without_inner_breaks)
    return line if len(line) <= _LONGEST_LINE else found[0]


def check_opening(opening: Opening) -> None:
    """Refuse an opening that could not be read back from a save."""
    _CONVERTER.structure(_CONVERTER.unstructure(opening), Opening)


def read_opening(document: Raw) -> Opening:
    if not isinstance(raw := document.get("fight"), dict) or "end" not in raw:
        raise Invalid(_("Its opening, from [fight] to [fight.end], is missing or cut off."))
    if unknown := [key for key in document if key not in ("format", "fight", "event")]:
        raise Invalid(_("The key “{key}” does not belong in a save.", key=excerpt(unknown[0])))
    return _CONVERTER.structure(_without_end(raw, "fight"), Opening)


def read_record(raw: object) -> Record:
    if not isinstance(raw, dict) or "end" not in raw:
        raise Invalid(_("The record does not close with [event.end]."))
    event = _without_end(raw, "event")
    record = {key: event.pop(key) for key in _RECORD_KEYS if key in event}
    return _CONVERTER.structure(record | {"event": event}, Record)


def _without_end(raw: Raw, table: str) -> Raw:
    """Return the table without its closing table, which must be empty."""
    rest = dict(raw)
    if misplaced := rest.pop("end"):
        key = excerpt(next(iter(misplaced)) if isinstance(misplaced, dict) else "end")
        raise Invalid(
            _("The key “{key}” stands under [{table}.end]. Move it up, or delete it.", key=key, table=table)
        )
    return rest
