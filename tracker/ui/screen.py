"""What all full screens share: the user's keys, the help, and ways to leave."""

from collections.abc import Callable
from functools import cached_property
from typing import ClassVar, cast

from textual.binding import BindingType
from textual.screen import Screen

from tracker.core.base.language import N_
from tracker.ui.base_app import BaseApp
from tracker.ui.bindings import bind, default_keys, key_list, named_bindings, shown
from tracker.ui.keymap import with_own_keys
from tracker.ui.widgets.too_small import cover_if_too_small

GENERAL = N_("General")


class BaseScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("start-screen", "Q", N_("Go to the start screen"), group=GENERAL),
        bind("help", "?", N_("Show the keys"), footer=N_("Help"), group=GENERAL),
        bind("quit", "q", N_("Quit"), footer=N_("Quit"), group=GENERAL),
    ]

    @property
    def overroll(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @cached_property
    def keys_by_name(self) -> dict[str, list[str]]:
        """The keys of each action, with the user's own in place."""
        defaults = {name: default_keys(binding) for name, binding in named_bindings(type(self)).items()}
        return with_own_keys(defaults, self.overroll.library.settings.keys)

    def key_for(self, name: str) -> str:
        """Return an action's key, for a sentence that names it."""
        return next(map(shown, self.keys_by_name.get(name, ())), "–")

    def shows_in_footer(self, name: str) -> bool:
        """Whether an action that applies, and has a footer text, is worth its room just now."""
        return True

    def help_remarks(self) -> list[str]:
        """Return what the help says below the keys."""
        return []

    def fight_changed(self) -> None:
        """Another terminal has written to the save, which a screen below this one follows."""

    def leave(self, then: Callable[[], None]) -> None:
        """Call `then`, which leaves the screen. A screen with something unsaved asks first."""
        stack = self.app.screen_stack
        below = [screen for screen in stack[: stack.index(self)] if isinstance(screen, BaseScreen)]
        if below:  # it is left as well
            below[-1].leave(then)
        else:
            then()

    def on_screen_resume(self) -> None:
        # Which defaults give way to the user's keys differs from screen to screen.
        if self.overroll.library.settings.keys.keys() & self.keys_by_name.keys():
            self.app.set_keymap(
                {name: key_list(keys or ["unbound"]) for name, keys in self.keys_by_name.items()}
            )

    def on_screen_suspend(self) -> None:
        if self.overroll.library.settings.keys:
            self.app.set_keymap({})

    def on_compose(self) -> None:
        self.add_class(*self.overroll.size_classes)

    def on_resize(self) -> None:
        cover_if_too_small(self)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not (action == "start_screen" and self.overroll.guest)

    def action_start_screen(self) -> None:
        if not self.overroll.guest:
            self.leave(self.overroll.show_start)

    def action_help(self) -> None:
        self.overroll.show_help()

    def action_quit(self) -> None:
        self.leave(self.app.exit)

    def action_command_palette(self) -> None:
        """For the screens that bind `command-palette`."""
        self.app.action_command_palette()
