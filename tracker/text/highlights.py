"""Which words of a log's entry tell a result, so that a screen can make them stand out."""

from typing import Literal

from tracker.fight.changes import Set
from tracker.fight.events import attacks_of, criticals_of
from tracker.text import sums, words
from tracker.text.gm_log import GmLog, Log
from tracker.text.player_log import PlayerLog
from tracker.text.records import health_sentence
from tracker.text.records.context import RecordContext
from tracker.text.replay import GuestReplay, Replay

Result = Literal["hit", "critical", "fall"]
Highlights = list[tuple[str, Result]]


def highlights(log: Log, place: int) -> Highlights:
    """Return the phrases for the results of the entry at this place, worded anew from its record.

    They are only to be looked for in the entry: a player's may lack some, which are then secret.
    """
    if isinstance(log, GuestReplay) and log[place].tone != "void":
        log = log.source
    if not isinstance(log, GmLog | Replay | PlayerLog) or log[place].tone == "void":
        return []
    record = log.history[log.in_force[place] if isinstance(log, PlayerLog) else log[place].n]
    found: Highlights = []
    for attack in attacks_of(record.event):
        if attack.outcome == "hit":
            # A player is told only the hits, and not the table's cell.
            phrase = words.hits(attack.wound.hits) if isinstance(log, PlayerLog) else sums.readings(attack)
            found.append((phrase, "hit"))
    for _who, critical in criticals_of(record.event):
        found.append((sums.critical_name(critical), "critical"))
        if critical.entry and critical.entry.wound:
            effect = words.wound_in_words(critical.entry.wound)
            found.append((effect[:1].upper() + effect[1:], "critical"))
    context = RecordContext(log.history, record)
    for change in context.changes(Set):
        if change.health and change.health != "conscious":
            found.append((health_sentence(change.health, context.name(change.who)), "fall"))
    return found
