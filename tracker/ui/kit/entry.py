"""A line of text being typed."""

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.base.limits import LONGEST_TEXT
from tracker.base.strings import checked_input
from tracker.ui.kit.ink import Line, Span, cells, fit


def letter(key: str) -> str:
    """What this key types, if anything."""
    return " " if key == "space" else key if len(key) == 1 else ""


def is_digit(key: str) -> bool:
    return len(key) == 1 and "0" <= key <= "9"


class TextLine:
    """A text that it starts with is replaced by typing, and kept by moving the cursor."""

    def __init__(self, text: str = "") -> None:
        self.put(text, replaceable=True)

    def put(self, text: str, *, replaceable: bool = False) -> None:
        self.text, self.cursor, self.replaceable = text, len(text), replaceable and bool(text)

    def press(self, key: str) -> bool:
        """Whether the key is one for editing."""
        before, after = ("", "") if self.replaceable else (self.text[: self.cursor], self.text[self.cursor :])
        moves = {"left": self.cursor - 1, "right": self.cursor + 1, "home": 0, "end": len(self.text)}
        if new := letter(key):
            if len(before + after) >= LONGEST_TEXT:
                raise Invalid(_("This can have at most {limit} characters.", limit=LONGEST_TEXT))
            before += checked_input(new)
        elif key == "backspace":
            before = before[:-1]
        elif key == "delete":
            after = after[1:]
        elif key == "ctrl+u":
            before = ""
        elif key == "ctrl+w":
            before = "".join(before.rstrip().rpartition(" ")[:2])
        elif key in moves:
            self.cursor, self.replaceable = max(0, min(len(self.text), moves[key])), False
            return True
        else:
            return False
        self.text, self.cursor, self.replaceable = before + after, len(before), False
        return True

    def line(self, width: int, ghost: str = "") -> Line:
        """The cursor is a reversed cell, which does not blink. `ghost` follows it, faintly."""
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        while cells(before) > max(0, width - 2):
            before = before[1:]
        tone = "input replaceable" if self.replaceable else "input"
        spans = [
            Span(before, tone),
            Span(after[:1] or " ", "cursor"),
            Span(after[1:], tone),
            Span(ghost, "input dim"),
        ]
        return fit(spans, width, tone="input")
