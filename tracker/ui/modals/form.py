"""A dialog of labelled fields."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.cells import cell_len
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.events import Click, DescendantBlur, DescendantFocus
from textual.notifications import SeverityLevel
from textual.widgets import Input, Label

from tracker.core.base.errors import Invalid, Mistake
from tracker.core.base.language import N_
from tracker.core.base.strings import printable
from tracker.ui.bindings import bind
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.fields import Field, option_field, switch
from tracker.ui.widgets.line_input import LineInput

__all__ = ["Field", "Form", "option_field", "prompt", "switch"]

_WIDEST_LABEL = 30
_MOST_OFFERED = 20
_MOST_IN_ONE_COLUMN = 14


class FieldInput(LineInput):
    """The line in which a field's text is typed. Where the field has choices, ← and → go through them."""

    def __init__(self, field: Field) -> None:
        self.field = field
        super().__init__(field.text, field.default)

    @property
    def all_selected(self) -> bool:
        return bool(self.value) and self.selected_text == self.value

    @property
    def offers(self) -> list[str]:
        """The choices that fit what has been typed."""
        begun = self.field.begun("" if self.all_selected else self.value)
        return [self.field.choices[value] for value in begun[:_MOST_OFFERED]]

    def watch_value(self, value: str) -> None:
        self.field.text = value

    def replace(self, text: str, start: int, end: int) -> None:
        if text == "," and self.all_selected:  # a list goes on from what is there
            start = end = len(self.value)
        super().replace(text, start, end)

    def action_cursor_left(self, select: bool = False) -> None:
        if self.field.choices and not select:
            self._cycle(-1)
        elif self.all_selected and not select:
            self.cursor_position = len(self.value) - 1
        else:
            super().action_cursor_left(select)

    def action_cursor_right(self, select: bool = False) -> None:
        if self.field.choices and not select:
            self._cycle(1)
        else:
            super().action_cursor_right(select)

    def _cycle(self, step: int) -> None:
        kept, choice = self.field.cycled(step, selected=self.all_selected)
        self.put(kept + choice, selected=not kept)


class FieldRow(Container):
    """One field of a form on the screen: its label, its input, and what is wrong with it."""

    def __init__(self, field: Field, label_width: int) -> None:
        super().__init__()
        self.field, self.input = field, FieldInput(field)
        self._label = Label(classes="label", markup=False)
        self.styles.grid_columns = (label_width + 4, "1fr")
        self._mark(focused=False)

    def compose(self) -> ComposeResult:
        yield self._label
        yield self.input

    def take_focus(self) -> None:
        """Focus the input, so that typing replaces its text."""
        self.screen.set_focus(self.input, scroll_visible=False)
        self.input.select_all()
        self.scroll_visible(animate=False)

    def show_mistakes(self, messages: list[str]) -> None:
        """Show these below the input, in place of any earlier ones."""
        if messages or self.has_class("-mistaken"):
            self.set_class(bool(messages), "-mistaken")
            self.remove_children(".mistake")
            self.mount_all(Label(Content(f"✗ {printable(text)}"), classes="mistake") for text in messages)

    @on(Click)
    def focus_by_label(self, event: Click) -> None:
        if event.widget is not self.input:
            self.take_focus()

    @on(DescendantFocus)
    @on(DescendantBlur)
    def follow_focus(self, event: DescendantFocus | DescendantBlur) -> None:
        self._mark(focused=isinstance(event, DescendantFocus))

    def _mark(self, *, focused: bool) -> None:
        label = printable(self.field.label)
        marked = Content.assemble(("▶ ", "$accent"), (label, "bold $text"))
        self._label.update(marked if focused else Content(f"  {label}"), layout=False)


class FieldScroll(VerticalScroll, can_focus=False):
    """Keeps the focused row in view when a message or a mistake takes up room."""

    def on_resize(self) -> None:
        for row in self.query(FieldRow):
            if row.input is self.screen.focused:
                row.scroll_visible(animate=False)


