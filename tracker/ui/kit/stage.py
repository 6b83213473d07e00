"""The whole screen as a plain model.

Keys that arrive together, as they do over SSH, are lost or reordered on their way through
Textual's screens and inputs. So every key comes straight here, and is done before the next.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from tracker.base.errors import Illegal, Refusal
from tracker.base.language import _
from tracker.base.strings import printable
from tracker.ui.kit.boxes import block, boxed, overlaid
from tracker.ui.kit.ink import Line, Span, cells, clickable, fit, flowed, paragraph, spread, toned, width_of
from tracker.ui.kit.layers import Dialog, Layer, Scene

SMALLEST = (60, 18)
OVERRULE = "ctrl+o"

_QUIT = ("ctrl+c", "ctrl+q")
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_MESSAGE_ROWS = 6


class Stage:
    scene: Scene

    def __init__(self, own_keys: Mapping[str, str] | None = None) -> None:
        self.own_keys = own_keys or {}
        self.dialogs: list[Dialog] = []
        self.finished = False
        self.theme = "dark"
        self.home: Callable[[], Scene] | None = None  # makes the start screen; a player has none
        self.message: Span | None = None
        self.watchers: list[Callable[[], bool]] = []  # they may change the scene, and say if they did
        self.chores: list[Callable[[], None]] = []  # work that may follow the next paint
        self._overrule: Callable[[], None] | None = None
        self._escaped: tuple[Scene, list[Dialog]] | None = None
        self._in_sequence = self._quitting = False

    # Layers

    @property
    def top(self) -> Layer:
        return self.dialogs[-1] if self.dialogs else self.scene

    def show(self, scene: Scene) -> None:
        self.scene, self.dialogs = scene, []

    def open(self, dialog: Dialog) -> None:
        self.dialogs = [*self.dialogs, dialog]

    def close(self, dialog: Dialog) -> None:
        self.dialogs = [each for each in self.dialogs if each is not dialog]

    # Messages

    def say(self, text: str, tone: str = "notice") -> None:
        self.message = Span("\n".join(map(printable, text.splitlines())), tone)

    def attempt(self, deed: Callable[[], None], forced: Callable[[], None] | None = None) -> None:
        """If a rule forbids the deed, the next key can overrule that."""
        try:
            deed()
        except Illegal:
            self._overrule = forced
            raise

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.say(str(refusal), "refusal")

    # Input

    def press(self, key: str) -> None:
        """A slow link can split an arrow key into Esc, `[` and a letter, which must destroy nothing."""
        escaped, in_sequence = self._escaped, self._in_sequence
        self._escaped, self._in_sequence = ((self.scene, self.dialogs) if key == "escape" else None), False
        if key == "[" and escaped is not None:
            (self.scene, self.dialogs), self._in_sequence = escaped, True
        elif in_sequence and key not in _ARROWS:
            self._in_sequence = key.isdigit() or key == ";"
        elif key in _QUIT:
            self.finished = self._quitting  # a second one does not wait for an answer
            self.act(self.scene.quit)
        elif key == OVERRULE and self._overrule:
            self.act(self._overrule)
        else:
            self.act(lambda: self.top.press(_ARROWS[key] if in_sequence else key))
        self._quitting = key in _QUIT

    def act(self, deed: Callable[[], None]) -> None:
        self.message = self._overrule = None
        with self.reporting():
            deed()

    def poll(self) -> bool:
        """Whether there is anything new to show."""
        if any(watcher() for watcher in self.watchers):
            return True
        if changed := self.scene.poll():
            for dialog in self.dialogs:
                with self.reporting():
                    dialog.fight_changed()
        return changed

    def do_chores(self) -> None:
        chores, self.chores = self.chores, []
        for chore in chores:
            with self.reporting():
                chore()

    # Drawing

    def frame(self, width: int, height: int) -> list[Line]:
        if width < SMALLEST[0] or height < SMALLEST[1]:
            words = _(
                "This window is too small. Make it at least {columns}×{rows}.",
                columns=SMALLEST[0],
                rows=SMALLEST[1],
            )
            return block(paragraph(words, max(2, width)), width, height)
        lines = self.scene.draw(width, height - 2)
        said = [] if self.dialogs else self._message_lines(width - 2)
        status = [fit([Span(" "), *line], width) for line in said or [self.scene.status()]]
        lines = [*lines[: height - 1 - len(status)], *status, self._footer(width)]
        for dialog in self.dialogs:
            lines = self._with_dialog(lines, dialog, width, height)
        return lines

    def _footer(self, width: int) -> Line:
        """Help and quit come last and always stay; of the others, as many as fit."""
        *others, help_, quit_ = self.scene.hints()
        right = [Span("  "), *help_, Span("  "), *quit_, Span(" ")]
        left = next(iter(flowed(others, width - width_of(right) - 1)), [])
        return toned(spread([Span(" "), *left], right, width), "bar")

    def _message_lines(self, width: int) -> list[Line]:
        if self.message is None:
            return []
        sign = "✗ " if self.message.tone == "refusal" else ""
        lines = paragraph(sign + self.message.text, width, self.message.tone)
        if len(lines) > _MESSAGE_ROWS:
            lines = [*lines[: _MESSAGE_ROWS - 1], [Span("…", self.message.tone)]]
        if overrule := self._overrule:
            offer = clickable([Span(OVERRULE, "key"), Span(" " + _("Overrule"))], overrule)
            lines[-1:] = flowed([lines[-1], offer], width)
        return lines

    def _with_dialog(self, ground: list[Line], dialog: Dialog, width: int, height: int) -> list[Line]:
        outer = min(dialog.width, width)
        inner, on_top = outer - 4, dialog is self.top
        below = [*self._message_lines(inner), *flowed(dialog.hints(), inner)] if on_top else []
        body = dialog.body(inner, height - 3 - len(below))[: height - 3 - len(below)]
        rows = [[Span(" "), *fit(line, inner)] for line in (*body, [], *below)]
        box = [
            toned(line, "dialog") for line in boxed(dialog.title, rows, outer, len(rows) + 2, focused=on_top)
        ]
        depth = self.dialogs.index(dialog)  # a dialog grows downward, so that what was read stays in place
        return overlaid(ground, box, (width - outer) // 2, min(height // 8 + 7 * depth, height - len(box)))


def click_at(line: Line, x: int) -> Callable[[], None] | None:
    """What a click on this column does."""
    for span in line:
        if x < cells(span.text):
            return partial(span.click, x) if span.click else None
        x -= cells(span.text)
    return None
