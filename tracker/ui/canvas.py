"""The one widget. It draws the stage's lines, and repaints only the cells that have changed."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import compress, count
from operator import ne
from typing import ClassVar

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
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
    *("boon", "pending", "track", "notice", "refusal", "input"),
    *("dim", "key", "chosen", "replaceable", "cursor"),
)

_WORTH_A_JUMP = 8  # the bytes that it takes to move the cursor

Inked = list[tuple[str, str]]
Row = dict[int, tuple[str, str]]  # each text and its tone, by the column at which it begins


class _Patch(CompositorUpdate):
    """Pieces of rows, each with its place on the screen."""

    def __init__(self, pieces: list[tuple[int, int, Inked]], style_of: Callable[[str], Style]) -> None:
        self.pieces, self.style_of = pieces, style_of

    def render_segments(self, console: Console) -> str:
        colours, pen, codes = COLOR_SYSTEMS[console.color_system or "truecolor"], None, []
        for x, y, run in self.pieces:
            codes.append(f"\x1b[{y + 1};{x + 1}H")
            for text, tone in run:
                if (style := self.style_of(tone)) is not pen:
                    codes.append(_restyling(pen, style, colours))
                    pen = style
                codes.append(text)
        return "".join(codes) + "\x1b[0m"


@cache
def _restyling(old: Style | None, new: Style, colours: ColorSystem) -> str:
    """Colours are most of a patch's bytes, so one that stays is not sent again."""
    if old and new.color and new.bgcolor == old.bgcolor and new.without_color == old.without_color:
        return f"\x1b[{Strip.render_ansi(Style(color=new.color), colours)}m"
    return f"\x1b[0;{Strip.render_ansi(new, colours) or 0}m"


class Canvas(Widget):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"tone--{tone}" for tone in TONES}
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._inked: list[Row] = []
        self._tone_styles: dict[str, Style] = {}

    def show(self, lines: list[Line]) -> None:
        """Changes go out at once. Textual's refresh waits for a timer, and draws all rows between them."""
        inked = [_merged(line) for line in lines]
        before, self.lines, self._inked = self._inked, lines, inked
        if len(before) != len(inked) or self.size != (width_of(lines[0]), len(lines)):
            self.refresh()
        elif pieces := [
            (x, y, run)
            for y, (old, new) in enumerate(zip(before, inked, strict=True))
            if old != new
            for x, run in _differences(old, new)
        ]:
            self.app._display(self.screen, _Patch(pieces, self._style))  # type: ignore[arg-type]

    def notify_style_update(self) -> None:
        self._tone_styles.clear()
        super().notify_style_update()

    def render_lines(self, crop: Region) -> list[Strip]:
        """The canvas has no border or padding, so it can do without the cache that draws those."""
        return [self.render_line(y).crop_extend(crop.x, crop.right, self._style("")) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        inked = self._inked[y].values() if y < len(self._inked) else ()
        return Strip([Segment(text, self._style(tone)) for text, tone in inked])

    def _style(self, tones: str) -> Style:
        if tones not in self._tone_styles:
            named = sorted(set(tones.split()), key=TONES.index)
            styles = (self.get_component_rich_style(f"tone--{tone}", partial=True) for tone in named)
            sample = [Segment(" ", Style.chain(self.rich_style, *styles))]
            for each in self.get_line_filters():  # they change only styles, so once for each will do
                sample = each.apply(sample, self.background_colors[1])
            self._tone_styles[tones] = sample[0].style or Style()
        return self._tone_styles[tones]


def _merged(line: Line) -> Row:
    """Each change of style costs bytes on the link."""
    row: Row = {}
    x, run, last = 0, "", ""
    for text, tone, _click in line:
        if tone == last:
            run += text
        elif text:
            row[x] = run, last
            x, run, last = x + cells(run), text, tone
    row[x] = run, last
    return row


def _differences(before: Row, after: Row) -> Iterator[tuple[int, Inked]]:
    """Each run of spans that was not there before, with its column."""
    run: Inked = []
    start = 0
    for x, span in after.items():
        was, tail = before.get(x), 0
        if was != span:
            text, tone = span
            head, tail = _alike(was[0], text) if was and was[1] == tone else (0, 0)
            start, head = (start, 0) if run else (x + cells(text[:head]), head)
            run.append((text[head : len(text) - tail], tone))
        if run and (tail or was == span):
            yield start, run
            run = []
    if run:
        yield start, run


def _alike(old: str, new: str) -> tuple[int, int]:
    """How many letters at each end need no repainting. Only at a space is it sure that a cell begins."""
    same = next(compress(count(), map(ne, old, new)), min(len(old), len(new)))
    head = max(0, new.rfind(" ", 0, same))
    blanks = min(len(each) - len(each.rstrip(" ")) for each in (old, new))
    return head, blanks if blanks > _WORTH_A_JUMP and cells(old) == cells(new) else 0
