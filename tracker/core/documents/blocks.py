"""The parts that a document is made of, whatever its markup."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import NamedTuple

from tracker.core.base.language import _
from tracker.core.documents.table import Table
from tracker.core.text.story import Phrase, Story


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    phrases: list[Phrase]


class Aside(NamedTuple):
    """A remark in small print, such as a legend."""

    text: str


Block = Heading | Paragraph | Aside | Table


def played_on(day: date) -> Aside:
    return Aside(_("Played on {date}.", date=day.strftime(_("%Y-%m-%d"))))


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
