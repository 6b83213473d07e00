"""What a written report holds, and in what order, whatever its markup."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.analysis.statistics.tally import Tally
from tracker.base.language import _, ngettext
from tracker.reports.review import Member, Review
from tracker.text import statistics, words
from tracker.text.statistics import Table
from tracker.text.story import Phrase


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    phrases: list[Phrase]


class Aside(NamedTuple):
    text: str


Block = Heading | Paragraph | Aside | Table


def title_of(review: Review) -> str:
    return review.title or _("A fight")


def fight_blocks(review: Review) -> Iterator[Block]:
    yield Heading(title_of(review), 1)
    if review.day:
        yield Aside(_("Played on {date}.", date=review.day.strftime(_("%Y-%m-%d"))))
    sides: dict[str, list[Member]] = {}
    for member in review.cast:
        sides.setdefault(member.side, []).append(member)
    for side, members in sides.items():
        yield _of_side(side, words.names([each.name for each in members], most=20) + ".")
    for chapter in review.story:
        yield Heading(_("Round {n}", n=chapter.round))
        yield from map(Paragraph, chapter.paragraphs)
    yield Heading(_("How it ended") if review.ended else _("How it stands"))
    last = review.progress.rounds[-1]
    ending = _("The fight ended in round {n}.") if review.ended else _("The fight goes on in round {n}.")
    yield Paragraph([Phrase(ending.format(n=last))])
    yield from (_of_side(side, " ".join(_outcome(members))) for side, members in sides.items())
    yield Heading(_("Tally for experience"))
    yield from _tables(review.tally)


def tally_blocks(tally: Tally, titles: list[str]) -> Iterator[Block]:
    yield Heading(_("Tally for experience"), 1)
    named = "; ".join(each or _("A fight") for each in titles)
    yield Aside(ngettext("Of {n} fight: {titles}.", "Of {n} fights: {titles}.", tally.fights, titles=named))
    yield from _tables(tally)


def _tables(tally: Tally) -> Iterator[Block]:
    yield statistics.tally_table(tally)
    yield Aside(statistics.tally_legend())
    if (victims := statistics.victims_table(tally)).rows:
        yield victims


def _of_side(side: str, text: str) -> Paragraph:
    return Paragraph([Phrase(f"{side}:", grave=True), Phrase(text)])


def _outcome(members: list[Member]) -> Iterator[str]:
    by_status: dict[str, list[str]] = {}
    for member in members:
        by_status.setdefault(member.status, []).append(member.name)
    for status, names in by_status.items():
        who, count = words.names(names, most=20), len(names)
        if status == "active":
            yield ngettext("{who} is still standing.", "{who} are still standing.", count, who=who)
        elif status == "fled":
            yield ngettext("{who} has got away.", "{who} have got away.", count, who=who)
        elif status == "surrendered":
            yield ngettext("{who} has surrendered.", "{who} have surrendered.", count, who=who)
        else:
            yield ngettext(
                "{who} is {status}.", "{who} are {status}.", count, who=who, status=words.term(status)
            )
