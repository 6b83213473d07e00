"""A document as one HTML page, which loads nothing and runs nothing."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from tracker.core.base.language import _, current_language, ngettext
from tracker.core.text.words import term
from tracker.features.review import words as statistics
from tracker.features.review.dice_statistics import DiceStatistics
from tracker.features.review.progress import Progress
from tracker.features.review.reports.charts import dice_chart, line_chart
from tracker.features.review.reports.contents import Review
from tracker.features.review.reports.document import Aside, Block, Heading, Paragraph, fight_blocks, title_of
from tracker.features.review.words import Table, first_and_last

_STYLE = Path(__file__).with_suffix(".css")
_PAGE = """<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def fight_page(review: Review) -> str:
    return _page(title_of(review), [*map(_block, fight_blocks(review)), *_statistics(review)])


def plain_page(title: str, blocks: Iterable[Block]) -> str:
    return _page(title, map(_block, blocks))


def _page(title: str, parts: Iterable[str]) -> str:
    style = _STYLE.read_text(encoding="utf-8")
    return _PAGE.format(language=current_language(), title=escape(title), style=style, body="\n".join(parts))


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{escape(text)}</h{level}>"
        case Aside(text):
            return f'<p class="aside">{escape(text)}</p>'
        case Paragraph(phrases):
            marked = (
                f"<strong>{escape(text)}</strong>" if grave else escape(text) for text, grave in phrases
            )
            return f"<p>{' '.join(marked)}</p>"
        case Table(head, rows, numeric):
            body = "\n".join(_row("td", cells, numeric) for cells in rows)
            return (
                f'<div class="table"><table><thead>{_row("th", head, numeric)}</thead>\n{body}</table></div>'
            )


def _row(tag: str, cells: list[str], numeric: tuple[int, ...]) -> str:
    html = ""
    for column, cell in enumerate(cells):
        attributes = ' class="number"' if column in numeric else ""
        html += f"<{tag}{attributes}>{escape(cell)}</{tag}>"
    return f"<tr>{html}</tr>"


def _statistics(review: Review) -> Iterator[str]:
    progress = review.progress
    yield _block(Heading(_("Hits over the rounds")))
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
    yield _block(Heading(_("Strength and morale")))
    yield _block(Aside(statistics.progress_legend()))
    yield from _sides(progress)
    if review.dice:
        yield from _dice(review.dice)


def _dice(all_dice: list[DiceStatistics]) -> Iterator[str]:
    yield _block(Heading(_("The dice")))
    yield _block(Aside(statistics.dice_legend()))
    yield _block(statistics.dice_table(all_dice))
    # A chart of a handful of dice would only show chance.
    if charted := [dice for dice in all_dice if dice.verdict != "too-few"]:
        yield _block(Aside(_("The dashed line shows how many fair dice would fall in each band.")))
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
