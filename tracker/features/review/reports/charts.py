"""Charts as inline SVG. Each has one line and its own caption, so none needs colour or a key."""

from html import escape
from itertools import groupby
from math import ceil

from tracker.core.base.language import _
from tracker.features.review.dice_statistics import BANDS, DiceStatistics
from tracker.features.review.progress import Series

_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 210, 8, 78
_MAX_TICKS = 6
_MAX_DOTS = 30


def line_chart(name: str, detail: str, series: Series, top: int, rounds: range) -> str:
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


def dice_chart(name: str, detail: str, dice: DiceStatistics) -> str:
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
    fair = _BOTTOM - len(dice.faces) / BANDS * scale
    return _figure(name, detail, [*parts, f'<path class="fair" d="M{_LEFT} {fair:.1f}H{_RIGHT}"/>'])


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
