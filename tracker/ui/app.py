"""The Textual app: it hands keys and clicks to the stage, and the stage's lines to the canvas."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from rich.console import Console
from textual import events
from textual.app import App, ComposeResult
from textual.binding import BindingType

from tracker.base.bundled import STYLES
from tracker.base.limits import LONGEST_TEXT
from tracker.ui.canvas import Canvas
from tracker.ui.kit.ink import Line, cells
from tracker.ui.kit.stage import Stage, click_at

_POLL = 0.05
_BREATH = 0.004  # for Textual's writer thread, which gets no turn while this one computes
_WHEEL_ROWS = {events.MouseScrollDown: 1, events.MouseScrollUp: -1}


class Overroll(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False  # the stock one can write files, and loses keys
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = []
    TITLE = "Overroll"

    def __init__(self, stage: Stage, transcribe: Callable[[Line], Line] | None = None) -> None:
        terminal = Console(force_terminal=True)
        basic = terminal.no_color or terminal.color_system not in ("256", "truecolor")
        sheets = ["overroll.tcss", "basic.tcss"] if basic else ["overroll.tcss"]  # each is slow to parse
        super().__init__(css_path=[STYLES / each for each in sheets], ansi_color=basic)
        self.stage = stage
        self.canvas = Canvas()
        self.canvas.set_class(basic, "basic")
        self.crash: Exception | None = None
        self._transcribe = transcribe
        self._paint_due = False
        self._painted_size: tuple[int, int] | None = None
        self._dragged: tuple[int, range] | None = None

    def compose(self) -> ComposeResult:
        self._repaint()
        yield self.canvas

    def on_mount(self) -> None:
        self.run_worker(self._keep_looking())

    async def _keep_looking(self) -> None:
        """Textual's timers cost several messages a tick, which would be most of an idle screen's work."""
        try:
            while True:
                await asyncio.sleep(_POLL)
                self.look_outside()
        except Exception as error:  # as a worker's failure it would lose its traceback
            self._handle_exception(error)

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self._painted_size:  # a start tells the same size twice
            self._repaint()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._press(*_keys_of(event))
        elif isinstance(event, events.Paste):
            self._paste(event.text)
        elif isinstance(event, events.MouseEvent):
            self._point(event)
        else:
            await super().on_event(event)

    def _press(self, *keys: str) -> None:
        for key in keys:
            if not self.stage.finished:
                self.stage.press(key)
        self._repaint()

    def _paste(self, text: str) -> None:
        if self.stage.top.takes_text:
            line = " ".join(text.split())[:LONGEST_TEXT]
            self._press(*("space" if each == " " else each for each in line))

    def _point(self, event: events.MouseEvent) -> None:
        x, y = int(event.screen_x), int(event.screen_y)
        if isinstance(event, events.MouseUp):
            self._dragged = None
        elif rows := _WHEEL_ROWS.get(type(event)):
            self.stage.act(lambda: self.stage.top.scroll(x, y, rows))
            self._repaint()
        elif isinstance(event, events.MouseDown) and event.button == 1 and y < len(self.canvas.lines):
            self._dragged = _track_at(self.canvas.lines[y], x, y)
            self._click(x, y)
        elif (
            isinstance(event, events.MouseMove) and event.button and self._dragged and not self.stage.dialogs
        ):
            row, track = self._dragged
            if _track_at(self.canvas.lines[row], track.start, row) == self._dragged:
                self._click(max(track.start, min(track.stop - 1, x)), row)

    def _click(self, x: int, y: int) -> None:
        if click := click_at(self.canvas.lines[y], x):
            self.stage.act(click)
            self._paint()

    def look_outside(self) -> None:
        if self.stage.poll():
            self._repaint()

    def _repaint(self) -> None:
        """Once for all keys that are already waiting."""
        if not self._paint_due:
            self._paint_due = self.call_later(self._paint)

    def _paint(self) -> None:
        self._paint_due = False
        if self.stage.finished:
            self.exit()
            return
        self._painted_size = self.size
        lines = self.stage.frame(*self.size)
        self.canvas.set_class(self.stage.theme == "light", "light")
        self.canvas.show(list(map(self._transcribe, lines)) if self._transcribe else lines)
        if self.stage.chores:
            self.call_after_refresh(self.set_timer, _BREATH, self._do_chores)

    def _do_chores(self) -> None:
        if self.stage.chores:
            self.stage.do_chores()
            self._repaint()

    def _fatal_error(self) -> None:
        """Textual's own crash screen prints local variables, which here are the GM's secrets."""
        self.panic()

    def panic(self, *_renderables: object) -> None:
        self.crash = self._exception or RuntimeError("the terminal driver failed")
        self._close_messages_no_wait()


def _keys_of(event: events.Key) -> tuple[str, ...]:
    """Escape with a letter right behind it arrives as alt and that letter."""
    if event.key.startswith("alt+") and event.character:
        return "escape", *_keys_of(events.Key(event.key.removeprefix("alt+"), event.character))
    if event.character and event.character.isprintable():
        return ("space" if event.character == " " else event.character,)
    return ({"ctrl+j": "enter", "ctrl+h": "backspace"}.get(event.key, event.key),)


def _track_at(line: Line, x: int, y: int) -> tuple[int, range] | None:
    """The row and the columns of the slider under the pointer."""
    at = 0
    for span in line:
        if span.tone.startswith("track") and at <= x < at + cells(span.text):
            return y, range(at, at + cells(span.text))
        at += cells(span.text)
    return None
