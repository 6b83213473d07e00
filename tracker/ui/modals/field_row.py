"""One field of a form on the screen: its label, its input, and what is wrong with it."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.events import Click, DescendantBlur, DescendantFocus
from textual.widgets import Label

from tracker.core.base.strings import printable
from tracker.ui.modals.fields import Field
from tracker.ui.widgets.line_input import LineInput

_MOST_OFFERED = 20


class FieldInput(LineInput):
    """It keeps its field's text up to date. Where the field has choices, ← and → go through them."""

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
