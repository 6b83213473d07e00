"""A widget made of lines, of which only the changed ones are painted anew, and ways to fit text into them."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.segment import Segment
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

MUTED = "$text-muted"


class Lines(Widget):
    """The base of the board's widgets. Over SSH, a key should cost only the lines that it changes."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.lines: Sequence[Content] = ()

    def show_lines(self, lines: Sequence[Content]) -> None:
        before, self.lines = self.lines, lines
        for y, (old, new) in enumerate(zip_longest(before, lines, fillvalue=Content())):
            if not old.is_same(new):
                self.refresh(Region(0, y, min(self.size.width, max(old.cell_length, new.cell_length)), 1))

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        line = self.lines[y] if y < len(self.lines) else Content()
        segments = line.truncate(width, ellipsis=True, pad=True).render_segments(self.visual_style)
        return Strip(_joined(segments), width)


def _joined(segments: Iterable[Segment]) -> list[Segment]:
    """Join the neighbours that look the same in one style, since each style costs about 40 bytes."""
    joined: list[Segment] = []
    for segment in segments:
        if joined and _can_take_style(segment, joined[-1]):
            joined[-1] = Segment(joined[-1].text + segment.text, joined[-1].style)
        elif joined and _can_take_style(joined[-1], segment):
            joined[-1] = Segment(joined[-1].text + segment.text, segment.style)
        else:
            joined.append(segment)
    return joined


def _can_take_style(segment: Segment, neighbour: Segment) -> bool:
    """Tell whether a segment would look the same in its neighbour's style, as spaces mostly do."""
    if segment.text.strip() or not (segment.style and neighbour.style):
        return segment.style == neighbour.style
    return segment.style.bgcolor == neighbour.style.bgcolor and not any(
        style.reverse or style.underline or style.strike for style in (segment.style, neighbour.style)
    )


def short_name(name: str, width: int) -> str:
    """Cut a name to the width, but keep the number of a copy such as “Skeleton 12”."""
    stem, _gap, number = name.rpartition(" ")
    if cell_len(name) > width > len(number) + 2 and stem and number.isdigit():
        return Content(stem).truncate(width - len(number), ellipsis=True).plain + number
    return Content(name).truncate(max(1, width), ellipsis=True).plain


def name_and_target(name: str, target: str, width: int) -> tuple[str, str]:
    """Return the name, and an arrow with the target if there is room for both in full."""
    for arrow in (" → ", "→") if target else ():
        if cell_len(name + arrow + target) <= width:
            return name, arrow + target
    return short_name(name, width), ""


def spread(left: Content, right: Content, width: int) -> Content:
    """Put one text at each end of a line. The left one gives way."""
    if not right:
        return left
    return Content.assemble(
        left.truncate(max(1, width - right.cell_length - 1), ellipsis=True, pad=True), " ", right
    )


def wrapped(text: Content, width: int) -> list[Content]:
    return [line.rstrip() for line in text.wrap(max(1, width))]


def flowed(items: Iterable[Content], width: int, gap: str = "  ") -> list[Content]:
    """Fill lines with the items. Only one that is wider than a line is broken."""
    lines: list[Content] = []
    for item in items:
        if lines and lines[-1].cell_length + len(gap) + item.cell_length <= width:
            lines[-1] = Content.assemble(lines[-1], gap, item)
        else:
            lines += wrapped(item, width) if item.cell_length > width else [item]
    return lines
