"""What covers a screen in a window that is too small for it."""

from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

from tracker.base.language import _

SMALLEST = Size(60, 18)


def is_too_small(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


class TooSmall(Widget):
    def render(self) -> Content:
        columns, rows = SMALLEST
        return Content(
            _("This window is too small. Make it at least {columns}×{rows}.", columns=columns, rows=rows)
        )


def cover_if_too_small(screen: Screen[None], size: Size) -> None:
    covers = screen.query_children(TooSmall)
    if not is_too_small(size):
        for cover in covers:
            cover.remove()
    elif not covers:
        screen.mount(TooSmall())
