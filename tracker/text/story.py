"""A fight as a story, round by round. It tells what stands, as if nothing had ever been corrected."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from attrs import evolve

from tracker.analysis.credit import fallen
from tracker.analysis.insight import open_names, sight_of
from tracker.analysis.standing import Happening, happenings
from tracker.base.language import N_, _
from tracker.fight import events as e
from tracker.fight.changes import Join, Set
from tracker.fight.history import History
from tracker.fight.seats import Seat
from tracker.fight.views import Sight
from tracker.text.narration import Narrator
from tracker.text.witness import Witness

_LONG_PARAGRAPH = 350  # letters
_PAPERWORK = e.Declared | e.Parried | e.Passed | e.Offered | e.Moved | e.Ended
_ABSENT = "absent"
_TURNS = {
    "active": N_("{who} is back in the fight."),
    "withdrawing": N_("{who} falls back."),
    "fleeing": N_("{who} flees."),
    "fled": N_("{who} is gone from the field."),
    "surrendered": N_("{who} surrenders."),
    "unconscious": N_("{who} falls unconscious."),
    "dead": N_("{who} dies."),
}
_CREDITS = {
    "unconscious": N_("{who} falls unconscious, felled by {by}."),
    "dead": N_("{who} dies, slain by {by}."),
}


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
    for each in happenings(history):
        if text := " ".join(_sentences(each, seat, Narrator(names))):
            beats.append(_Beat(each.place, each.round, Phrase(text)))
        _follow_fates(fates, each, seat)
    credits = fallen(history.opening, history.fight)
    for who in filter(names.__contains__, fates):
        for fate in fates[who]:
            final = fate is fates[who][-1] and fate.now == history.fight[who].health
            by = names.get(credits.get(who, ""), "") if final else ""
            beats.append(_Beat(fate.place, fate.round, _fate_phrase(fate, names[who], by)))
    beats.sort(key=lambda beat: (beat.round, beat.place))
    return [
        Chapter(round_, _paragraphs([beat.phrase for beat in told]))
        for round_, told in groupby(beats, lambda beat: beat.round)
    ]


def _sentences(happening: Happening, seat: Seat, narrator: Narrator) -> list[str]:
    """A player hears only what the player's own log tells of the event."""
    event = happening.event
    if event is None or isinstance(event, _PAPERWORK):
        return []
    if seat.role == "gm":
        return list(narrator.sentences(event))
    bare = evolve(happening.record, event=event, changes=(), corrects=0)
    told = Witness(bare, Sight(happening.before, seat), Sight(happening.after, seat)).sentences()
    if isinstance(event, e.Advanced):
        del told[:1]  # that a round begins, which the heading says
    unknown = _("someone")
    return [each[0].upper() + each[1:] if each.startswith(unknown) else each for each in told]


def _follow_fates(fates: dict[str, list[_Fate]], happening: Happening, seat: Seat) -> None:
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


def _turns(happening: Happening, seat: Seat) -> Iterator[tuple[str, str, str]]:
    """Whose status the seat saw change, from what and to what."""
    changes = happening.record.changes
    touched = [
        each.combatant.id if isinstance(each, Join) else each.who
        for each in changes
        if isinstance(each, Join | Set)
    ]
    if happening.before.round != happening.after.round:
        touched = list(happening.after.roster)
    before, after = sight_of(happening.before, seat), sight_of(happening.after, seat)
    for who in dict.fromkeys(touched):
        if (was := _status(before, who)) != (now := _status(after, who)):
            yield who, was, now


def _status(sight: Sight, who: str) -> str:
    here = sight.sees(who) and not sight.fight[who].removed and sight.fight.arrived(sight.fight[who])
    return sight.fight[who].status if here else _ABSENT


def _fate_phrase(fate: _Fate, name: str, by: str) -> Phrase:
    if fate.was == _ABSENT:
        return Phrase(_("{who} arrives.", who=name))
    return Phrase(_((_CREDITS if by else _TURNS)[fate.now], who=name, by=by), grave=True)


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
