"""A word or two in large letters."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tracker.features.guests.ui.large_letters import ROWS, large_letters


class Headline(Widget):
    """Shows the first of `texts` that fits in large letters, or else the first in ordinary ones."""

    ALLOW_SELECT = False

    texts: reactive[tuple[str, ...]] = reactive(("",))

    def render(self) -> Content:
        width, height = self.size
        for text in self.texts:
            for scale in range(height // ROWS, 0, -1):
                if rows := large_letters(text, width, scale):
                    return Content("\n".join(rows))
        return Content(self.texts[0])
