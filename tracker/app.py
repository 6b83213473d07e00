"""The Textual app: its look, its messages, and the ways from one screen to another."""

import sys
from collections.abc import Callable, Sequence
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.command import CommandPalette, Provider
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.reactive import Initialize, Reactive
from textual.screen import Screen
from textual.theme import Theme

from tracker.core.base.bundled import STYLES
from tracker.core.base.errors import FileFault, Refusal
from tracker.core.base.language import _
from tracker.core.library.encounters import Encounter
from tracker.core.library.habits import Habits, load_habits, with_habits
from tracker.core.library.library import Library
from tracker.core.session.recovery import Damaged
from tracker.core.session.session import Session
from tracker.features.campaign.ui.booking_offer import offer_to_book
from tracker.features.campaign.unbooked import unbooked_fight
from tracker.ui.ascii_filter import AsciiFilter
from tracker.ui.base_app import BaseApp
from tracker.ui.board.damaged_save import offer_of_a_copy
from tracker.ui.keyboard import Keyboard
from tracker.ui.modals.base import BaseModal
from tracker.ui.modals.help import HelpModal
from tracker.ui.palette import ActionProvider
from tracker.ui.screen import BaseScreen
from tracker.ui.themes import BASIC_THEMES, DARK, THEMES

if TYPE_CHECKING:
    from tracker.features.guests.ui.host import Hosting


class OverrollApp(BaseApp, inherit_bindings=False):
    """`first_screen` returns the screen to begin with, or shows it by one of the app's methods.

    If it is refused, the app ends with the reason in `refusal`. `basic` is for 16 colours or none.
    """

    TITLE = "Overroll"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False  # only the screens that bind it have it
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
        super().__init__(css_path=[*sorted(STYLES.glob("*.tcss"))], ansi_color=basic)
        self.ascii_only = False
        self.refusal: Refusal | None = None
        self.crash: BaseException | None = None
        self.animation_level = "none"
        self._first_screen = first_screen
        self._keyboard = Keyboard(self)
        self._notified = False
        self._hosting: Hosting | None = None

    @property
    def available_themes(self) -> dict[str, Theme]:
        return self._themes

    def on_mount(self) -> None:
        try:
            if screen := self._first_screen():
                self.show(screen)
        except Refusal as refusal:
            self.refusal = refusal
            self.exit()

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return DARK.variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), AsciiFilter()] if self.ascii_only else super().get_line_filters()

    def bell(self) -> None:
        """Stay silent. Textual rings while it handles a crash, which is the one public sign of its cause."""
        self.crash = self.crash or sys.exception()

    # Keys and messages

    async def admit(self, event: events.InputEvent | events.Paste) -> events.Event | None:
        return self._keyboard.admit(event)

    def is_screen_installed(self, screen: Screen[Any] | str) -> bool:
        return self._keyboard.keeps(screen) or super().is_screen_installed(screen)

    def show_message(self, text: str, severity: SeverityLevel, offer: str = "") -> None:
        if isinstance(self.screen, BaseModal):
            self.screen.show_message(text, severity)
            if offer:
                self.screen.show_offer(offer)
        else:
            self._notified = True
            self.notify(offer or text, title=text if offer else "", severity=severity, markup=bool(offer))

    def clear_messages(self) -> None:
        self.overrule = None
        for modal in self._modals():
            modal.show_message("")
        if self._notified:
            self._notified = False
            self.clear_notifications()

    def fight_changed(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen | BaseModal):
                with self.reporting():
                    screen.fight_changed()

    def _modals(self) -> list[BaseModal]:
        return [screen for screen in self.screen_stack if isinstance(screen, BaseModal)]

    # Screens. Each is imported when it is first shown, so that a start loads only what it needs.

    def show(self, screen: Screen[None]) -> None:
        """Put a screen in the place of all that are open."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    def show_help(self) -> None:
        if isinstance(self.screen, BaseScreen):
            self.push_screen(HelpModal(self.screen))

    def show_hosting(self) -> None:
        from tracker.features.guests.ui.host import Hosting
        from tracker.features.guests.ui.hosting_dialog import HostingModal

        self._hosting = self._hosting or Hosting(self)
        self._hosting.start()
        self.push_screen(HostingModal(self._hosting))

    def on_unmount(self) -> None:
        if self._hosting:
            self._hosting.stop()

    def action_command_palette(self) -> None:
        self.push_screen(CommandPalette(placeholder=_("What do you want to do?")))

    def show_start(self) -> None:
        from tracker.ui.start.screen import StartScreen

        self.show(StartScreen())

    def build_encounter(self, path: Path | None = None) -> None:
        from tracker.ui.library.builder import BuilderScreen

        self.show(BuilderScreen(path))

    def show_library(self) -> None:
        from tracker.ui.library.screen import LibraryScreen

        self.show(LibraryScreen())

    def review(self, path: Path) -> None:
        from tracker.features.review.ui.review import ReviewScreen

        self.show(ReviewScreen(Session.open(path, self.library)))

    def review_on_top(self, path: Path, at: int) -> None:
        from tracker.features.review.ui.review import ReviewScreen

        self.push_screen(ReviewScreen(Session.open(path, self.library), at, on_top=True))

    def review_as_guest(self, session: Session) -> None:
        from tracker.features.review.ui.review import GuestReviewScreen

        self.push_screen(GuestReviewScreen(session, on_top=True))

    def play(self, path: Path) -> None:
        try:
            session = Session.open(path, self.library)
        except Damaged as damage:
            if not (offer := self.offer_of_a_copy(path, damage)):
                raise
            self.show_start()
            self.push_screen(offer)
        else:
            self._show_fight(session, path)

    def begin(self, load: Callable[[], Encounter]) -> None:
        """Begin a fight. Its encounter is loaded again after a booking, which changes the party."""
        if (encounter := load()).demo:
            self._begin(encounter)
        else:
            self._after_booking(self.library, lambda: self._begin(load()))

    def _after_booking(self, library: Library, go_on: Callable[[], None]) -> None:
        if ended := unbooked_fight(library):
            if len(self.screen_stack) == 1:
                self.show_start()
            self.push_screen(offer_to_book(self, ended, go_on))
        else:
            go_on()

    def _begin(self, encounter: Encounter) -> None:
        encounter = with_habits(
            encounter, Habits() if encounter.demo else load_habits(self.library.habits_file)
        )
        self.library.share_if_asked()  # the setting may have changed on the screen
        path = self.library.fresh_save_path(encounter.setup.title)
        session = Session.create(path, encounter, self.library)
        self._show_fight(session, path, tips=encounter.demo)
        if notices := session.notices():
            self.refuse("\n".join(notices))

    def offer_of_a_copy(self, path: Path, fault: FileFault) -> Screen[None] | None:
        return offer_of_a_copy(self, path, fault)

    def _show_fight(self, session: Session, path: Path, *, tips: bool = False) -> None:
        from tracker.ui.board.game_master import GameMasterScreen

        self.library = session.library  # a fight opened by its path may be another campaign's
        self.show(GameMasterScreen(session, tips=tips))
        self.library.make_current(path)
