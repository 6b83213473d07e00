"""Choosing from a list, which typing narrows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tracker.base.language import N_, _
from tracker.base.strings import folded
from tracker.ui.kit.actions import action
from tracker.ui.kit.boxes import window
from tracker.ui.kit.entry import TextLine
from tracker.ui.kit.ink import Line, Span, cells, clickable, fit, padded, toned
from tracker.ui.kit.layers import Dialog
from tracker.ui.kit.stage import Stage


class Choice(NamedTuple):
    label: str
    choose: Callable[[], None]
    detail: str = ""
    key: str = ""


class Cursor:
    """A place in a list, and the part of the list that is in sight."""

    def __init__(self) -> None:
        self.place = self.top = 0
        self.page = 10

    def press(self, key: str, count: int) -> bool:
        """Whether the key is one for moving."""
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -self.page,
            "pagedown": self.page,
            "home": -count,
            "end": count,
        }
        if key in steps:
            self.place = max(0, min(count - 1, self.place + steps[key]))
        return key in steps

    def visible(self, count: int, height: int) -> range:
        self.place, self.page = max(0, min(self.place, count - 1)), max(1, height)
        self.top = window(self.top, self.place, height, count)
        return range(self.top, min(count, self.top + height))

    def row(self, place: int, line: Line, width: int) -> Line:
        """The chosen row has a mark as well as a colour."""
        chosen = place == self.place
        row = fit([Span("▶ " if chosen else "  ", "key"), *line], width)
        return toned(row, "chosen") if chosen else row


def narrowed(choices: Sequence[Choice], text: str) -> list[Choice]:
    """Those that hold the text: first whose key or label it is, then whose label begins so."""
    if not (wanted := folded(text)):
        return list(choices)

    def rank(choice: Choice) -> tuple[bool, ...]:
        return choice.key != text, folded(choice.label) != wanted, not folded(choice.label).startswith(wanted)

    return sorted(
        (each for each in choices if each.key == text or wanted in folded(each.label + each.detail)), key=rank
    )


class Picker(Dialog):
    def __init__(self, stage: Stage, title: str, choices: Sequence[Choice], ghost: str = "") -> None:
        super().__init__(stage)
        self.title, self.choices, self.ghost = title, choices, ghost or _("type to search")
        self.entry, self.cursor = TextLine(), Cursor()
        self.found = self.narrowed("")

    def narrowed(self, text: str) -> list[Choice]:
        return narrowed(self.choices, text)

    @property
    def takes_text(self) -> bool:
        return True

    @action("enter", N_("Choose"), hint=N_("Choose"))
    def choose(self) -> None:
        if self.found:
            self._take(self.found[self.cursor.place])

    def _take(self, choice: Choice) -> None:
        self.close()
        choice.choose()

    def other_key(self, key: str) -> None:
        if not self.cursor.press(
            {"tab": "down", "shift+tab": "up"}.get(key, key), len(self.found)
        ) and self.entry.press(key):
            self.found, self.cursor.place = self.narrowed(self.entry.text), 0

    def body(self, width: int, height: int) -> list[Line]:
        lines = [self.entry.line(width, "" if self.entry.text else self.ghost)]
        keys = max((cells(each.key) + 2 for each in self.choices if each.key), default=0)
        longest = max((cells(each.label) + 2 for each in (*self.choices, *self.found[-1:])), default=0)
        labels = (
            min(longest, width * 3 // 5) if any(each.detail for each in self.choices) else width - keys - 2
        )
        for place in self.cursor.visible(len(self.found), min(height - 2, 24)):
            choice = self.found[place]
            line = [
                Span(padded(choice.key, keys), "key"),
                Span(padded(choice.label, labels)),
                Span(choice.detail, "dim"),
            ]
            lines.append(clickable(self.cursor.row(place, line, width), partial(self._take, choice)))
        if not self.found:
            lines.append([Span(_("Nothing fits."), "dim")])
        elif len(lines) <= len(self.found):
            lines.append([Span(f"  {self.cursor.place + 1}/{len(self.found)}", "dim")])
        return lines
