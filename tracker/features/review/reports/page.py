"""A fight's report as an HTML page, with its charts."""

from collections.abc import Iterable, Iterator

from tracker.core.base.language import _, ngettext
from tracker.core.documents.blocks import Aside, Heading
from tracker.core.documents.html import html_block, html_page
from tracker.core.text.words import term
from tracker.features.review import words as statistics
from tracker.features.review.dice_statistics import DiceStatistics
from tracker.features.review.progress import Progress
from tracker.features.review.reports.charts import dice_chart, line_chart
from tracker.features.review.reports.contents import Review, fight_blocks, title_of
from tracker.features.review.words import first_and_last


def fight_page(review: Review) -> str:
    return html_page(title_of(review), fight_blocks(review), _statistics(review))


def _statistics(review: Review) -> Iterator[str]:
    progress = review.progress
    yield html_block(Heading(_("Hits over the rounds")))
    yield _charts(
        line_chart(
            combatant.name,
            f"{first_and_last(combatant.left)}, {term(combatant.status)}",
            combatant.left,
            combatant.hits,
            progress.rounds,
        )
        for combatant in progress.combatants
    )
    yield html_block(Heading(_("Strength and morale")))
    yield html_block(Aside(statistics.progress_legend()))
    yield from _sides(progress)
    if review.dice:
        yield from _dice(review.dice)


def _dice(all_dice: list[DiceStatistics]) -> Iterator[str]:
    yield html_block(Heading(_("The dice")))
    yield html_block(Aside(statistics.dice_legend()))
    yield html_block(statistics.dice_table(all_dice))
    # A chart of a handful of dice would only show chance.
    if charted := [dice for dice in all_dice if dice.verdict != "too-few"]:
        yield html_block(Aside(_("The dashed line shows how many fair dice would fall in each band.")))
        yield _charts(map(_dice_chart, charted))


def _dice_chart(dice: DiceStatistics) -> str:
    roller = statistics.dice_roller(dice)
    detail = ngettext("{n} die ({roller})", "{n} dice ({roller})", len(dice.faces), roller=roller)
    return dice_chart(statistics.dice_owner(dice), detail, dice)


def _sides(progress: Progress) -> Iterator[str]:
    for side in progress.sides:
        yield _charts(
            line_chart(side.side, measure.caption, measure.series, measure.top, progress.rounds)
            for measure in statistics.measures(side)
        )


def _charts(charts: Iterable[str]) -> str:
    return '<div class="charts">\n' + "\n".join(charts) + "\n</div>"
