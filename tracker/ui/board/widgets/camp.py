"""The cards of one camp. Only those in view are widgets, however many there are."""

from collections.abc import Callable, Sequence
from math import ceil

from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from tracker.core.base.language import _
from tracker.core.text import words
from tracker.ui.board.models.copies import Copies
from tracker.ui.board.widgets.card import Card
from tracker.ui.board.widgets.card_face import CardFace, CardShape
from tracker.ui.widgets.lines import MUTED

# How many lines a card's badges may take, from the most generous down. A compact card needs none.
_BADGE_LINES = {False: (4, 2, 1), True: (3, 1, 0)}
# For the log's sake, badges get further lines only within this share of the room, unless a wound is pending.
_GENEROUS_SHARE = 0.87

FaceOf = Callable[[Copies, CardShape], CardFace]
CardRow = list[CardFace]


class Camp(Widget):
    """A grid of cards under a heading. It scrolls by whole rows, and reuses its cards as it does."""

    class Scrolled(Message):
        """The mouse wheel has moved the rows."""

    def __init__(self, face_of: FaceOf, marked: Callable[[CardFace], CardFace], *, id: str) -> None:
        """`face_of` gives a plain card, which is enough to measure it, and `marked` adds its mark."""
        super().__init__(id=id)
        self._face_of, self._marked = face_of, marked
        self._rows: dict[tuple[int, CardShape], CardRow] = {}
        self._cards: list[Card] = []
        self._members: Sequence[Copies] = ()
        self._columns = self._room = 1
        self._heights: list[int] = []
        self._top = 0  # the first row in view

    def show(
        self, members: Sequence[Copies], columns: int, shape: CardShape, room: int, keep: Sequence[str]
    ) -> None:
        """Show as many rows as fit into `room` lines, with the cards in `keep` among them."""
        self.display = bool(members)
        if not members:
            return
        self._members, self._columns, self._room = members, columns, room
        self._rows = {}
        shape = self._with_room_for_badges(shape)
        places = {copy.id: place for place, copies in enumerate(members) for copy in copies}
        kept = [places[who] for who in keep if who in places]
        rows = self._bring_into_view([place // columns for place in kept], shape)
        self._show_heading(sum(map(len, rows)))
        self._pin(rows, kept, shape)
        self._show_rows(rows)

    def _with_room_for_badges(self, shape: CardShape) -> CardShape:
        *generous, least = (shape._replace(badge_lines=lines) for lines in _BADGE_LINES[shape.compact])
        if self._row_count <= self._room:
            for wanted in generous:
                rows = [self._row(index, wanted) for index in range(self._row_count)]
                pending = any(
                    tag.tone == "pending" for row in rows for face in row for tag in face.card.badges
                )
                if sum(map(_height, rows)) <= self._room * (1 if pending else _GENEROUS_SHARE):
                    return wanted
        return least

    @property
    def faces(self) -> list[CardFace]:
        """The faces of the cards in view."""
        return [card.face for card in self._cards if card.display and self.display]

    @property
    def _row_count(self) -> int:
        return ceil(len(self._members) / self._columns)

    def _row(self, index: int, shape: CardShape) -> CardRow:
        if (index, shape) not in self._rows:
            members = self._members[index * self._columns : (index + 1) * self._columns]
            self._rows[index, shape] = [self._face_of(member, shape) for member in members]
        return self._rows[index, shape]

    def _fitting(self, indexes: range, shape: CardShape) -> list[CardRow]:
        rows: list[CardRow] = []
        used = 0
        for index in indexes:
            row = self._row(index, shape)
            used += _height(row)
            if rows and used > self._room:
                break
            rows.append(row)
        return rows

    def _rows_from(self, top: int, shape: CardShape) -> list[CardRow]:
        return self._fitting(range(top, self._row_count), shape)

    def _top_for(self, last: int, shape: CardShape) -> int:
        """Return the earliest row from which the row `last` is still in view."""
        return last + 1 - len(self._fitting(range(last, -1, -1), shape))

    def _bring_into_view(self, wanted: Sequence[int], shape: CardShape) -> list[CardRow]:
        """Scroll no further than needed. If the wanted rows are too far apart, the first one wins."""
        self._top = max(0, min(self._top, self._row_count - 1))
        for index in reversed(wanted):
            if not 0 <= index - self._top < len(self._rows_from(self._top, shape)):
                self._top = index if index < self._top else self._top_for(index, shape)
        if self._top + len(self._rows_from(self._top, shape)) == self._row_count:
            self._top = min(self._top, self._top_for(self._row_count - 1, shape))
        return self._rows_from(self._top, shape)

    def _pin(self, rows: list[CardRow], kept: Sequence[int], shape: CardShape) -> None:
        """Let a target that is out of view take the place of a card at the edge."""
        shown = range(self._top * self._columns, self._top * self._columns + sum(map(len, rows)))
        for place in kept[1:]:
            if place not in shown and len(shown) > 1:
                row, column = (rows[0], 0) if shown[-1] == kept[0] else (rows[-1], -1)
                row[column] = self._face_of(self._members[place], shape)

    def _show_heading(self, shown: int) -> None:
        members = self._members
        first = self._top * self._columns
        above, below = (sum(map(len, hidden)) for hidden in (members[:first], members[first + shown :]))
        notes = [_("↑ {n} more", n=above)] if above else []
        if below:
            notes.append(_("↓ {n} more", n=below))
        sides = words.names(list(dict.fromkeys(copies[0].sheet.side for copies in members)), most=3)
        title = Content.assemble((sides, "bold"), *((f"  {note}", MUTED) for note in notes))
        if title.markup != self.border_title:
            self.border_title = title

    def _show_rows(self, rows: list[CardRow]) -> None:
        self.styles.grid_size_columns = self._columns
        self.styles.width = self._columns * rows[0][0].shape.width
        self.styles.height = 1 + sum(map(_height, rows))
        if (heights := [_height(row) for row in rows]) != self._heights:
            self.styles.grid_rows = self._heights = heights
        faces = [(self._marked(face), index % 2 == 1) for index, row in enumerate(rows) for face in row]
        for card, (face, odd) in zip(self._cards, faces, strict=False):
            card.show(face, odd_row=odd)
        if new := [Card(face, odd_row=odd) for face, odd in faces[len(self._cards) :]]:
            self._cards += new
            self.mount_all(new)
        for place, card in enumerate(self._cards):
            card.display = place < len(faces)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by(1)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by(-1)

    def _scroll_by(self, rows: int) -> None:
        self._top += rows
        self.post_message(self.Scrolled())


def _height(row: CardRow) -> int:
    return max(face.height for face in row)
