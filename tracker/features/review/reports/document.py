"""What a written report holds, and in what order, whatever its markup."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import NamedTuple

from tracker.core.base.language import _, ngettext
from tracker.core.text.story import Phrase, Story
from tracker.features.review import words as statistics
from tracker.features.review.reports.contents import Review
from tracker.features.review.tally import Tally
from tracker.features.review.words import Table


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    phrases: list[Phrase]


class Aside(NamedTuple):
    """A remark in small print, such as a legend."""

    text: str


Block = Heading | Paragraph | Aside | Table


def title_of(review: Review) -> str:
    return review.title or _("A fight")


def played_on(day: date) -> Aside:
    return Aside(_("Played on {date}.", date=day.strftime(_("%Y-%m-%d"))))


def fight_blocks(review: Review) -> Iterator[Block]:
    yield Heading(title_of(review), 1)
    if review.day:
        yield played_on(review.day)
    yield from story_blocks(review.story, level=2)
    yield Heading(_("Tally for experience"))
    yield from _tally_tables(review.tally)


def story_blocks(story: Story, level: int) -> Iterator[Block]:
    """Yield a story, with the rounds under headings of this level. Rounds that read alike share one."""
    yield from map(Paragraph, story.summary)
    for paragraphs, alike in groupby(story.chapters, lambda chapter: chapter.paragraphs):
        first, *later = (chapter.round for chapter in alike)
        if later:
            yield Heading(_("Rounds {first} to {last}", first=first, last=later[-1]), level)
        else:
            yield Heading(_("Round {n}", n=first), level)
        yield from map(Paragraph, paragraphs)


def tally_blocks(tally: Tally, titles: list[str]) -> Iterator[Block]:
    yield Heading(_("Tally for experience"), 1)
    named = "; ".join(title or _("A fight") for title in titles)
    yield Aside(ngettext("Of {n} fight: {titles}.", "Of {n} fights: {titles}.", tally.fights, titles=named))
    yield from _tally_tables(tally)


def _tally_tables(tally: Tally) -> Iterator[Block]:
    yield statistics.tally_table(tally)
    yield Aside(statistics.tally_legend())
    for make in (statistics.victims_table, statistics.experience_table, statistics.experience_lines_table):
        if (table := make(tally)).rows:
            yield table
