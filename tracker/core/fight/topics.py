"""What a record is about and whom it involves, for filtering a replay and marking its timeline."""

from collections.abc import Iterator
from typing import Literal

from tracker.core.fight import events
from tracker.core.fight.changes import Set, touched_by
from tracker.core.rules.steps import DECLARATION

Mark = Literal["death", "morale", "critical", "round"]
MARKS: tuple[Mark, ...] = ("death", "morale", "critical", "round")  # the gravest first

Topic = Literal["attack", "critical", "death", "spell", "wound", "morale", "declaration", "note", "overruled"]


def mark_of(record: events.Record) -> Mark | None:
    """Return the gravest mark that the record gets on the timeline, if it gets any."""
    if _kills(record):
        return "death"
    if isinstance(record.event, events.Checked):
        return "morale"
    if _has_critical(record.event):
        return "critical"
    return "round" if begins_round(record) else None


def begins_round(record: events.Record) -> bool:
    return isinstance(record.event, events.Advanced) and record.event.step == DECLARATION


def is_about(record: events.Record, topic: Topic) -> bool:
    event = record.event
    match topic:
        case "attack":
            return bool(events.attacks_of(event))
        case "critical":
            return _has_critical(event)
        case "death":
            return _kills(record)
        case "overruled":
            return is_overruled(record) or bool(record.corrects) or isinstance(event, events.Voided)
    return event.topic == topic


def is_overruled(record: events.Record) -> bool:
    """Return whether the GM overruled a rule, a number or a table in this record."""
    event = record.event
    return (
        record.forced
        or any(
            result.overruled
            or any(reading.source == "overruled" for reading in result.readings)
            or any(part.key == "overruled" for part in (*result.ob, *result.db))
            for result in events.attacks_of(event)
        )
        or any(
            critical.source == "overruled" or (critical.rolled and not critical.softened)
            for _who, critical in events.criticals_of(event)
        )
        or (isinstance(event, events.Checked) and any(check.overruled for check in event.checks))
    )


def involved(record: events.Record) -> Iterator[str]:
    """Yield the ids of those who act in the record or are acted on."""
    yield from touched_by(record.changes)
    yield from events.named_in(record.event)


def _kills(record: events.Record) -> bool:
    return any(isinstance(change, Set) and change.health == "dead" for change in record.changes)


def _has_critical(event: events.Event) -> bool:
    return any(critical.severity for _who, critical in events.criticals_of(event))
