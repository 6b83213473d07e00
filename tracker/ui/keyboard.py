"""What happens to a key, a paste or a click before any screen gets it."""

from typing import TYPE_CHECKING

from textual import events
from textual.screen import Screen
from textual.widgets import Input

from tracker.core.base.limits import LONGEST_TEXT
from tracker.ui.screen import BaseScreen
from tracker.ui.widgets.too_small import is_too_small

if TYPE_CHECKING:
    from tracker.ui.base_app import BaseApp

OVERRULE = "ctrl+o"

_QUIT = ("ctrl+c", "ctrl+q")
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_SAME_AS = {"ctrl+j": "enter", "ctrl+h": "backspace"}  # enter is ctrl+j if typed before the first frame


class Keyboard:
    """Sees each key first: it quits, overrules, ends messages, and mends arrow keys that were split.

    A slow link can split an arrow key into Esc, `[` and a letter, which must destroy nothing. So the screen
    that Esc closes is kept until the next key, and comes back if that is `[`.
    """

    def __init__(self, app: "BaseApp") -> None:
        self._app = app
        self._before_escape: list[Screen[object]] = []
        self._in_sequence = False
        self._quitting = False

    def admit(self, event: events.InputEvent | events.Paste) -> events.Event | None:
        """Return the event that the screen gets, if any."""
        if isinstance(event, events.Key):
            was_quitting, self._quitting = self._quitting, event.key in _QUIT
            if self._quitting:
                self._quit(at_once=was_quitting)
                return None
        if is_too_small(self._app):
            return None
        if isinstance(event, events.Key):
            return self._press(event)
        if isinstance(event, events.Paste):
            return self._paste(event.text)
        if isinstance(event, events.MouseEvent) and self._ends_messages(event):
            self._app.clear_messages()
        return event

    def _ends_messages(self, event: events.MouseEvent) -> bool:
        """Tell whether this is a click that ends the messages. One on their offer does not."""
        screen = self._app.screen
        # A dialog that loses its message moves, which it must not do while the button is held.
        if not isinstance(event, events.MouseUp if screen.is_modal else events.MouseDown):
            return False
        return "@click" not in screen.get_style_at(*event.screen_offset).meta

    def keeps(self, screen: Screen[object] | str) -> bool:
        """Tell whether a screen must outlive its closing, because Esc was the last key."""
        return screen in self._before_escape[-1:]

    def _quit(self, *, at_once: bool) -> None:
        screens = [screen for screen in self._app.screen_stack if isinstance(screen, BaseScreen)]
        if at_once or not screens:
            self._app.exit()
        else:
            with self._app.reporting():
                screens[-1].action_quit()

    def _paste(self, text: str) -> events.Paste:
        """Return the paste for the screen. A field gets the text as one line."""
        self._app.clear_messages()
        if not isinstance(self._app.focused, Input):
            return events.Paste(text)
        return events.Paste(" ".join(text.split())[:LONGEST_TEXT])

    def _press(self, event: events.Key) -> events.Key | None:
        character = event.character or ""
        if self._before_escape and character == "[":
            self._undo_escape()
            return None
        self._forget_escape()
        if self._in_sequence:
            self._in_sequence = character.isdigit() or character == ";"
            if character not in _ARROWS:
                return None
            event = events.Key(_ARROWS[character], None)
        if event.key == OVERRULE and self._app.overrule:
            with self._app.reporting():
                self._app.action_overrule()
            return None
        self._app.clear_messages()
        if event.key == "escape":
            self._before_escape = self._app.screen_stack
        return events.Key(_SAME_AS[event.key], None) if event.key in _SAME_AS else event

    def _undo_escape(self) -> None:
        *below, escaped = self._before_escape
        if self._app.screen_stack[: len(below)] == below:
            while self._app.screen not in self._before_escape:
                self._app.pop_screen()
            if self._app.screen is not escaped:
                self._app.push_screen(escaped)
        self._forget_escape()
        self._in_sequence = True

    def _forget_escape(self) -> None:
        kept, self._before_escape = self._before_escape[-1:], []
        for screen in kept:
            if screen not in self._app.screen_stack and not self._app.is_screen_installed(screen):
                screen.remove()
