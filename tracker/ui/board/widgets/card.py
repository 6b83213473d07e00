"""One combatant's card."""

from dataclasses import dataclass

from textual import events
from textual.message import Message

from tracker.core.session.sliders import points_at
from tracker.ui.board.widgets.card_face import CardFace
from tracker.ui.widgets.lines import Lines


class Card(Lines):
    """Shows a card's face. A click chooses the card, and its sliders can be clicked and dragged."""

    @dataclass
    class Chosen(Message):
        who: str
        slider: int = 0

    @dataclass
    class Dragged(Message):
        who: str
        slider: int
        points: int

    def __init__(self, face: CardFace, *, odd_row: bool) -> None:
        super().__init__()
        self.face = face
        self._drag: Card.Dragged | None = None
        self._odd_row = odd_row
        self._apply()

    def show(self, face: CardFace, *, odd_row: bool) -> None:
        if face is not self.face or odd_row != self._odd_row:
            self.face, self._odd_row = face, odd_row
            self._apply()

    def _apply(self) -> None:
        face = self.face
        classes = {"-compact" if face.shape.compact else "-full", "-party" if face.card.party else "-foe"}
        if face.card.out:
            classes.add("-out")
        if self._odd_row:
            classes.add("-odd")
        if face.mark:
            classes.add(f"-{face.mark}")
        if classes != self.classes:
            self.set_classes(classes)
        # Setting a title paints the whole card anew, even if it is the same title.
        titles = (face.title.markup, face.subtitle.markup)
        if titles != (self.border_title or "", self.border_subtitle or ""):
            self.border_title, self.border_subtitle = face.title or None, face.subtitle or None
        self.styles.height = self._height()
        self.show_lines(face.lines)

    def _height(self) -> int | str:
        return self.face.height if self.face.card.out else "100%"

    def on_mouse_down(self, event: events.MouseDown) -> None:
        who, offset = self.face.card.id, event.get_content_offset_capture(self)
        for slider, track in enumerate(self.face.tracks):
            if track.y == offset.y:
                self.post_message(self.Chosen(who, slider))
                if 0 <= offset.x - track.x < track.width:
                    self.capture_mouse()
                    self._drag_to(slider, event)
                return
        self.post_message(self.Chosen(who))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not self._drag:
            return
        if event.button and self._drag.who == self.face.card.id and self._drag.slider < len(self.face.tracks):
            self._drag_to(self._drag.slider, event)
        else:
            self.release_mouse()

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def on_mouse_release(self) -> None:
        self._drag = None

    def _drag_to(self, slider: int, event: events.MouseEvent) -> None:
        card, track = self.face.card, self.face.tracks[slider]
        column = event.get_content_offset_capture(self).x - track.x
        points = points_at(column, track.width, card.sliders[slider].most)
        if self._drag is None or points != self._drag.points:
            self._drag = self.Dragged(card.id, slider, points)
            self.post_message(self._drag)


class LoneCard(Card):
    """A card that stands in no row of others, and so is only as tall as its lines."""

    def _height(self) -> int:
        return len(self.face.lines) + self.face.shape.border_lines
