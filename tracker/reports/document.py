"""What a written report holds, and in what order, whatever its markup."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.analysis.statistics.tally import Tally
from tracker.base.language import _, ngettext
from tracker.fight.visibility.review import SeenCombatant
from tracker.reports.review import Review
from tracker.text import statistics, words
from tracker.text.statistics import Table
from tracker.text.story import Phrase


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


def fight_blocks(review: Review) -> Iterator[Block]:
    yield Heading(title_of(review), 1)
    if review.day:
        yield Aside(_("Played on {date}.", date=review.day.strftime(_("%Y-%m-%d"))))
    sides: dict[str, list[SeenCombatant]] = {}
    for member in review.combatants:
        sides.setdefault(member.side, []).append(member)
    for side, members in sides.items():
        yield _side_paragraph(side, words.names([member.name for member in members], most=20) + ".")
    for chapter in review.story:
        yield Heading(_("Round {n}", n=chapter.round))
        yield from map(Paragraph, chapter.paragraphs)
    yield Heading(_("How it ended") if review.ended else _("How it stands"))
    last = review.progress.rounds[-1]
    ending = _("The fight ended in round {n}.") if review.ended else _("The fight goes on in round {n}.")
    yield Paragraph([Phrase(ending.format(n=last))])
    yield from (
        _side_paragraph(side, " ".join(_status_sentences(members))) for side, members in sides.items()
    )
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


def _side_paragraph(side: str, text: str) -> Paragraph:
    return Paragraph([Phrase(f"{side}:", grave=True), Phrase(text)])


def _status_sentences(members: list[SeenCombatant]) -> Iterator[str]:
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
