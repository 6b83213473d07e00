"""Keys with a word for each, which can be clicked."""

from collections.abc import Iterable
from string import punctuation
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.keys import format_key, key_to_character
from textual.reactive import reactive
from textual.screen import Screen
from textual.style import Style
from textual.widgets import Static

from tracker.core.base.language import _
from tracker.ui.bindings import shown

GAP = Content("  ")

_BOTH_WAYS = {"right": ("left", "right"), "up": ("up", "down")}


class Hint(NamedTuple):
    key: str
    label: str
    name: str = ""

    @property
    def content(self) -> Content:
        """The key and its word. One hint stands for both directions of an arrow."""
        keys = [clickable(_key_text(key), key) for key in _BOTH_WAYS.get(self.key, (self.key,))]
        label = clickable(f" {self.label}", self.key)
        return Content.assemble(Content.assemble(*keys).stylize("bold $accent"), label)


def hints_of(screen: Screen[None]) -> list[Hint]:
    """Return a hint for each binding with a footer text that applies now."""
    hints: dict[str, Hint] = {}
    for _node, binding, enabled, _tooltip in screen.active_bindings.values():
        if binding.show and enabled:
            hint = Hint(binding.key, _(binding.description), binding.id or "")
            # Textual lists a key that a base class binds too, such as pagedown, before the action's sign.
            if binding.action not in hints or _key_text(binding.key) in punctuation:
                hints[binding.action] = hint
    return list(hints.values())


def rows_of(hints: Iterable[Hint], width: int) -> list[Content]:
    """Lay hints out in rows, and break no hint in two."""
    rows: list[Content] = []
    for hint in hints:
        content = hint.content
        if rows and rows[-1].cell_length + GAP.cell_length + content.cell_length <= width:
            rows[-1] += GAP + content
        else:
            rows.append(content)
    return rows


def _key_text(key: str) -> str:
    """Return a key as it is shown: a sign as itself, and not by Textual's name for it, such as `plus`."""
    sign = format_key(key)
    return sign if len(sign) == 1 and sign in punctuation else shown(key)


def clickable(text: str, key: str) -> Content:
    return Content(text).stylize(Style.from_meta({"key": key}))


class KeyHints(Static):
    """Shows hints, and presses the key of one that is clicked."""

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            event.stop()
            self.app.post_message(events.Key(key, key_to_character(key)))


class HintRows(KeyHints):
    """Hints in as many rows as they need."""

    hints: reactive[list[Hint]] = reactive(list, layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(rows_of(self.hints, width))

    def render(self) -> Content:
        return Content("\n").join(rows_of(self.hints, self.size.width))
