"""What all full screens share: their parts, the user's keys, the footer, and the ways to leave."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.events import Paste
from textual.screen import Screen
from textual.widgets import Footer

from tracker.core.base.language import N_
from tracker.ui.bindings import GENERAL, NamedBinding, bind, default_keys, key_list, shown, with_own_keys
from tracker.ui.help import HelpModal
from tracker.ui.parts import ScreenPart, actions_of, attach_parts
from tracker.ui.widgets.key_hints import GAP, Hint, KeyHints, hints_of, rows_of
from tracker.ui.widgets.too_small import cover_if_too_small

if TYPE_CHECKING:
    from tracker.ui.base_app import BaseApp

_ALWAYS = ("help", "quit")  # in the footer

P = TypeVar("P")


class BaseScreen(Screen[None]):
    """A screen that fills the window. Its keys are its own, those of its `PARTS` and the features'."""

    PARTS: ClassVar[Sequence[type[ScreenPart[Any]]]] = ()
    FIRST_KEYS: ClassVar[Sequence[str]] = ()  # the names of the keys on which its help opens, if not on all
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("start-screen", "Q", N_("Go to the start screen"), group=GENERAL),
        bind("help", "?", N_("Show the keys"), footer=N_("Help"), group=GENERAL),
        bind("quit", "q", N_("Quit"), footer=N_("Quit"), group=GENERAL),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.parts = attach_parts(self, [*self.PARTS, *self.overroll.feature_parts(type(self))])
        self._part_with = {action: part for part in self.parts for action in actions_of(part)}

    @property
    def overroll(self) -> "BaseApp":
        return cast("BaseApp", self.app)

    def parts_of(self, kind: type[P]) -> list[P]:
        return [part for part in self.parts if isinstance(part, kind)]

    @cached_property
    def bindings_by_name(self) -> dict[str, NamedBinding]:
        return self.overroll.bindings_of(type(self))

    @cached_property
    def keys_by_name(self) -> dict[str, list[str]]:
        """The keys of each action, with the user's own in place."""
        defaults = {name: default_keys(binding) for name, binding in self.bindings_by_name.items()}
        return with_own_keys(defaults, self.overroll.library.settings.keys)

    def key_for(self, name: str) -> str:
        """Return an action's key, for a sentence that names it."""
        return next(map(shown, self.keys_by_name.get(name, ())), "–")

    def shows_in_footer(self, name: str) -> bool:
        """Tell whether an action that applies, and has a footer text, is worth its room just now."""
        return True

    def help_remarks(self) -> list[str]:
        """Return what the help says below the keys."""
        return [remark for part in self.parts for remark in part.help_remarks()]

    def fight_changed(self) -> None:
        """React to what another terminal has written to the save, which a screen below this one follows."""

    def leave(self, then: Callable[[], None]) -> None:
        """Call `then`, which leaves the screen. A screen with something unsaved asks first."""
        stack = self.app.screen_stack
        below = [screen for screen in stack[: stack.index(self)] if isinstance(screen, BaseScreen)]
        if below:  # it is left as well
            below[-1].leave(then)
        else:
            then()

    def on_compose(self) -> None:
        self.add_class(*self.overroll.size_classes)

    def on_mount(self) -> None:
        for part in self.parts:
            part.on_mount()

    def on_unmount(self) -> None:
        for part in self.parts:
            part.on_unmount()

    def on_paste(self, event: Paste) -> None:
        with self.overroll.reporting():
            for part in self.parts:
                part.on_paste(event.text)

    def on_resize(self) -> None:
        cover_if_too_small(self)

    def on_screen_resume(self) -> None:
        # Which defaults give way to the user's keys differs from screen to screen.
        if self.overroll.library.settings.keys.keys() & self.keys_by_name.keys():
            self.app.set_keymap(
                {name: key_list(keys or ["unbound"]) for name, keys in self.keys_by_name.items()}
            )

    def on_screen_suspend(self) -> None:
        if self.overroll.library.settings.keys:
            self.app.set_keymap({})

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if part := self._part_with.get(action):
            return part.applies(action)
        return not (action == "start_screen" and self.overroll.guest)

    def action_start_screen(self) -> None:
        if not self.overroll.guest:
            self.leave(self.overroll.show_start)

    def action_back(self) -> None:
        """Return to the screen below, on a screen that binds `BACK`."""
        self.app.pop_screen()

    def action_help(self) -> None:
        self.app.push_screen(HelpModal(self, self.FIRST_KEYS))

    def action_quit(self) -> None:
        self.leave(self.app.exit)


class QuietFooter(Footer):
    """A footer that redraws only when its keys change. Textual's rebuilds itself at each change of focus.

    Help and quit stand at the right and always stay. Of the other keys it shows as many as fit
    in `most_rows`.
    """

    def __init__(self, most_rows: int = 1) -> None:
        super().__init__()
        self._most_rows = most_rows
        self._row = KeyHints()
        self._hints: list[Hint] = []

    def compose(self) -> ComposeResult:
        yield self._row

    def bindings_changed(self, screen: Screen[Any]) -> None:
        if not (isinstance(screen, BaseScreen) and screen.is_active):
            return
        order = list(screen.keys_by_name)
        hints = [hint for hint in hints_of(screen) if screen.shows_in_footer(hint.name)]
        hints.sort(key=lambda hint: order.index(hint.name) if hint.name in order else -1)
        if hints != self._hints:
            self._hints = hints
            self._draw()

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)
        self._draw()

    def _draw(self) -> None:
        right = GAP.join(hint.content for hint in self._hints if hint.name in _ALWAYS)
        room = max(0, self.size.width - right.cell_length - GAP.cell_length)
        rows = rows_of((hint for hint in self._hints if hint.name not in _ALWAYS), room)
        *upper, left = rows[: self._most_rows] or [Content()]
        last = Content.assemble(left.truncate(room, pad=True), GAP, right)
        self._row.update(Content("\n").join([*upper, last]), layout=self._most_rows > 1)
