"""Bars and sliders."""

from collections.abc import Callable

from tracker.rules.morale import Chances
from tracker.session.sliders import SLIDER_STEP
from tracker.ui.kit.ink import Line, Span

MORALE_BANDS = (("█", "good"), ("▓", "warn"), ("▒", "harm"), ("░", "dim"))


def hits_tone(left: int, whole: int) -> str:
    return "good" if left * 2 > whole else "warn" if left * 4 > whole else "harm"


def hits_bar(left: int, whole: int, width: int) -> Line:
    """Any hit shows, and so does the last that is left."""
    filled = (
        width if left >= whole else 0 if left <= 0 else max(1, min(width - 1, round(width * left / whole)))
    )
    return [Span("█" * filled, hits_tone(left, whole)), Span("░" * (width - filled), "frame")]


def morale_bar(chances: Chances, width: int) -> Line:
    spans, upto, drawn = [], 0, 0
    for chance, (glyph, tone) in zip(chances, MORALE_BANDS, strict=True):
        upto += chance
        spans.append(Span(glyph * (round(upto * width / 100) - drawn), tone))
        drawn = round(upto * width / 100)
    return spans


def points_at(column: int, width: int, most: int) -> int:
    """The parry that a column of the slider stands for."""
    return (
        most
        if column >= width - 1
        else min(most, round(column * most / (width - 1) / SLIDER_STEP) * SLIDER_STEP)
    )


def column_of(points: int, width: int, most: int) -> int:
    return min(width - 1, max(points > 0, round(points * (width - 1) / most))) if most else 0


def slider(points: int, most: int, width: int, move: Callable[[int], None] | None) -> Span:
    knob = column_of(points, width, most)
    click = (lambda column: move(points_at(column, width, most))) if move else None
    return Span("━" * knob + "●" + "─" * (width - knob - 1), "track", click)
