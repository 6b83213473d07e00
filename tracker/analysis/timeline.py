"""What stands out in a fight's log, and whom and what each record is about."""

from collections.abc import Iterator
from typing import Literal

from tracker.fight import events as e
from tracker.fight.changes import Set, touched_by
from tracker.rules.steps import DECLARATION

Mark = Literal["death", "morale", "critical", "round"]
MARKS: tuple[Mark, ...] = ("death", "morale", "critical", "round")  # the gravest first

Topic = Literal["attack", "critical", "death", "spell", "wound", "morale", "declaration", "note", "overruled"]


def mark_of(record: e.Record) -> Mark | None:
    if _kills(record):
        return "death"
    if isinstance(record.event, e.Checked):
        return "morale"
    if _has_critical(record.event):
        return "critical"
    return "round" if begins_round(record) else None


def begins_round(record: e.Record) -> bool:
    return isinstance(record.event, e.Advanced) and record.event.step == DECLARATION


def is_about(record: e.Record, topic: Topic) -> bool:
    event = record.event
    match topic:
        case "attack":
            return bool(e.attacks_of(event))
        case "critical":
            return _has_critical(event)
        case "death":
            return _kills(record)
        case "spell":
            return isinstance(event, e.Cast | e.Resisted | e.Affected)
        case "wound":
            return isinstance(event, e.Wounded | e.Healed)
        case "morale":
            return isinstance(event, e.Checked | e.Fled)
        case "declaration":
            return isinstance(event, e.Declared | e.Parried | e.InitiativeSet)
        case "note":
            return isinstance(event, e.Noted)
        case "overruled":
            return is_overruled(record) or bool(record.corrects) or isinstance(event, e.Voided)


def is_overruled(record: e.Record) -> bool:
    event = record.event
    return (
        record.forced
        or any(
            blow.overruled
            or any(each.source == "overruled" for each in blow.readings)
            or any(part.key == "overruled" for part in (*blow.ob, *blow.db))
            for blow in e.attacks_of(event)
        )
        or any(
            each.source == "overruled" or (each.rolled and not each.softened)
            for _who, each in e.criticals_of(event)
        )
        or (isinstance(event, e.Checked) and any(each.overruled for each in event.checks))
    )


def involved(record: e.Record) -> Iterator[str]:
    """The ids of those who act in it, or are acted on."""
    event = record.event
    yield from touched_by(record.changes)
    yield from (blow.target for blow in e.attacks_of(event))
    yield from (cure.by for cure in e.cures_of(event))
    if isinstance(event, e.Cast):
        yield from event.targets
    elif isinstance(event, e.Resisted):
        yield from (each.who for each in event.resistances)
    elif isinstance(event, e.Clashed):
        yield from event.who
    elif isinstance(event, e.Wounded):
        yield event.by


def _kills(record: e.Record) -> bool:
    return any(isinstance(change, Set) and change.health == "dead" for change in record.changes)


def _has_critical(event: e.Event) -> bool:
    return any(each.severity for _who, each in e.criticals_of(event))
