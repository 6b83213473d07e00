"""A fight as a story, round by round. It tells what stands, as if nothing had ever been corrected."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tracker.analysis.statistics.credit import credits_for_fallen
from tracker.analysis.statistics.effective_log import EffectiveRecord, effective_log
from tracker.base.language import ngettext
from tracker.fight import events
from tracker.fight.changes import Join, Set, touched_by
from tracker.fight.history import History
from tracker.fight.seats import Seat
from tracker.fight.visibility.facts import SeenStatus
from tracker.fight.visibility.log import status_changes
from tracker.fight.visibility.review import seen_names
from tracker.text import words
from tracker.text.narration import Narrator

_LONG_PARAGRAPH = 350  # characters
_ARRIVES = "arrives"


class Phrase(NamedTuple):
    """A piece of a paragraph. A `grave` one, such as a death, is set in bold."""

    text: str
    grave: bool = False


class Chapter(NamedTuple):
    round: int
    paragraphs: list[list[Phrase]]


class _PlacedPhrase(NamedTuple):
    round: int
    place: int
    phrase: Phrase


class _PlacedChange(NamedTuple):
    """A change of one combatant's status, and where it belongs in the story."""

    round: int
    place: int
    was: SeenStatus
    now: SeenStatus


def story(history: History, seat: Seat) -> list[Chapter]:
    """Return the fight as the seat may read it, with a chapter for each round in which anything happened."""
    names = seen_names(history.fight, seat)
    phrases: list[_PlacedPhrase] = []
    changes: dict[str, list[_PlacedChange]] = {}
    for entry in effective_log(history):
        if text := Narrator(entry.after, names).passage(entry.facts(seat)):
            phrases.append(_PlacedPhrase(entry.round, entry.place, Phrase(text)))
        _note_status_changes(changes, entry, seat)
    phrases += _status_phrases(changes, history, names)
    phrases.sort(key=lambda placed: (placed.round, placed.place))
    return [
        Chapter(round_, _paragraphs([placed.phrase for placed in of_round]))
        for round_, of_round in groupby(phrases, lambda placed: placed.round)
    ]


def _note_status_changes(changes: dict[str, list[_PlacedChange]], entry: EffectiveRecord, seat: Seat) -> None:
    """Add a record's changes of status. A correction takes back a fall, instead of raising the dead."""
    record = entry.record
    corrects = bool(record.corrects) or isinstance(record.event, events.Voided)
    if entry.before.round == entry.after.round:
        touched = touched_by(change for change in record.changes if isinstance(change, Join | Set))
    else:
        touched = list(entry.after.roster)
    for change in status_changes(touched, entry.before, entry.after, seat):
        was, now, earlier = change.was, change.now, changes.setdefault(change.who, [])
        while corrects and earlier and was not in (now, "active") and earlier[-1].was != "absent":
            was = earlier.pop().was
        if now == "absent" and corrects:
            earlier.clear()
        elif now not in (was, "absent"):
            # Reinforcements come with the new round, and all else belongs to the one that ends.
            round_ = entry.after.round if was == "absent" and not corrects else entry.round
            earlier.append(_PlacedChange(round_, entry.place, was, now))


def _status_phrases(
    changes: dict[str, list[_PlacedChange]], history: History, names: dict[str, str]
) -> Iterator[_PlacedPhrase]:
    """Yield one sentence for all whose status changes in the same way at the same moment."""
    credits = credits_for_fallen(history)
    groups: dict[tuple[int, int, str, str], list[str]] = {}
    for who, own_changes in changes.items():
        if who not in names:
            continue
        for change in own_changes:
            final = change is own_changes[-1] and change.now == history.fight[who].health
            by = names.get(credits.get(who, ""), "") if final else ""
            status = _ARRIVES if change.was == "absent" else change.now
            groups.setdefault((change.round, change.place, status, by), []).append(names[who])
    for (round_, place, status, by), group in groups.items():
        yield _PlacedPhrase(round_, place, Phrase(_status_sentence(status, group, by), status != _ARRIVES))


def _status_sentence(status: str, names: list[str], by: str) -> str:
    n, who = len(names), words.names(names)
    sentences = {
        _ARRIVES: ngettext("{who} arrives.", "{who} arrive.", n, who=who),
        "active": ngettext("{who} is back in the fight.", "{who} are back in the fight.", n, who=who),
        "withdrawing": ngettext("{who} falls back.", "{who} fall back.", n, who=who),
        "fleeing": ngettext("{who} flees.", "{who} flee.", n, who=who),
        "fled": ngettext("{who} gets away.", "{who} get away.", n, who=who),
        "surrendered": ngettext("{who} surrenders.", "{who} surrender.", n, who=who),
        "unconscious": ngettext("{who} falls unconscious.", "{who} fall unconscious.", n, who=who),
        "dead": ngettext("{who} dies.", "{who} die.", n, who=who),
    }
    credited = {
        "unconscious": ngettext(
            "{who} collapses, felled by {by}.", "{who} collapse, felled by {by}.", n, who=who, by=by
        ),
        "dead": ngettext("{who} dies, slain by {by}.", "{who} die, slain by {by}.", n, who=who, by=by),
    }
    return credited[status] if by and status in credited else sentences[status]


def _paragraphs(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Group phrases so that a paragraph ends when it is long or after a fall, but never before a fall."""
    paragraphs: list[list[Phrase]] = []
    length = 0
    for phrase in phrases:
        if not paragraphs or (not phrase.grave and (length > _LONG_PARAGRAPH or paragraphs[-1][-1].grave)):
            paragraphs.append([])
            length = 0
        paragraphs[-1].append(phrase)
        length += len(phrase.text)
    return paragraphs
