"""What covers a screen in a window that is too small for it."""

from typing import Any

from textual.app import App
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

from tracker.core.base.language import _

SMALLEST = Size(60, 18)
FITS_A_PHONE = "-phone"  # the class of a screen that also works in these sizes, upright and on its side
_PHONE = (Size(38, 15), Size(90, 14))


def _least_sizes(app: App[Any]) -> tuple[Size, ...]:
    """Return the sizes of which the window must reach one. A modal goes by the screen below it."""
    screens = [screen for screen in app.screen_stack if not screen.is_modal]
    return (SMALLEST, *_PHONE) if screens and screens[-1].has_class(FITS_A_PHONE) else (SMALLEST,)


def is_too_small(app: App[Any]) -> bool:
    return all(app.size.width < columns or app.size.height < rows for columns, rows in _least_sizes(app))


class TooSmall(Widget):
    def render(self) -> Content:
        width, height = self.app.size
        columns, rows = min(
            _least_sizes(self.app),
            key=lambda least: max(0, least.width - width) + 2 * max(0, least.height - height),
        )
        advice = _("This window is too small. Make it at least {columns}×{rows}.", columns=columns, rows=rows)
        if _PHONE[0] in _least_sizes(self.app):
            advice += " " + _("On a phone, put the keyboard away or choose a smaller font.")
        return Content(advice)


def cover_if_too_small(screen: Screen[None]) -> None:
    covers = screen.query_children(TooSmall)
    if not is_too_small(screen.app):
        for cover in covers:
            cover.remove()
    elif not covers:
        screen.mount(TooSmall())
