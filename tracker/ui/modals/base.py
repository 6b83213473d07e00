"""What all modals share: a titled box on a dimmed screen, with its messages and its keys at the bottom."""

from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.notifications import SeverityLevel
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from tracker.core.base.language import N_
from tracker.ui.bindings import bind
from tracker.ui.widgets.key_hints import Hint, HintRows, hints_of
from tracker.ui.widgets.too_small import cover_if_too_small

if TYPE_CHECKING:
    from tracker.ui.base_app import BaseApp


class DialogHints(HintRows):
    """The keys that apply now, at the bottom of a dialog."""


class DialogMessage(Static):
    """A refusal or a notice, until the next key."""


class Dialog(VerticalGroup):
    """The box of a modal. Below its children it shows the modal's message and keys."""

    def __init__(self, title: str = "", *children: Widget) -> None:
        super().__init__(*children)
        self.set_title(title)

    def set_title(self, title: str) -> None:
        self.border_title = Content(title)

    def compose(self) -> ComposeResult:
        yield VerticalGroup(DialogMessage(), DialogHints(), classes="dialog-foot")


class BaseModal(ModalScreen[None]):
    """A screen that holds a `Dialog`, which shows the keys that have a footer text and apply now."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("close", "escape", N_("Close"), footer=N_("Close"))]

    _message = Content()
    _is_refusal = False

    @property
    def overroll(self) -> "BaseApp":
        return cast("BaseApp", self.app)

    def hints(self) -> list[Hint]:
        """Return the keys to show. Escape comes last."""
        return sorted(hints_of(self), key=lambda hint: hint.key == "escape")

    def fight_changed(self) -> None:
        """React to what another terminal has written to the save."""

    def close(self) -> None:
        """Close this modal, and whatever has been opened on top of it."""
        while self in self.app.screen_stack:
            self.app.pop_screen()

    def action_close(self) -> None:
        self.close()

    def show_message(self, text: str, severity: SeverityLevel = "information") -> None:
        if text or self._message:
            self._message, self._is_refusal = Content(text), severity == "error"
            self._draw_message()

    def show_offer(self, markup: str) -> None:
        """Add to the message what the next key can do about it."""
        self._message = Content.assemble(self._message, "  ", Content.from_markup(markup))
        self._draw_message()

    def on_mount(self) -> None:
        self.bindings_updated_signal.subscribe(self, lambda _screen: self._draw_hints())
        self._draw_hints()
        if self._message:
            self._draw_message()

    def on_compose(self) -> None:
        self.add_class(*self.overroll.size_classes)

    def on_resize(self) -> None:
        cover_if_too_small(self)

    def _draw_hints(self) -> None:
        for row in self.query(DialogHints):
            row.hints = self.hints()

    def _draw_message(self) -> None:
        for line in self.query(DialogMessage):
            line.update(self._message)
            line.set_class(self._is_refusal, "-refusal")
            line.display = bool(self._message)
