"""What a stage shows: one scene, and dialogs on top of it."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from tracker.base.language import N_, _
from tracker.ui.kit.actions import Action, action, actions_of, shown
from tracker.ui.kit.ink import Line, Span, clickable

if TYPE_CHECKING:
    from tracker.ui.kit.stage import Stage


class Layer:
    """A key is a printable letter, or a name such as `enter`, `space` or `ctrl+p`."""

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage

    @cached_property
    def _actions(self) -> list[Action]:
        return actions_of(type(self), {} if isinstance(self, Dialog) else self.stage.own_keys)

    def actions(self) -> Iterator[Action]:
        """Those that apply now."""
        return filter(self.applies, self._actions)

    def applies(self, action: Action) -> bool:
        return not action.when or bool(getattr(self, action.when))

    def key_for(self, name: str) -> str:
        """For a sentence that names the key of an action."""
        return next((shown(key) for each in self._actions if each.name == name for key in each.keys), "–")

    def run(self, chosen: Action) -> None:
        getattr(self, chosen.method)()

    def press(self, key: str) -> None:
        if chosen := next((each for each in self._actions if key in each.keys and self.applies(each)), None):
            self.run(chosen)
        else:
            self.other_key(key)

    @property
    def takes_text(self) -> bool:
        """Whether what is pasted is typed. Elsewhere each of its letters would be a command."""
        return False

    def remarks(self) -> list[str]:
        """What the help says below the keys."""
        return []

    def other_key(self, key: str) -> None:
        """A key that is bound to no action."""

    def scroll(self, x: int, y: int, rows: int) -> None:
        self.press("down" if rows > 0 else "up")

    def fight_changed(self) -> None:
        """Another terminal has written to the save."""

    def hints(self) -> list[Line]:
        """The keys worth showing, as buttons."""
        worth = (each for each in self.actions() if not each.hinted or getattr(self, each.hinted))
        return [self.button(each.keys[0], _(each.hint)) for each in worth if each.hint and each.keys]

    def button(self, key: str, label: str) -> Line:
        """One hint stands for both directions of an arrow."""
        keys = {"right": ("left", "right"), "up": ("up", "down")}.get(key, (key,))
        arrows = [
            span for each in keys for span in clickable([Span(shown(each), "key")], partial(self.press, each))
        ]
        return clickable([*arrows, Span(f" {label}")], partial(self.press, key))

    def known_actions(self) -> list[Action]:
        """Those that apply now, and those that will at another moment."""
        return [each for each in self._actions if self.applies(each) or each.when not in ("", "away")]


class Scene(Layer):
    def draw(self, width: int, height: int) -> list[Line]:
        """Exactly so many lines, each exactly so wide."""
        raise NotImplementedError

    def poll(self) -> bool:
        """Look for changes from outside, and say whether there were any."""
        return False

    def status(self) -> Line:
        """What stands above the footer while there is no message."""
        return []

    @property
    def away(self) -> bool:
        return self.stage.home is not None

    @action("Q", N_("Go to the start screen"), when="away")
    def start_screen(self) -> None:
        if home := self.stage.home:
            self.leave(lambda: self.stage.show(home()))

    @action("?", N_("Show the keys"), hint=N_("Help"))
    def help(self) -> None:
        from tracker.ui.kit.help import Help  # it is a dialog, and so built on this module

        self.stage.open(Help(self.stage, self))

    @action("q", N_("Quit"), hint=N_("Quit"))
    def quit(self) -> None:
        self.leave(lambda: setattr(self.stage, "finished", True))

    def leave(self, then: Callable[[], None]) -> None:
        """A scene with something unsaved asks first."""
        then()


class Dialog(Layer):
    """Escape only ever closes one, so that a split arrow key can bring it back."""

    title = ""
    width = 72

    def body(self, width: int, height: int) -> list[Line]:
        """At most so many lines."""
        raise NotImplementedError

    @action("escape", N_("Close"), hint=N_("Close"))
    def close(self) -> None:
        self.stage.close(self)
