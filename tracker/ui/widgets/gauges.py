"""The bars for hits, power points and morale, and the parry slider's track."""

from textual.content import Content

from tracker.core.rules.morale import Chances
from tracker.core.session.sliders import column_of

_FULL, _EMPTY = "■", "·"
_TRACK = "$text-disabled"
# In the order of Chances. Each has its own glyph, so that they differ without colour too.
MORALE_BANDS = {
    "holds": ("■", "$primary"),
    "withdraws": ("▪", "$warning"),
    "flees": ("▫", "$error"),
    "surrenders": ("·", "$text-muted"),
}


def hits_colour(left: int, whole: int) -> str:
    return "$success" if left * 2 > whole else "$warning" if left * 4 > whole else "$error"


def _filled(left: int, whole: int, width: int) -> int:
    """Return how many cells of a bar are filled. Any loss shows, and so does the last point that is left."""
    if left <= 0:
        return 0
    return width if left >= whole else max(1, min(width - 1, round(width * left / whole)))


def hits_bar(left: int, whole: int, width: int, fresh: int = 0, *, solid: bool = False) -> Content:
    """Return a bar in which the `fresh` hits, lost in this step, are shaded. `solid` is read from afar."""
    full, empty = ("█", "░") if solid else (_FULL, _EMPTY)
    filled = _filled(left, whole, width)
    shaded = min(width - filled, max(1, _filled(left + fresh, whole, width) - filled)) if fresh > 0 else 0
    return Content.assemble(
        (full * filled, hits_colour(left, whole)),
        ("□" * shaded, "$pending"),
        (empty * (width - filled - shaded), _TRACK),
    )


def power_bar(left: int, whole: int, width: int) -> Content:
    return share_bar(left, whole, width, "$boon")


def share_bar(part: int, whole: int, width: int, colour: str) -> Content:
    filled = _filled(part, whole, width)
    return Content.assemble((_FULL * filled, colour), (_EMPTY * (width - filled), _TRACK))


def morale_bar(chances: Chances, width: int) -> Content:
    bands, percent, drawn = [], 0, 0
    for chance, (glyph, colour) in zip(chances, MORALE_BANDS.values(), strict=True):
        percent += chance
        end = round(percent * width / 100)
        bands.append((glyph * (end - drawn), colour))
        drawn = end
    return Content.assemble(*bands)


def slider_track(points: int, most: int, width: int, *, chosen: bool = False) -> Content:
    knob = column_of(points, width, most)
    return Content.assemble(
        ("━" * knob, "$primary"),
        ("◆", "$accent") if chosen else ("●", "$foreground"),
        ("─" * (width - knob - 1), _TRACK),
    )
