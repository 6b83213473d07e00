"""What a written report or tally holds, and in what order."""

from collections.abc import Iterator

from tracker.core.base.language import _, ngettext
from tracker.core.documents.blocks import Aside, Block, Heading, played_on, story_blocks
from tracker.features.review import words as statistics
from tracker.features.review.reports.contents import Review
from tracker.features.review.tally import Tally


def title_of(review: Review) -> str:
    return review.title or _("A fight")


def fight_blocks(review: Review) -> Iterator[Block]:
    yield Heading(title_of(review), 1)
    if review.day:
        yield played_on(review.day)
    yield from story_blocks(review.story, level=2)
    yield Heading(_("Tally for experience"))
    yield from _tally_tables(review.tally)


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
