"""The Textual app without any feature: its look, its messages, and the ways into a fight.

A screen is imported when it is first shown, so that a start loads only what it needs.
"""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, TypeVar, cast

from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.command import Provider
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.reactive import Initialize, Reactive
from textual.screen import Screen
from textual.theme import Theme

from tracker.core.base.bundled import STYLES
from tracker.core.base.errors import Refusal
from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.library.encounters import Encounter
from tracker.core.library.habits import Habits, load_habits, with_habits
from tracker.core.library.library import Library
from tracker.core.session.recovery import Damaged
from tracker.core.session.session import Session
from tracker.ui.ascii_filter import AsciiFilter
from tracker.ui.bindings import NamedBinding, named_bindings
from tracker.ui.help import ActionProvider
from tracker.ui.key_gate import GatedApp
from tracker.ui.keyboard import OVERRULE, Keyboard
from tracker.ui.modals.base import BaseModal
from tracker.ui.parts import AppPart, ScreenPart
from tracker.ui.screen import BaseScreen
from tracker.ui.themes import BASIC_THEMES, DARK, THEMES
from tracker.ui.watch import FileWatcher

_MOST_LINES = 6  # of a message

P = TypeVar("P", bound=AppPart)


class BaseApp(GatedApp, inherit_bindings=False):
    """Shows messages, each until the next key, and moves between the screens.

    `first_screen` returns the screen to begin with, or shows it by one of the app's methods. If it is
    refused, the app ends with the reason in `refusal`. `basic` is for a terminal with 16 colours or none.
    """

    # `tracker/app.py` fills these two with the features' parts.
    APP_PARTS: ClassVar[Sequence[type[AppPart]]] = ()
    SCREEN_PARTS: ClassVar[Mapping[str, Sequence[type[ScreenPart[Any]]]]] = {}

    TITLE = "Overroll"
    ALLOW_SELECT = False
    NOTIFICATION_TIMEOUT = 60
    ENABLE_COMMAND_PALETTE = False  # only the GM's screen has it
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall")]  # noqa: RUF012
    COMMANDS: ClassVar[set[type[Provider] | Callable[[], type[Provider]]]] = {ActionProvider}

    # The app starts in the user's theme, since each change of theme parses all styles twice more.
    theme: Reactive[str] = Reactive(Initialize(attrgetter("library.settings.theme")))

    def __init__(
        self,
        library: Library,
        first_screen: Callable[[], Screen[None] | None],
        *,
        guest: bool = False,
        basic: bool = False,
    ) -> None:
        self.library, self.guest = library, guest
        self._themes = {theme.name: theme for theme in (BASIC_THEMES if basic else THEMES)}
        # Of two equal rules the later one counts, so the features' styles come last.
        styles = [*sorted(STYLES.glob("*.tcss")), *sorted(STYLES.glob("features/*.tcss"))]
        super().__init__(css_path=[*styles], ansi_color=basic)
        self.ascii_only = False
        self.refusal: Refusal | None = None
        self.crash: BaseException | None = None
        self.overrule: Callable[[], None] | None = None  # does what a rule has just refused
        self.animation_level = "none"
        self.file_watcher = FileWatcher()
        self._first_screen = first_screen
        self._keyboard = Keyboard(self)
        self._notified = False
        self._parts = {kind: kind(self) for kind in self.APP_PARTS}

    def on_mount(self) -> None:
        self.file_watcher.start()
        try:
            if screen := self._first_screen():
                self.show(screen)
        except Refusal as refusal:
            self.refusal = refusal
            self.exit()

    def on_unmount(self) -> None:
        self.file_watcher.stop()
        for part in self._parts.values():
            part.on_unmount()

    # Parts and keys

    def part(self, kind: type[P]) -> P:
        return cast(P, self._parts[kind])

    @classmethod
    def feature_parts(cls, screen: type[Screen[None]]) -> Sequence[type[ScreenPart[Any]]]:
        return cls.SCREEN_PARTS.get(f"{screen.__module__}.{screen.__name__}", ())

    @classmethod
    def bindings_of(cls, screen: type[BaseScreen]) -> dict[str, NamedBinding]:
        """Return all named bindings of a screen, in the order of its help and its footer."""
        return named_bindings(*screen.PARTS, screen, *cls.feature_parts(screen))

    @classmethod
    def action_names(cls) -> set[str]:
        """Return the names to which a user's settings can give keys. This imports every screen."""
        screens = [screen for screen in map(resolve_name, cls.SCREEN_PARTS) if issubclass(screen, BaseScreen)]
        return {name for screen in screens for name in cls.bindings_of(screen)}

    async def admit(self, event: events.InputEvent | events.Paste) -> events.Event | None:
        return self._keyboard.admit(event)

    def is_screen_installed(self, screen: Screen[Any] | str) -> bool:
        return self._keyboard.keeps(screen) or super().is_screen_installed(screen)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        with self.reporting():
            return await super().run_action(action, default_namespace, namespaces)
        return True

    # The look

    @property
    def available_themes(self) -> dict[str, Theme]:
        return self._themes

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return DARK.variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), AsciiFilter()] if self.ascii_only else super().get_line_filters()

    @property
    def size_classes(self) -> list[str]:
        """The classes for the window's size. A new screen takes them at once, or it would be styled twice."""
        breakpoints = (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS)
        return [
            max(step for step in steps if step[0] <= length)[1]
            for steps, length in zip(breakpoints, self.size, strict=True)
        ]

    # Messages

    def say(self, text: str) -> None:
        self.show_message(_tidy(text), "information")

    def refuse(self, refusal: Refusal | str, overrule: Callable[[], None] | None = None) -> None:
        """Say why nothing was done. With `overrule`, the next key can have it done all the same."""
        self.overrule = overrule
        offer = f"[b $accent]{OVERRULE}[/] [@click=app.overrule]{_('Overrule')}[/]" if overrule else ""
        self.show_message(f"✗ {_tidy(str(refusal))}", "error", offer)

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

    def show_message(self, text: str, severity: SeverityLevel, offer: str = "") -> None:
        """Show plain text, and after it the markup of an offer. A dialog shows them inside its box."""
        if isinstance(self.screen, BaseModal):
            self.screen.show_message(text, severity)
            if offer:
                self.screen.show_offer(offer)
        else:
            self._notified = True
            self.notify(offer or text, title=text if offer else "", severity=severity, markup=bool(offer))

    def clear_messages(self) -> None:
        self.overrule = None
        for screen in self.screen_stack:
            if isinstance(screen, BaseModal):
                screen.show_message("")
        if self._notified:
            self._notified = False
            self.clear_notifications()

    def ring(self) -> None:
        """Ring the terminal's bell, which `bell` does not."""
        App.bell(self)

    def bell(self) -> None:
        """Stay silent. Textual rings while it handles a crash, which is the one public sign of its cause."""
        self.crash = self.crash or sys.exception()

    def fight_changed(self) -> None:
        """Tell the open screens and dialogs that another terminal has written to the save."""
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen | BaseModal):
                with self.reporting():
                    screen.fight_changed()

    # From screen to screen

    def show(self, screen: Screen[None]) -> None:
        """Put a screen in the place of all that are open."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    def show_start(self) -> None:
        from tracker.ui.start.screen import StartScreen

        self.show(StartScreen())

    def review(self, path: Path, at: int | None = None) -> None:
        """Replay a fight. With `at` it begins after that record, and the open screens stay to return to."""
        if not any(part.review(path, at) for part in self._parts.values()):
            self.play(path)

    def play(self, path: Path) -> None:
        """Put the GM at a saved fight."""
        from tracker.ui.board.damaged_save import offer_of_a_copy

        try:
            session = Session.open(path, self.library)
        except Damaged as damage:
            if not (offer := offer_of_a_copy(self, path, damage)):
                raise
            self.show_start()
            self.push_screen(offer)
        else:
            self._show_fight(session, path)

    def try_out(self, path: Path) -> None:
        """Put the GM at a saved fight that is not yet meant for anyone else."""
        for part in self._parts.values():
            part.on_try_out(path)
        self.play(path)

    def begin(self, load: Callable[[], Encounter]) -> None:
        """Put the GM at a new fight. Its encounter is loaded again after a question, which may change it."""
        encounter = load()
        for part in () if encounter.demo else self._parts.values():
            if question := part.question_before_fight(lambda: self._begin(load())):
                if len(self.screen_stack) == 1:
                    self.show_start()
                self.push_screen(question)
                return
        self._begin(encounter)

    def _begin(self, encounter: Encounter) -> None:
        """Begin with the table's habits, or with tips instead if it is the demo."""
        encounter = with_habits(
            encounter, Habits() if encounter.demo else load_habits(self.library.habits_file)
        )
        self.library.share_if_asked()  # the setting may have changed on the screen
        path = self.library.fresh_save_path(encounter.setup.title or encounter.file_name)
        session = Session.create(path, encounter, self.library)
        self._show_fight(session, path, tips=encounter.demo)
        if notices := session.notices():
            self.refuse("\n".join(notices))

    def _show_fight(self, session: Session, path: Path, *, tips: bool = False) -> None:
        from tracker.ui.board.game_master import GameMasterScreen

        self.library = session.library  # a fight opened by its path may be another campaign's
        for part in self._parts.values():
            part.on_open(session)
        self.show(GameMasterScreen(session, tips=tips))
        self.library.make_current(path)


def _tidy(text: str) -> str:
    lines = [printable(line) for line in text.splitlines()]
    return "\n".join(lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"])
