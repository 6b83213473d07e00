"""The row at the top of a screen."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

_SHORTEST_TITLE = 12


class TopBar(Widget):
    """A title and its badges at the left, and a note such as the round at the right."""

    parts: reactive[tuple[str, tuple[str | Content, ...], str | Content]] = reactive(("", (), ""))

    def show(self, title: str, badges: Iterable[str | Content] = (), right: str | Content = "") -> None:
        self.parts = title, tuple(badge for badge in badges if badge), right

    @staticmethod
    def room_for_badge(width: int, right: str) -> int:
        """Return how wide a lone badge can be in a window, beside the padding, a short title and the note."""
        return width - 2 - _SHORTEST_TITLE - len(" · ") - Content(f"  {right}").cell_length

    def render(self) -> Content:
        """Draw the bar. Where there is too little room, the title is cut first, and then the badges."""
        title, badges, note = self.parts
        right = Content.assemble("  ", note if isinstance(note, Content) else (note, "bold $primary"))
        room = max(0, self.size.width - right.cell_length)
        tags = Content.assemble(
            *(Content.assemble((" · ", "$text-disabled"), _badge(badge)) for badge in badges)
        )
        name = Content.styled(title, "bold $accent")
        name = name.truncate(max(_SHORTEST_TITLE, room - tags.cell_length), ellipsis=True)
        return (name + tags).truncate(room, ellipsis=True, pad=True) + right


def _badge(badge: str | Content) -> Content:
    return badge if isinstance(badge, Content) else Content.styled(badge, "$text-muted")
