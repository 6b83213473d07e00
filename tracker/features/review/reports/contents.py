"""All that a report says of a fight. No format gets the history, so none can let a secret out."""

from datetime import date
from typing import NamedTuple

from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.core.fight.visibility.review import SeenCombatant, seen_cast, seen_date, seen_names
from tracker.core.text.story import Story, whole_story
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
        """Whoever has been hidden since keeps the name under which the seat saw it act."""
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
