"""The one widget. It draws the stage's lines, and repaints only the cells that have changed."""

from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.ui.kit.ink import Line, cells

# Where a span has several tones, the later in this list wins.
TONES = (
    *("dialog", "bar", "frame", "frame-focus", "title", "strong", "party", "foe", "good", "warn", "harm"),
    *(
        "boon",
        "pending",
        "track",
        "notice",
        "refusal",
        "input",
        "dim",
        "key",
        "chosen",
        "replaceable",
        "cursor",
    ),
)

Inked = list[tuple[str, str]]


class Canvas(Widget):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"tone--{tone}" for tone in TONES}
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._inked: list[Inked] = []
        self._tone_styles: dict[str, Style] = {}

    def show(self, lines: list[Line]) -> None:
        inked = [_merged(line) for line in lines]
        before, self.lines, self._inked = self._inked, lines, inked
        if len(before) != len(inked):
            self.refresh()
        elif changed := [
            _difference(y, *pair)
            for y, pair in enumerate(zip(before, inked, strict=True))
            if pair[0] != pair[1]
        ]:
            self.refresh(*changed)

    def notify_style_update(self) -> None:
        self._tone_styles.clear()
        super().notify_style_update()

    def render_lines(self, crop: Region) -> list[Strip]:
        """The canvas has no border or padding, so it can do without the cache that draws those."""
        filters = self.get_line_filters()
        strips = [
            self.render_line(y).crop_extend(crop.x, crop.right, self._style("")) for y in crop.line_range
        ]
        for each in filters:
            strips = [strip.apply_filter(each, self.background_colors[1]) for strip in strips]
        return strips

    def render_line(self, y: int) -> Strip:
        inked = self._inked[y] if y < len(self._inked) else []
        return Strip([Segment(text, self._style(tone)) for text, tone in inked])

    def _style(self, tones: str) -> Style:
        if tones not in self._tone_styles:
            named = sorted(set(tones.split()), key=TONES.index)
            styles = (self.get_component_rich_style(f"tone--{tone}", partial=True) for tone in named)
            self._tone_styles[tones] = Style.chain(self.rich_style, *styles)
        return self._tone_styles[tones]


def _merged(line: Line) -> Inked:
    """Each change of style costs bytes on the link."""
    inked: Inked = []
    for text, tone, _click in line:
        if inked and inked[-1][1] == tone:
            inked[-1] = (inked[-1][0] + text, tone)
        elif text:
            inked.append((text, tone))
    return inked


def _difference(y: int, before: Inked, after: Inked) -> Region:
    width = sum(cells(text) for text, _tone in after)
    start = _shared(before, after, 1)
    end = width - _shared(before[::-1], after[::-1], -1)
    return Region(start, y, end - start, 1) if start < end else Region(0, y, width, 1)


def _shared(before: Inked, after: Inked, direction: int) -> int:
    """How many cells two lines have alike from this end."""
    shared = 0
    for (old, old_tone), (new, new_tone) in zip(before, after, strict=False):
        if old_tone != new_tone:
            break
        if old != new:
            pairs = enumerate(zip(old[::direction], new[::direction], strict=False))
            alike = next((place for place, (a, b) in pairs if a != b), min(len(old), len(new)))
            return shared + cells(
                new[::direction][: max(0, alike - 1)]
            )  # the last may carry a combining mark
        shared += cells(new)
    return shared
