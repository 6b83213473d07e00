"""The contents of a report. The formats get only these and not the history, so none can reveal a secret."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from tracker.core.base.language import _, ngettext
from tracker.core.documents.blocks import Aside, Block, Heading, played_on, story_blocks
from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.core.fight.visibility.review import SeenCombatant, seen_cast, seen_date, seen_names
from tracker.core.text.story import Story, whole_story
from tracker.features.review import words as statistics
from tracker.features.review.dice_statistics import DiceStatistics, dice_statistics
from tracker.features.review.ledger import LedgerLine, ledger
from tracker.features.review.progress import Progress, fight_progress
from tracker.features.review.tally import Tally, tally


class Review(NamedTuple):
    """The contents of a report. The lines of `ledger` have names instead of ids."""

    title: str
    day: date | None
    ended: bool
    combatants: list[SeenCombatant]
    story: Story
    ledger: list[LedgerLine]
    progress: Progress
    dice: list[DiceStatistics]
    tally: Tally


def review_of(history: History, seat: Seat) -> Review:
    fight = history.fight
    names = seen_names(fight, seat)

    def name(who: str, record: int) -> str:
        """Return the name that the seat knows. One who has since been hidden keeps the name it had then."""
        return names.get(who) or seat.name_of(history.at(record)[who]) if who else ""

    lines = [
        line._replace(actor=name(line.actor, line.record), target=name(line.target, line.record))
        for line in ledger(history, seat)
    ]
    return Review(
        fight.setup.title,
        seen_date(history, seat),
        fight.ended,
        list(seen_cast(fight, seat).values()),
        whole_story(history, seat),
        lines,
        fight_progress(history, seat),
        dice_statistics(history, seat),
        tally([history], seat),
    )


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
