"""A dialog of labelled fields."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tracker.base.errors import Invalid
from tracker.base.language import N_, _
from tracker.base.strings import folded
from tracker.ui.kit.actions import action
from tracker.ui.kit.entry import TextLine
from tracker.ui.kit.ink import Line, Span, cells, clickable, padded, paragraph
from tracker.ui.kit.layers import Dialog
from tracker.ui.kit.picker import Cursor
from tracker.ui.kit.stage import Stage

Values = dict[str, str]


class Field:
    """`choices` has the words for each value that is on offer. With `closed`, their beginning is enough."""

    def __init__(
        self,
        name: str,
        label: str,
        value: str = "",
        choices: Mapping[str, str] | None = None,
        *,
        closed: bool = False,
        note: str = "",
    ) -> None:
        self.name, self.label, self.note = name, label, note
        self.choices, self.closed = dict(choices or {}), closed
        self.initial = value
        self.default = ""  # shown faintly while it is empty
        self.entry = TextLine(self.choices.get(value, value))

    @property
    def value(self) -> str:
        text = self.entry.text.strip()
        exact = [
            value for value, words in self.choices.items() if folded(text) in (folded(words), folded(value))
        ]
        begun = self.begun if self.closed and text and not text[0].isdigit() else []
        return exact[0] if exact else begun[0] if len(begun) == 1 else text

    @property
    def begun(self) -> list[str]:
        """The values whose words begin with what has been typed."""
        wanted = "" if self.entry.replaceable else folded(self.entry.text.rpartition(",")[2])
        return [value for value, words in self.choices.items() if folded(words).startswith(wanted)]

    def cycle(self, step: int) -> None:
        """Through the choices and none; after a comma, only the last of a list."""
        head, comma, last = self.entry.text.rpartition(",")
        words = ["", *self.choices.values()]
        if self.entry.text in words:
            head, comma, last = "", "", self.entry.text
        if last in words:
            chosen = words[(words.index(last) + step) % len(words)]
        else:
            chosen = next((self.choices[value] for value in self.begun), words[1])
        self.entry.put(head + comma + chosen, replaceable=not comma)

    def press(self, key: str) -> None:
        if self.choices and key in ("left", "right"):
            self.cycle(1 if key == "right" else -1)
            return
        if key == ",":
            self.entry.replaceable = False  # a list goes on from what is there
        self.entry.press(key)

    def offers(self) -> str:
        words = [self.choices[value] for value in self.begun[:20]]
        return "←→ " + " · ".join(words) if words else ""


class Form(Dialog):
    """It stays open, with all that was typed, while `submit` refuses.

    Without `closes`, `submit` closes it, which it may do later. A subclass has its own `accept` instead.
    """

    def __init__(
        self,
        stage: Stage,
        title: str,
        fields: Sequence[Field],
        submit: Callable[["Form"], None] | None = None,
        focus: str = "",
        intro: str = "",
        *,
        closes: bool = True,
    ) -> None:
        super().__init__(stage)
        self.title, self.fields, self._submit, self.intro = title, fields, submit, intro
        self._closes, self.cursor = closes, Cursor()
        self.cursor.place = next((place for place, each in enumerate(fields) if each.name == focus), 0)

    @property
    def values(self) -> Values:
        """Of the fields that are filled in."""
        return {each.name: each.value for each in self.fields if each.value}

    @property
    def changed(self) -> Values:
        return {each.name: each.value for each in self.fields if each.value != each.initial}

    @property
    def takes_text(self) -> bool:
        return True

    @action("enter", N_("Carry it out"), hint=N_("OK"))
    def submit(self) -> None:
        try:
            self.accept()
        except Invalid as mistake:
            raise Invalid("\n".join(map(self._labelled, str(mistake).split("\n")))) from None

    def _labelled(self, line: str) -> str:
        """A mistake begins with its key's path. A form has a label for that, and words for its choices."""
        path, _colon, rest = line.partition(": ")
        if (field := next((each for each in self.fields if each.name == path.split(".")[-1]), None)) is None:
            return line
        if field.closed:
            rest = re.sub(r"[\w-]+", lambda word: field.choices.get(word[0], word[0]), rest)
        return f"{field.label}: {rest}"

    def accept(self) -> None:
        if self._submit:
            self._submit(self)
        if self._closes:
            self.close()

    @action("tab down", N_("Next field"), hint=N_("Next field"), when="several")
    def next_field(self) -> None:
        self._focus(self.cursor.place + 1)

    @action("shift+tab up", N_("Previous field"))
    def previous_field(self) -> None:
        self._focus(self.cursor.place - 1)

    @property
    def several(self) -> bool:
        return len(self.fields) > 1

    def _focus(self, place: int) -> None:
        self.cursor.place = place % len(self.fields)
        entry = self.fields[self.cursor.place].entry
        entry.put(entry.text, replaceable=True)

    def other_key(self, key: str) -> None:
        if key in ("pageup", "pagedown"):
            self.cursor.press(key, len(self.fields))
        else:
            self.fields[self.cursor.place].press(key)

    def body(self, width: int, height: int) -> list[Line]:
        lines = paragraph(self.intro, width) if self.intro else []
        labels = min(max(cells(each.label) for each in self.fields), width // 2)
        shown = self.cursor.visible(len(self.fields), height - len(lines) - 1)
        for place in shown:
            field, chosen = self.fields[place], place == self.cursor.place
            label = [
                Span("▶ " if chosen else "  ", "key"),
                Span(padded(field.label, labels) + "  ", "" if chosen else "dim"),
            ]
            ghost = "" if field.entry.text else field.default
            text = (
                field.entry.line(width - labels - 4, ghost)
                if chosen
                else [Span(field.entry.text), Span(ghost, "dim")]
            )
            lines.append(clickable([*label, *text], partial(self._focus, place)))
        field = self.fields[self.cursor.place]
        more = (
            _("↓ {n} more", n=len(self.fields) - shown.stop) + "  " if shown.stop < len(self.fields) else ""
        )
        return [*lines, [Span("  " + more + (field.note or field.offers()), "dim")]]


def switch(name: str, label: str, on: bool = False) -> Field:
    return Field(name, label, "yes" if on else "no", {"yes": _("yes"), "no": _("no")}, closed=True)


def prompt(stage: Stage, title: str, field: Field, submit: Callable[[str], None]) -> None:
    """Ask for one value."""
    stage.open(Form(stage, title, [field], lambda form: submit(form.fields[0].value)))
