"""The row of keys at the bottom of a screen."""

from typing import Any

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer

from tracker.ui.screen import BaseScreen
from tracker.ui.widgets.key_hints import GAP, Hint, KeyHints, hints_of, rows_of

_ALWAYS = ("help", "quit")


class QuietFooter(Footer):
    """Redraws only when its keys have changed. The stock one rebuilds itself at each change of focus.

    Help and quit stand at the right and always stay. Of the other keys it shows as many as fit
    in `most_rows`.
    """

    def __init__(self, most_rows: int = 1) -> None:
        super().__init__()
        self._most_rows = most_rows
        self._row = KeyHints()
        self._hints: list[Hint] = []

    def compose(self) -> ComposeResult:
        yield self._row

    def bindings_changed(self, screen: Screen[Any]) -> None:
        if not (isinstance(screen, BaseScreen) and screen.is_active):
            return
        order = list(screen.keys_by_name)
        hints = [hint for hint in hints_of(screen) if screen.shows_in_footer(hint.name)]
        hints.sort(key=lambda hint: order.index(hint.name) if hint.name in order else -1)
        if hints != self._hints:
            self._hints = hints
            self._draw()

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)
        self._draw()

    def _draw(self) -> None:
        right = GAP.join(hint.content for hint in self._hints if hint.name in _ALWAYS)
        room = max(0, self.size.width - right.cell_length - GAP.cell_length)
        rows = rows_of((hint for hint in self._hints if hint.name not in _ALWAYS), room)
        *upper, left = rows[: self._most_rows] or [Content()]
        last = Content.assemble(left.truncate(room, pad=True), GAP, right)
        self._row.update(Content("\n").join([*upper, last]), layout=self._most_rows > 1)
