"""The dialog in which a player gives any number, by keys or by taps."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Label

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.choices import Choice
from tracker.ui.widgets.key_hints import Hint, KeyHints, clickable

_TYPED = "0123456789,/+"
_LONGEST = 30
_ROOMY = 18  # the least height at which the rows of keys stand apart
_ROWS = (
    tuple(zip("12345", "12345", strict=True)),
    tuple(zip("67890", "67890", strict=True)),
    ((",", "comma"), ("  ←   ", "backspace"), ("   ↵  ", "enter")),
)


class NumberPad(BaseModal):
    """Asks for a number. `submit` gets the pad, and closes it or refuses. `also` are keys for other ways."""

    AUTO_FOCUS = ""

    def __init__(
        self,
        title: str,
        prompt: str,
        submit: Callable[["NumberPad"], object],
        *,
        typed: str = "",
        also: Sequence[Choice] = (),
    ) -> None:
        super().__init__()
        self.title, self.text = title, typed
        self._prompt, self._submit, self._also = prompt, submit, also
        self._line = Label(classes="typed")
        self._is_refused = False  # then the next digit begins anew
        self.put(typed)

    def compose(self) -> ComposeResult:
        keys = (
            Content(" ").join(clickable(f"  {label}  ", key).stylize("bold on $panel") for label, key in row)
            for row in _ROWS
        )
        with Dialog(self.title or ""):
            yield Label(Content(printable(self._prompt)), classes="prompt")
            yield self._line
            yield KeyHints(
                Content("\n\n" if self.app.size.height >= _ROOMY else "\n").join(keys), classes="keys"
            )

    def hints(self) -> list[Hint]:
        return [*(Hint(choice.key, choice.label) for choice in self._also), *super().hints()]

    def put(self, text: str) -> None:
        self.text, self._is_refused = text, False
        self._line.update(Content.assemble(("› ", "$accent"), (text, "bold")))

    def on_key(self, event: events.Key) -> None:
        character = event.character or " "
        if event.key == "enter" or any(choice.key == event.key for choice in self._also):
            event.stop()  # it may close the pad, and must not reach the screen below
        with self.overroll.reporting():
            if event.key == "enter":
                self._enter()
            elif event.key == "backspace":
                self.put(self.text[:-1])
            elif character in _TYPED and len(self.text) < _LONGEST:
                # A player may type a comma after the one that an open-ended roll has put in.
                self.put((self._kept() + character).replace(",,", ","))
            elif choice := next((choice for choice in self._also if choice.key == event.key), None):
                choice.choose()

    def _kept(self) -> str:
        return self.text.rstrip("0123456789") if self._is_refused else self.text

    def _enter(self) -> None:
        if not self.text:
            raise Invalid(_("Type a number first."))
        self._is_refused = True
        self._submit(self)
