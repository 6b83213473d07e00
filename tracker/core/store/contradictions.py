"""Finding hand edits that leave a save readable, but at odds with itself.

A record says some things twice: its event tells them, and its changes do them.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tracker.core.base.files import decode
from tracker.core.base.language import _
from tracker.core.fight.changes import Clock, Put
from tracker.core.fight.events import Advanced, Record, attacks_of, victim_of, wounds_of
from tracker.core.fight.history import History
from tracker.core.store import access
from tracker.core.store.reader import damaged_record


def contradictions(path: Path, history: History) -> list[str]:
    """Return a sentence with the line for each contradiction in the save that this history was read from."""
    found = [
        (record.n, reason)
        for record in history.records
        for reason in (*_about_rounds(record, history), *_about_wounds(record, history))
    ]
    text = decode(access.read(path), path) if found else ""
    return [damaged_record(path, text, n, reason).damage for n, reason in found]


def _about_rounds(record: Record, history: History) -> Iterator[str]:
    before, _step = history.clock_at(record.n - 1)
    event = record.event
    expected = before + 1 if isinstance(event, Advanced) and not event.step else before
    stated = [change.round for change in record.changes if isinstance(change, Clock)]
    stated += [event.round] if isinstance(event, Advanced) else []
    if wrong := [round_ for round_ in stated if round_ != expected]:
        yield _("It has round {stated}, where round {expected} is due.", stated=wrong[0], expected=expected)


def _about_wounds(record: Record, history: History) -> Iterator[str]:
    if record.corrects:  # its changes have the wounds as they have become since
        return
    told, done = Counter[str](), Counter[str]()
    for result in attacks_of(record.event):
        told[victim_of(result)] += result.wound.hits
    for taken in wounds_of(record.event):
        told[taken.who] += taken.wound.hits
    for change in record.changes:
        if isinstance(change, Put):
            injury = change.delivery.injury if change.delivery else change.injury
            if injury and injury.record == record.n and not injury.healed:
                done[change.who] += injury.wound.hits
    for who in told:
        if told[who] != done[who]:
            yield _(
                "The hits of {who}'s wound are {told} in the event, but {done} in the changes.",
                who=history.at(record.n)[who].name,
                told=told[who],
                done=done[who],
            )
