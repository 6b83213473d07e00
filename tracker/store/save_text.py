"""A save's text: a format number, the fight's opening, and an `[[event]]` for each record."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache, partial
from typing import Any, get_args

import attrs
from attrs import frozen

from tracker.base.conversion import Raw, changed_fields, reader_of, structure, teach, unstructure
from tracker.base.errors import Invalid, excerpt, hint
from tracker.base.language import _
from tracker.fight.changes import Change
from tracker.fight.events import Event, Record
from tracker.fight.state import Combatant, Fight, Setup
from tracker.rules.ruleset import Ruleset
from tracker.rules.wounds import Wound, parse_wound

FORMAT = 1

_EVENTS = {each.kind: each for each in get_args(Event)}
_CHANGES = {each.__name__.lower(): each for each in get_args(Change)}
_RECORD_KEYS = frozenset(attrs.fields_dict(Record)) - {"event"}


@frozen
class Opening:
    began: datetime
    setup: Setup
    rules: Ruleset
    combatants: tuple[Combatant, ...] = ()

    @property
    def fight(self) -> Fight:
        return Fight(self.setup, self.rules, {one.id: one for one in self.combatants})


def opening_text(opening: Opening) -> str:
    return f"format = {FORMAT}\n\n{_dumps({'fight': unstructure(opening)})}\n[fight.end]\n"


def record_text(record: Record) -> str:
    """Dumping a list of events would write short ones inline, which cannot be appended to.

    A torn write is often valid TOML, so only the closing table marks a whole record.
    """
    return (
        "\n[[event]]\n" + _dumps({"event": record_data(record)}).removeprefix("[event]\n") + "[event.end]\n"
    )


def whole_text(opening: Opening, records: Iterable[Record]) -> str:
    return opening_text(opening) + "".join(map(record_text, records))


def record_data(record: Record) -> Raw:
    raw = unstructure(record)
    event: Raw = raw.pop("event")
    return (
        {"n": raw.pop("n"), "kind": record.event.kind, "time": raw.pop("time"), "seat": raw.pop("seat")}
        | event
        | raw
    )


def _dumps(raw: Raw) -> str:
    import tomli_w  # a reader never needs it

    return tomli_w.dumps(raw, indent=2)


def read_opening(document: Raw) -> Opening:
    if not isinstance(raw := document.get("fight"), dict) or "end" not in raw:
        raise Invalid(_("Its opening, from [fight] to [fight.end], is missing or cut off."))
    if strays := [key for key in document if key not in ("format", "fight", "event")]:
        raise Invalid(_("The key “{key}” does not belong in a save.", key=excerpt(strays[0])))
    return structure(_without_end(raw, "fight"), Opening)


def read_record(raw: object) -> Record:
    if not isinstance(raw, dict) or "end" not in raw:
        raise Invalid(_("The record does not close with [event.end]."))
    event = _without_end(raw, "event")
    outer = {key: event.pop(key) for key in _RECORD_KEYS if key in event}
    return structure(outer | {"event": event}, Record)


def _without_end(raw: Raw, table: str) -> Raw:
    rest = dict(raw)
    if strays := rest.pop("end"):
        key = excerpt(next(iter(strays)) if isinstance(strays, dict) else "end")
        raise Invalid(
            _("The key “{key}” stands under [{table}.end]. Move it up, or delete it.", key=key, table=table)
        )
    return rest


def _tagged(tag: str, classes: dict[str, Any], raw: object) -> object:
    rest = dict(raw) if isinstance(raw, dict) else {}
    if (name := str(rest.pop(tag, ""))) not in classes:
        raise Invalid(
            f"{tag}: " + _("“{value}” is unknown here.", value=excerpt(name)) + " " + hint(name, classes)
        )
    return reader_of(classes[name])(rest)


def _time(value: object) -> datetime:
    if not isinstance(value, datetime):
        raise Invalid(_("“{value}” is not a date and time.", value=excerpt(value)))
    return value if value.tzinfo else value.astimezone()


_wound = lru_cache(maxsize=4096)(parse_wound)

teach(datetime, _time)
teach(Wound, lambda text: _wound(str(text)), str)
teach(Event, partial(_tagged, "kind", _EVENTS))
teach(
    Change,
    partial(_tagged, "do", _CHANGES),
    lambda change: {"do": type(change).__name__.lower()} | changed_fields(change),
)
