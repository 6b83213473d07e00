"""All that a report says of a fight. No format gets the history, so none can let a secret out."""

from datetime import date
from typing import NamedTuple

from tracker.analysis.secrecy import open_names
from tracker.analysis.statistics.dice import DiceStatistics, dice_statistics
from tracker.analysis.statistics.ledger import LedgerLine, ledger
from tracker.analysis.statistics.progress import Progress, fight_progress
from tracker.analysis.statistics.tally import Tally, tally
from tracker.fight.history import History
from tracker.fight.seats import Seat
from tracker.fight.state import Status
from tracker.text.story import Chapter, story


class Member(NamedTuple):
    name: str
    side: str
    status: Status


class Review(NamedTuple):
    """`postings` have names in the place of ids."""

    title: str
    day: date | None
    ended: bool
    cast: list[Member]
    story: list[Chapter]
    postings: list[LedgerLine]
    progress: Progress
    dice: list[DiceStatistics]
    tally: Tally


def review(history: History, seat: Seat) -> Review:
    fight = history.fight
    names = open_names(fight, seat)
    # One who was removed on its feet was a mistake, or has left the story.
    cast = [
        one
        for one in map(fight.__getitem__, names)
        if fight.arrived(one) and not (one.removed and one.status == "active")
    ]
    return Review(
        fight.setup.title,
        history.records[0].time.date() if history.records and seat.role == "gm" else None,
        fight.ended,
        [Member(one.name, one.sheet.side, one.status) for one in cast],
        story(history, seat),
        [
            each._replace(actor=names.get(each.actor, ""), target=names.get(each.target, ""))
            for each in ledger(history, seat)
        ],
        fight_progress(history, seat),
        dice_statistics(history, seat),
        tally([history], seat),
    )
