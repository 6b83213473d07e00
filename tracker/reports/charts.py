"""Charts as inline SVG. Each has one line and its own caption, so none needs colour or a key."""

from html import escape
from itertools import groupby
from math import ceil

from tracker.analysis.statistics.dice import BANDS, DiceStatistics
from tracker.analysis.statistics.progress import Series
from tracker.base.language import _

_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 210, 8, 78
_MOST_TICKS = 6
_MOST_DOTS = 30


def line_chart(name: str, detail: str, series: Series, top: int, rounds: range) -> str:
    """From 0 up to `top`. The line breaks where there is no value."""
    top = max([top, *filter(None, series)])

    def x(place: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * place / len(rounds), 1)

    points = [
        None if value is None else (x(place), round(_BOTTOM - (_BOTTOM - _TOP) * value / top, 1))
        for place, value in enumerate(series)
    ]
    parts = [_level(_TOP, top), _level(_BOTTOM, 0), _label(_LEFT, _BOTTOM + 13, _("start"))]
    every = ceil(len(rounds) / _MOST_TICKS)
    parts += [_label(x(place), _BOTTOM + 13, rounds[place - 1]) for place in range(every, len(series), every)]
    for _present, group in groupby(points, bool):
        if run := [each for each in group if each]:
            path = " ".join(f"{across},{down}" for across, down in run)
            parts.append(f'<polygon points="{run[0][0]},{_BOTTOM} {path} {run[-1][0]},{_BOTTOM}"/>')
            parts.append(f'<polyline points="{path}"/>')
            dots = run if len(series) <= _MOST_DOTS else run[-1:]
            parts += [f'<circle cx="{across}" cy="{down}" r="2"/>' for across, down in dots]
    return _figure(name, detail, parts)


def dice_chart(name: str, detail: str, luck: DiceStatistics) -> str:
    """A bar for each band of faces, and a dashed line at what fair dice would give."""
    counts, slot, faces = luck.bands, (_RIGHT - _LEFT) // BANDS, 100 // BANDS
    scale = (_BOTTOM - _TOP) / max(counts)
    parts = [_level(_TOP, max(counts)), _level(_BOTTOM, 0)]
    for band, count in enumerate(counts):
        left, height = _LEFT + band * slot, count * scale
        parts.append(
            f'<rect x="{left + 4}" y="{_BOTTOM - height:.1f}" width="{slot - 8}" height="{height:.1f}"/>'
        )
        parts.append(_label(left + slot / 2, _BOTTOM + 13, f"{band * faces + 1}–{(band + 1) * faces}"))
    fair = _BOTTOM - len(luck.faces) / BANDS * scale
    return _figure(name, detail, [*parts, f'<path class="fair" d="M{_LEFT} {fair:.1f}H{_RIGHT}"/>'])


def _level(y: int, value: int) -> str:
    return f'<path d="M{_LEFT} {y}H{_RIGHT}"/><text class="level" x="{_LEFT - 5}" y="{y + 3}">{value}</text>'


def _label(x: float, y: float, text: object) -> str:
    return f'<text x="{x}" y="{y}">{escape(str(text))}</text>'


def _figure(name: str, detail: str, parts: list[str]) -> str:
    name, detail = escape(name), escape(detail)
    return (
        f"<figure><figcaption><strong>{name}</strong> <span>{detail}</span></figcaption>"
        f'<svg viewBox="0 0 220 96" role="img" aria-label="{name}: {detail}">{"".join(parts)}</svg></figure>'
    )
