"""What the order, the morale and the log have in common."""

from typing import Literal

from tracker.ui.widgets.lines import Lines

Move = Literal["up", "down", "pageup", "pagedown", "home", "end"]


def distance(move: Move, page: int, everything: int) -> int:
    """Return how far a move goes, upwards if negative."""
    moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -everything, "end": everything}
    return moves[move]


class Pane(Lines, can_focus=True):
    """A titled pane that puts only what is in view into words. Its screen's keys and the wheel move it."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.border_title = title

    def set_title(self, title: str) -> None:
        if title != self.border_title:  # setting it paints the whole pane anew
            self.border_title = title

    def draw(self) -> None:
        """Show the lines that are in view now."""
        raise NotImplementedError

    def move(self, move: Move) -> None:
        raise NotImplementedError

    def on_resize(self) -> None:
        self.draw()

    def on_mouse_scroll_up(self) -> None:
        self.move("up")

    def on_mouse_scroll_down(self) -> None:
        self.move("down")
