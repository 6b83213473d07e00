"""The board's main column."""

from textual.containers import Vertical
from textual.geometry import Size

from tracker.ui.board.widgets.cards import Cards
from tracker.ui.board.widgets.chosen_line import ChosenLine
from tracker.ui.board.widgets.log import LogPane


class CardsAndLog(Vertical):
    """The cards take the room that they need. The log has the rest, and more while it has the focus."""

    def __init__(self, cards: Cards, chosen_line: ChosenLine, log_pane: LogPane) -> None:
        super().__init__(cards, chosen_line, log_pane)
        self._cards, self._log_pane = cards, log_pane

    def on_resize(self) -> None:
        self._share_room()

    def on_descendant_focus(self) -> None:
        self._share_room()

    def on_descendant_blur(self) -> None:
        self._share_room()

    def _share_room(self) -> None:
        width, height = self.size
        room = Size(width, height - 1 - max(3, height // 8))
        reading = self.screen.focused is self._log_pane
        self._cards.fit(room, min(room.height, max(7, height - 14)) if reading else room.height)
