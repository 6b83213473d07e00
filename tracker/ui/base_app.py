"""What screens and modals may ask of the app. `OverrollApp` knows the screens, so they cannot import it."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from textual.actions import ActionParseResult
from textual.app import App
from textual.dom import DOMNode
from textual.notifications import SeverityLevel
from textual.reactive import var
from textual.screen import Screen

from tracker.core.base.errors import FileFault, Refusal
from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.library.encounters import Encounter
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.ui.key_gate import GatedApp

OVERRULE = "ctrl+o"

_MOST_LINES = 6


class BaseApp(GatedApp):
    """Shows messages, each until the next key, and moves between the screens."""

    NOTIFICATION_TIMEOUT = 60

    library: Library
    guest: bool
    is_hosting = var(False)
    overrule: Callable[[], None] | None = None
    """Does what a rule has just refused. It is on offer for one key."""

    @property
    def size_classes(self) -> list[str]:
        """The classes for the window's size. A new screen takes them at once, or it would be styled twice."""
        breakpoints = (self.HORIZONTAL_BREAKPOINTS or [], self.VERTICAL_BREAKPOINTS or [])
        return [
            name
            for steps, length in zip(breakpoints, self.size, strict=True)
            for _least, name in sorted(step for step in steps if step[0] <= length)[-1:]
        ]

    def say(self, text: str) -> None:
        self.show_message(_tidy(text), "information")

    def refuse(self, refusal: Refusal | str, overrule: Callable[[], None] | None = None) -> None:
        """Say why nothing was done. With `overrule`, the next key can have it done all the same."""
        self.overrule = overrule
        offer = f"[b $accent]{OVERRULE}[/] [@click=app.overrule]{_('Overrule')}[/]" if overrule else ""
        self.show_message(f"✗ {_tidy(str(refusal))}", "error", offer)

    def ring(self) -> None:
        """Ring the terminal's bell, which `bell` does not."""
        App.bell(self)

    def action_overrule(self) -> None:
        if overrule := self.overrule:
            self.clear_messages()
            overrule()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turn a Refusal into a message."""
        try:
            yield
        except Refusal as refusal:
            self.refuse(refusal)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        with self.reporting():
            return await super().run_action(action, default_namespace, namespaces)
        return True

    @abstractmethod
    def show_message(self, text: str, severity: SeverityLevel, offer: str = "") -> None:
        """Show plain text, and below it the markup of an offer."""

    @abstractmethod
    def clear_messages(self) -> None: ...

    @abstractmethod
    def fight_changed(self) -> None:
        """Tell the open screens and modals that another terminal has written to the save."""

    @abstractmethod
    def show_help(self) -> None: ...

    @abstractmethod
    def show_hosting(self) -> None:
        """Start hosting, unless it is on, and show the seats' lines and codes."""

    @abstractmethod
    def show_start(self) -> None: ...

    @abstractmethod
    def play(self, path: Path) -> None:
        """Put the GM at a saved fight."""

    @abstractmethod
    def begin(self, load: Callable[[], Encounter]) -> None:
        """Put the GM at a new fight with the table's habits, or at a demo, which has tips instead."""

    @abstractmethod
    def offer_of_a_copy(self, path: Path, fault: FileFault) -> Screen[None] | None:
        """Return the question whether to play on in a copy of a damaged save, if any of it is intact."""

    @abstractmethod
    def review(self, path: Path) -> None:
        """Replay a fight from its beginning."""

    @abstractmethod
    def review_on_top(self, path: Path, at: int) -> None:
        """Replay a fight from after record `at`, and keep the screens below to return to."""

    @abstractmethod
    def review_as_guest(self, session: Session) -> None:
        """Replay what a player's seat has seen, and keep the screens below to return to."""

    @abstractmethod
    def build_encounter(self, path: Path | None = None) -> None: ...

    @abstractmethod
    def show_library(self) -> None: ...


def _tidy(text: str) -> str:
    lines = [printable(line) for line in text.splitlines()]
    return "\n".join(lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"])
