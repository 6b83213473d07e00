"""The campaign's chronicle: its fights, and what the journal has of the time between them."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from attrs import evolve

from tracker.core.base.errors import Refusal
from tracker.core.base.files import Stamp, stamp
from tracker.core.base.language import _, current_language, ngettext
from tracker.core.base.strings import printable
from tracker.core.documents.blocks import Aside, Block, Heading, Paragraph, played_on, story_blocks
from tracker.core.documents.html import html_page
from tracker.core.documents.markdown import markdown
from tracker.core.fight.history import History
from tracker.core.fight.seats import GAME_MASTER, TABLE
from tracker.core.library.library import Library
from tracker.core.store.save import Save
from tracker.core.text import words
from tracker.core.text.story import Chapter, Phrase, Story, whole_story
from tracker.features.campaign.journal.entries import Entry
from tracker.features.campaign.journal.file import read_journal
from tracker.features.campaign.journal.members import members_of
from tracker.features.campaign.played_fights import PlayedFight, PlayedFights, campaign_cache
from tracker.features.campaign.words import MOST_NAMES, entry_sentence, item_used, level_sentences

FORMATS = ("md", "html")

_Item = Entry | PlayedFight


def written_chronicle(library: Library, file_format: str, *, for_players: bool) -> bytes:
    """Return the chronicle of the library's campaign in one of the `FORMATS`."""
    title = _("Chronicle: {campaign}", campaign=library.campaign.name)
    blocks = [Heading(title, 1), *chronicle_blocks(library, for_players=for_players)]
    return (markdown(blocks) if file_format == "md" else html_page(title, blocks)).encode(errors="replace")


def chronicle_blocks(library: Library, *, for_players: bool) -> list[Block]:
    chronicle = _Chronicle(library, for_players)
    blocks = list(chronicle.blocks())
    chronicle.write_caches()
    return blocks


class _Chronicle:
    def __init__(self, library: Library, for_players: bool) -> None:
        self._entries = read_journal(library.journal_file).in_force
        if for_players:
            secret = {member.who for member in members_of(library) if member.is_secret}
            self._entries = list(_without(secret, self._entries))
        self._for_players = for_players
        self._seat = TABLE if for_players else GAME_MASTER
        self._stories = campaign_cache(library, f"stories-{self._seat.role}-{current_language()}")
        self._fights = PlayedFights(library, self._tell)

    def write_caches(self) -> None:
        self._fights.cache.write()
        self._stories.write()

    def blocks(self) -> Iterator[Block]:
        bookings = [entry for entry in self._entries if entry.kind == "fight"]
        # Only its booking tells a fight that the party has fought from the GM's rehearsal of one.
        items = _in_order(self._entries, [] if self._for_players else self._fights.unbooked(bookings))
        if not items:
            yield Paragraph([Phrase(_("Nothing has happened yet."))])
        for is_fight, run in groupby(items, lambda item: not isinstance(item, Entry) or item.kind == "fight"):
            if not is_fight:
                yield Heading(_("Between the fights"))
            for item in run:
                yield from self._item(item)
        if not self._for_players:
            told = {path for booking in bookings for path in self._fights.places_of(booking)}
            for path in sorted(self._fights.faults.keys() - told):
                yield Aside(_("The save {name} cannot be read, and is left out.", name=printable(path.name)))

    def _item(self, item: _Item) -> Iterator[Block]:
        if isinstance(item, PlayedFight):
            yield from _heading(item.title, item.began)
            yield from self._story(item.path)
        elif item.kind == "fight":
            fight = self._fights.booked(item)
            yield from _heading(fight.title if fight else item.title, _time_of(item))
            yield from self._story(fight.path) if fight else [self._lost(item)]
            points = () if self._for_players else _points(item)  # they tell the foes' levels
            if phrases := [*points, *_levels(item)]:
                yield Heading(_("Experience"), 3)
                yield Paragraph(phrases)
        elif phrases := [*_between_fights(item, with_reason=not self._for_players), *_levels(item)]:
            yield Paragraph(phrases)

    def _story(self, path: Path) -> Iterator[Block]:
        with suppress(TypeError, ValueError):
            return story_blocks(_story_from(self._stories.get(path)), level=3)
        before = stamp(path)
        try:
            history = Save(path).history
        except Refusal:  # it has changed since it was found
            return iter([Aside(_("The story of this fight is lost."))])
        return story_blocks(self._tell(path, before, history), level=3)

    def _tell(self, path: Path, before: Stamp, history: History) -> Story:
        story = whole_story(history, self._seat)
        self._stories.put(path, before, story)
        return story

    def _lost(self, booking: Entry) -> Aside:
        """Say why a booked fight has no story. A file's name can give a secret away."""
        if self._for_players:
            return Aside(_("The story of this fight is lost."))
        name = printable(booking.save)
        if any(path in self._fights.faults for path in self._fights.places_of(booking)):
            return Aside(
                _("The save {name} is damaged. “overroll recover” may bring its story back.", name=name)
            )
        return Aside(_("The save {name} is no longer there, so this fight has no story.", name=name))


