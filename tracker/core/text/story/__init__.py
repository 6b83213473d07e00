"""A fight as a story. It tells the records in force, as if nothing had ever been corrected.

`happenings` gathers what a seat has learned, and only `summary` looks at more: how the seat sees everyone
at the end. So what is told, left out or called the turning point never depends on a secret.
"""

from typing import NamedTuple

from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.core.text.story.happenings import happenings
from tracker.core.text.story.rounds import Chapter, Phrase, chapter_of
from tracker.core.text.story.summary import summary_of

__all__ = ["Chapter", "Phrase", "Story", "whole_story"]


class Story(NamedTuple):
    """A fight in prose. Its `summary` tells the outcome, the fallen and the turning point."""

    summary: list[list[Phrase]]
    chapters: list[Chapter]


def whole_story(history: History, seat: Seat) -> Story:
    """Return the fight as the seat may read it."""
    rounds = happenings(history, seat)
    chapters = [chapter for chapter in map(chapter_of, rounds) if chapter.paragraphs]
    length = chapters[-1].round if chapters else 0
    return Story(summary_of(history.fight, seat, rounds, length), chapters)
