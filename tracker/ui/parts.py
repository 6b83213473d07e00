"""Parts: how a screen is put together, and how a feature adds to one.

`tracker/app.py` says which of the features' parts go to which screen. Every start loads the features'
parts, so they import a screen or a dialog only when a key asks for it.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingsMap
from textual.content import Content
from textual.screen import Screen

from tracker.ui.modals.choices import Choice

if TYPE_CHECKING:
    from tracker.core.session.session import Session
    from tracker.ui.base_app import BaseApp
    from tracker.ui.board.game_master import GameMasterScreen  # noqa: F401
    from tracker.ui.library.tables import TablesScreen  # noqa: F401
    from tracker.ui.sheets.recruiter import Recruiter  # noqa: F401

S = TypeVar("S")


class ScreenPart(Generic[S]):
    """Some of a screen's keys, with their actions and with any widgets that go with them.

    It is written as a screen is, with `BINDINGS` and an `action_…` method for each of them. It is made before
    its screen is complete, so it first looks at the screen in `compose` or `on_mount`.
    """

    BINDINGS: ClassVar[Sequence[Binding]] = ()

    def __init__(self, screen: S, app: "BaseApp") -> None:
        self.screen, self.app = screen, app

    def applies(self, action: str) -> bool:
        """Tell whether one of the part's own actions can be used at this moment."""
        return True

    def compose(self) -> ComposeResult:
        """Yield widgets to stand above the screen's status line."""
        yield from ()

    def help_remarks(self) -> list[str]:
        """Return what the help is to say below the keys."""
        return []

    def show_changes(self) -> None:
        """Follow a change in the fight or the encounter that the screen shows."""

    def on_mount(self) -> None:
        """Begin, now that the screen is there."""

    def on_unmount(self) -> None:
        """End, because the screen is gone."""

    def on_paste(self, text: str) -> None:
        """Take text that was pasted while no field had the focus."""


class GameMasterPart(ScreenPart["GameMasterScreen"]):
    """A part of the GM's screen."""

    def adds_to_footer(self, name: str) -> bool:
        """Tell whether the footer is to show this key now, beside those that the screen has chosen."""
        return False

    def amend_badges(self, badges: list[str | Content]) -> list[str | Content]:
        """Return what the top bar is to say after the title."""
        return badges

    def amend_status(self, status: Content) -> Content:
        """Return what the status line is to say."""
        return status

    def do_first(self) -> bool:
        """Do whatever must come before the fight's next action, and tell whether there was anything."""
        return False

    def on_fight_ended(self) -> None:
        """React to the end of the fight, which the GM has just seen."""


class TableTask(NamedTuple):
    """Something to do with tables, which is listed above them. `about` is its preview."""

    label: str
    detail: str
    about: str
    start: Callable[[], object]


class TablesPart(ScreenPart["TablesScreen"]):
    """A part of the list of tables."""

    def tasks(self) -> list[TableTask]:
        return []


class RecruiterPart(ScreenPart["Recruiter"]):
    """A part of the dialog that adds combatants."""

    def choices(self, text: str) -> list[Choice]:
        """Return what to offer for a text that is no name in the library. A choice must close the dialog."""
        return []


class AppPart:
    """What a feature does between the screens. It lasts as long as the app."""

    def __init__(self, app: "BaseApp") -> None:
        self.app = app

    def review(self, path: Path, at: int | None) -> bool:
        """Show a replay as `BaseApp.review` describes it, and tell whether this part has done so."""
        return False

    def question_before_fight(self, begin: Callable[[], None]) -> Screen[None] | None:
        """Return a dialog that has to be answered before a new fight. Its answers call `begin`."""
        return None

    def on_open(self, session: "Session") -> None:
        """Prepare a fight that the GM is about to be put at."""

    def on_try_out(self, path: Path) -> None:
        """Prepare a save that the GM is about to open only to try something out."""

    def on_unmount(self) -> None:
        """End, because the app does."""


def attach_parts(screen: Screen[None], kinds: Iterable[type[ScreenPart[Any]]]) -> list[ScreenPart[Any]]:
    """Make a part of each kind, and give its keys and its actions to the screen."""
    parts = [kind(screen, cast("BaseApp", screen.app)) for kind in kinds]
    for part in parts:
        # Textual has no public way to bind a named key on one instance, and seeks its action on the screen.
        screen._bindings = BindingsMap.merge([BindingsMap(part.BINDINGS), screen._bindings])
        for action in actions_of(part):
            setattr(screen, f"action_{action}", getattr(part, f"action_{action}"))
    return parts


def actions_of(part: ScreenPart[Any]) -> set[str]:
    return {binding.action.partition("(")[0] for binding in part.BINDINGS}
