"""The one widget. It draws the stage's lines, and repaints only the cells that have changed."""

from collections.abc import Iterator
from typing import ClassVar

from rich.console import Console
from rich.control import Control
from rich.segment import Segment
from rich.style import Style
from textual._compositor import CompositorUpdate
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.ui.kit.ink import Line, cells, width_of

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

_WORTH_A_JUMP = 8  # the bytes that it takes to move the cursor

Inked = list[tuple[str, str]]


class _Patch(CompositorUpdate):
    """Pieces of rows, each with its place on the screen."""

    def __init__(self, pieces: list[tuple[int, int, Strip]]) -> None:
        self.pieces = pieces

    def render_segments(self, console: Console) -> str:
        return "".join(
            Control.move_to(x, y).segment.text + strip.render(console) for x, y, strip in self.pieces
        )


class Canvas(Widget):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"tone--{tone}" for tone in TONES}
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._inked: list[Inked] = []
        self._tone_styles: dict[str, Style] = {}

    def show(self, lines: list[Line]) -> None:
        """Changes go out at once. Textual's refresh waits for a timer, and draws all rows between them."""
        inked = [_merged(line) for line in lines]
        before, self.lines, self._inked = self._inked, lines, inked
        if len(before) != len(inked) or self.size != (width_of(lines[0]), len(lines)):
            self.refresh()
        elif pieces := [
            (x, y, self._filtered(self._strip(run)))
            for y, (old, new) in enumerate(zip(before, inked, strict=True))
            if old != new
            for x, run in _differences(old, new)
        ]:
            self.app._display(self.screen, _Patch(pieces))  # type: ignore[arg-type]

    def notify_style_update(self) -> None:
        self._tone_styles.clear()
        super().notify_style_update()

    def render_lines(self, crop: Region) -> list[Strip]:
        """The canvas has no border or padding, so it can do without the cache that draws those."""
        return [
            self._filtered(self.render_line(y).crop_extend(crop.x, crop.right, self._style("")))
            for y in crop.line_range
        ]

    def render_line(self, y: int) -> Strip:
        return self._strip(self._inked[y] if y < len(self._inked) else [])

    def _strip(self, inked: Inked) -> Strip:
        return Strip([Segment(text, self._style(tone)) for text, tone in inked])

    def _filtered(self, strip: Strip) -> Strip:
        for each in self.get_line_filters():
            strip = strip.apply_filter(each, self.background_colors[1])
        return strip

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


def _differences(before: Inked, after: Inked) -> Iterator[tuple[int, Inked]]:
    """Each run of spans that was not there before, with its column."""
    old, x = {}, 0
    for span in before:
        old[x] = span
        x += cells(span[0])
    run: Inked = []
    start = x = 0
    for span in after:
        (text, tone), was, width = span, old.get(x), cells(span[0])
        head, tail = _alike(was[0], text) if was and was != span and was[1] == tone else (0, 0)
        if was != span:
            start, head = (start, 0) if run else (x + cells(text[:head]), head)
            run.append((text[head : len(text) - tail], tone))
        if run and (tail or was == span):
            yield start, run
            run = []
        x += width
    if run:
        yield start, run


def _alike(old: str, new: str) -> tuple[int, int]:
    """How many letters at each end need no repainting. Only at a space is it sure that a cell begins."""
    same = next(
        (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new))
    )
    head = max(0, new.rfind(" ", 0, same))
    blanks = min(len(each) - len(each.rstrip(" ")) for each in (old, new))
    return head, blanks if blanks > _WORTH_A_JUMP and cells(old) == cells(new) else 0
