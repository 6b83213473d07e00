"""A fight as a story, round by round. It tells what stands, as if nothing had ever been corrected."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tracker.analysis.secrecy import open_names, sight_of
from tracker.analysis.statistics.credit import fallen
from tracker.analysis.statistics.effective_log import EffectiveRecord, effective_log
from tracker.base.language import ngettext
from tracker.fight import events as e
from tracker.fight.changes import Join, Set, touched_by
from tracker.fight.history import History
from tracker.fight.seats import Seat
from tracker.fight.views import Sight
from tracker.text import words
from tracker.text.narration import Narrator

_LONG_PARAGRAPH = 350  # letters
_ABSENT, _ARRIVES = "absent", "arrives"


class Phrase(NamedTuple):
    """`grave` marks a turn in someone's fate."""

    text: str
    grave: bool = False


class Chapter(NamedTuple):
    round: int
    paragraphs: list[list[Phrase]]


class _Beat(NamedTuple):
    place: int
    round: int
    phrase: Phrase


class _Fate(NamedTuple):
    place: int
    round: int
    was: str
    now: str


def story(history: History, seat: Seat) -> list[Chapter]:
    """A round in which nothing happened has no chapter."""
    names = open_names(history.fight, seat)
    beats: list[_Beat] = []
    fates: dict[str, list[_Fate]] = {}
    for each in effective_log(history):
        if each.event and (text := Narrator(sight_of(each.after, seat), names).passage(each.event)):
            beats.append(_Beat(each.place, each.round, Phrase(text)))
        _follow_fates(fates, each, seat)
    beats += _fate_beats(fates, history, names)
    beats.sort(key=lambda beat: (beat.round, beat.place))
    return [
        Chapter(round_, _paragraphs([beat.phrase for beat in told]))
        for round_, told in groupby(beats, lambda beat: beat.round)
    ]


def _follow_fates(fates: dict[str, list[_Fate]], happening: EffectiveRecord, seat: Seat) -> None:
    """A correction unsays a fall, where the log would have the dead come to."""
    record = happening.record
    revises = bool(record.corrects) or isinstance(record.event, e.Voided)
    for who, was, now in _turns(happening, seat):
        own = fates.setdefault(who, [])
        while revises and own and was != now and was != "active" and own[-1].was != _ABSENT:
            was = own.pop().was
        if now == _ABSENT and revises:
            own.clear()
        elif now not in (was, _ABSENT):
            # Reinforcements come with the new round, and all else belongs to the one that ends.
            arrives = was == _ABSENT and not revises
            own.append(
                _Fate(happening.place, happening.after.round if arrives else happening.round, was, now)
            )


def _turns(happening: EffectiveRecord, seat: Seat) -> Iterator[tuple[str, str, str]]:
    """Whose status the seat saw change, from what and to what."""
    touched = touched_by(each for each in happening.record.changes if isinstance(each, Join | Set))
    if happening.before.round != happening.after.round:
        touched = list(happening.after.roster)
    before, after = sight_of(happening.before, seat), sight_of(happening.after, seat)
    for who in dict.fromkeys(touched):
        if (was := _status(before, who)) != (now := _status(after, who)):
            yield who, was, now


def _status(sight: Sight, who: str) -> str:
    here = sight.sees(who) and not sight.fight[who].removed and sight.fight.arrived(sight.fight[who])
    return sight.fight[who].status if here else _ABSENT


def _fate_beats(fates: dict[str, list[_Fate]], history: History, names: dict[str, str]) -> Iterator[_Beat]:
    """Those who meet the same fate at the same moment share a sentence."""
    credits = fallen(history)
    shared: dict[tuple[int, int, str, str], list[str]] = {}
    for who in filter(names.__contains__, fates):
        for fate in fates[who]:
            final = fate is fates[who][-1] and fate.now == history.fight[who].health
            by = names.get(credits.get(who, ""), "") if final else ""
            turn = _ARRIVES if fate.was == _ABSENT else fate.now
            shared.setdefault((fate.place, fate.round, turn, by), []).append(names[who])
    for (place, round_, turn, by), whos in shared.items():
        yield _Beat(place, round_, Phrase(_fate_sentence(turn, whos, by), grave=turn != _ARRIVES))


def _fate_sentence(turn: str, names: list[str], by: str) -> str:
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
    return credited[turn] if by and turn in credited else sentences[turn]


def _paragraphs(phrases: list[Phrase]) -> list[list[Phrase]]:
    """One ends when it has grown long, or after a fall, but never before one."""
    paragraphs: list[list[Phrase]] = []
    length = 0
    for phrase in phrases:
        if not paragraphs or (not phrase.grave and (length > _LONG_PARAGRAPH or paragraphs[-1][-1].grave)):
            paragraphs.append([])
            length = 0
        paragraphs[-1].append(phrase)
        length += len(phrase.text)
    return paragraphs
