"""A fight's report as an HTML page, with its charts."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from math import ceil

from tracker.core.base.language import _, ngettext
from tracker.core.documents.blocks import Aside, Heading
from tracker.core.documents.html import html_block, html_page
from tracker.core.text.words import term
from tracker.features.review import words as statistics
from tracker.features.review.dice_statistics import BANDS, DiceStatistics
from tracker.features.review.progress import Progress, Series
from tracker.features.review.reports.contents import Review, fight_blocks, title_of
from tracker.features.review.words import first_and_last

# The edges of the drawing within a chart.
_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 210, 8, 78
_MAX_TICKS = 6
_MAX_DOTS = 30


def fight_page(review: Review) -> str:
    return html_page(title_of(review), fight_blocks(review), _statistics(review))


def _statistics(review: Review) -> Iterator[str]:
    progress = review.progress
    yield html_block(Heading(_("Hits over the rounds")))
    yield _charts(
        _line_chart(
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


def _sides(progress: Progress) -> Iterator[str]:
    for side in progress.sides:
        yield _charts(
            _line_chart(side.side, measure.caption, measure.series, measure.top, progress.rounds)
            for measure in statistics.measures(side)
        )


def _charts(charts: Iterable[str]) -> str:
    return '<div class="charts">\n' + "\n".join(charts) + "\n</div>"


# The charts are inline SVG. Each has one line and its own caption, so none needs colour or a key.


def _line_chart(name: str, detail: str, series: Series, top: int, rounds: range) -> str:
    """Draw a series on a scale from 0 to `top`. The line breaks where there is no value."""
    top = max([top, *filter(None, series)])

    def x(index: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * index / len(rounds), 1)

    points = [
        None if value is None else (x(index), round(_BOTTOM - (_BOTTOM - _TOP) * value / top, 1))
        for index, value in enumerate(series)
    ]
    parts = [_grid_line(_TOP, top), _grid_line(_BOTTOM, 0), _label(_LEFT, _BOTTOM + 13, _("start"))]
    tick_interval = ceil(len(rounds) / _MAX_TICKS)
    parts += [
        _label(x(index), _BOTTOM + 13, rounds[index - 1])
        for index in range(tick_interval, len(series), tick_interval)
    ]
    for _present, group in groupby(points, bool):
        if run := [point for point in group if point]:
            path = " ".join(f"{across},{down}" for across, down in run)
            parts.append(f'<polygon points="{run[0][0]},{_BOTTOM} {path} {run[-1][0]},{_BOTTOM}"/>')
            parts.append(f'<polyline points="{path}"/>')
            dots = run if len(series) <= _MAX_DOTS else run[-1:]
            parts += [f'<circle cx="{across}" cy="{down}" r="2"/>' for across, down in dots]
    return _figure(name, detail, parts)


def _dice_chart(dice: DiceStatistics) -> str:
    """Draw a bar for each band of faces, and a dashed line at what fair dice would give."""
    counts, width, faces = dice.bands, (_RIGHT - _LEFT) // BANDS, 100 // BANDS
    scale = (_BOTTOM - _TOP) / max(counts)
    parts = [_grid_line(_TOP, max(counts)), _grid_line(_BOTTOM, 0)]
    for band, count in enumerate(counts):
        left, height = _LEFT + band * width, count * scale
        parts.append(
            f'<rect x="{left + 4}" y="{_BOTTOM - height:.1f}" width="{width - 8}" height="{height:.1f}"/>'
        )
        parts.append(_label(left + width / 2, _BOTTOM + 13, f"{band * faces + 1}–{(band + 1) * faces}"))
    roller = statistics.dice_roller(dice)
    detail = ngettext("{n} die ({roller})", "{n} dice ({roller})", len(dice.faces), roller=roller)
    fair = _BOTTOM - len(dice.faces) / BANDS * scale
    parts.append(f'<path class="fair" d="M{_LEFT} {fair:.1f}H{_RIGHT}"/>')
    return _figure(statistics.dice_owner(dice), detail, parts)


def _grid_line(y: int, value: int) -> str:
    """Draw a horizontal line with its value beside it."""
    return f'<path d="M{_LEFT} {y}H{_RIGHT}"/><text class="level" x="{_LEFT - 5}" y="{y + 3}">{value}</text>'


def _label(x: float, y: float, text: object) -> str:
    return f'<text x="{x}" y="{y}">{escape(str(text))}</text>'


def _figure(name: str, detail: str, parts: list[str]) -> str:
    name, detail = escape(name), escape(detail)
    return (
        f"<figure><figcaption><strong>{name}</strong> <span>{detail}</span></figcaption>"
        f'<svg viewBox="0 0 220 96" role="img" aria-label="{name}: {detail}">{"".join(parts)}</svg></figure>'
    )
