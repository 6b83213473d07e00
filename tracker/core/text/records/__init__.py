"""A record in sentences, as the GM's log shows it."""

from tracker.core.text.records.context import RecordContext
from tracker.core.text.records.describe import describe_record, remarks_on
from tracker.core.text.records.round import flight_sentence, upkeep_sentence
from tracker.core.text.records.wounds import healing_sentence, health_sentence

__all__ = [
    "RecordContext",
    "describe_record",
    "flight_sentence",
    "healing_sentence",
    "health_sentence",
    "remarks_on",
    "upkeep_sentence",
]
