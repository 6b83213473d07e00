"""Choosing from a list, which typing narrows."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.strip import Strip
from textual.widgets import Input, Label, OptionList
from textual.widgets.option_list import Option

from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable
from tracker.ui.bindings import bind
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.choices import Choice, narrowed
from tracker.ui.widgets.line_input import LineInput
from tracker.ui.widgets.lines import wrapped

__all__ = ["Choice", "Picker", "narrowed"]

_WIDEST_LABEL = 40  # beside a detail
_DIALOG_WIDTH, _MARGINS = 72, 8  # as in the styles


def _lines_in(options: Iterable[Option]) -> int:
    return sum(str(option.prompt).count("\n") + 1 for option in options)


class MarkedList(OptionList, can_focus=False):
    """A list whose highlighted row has a mark, so that it can be told without colours."""

    def render_line(self, y: int) -> Strip:
        row = super().render_line(y)
        above = self.options[: self.highlighted or 0]
        if self.highlighted is None or self.scroll_offset.y + y != _lines_in(above):
            return row
        mark = Segment("▶", next(iter(row)).style)
        return Strip.join([Strip([mark]), row.crop(1)])


class Picker(BaseModal):
    """A list to choose from, which narrows as one types. It closes before it calls what was chosen."""

    AUTO_FOCUS = "LineInput"
    CHOOSES_FIRST: ClassVar[bool] = True  # whether its first row is highlighted before any key
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("choose", "enter", N_("Choose"), footer=N_("Choose"), priority=True),
        Binding("down,tab", "move(1)", show=False),
        Binding("up,shift+tab", "move(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("home", "jump(0)", show=False, priority=True),
        Binding("end", "jump(-1)", show=False, priority=True),
    ]

    def __init__(
        self, title: str, choices: Sequence[Choice], placeholder: str = "", *, intro: Content | str = ""
    ) -> None:
        super().__init__()
        self.title = title
        self.choices, self.intro = choices, intro
        self.found: list[Choice] = []
        self._input = LineInput(placeholder=placeholder or _("type to search"))
        self._list = MarkedList(compact=True)
        self._count = Label(classes="count", markup=False)

    @property
    def text(self) -> str:
        """What has been typed."""
        return self._input.value

    @property
    def highlighted(self) -> Choice | None:
        return None if self._list.highlighted is None else self.found[self._list.highlighted]

    def narrowed(self, text: str) -> list[Choice]:
        """Return the choices to list for this text."""
        return narrowed(self.choices, text)

    def compose(self) -> ComposeResult:
        with Dialog(self.title or ""):
            if self.intro:
                yield Label(self.intro, classes="intro", markup=False)
            with HorizontalGroup(classes="search"):
                yield Label("›", classes="prompt")
                yield self._input
                yield self._count
            yield self._list

    def on_mount(self) -> None:
        self.show_choices()
        self._list.styles.height = max(1, _lines_in(self._list.options))  # it stays put while typing

    @on(Input.Changed)
    def show_choices(self) -> None:
        """List the choices that fit the text. Call it after changing `choices`."""
        self.found = self.narrowed(self.text)
        everything = {*self.choices, *self.found}
        keys = max((cell_len(choice.key) + 2 for choice in everything if choice.key), default=0)
        labels = max((cell_len(choice.label) for choice in everything if choice.detail), default=0)
        rows = [_row(choice, keys, min(labels, _WIDEST_LABEL)) for choice in self.found]
        room = min(self.app.size.width, _DIALOG_WIDTH) - _MARGINS
        if self.overroll.guest and any(row.cell_length > room for row in rows):  # a phone cuts nothing off
            rows = [_stacked(choice, room) for choice in self.found]
        self._list.set_options(rows)
        self._highlight(0 if self.text or self.CHOOSES_FIRST else None)

    def _highlight(self, index: int | None) -> None:
        self._list.highlighted = index
        if (place := self._list.highlighted) is None:
            self._count.update(str(len(self.found) or _("Nothing fits.")))
        else:
            self._count.update(f"{place + 1}/{len(self.found)}")

    def action_move(self, rows: int) -> None:
        place = self._list.highlighted
        self._highlight((-1 if place is None else place) + rows)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * self._list.size.height)

    def action_jump(self, index: int) -> None:
        self._highlight(index % max(1, len(self.found)))

    @on(OptionList.OptionSelected)
    def action_choose(self) -> None:
        if choice := self.highlighted:
            self.close()
            with self.overroll.reporting():
                choice.choose()


def _row(choice: Choice, key_width: int, label_width: int) -> Content:
    label = Content(printable(choice.label))
    if choice.detail:
        label = label.truncate(label_width, ellipsis=True, pad=True)
    return Content.assemble(
        (set_cell_size(choice.key, key_width), "bold $accent"),
        label,
        (f"  {printable(choice.detail)}".rstrip(), "$text-muted"),
    )


def _stacked(choice: Choice, width: int) -> Content:
    """Return a row that has its detail below the label, unless both fit on one line."""
    if (row := _row(choice, 0, cell_len(choice.label))).cell_length <= width:
        return row
    detail = (
        wrapped(Content.styled(printable(choice.detail), "$text-muted"), width - 1) if choice.detail else []
    )
    return Content("\n").join([Content(printable(choice.label)), *(line.pad_left(1) for line in detail)])