class Form(BaseModal):
    """A dialog of labelled fields. If `submit` refuses, it stays open with all that was typed.

    Without `closes`, `submit` closes it, which it may do later. A subclass can override `accept` instead.
    `focus` names the first field to be edited, and `typed` is what has been typed into it already.
    """

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("submit", "enter", N_("Carry it out"), footer=N_("OK"), priority=True),
        bind("next-field", "tab", N_("Next field"), footer=N_("Next field"), priority=True),
        bind("previous-field", "shift+tab", N_("Previous field"), priority=True),
        Binding("down", "next_field", show=False, priority=True),
        Binding("up", "previous_field", show=False, priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[["Form"], object] | None = None,
        *,
        focus: str = "",
        intro: str = "",
        closes: bool = True,
        typed: str = "",
    ) -> None:
        super().__init__()
        self.title = title
        self.fields, self.intro = fields, intro
        self._submit, self._closes, self._typed = submit, closes, typed
        self._place = next((place for place, field in enumerate(fields) if field.name == focus), 0)
        self._rows: list[FieldRow] = []
        self._last_message: tuple[str, SeverityLevel] | None = None
        self._note = Label(classes="note")
        self.set_class(len(fields) > _MOST_IN_ONE_COLUMN, "-long")

    @property
    def all_values(self) -> dict[str, str]:
        return {field.name: field.value for field in self.fields}

    @property
    def values(self) -> dict[str, str]:
        """The values of the fields that are filled in."""
        return {field.name: field.value for field in self.fields if field.value}

    @property
    def changed(self) -> dict[str, str]:
        return {field.name: field.value for field in self.fields if field.value != field.initial}

    def compose(self) -> ComposeResult:
        with Dialog(self.title or ""), VerticalGroup(classes="body"):
            if self.intro:
                yield Label(Content(self.intro), classes="intro")
            with FieldScroll(), Container(classes="columns"):
                label_width = min(max(cell_len(field.label) for field in self.fields), _WIDEST_LABEL)
                self._rows = [FieldRow(field, label_width) for field in self.fields]
                for rows in _in_columns(self._rows):
                    yield VerticalGroup(*self._with_headings(rows), classes="column")
            if any(field.note or field.choices or field.reading for field in self.fields):
                yield self._note

    def _with_headings(self, rows: Sequence[FieldRow]) -> ComposeResult:
        group = ""
        for row in rows:
            if row.field.group and row.field.group != group:
                yield Label(Content(group := row.field.group), classes="heading")
            yield row

    def on_mount(self) -> None:
        self._rows[self._place].take_focus()
        if self._typed:
            self._rows[self._place].input.put(self._typed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return len(self.fields) > 1 if action == "next_field" else super().check_action(action, parameters)

    def action_submit(self) -> None:
        for row in self._rows:
            row.show_mistakes([])
        try:
            self.accept()
        except Invalid as refusal:
            if elsewhere := self._show_at_fields(refusal.mistakes):
                raise Invalid(*elsewhere) from None

    def accept(self) -> None:
        """Do what the form is for, or refuse."""
        if self._submit:
            self._submit(self)
        if self._closes:
            self.close()

    def close(self) -> None:
        """Close the form. What `submit` has said or opened stays, and the form waits unseen beneath it."""
        self.set_class(self.app.screen is not self, "-closed")
        if self.app.screen is self:
            super().close()
            if self._last_message:
                self.overroll.show_message(*self._last_message)

    def on_screen_resume(self) -> None:
        if self.app.screen is self and self.has_class("-closed"):
            self.close()

    def show_message(self, text: str, severity: SeverityLevel = "information") -> None:
        self._last_message = (text, severity) if text else None
        super().show_message(text, severity)

    def _show_at_fields(self, mistakes: Sequence[Mistake]) -> list[Mistake]:
        """Show each mistake at its field, and focus the first of those. Return the mistakes without one."""
        rows = {row.field.name: row for row in self._rows}
        messages: dict[FieldRow, list[str]] = {}
        elsewhere = []
        for mistake in mistakes:
            if mistake.path and (row := rows.get(mistake.path[-1])):
                messages.setdefault(row, []).append(row.field.explain(mistake))
            else:
                elsewhere.append(mistake)
        for row, texts in messages.items():
            row.show_mistakes(texts)
        if messages:
            first = min(messages, key=self._rows.index)
            if not first.input.has_focus:  # where the cursor is already, a slip is fixed with backspace
                first.take_focus()
        return elsewhere

    def action_next_field(self) -> None:
        self._move_to((self._place + 1) % len(self._rows))

    def action_previous_field(self) -> None:
        self._move_to((self._place - 1) % len(self._rows))

    def action_page(self, pages: int) -> None:
        place = self._place + pages * self.query_one(FieldScroll).size.height
        self._move_to(max(0, min(len(self._rows) - 1, place)))

    def _move_to(self, place: int) -> None:
        self._place = place
        self._rows[place].take_focus()

    @on(DescendantFocus)
    @on(Input.Changed)
    def show_note(self) -> None:
        """Say what the focused field is for, or which choices it has."""
        for place, row in enumerate(self._rows):
            if row.input is self.focused:
                self._place = place
                self._note.update(_note(row), layout=False)


def _note(row: FieldRow) -> Content:
    if row.field.reading and (reading := row.field.reading(row.field.text)):
        return Content(reading)
    if row.field.note:
        return Content(row.field.note)
    if offers := row.input.offers:
        return Content.assemble(("←→ ", "$accent"), printable(" · ".join(offers)))
    return Content()


def _in_columns(rows: Sequence[FieldRow]) -> list[Sequence[FieldRow]]:
    """Split a long form near its middle, between two groups. A narrow screen stacks the halves."""
    if len(rows) <= _MOST_IN_ONE_COLUMN:
        return [rows]
    places = range(1, len(rows))
    between_groups = [place for place in places if rows[place].field.group != rows[place - 1].field.group]
    split = min(between_groups or places, key=lambda place: abs(2 * place - len(rows) - 0.5))
    return [rows[:split], rows[split:]]


def prompt(title: str, field: Field, submit: Callable[[str], object]) -> Form:
    """Return a form that asks for one value."""
    return Form(title, [field], lambda _form: submit(field.value))
