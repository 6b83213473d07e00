"""A list whose highlighted row can be told without colours."""

from rich.segment import Segment
from textual.strip import Strip
from textual.widgets import OptionList


class MarkedList(OptionList, can_focus=False):
    """Options of one row each. The highlighted one has a mark in its left padding."""

    def render_line(self, y: int) -> Strip:
        row = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted:
            return row
        mark = Segment("▶", next(iter(row)).style)
        return Strip.join([Strip([mark]), row.crop(1)])