def _without(secret: set[str], entries: list[Entry]) -> Iterator[Entry]:
    """Yield the entries as if these members were not in the party."""
    for entry in entries:
        told = evolve(entry, changes=tuple(change for change in entry.changes if change.who not in secret))
        if entry.kind == "fight" or (told.names and entry.caster not in secret):
            yield told


def _story_from(data: Any) -> Story:
    """Return the story that JSON has made into lists."""

    def paragraphs(lists: Any) -> list[list[Phrase]]:
        return [[Phrase(*phrase) for phrase in paragraph] for paragraph in lists]

    summary, chapters = data
    return Story(paragraphs(summary), [Chapter(number, paragraphs(told)) for number, told in chapters])


def _in_order(entries: list[Entry], unbooked: list[PlayedFight]) -> list[_Item]:
    """Keep the journal's order, and put each unbooked fight before the first entry that is later."""
    items: list[_Item] = []
    waiting = list(unbooked)
    for entry in entries:
        while waiting and waiting[0].began.timestamp() < _time_of(entry).timestamp():
            items.append(waiting.pop(0))
        items.append(entry)
    return [*items, *waiting]


def _time_of(entry: Entry) -> datetime:
    return entry.began or entry.time


def _heading(title: str, began: datetime) -> Iterator[Block]:
    yield Heading(title or _("A fight"))
    yield played_on(began)


def _points(booking: Entry) -> Iterator[Phrase]:
    for change in booking.changes:
        if points := change.points:
            yield Phrase(_earns([change.name], points) + ".")


def _earns(names: list[str], points: int) -> str:
    who, n = words.names(names, MOST_NAMES), len(names)
    amount = ngettext("one experience point", "{n} experience points", abs(points))
    if points < 0:
        return ngettext("{who} loses {points}", "{who} each lose {points}", n, who=who, points=amount)
    return ngettext("{who} earns {points}", "{who} each earn {points}", n, who=who, points=amount)


def _levels(entry: Entry) -> list[Phrase]:
    return [Phrase(sentence, grave=True) for sentence in level_sentences(entry)]


def _between_fights(entry: Entry, *, with_reason: bool) -> Iterator[Phrase]:
    """Tell a rest, a healing or an award. What was healed, days and supplies are only bookkeeping."""
    who, caster = words.names(entry.names, MOST_NAMES), entry.caster_name
    match entry.kind:
        case "rest":
            yield Phrase(entry_sentence(entry))
        case "heal":
            yield Phrase(
                ngettext(
                    "{who} has wounds tended.", "{who} have their wounds tended.", len(entry.names), who=who
                )
            )
        case "spell" if entry.names == [caster]:
            yield Phrase(_("{who} casts {spell}.", who=caster, spell=entry.spell))
        case "spell":
            yield Phrase(_("{who} casts {spell} on {targets}.", who=caster, spell=entry.spell, targets=who))
        case "use":
            yield Phrase(f"{item_used(entry)}.")
        case "award":
            reason = f": {entry.reason.removesuffix('.')}" if entry.reason and with_reason else ""
            yield Phrase(f"{_earns(entry.names, entry.points)}{reason}.")
