"""Running the real app in a test, typing at it and reading its screen."""

import asyncio
import time
from contextlib import asynccontextmanager

from textual import events
from textual._context import visible_screen_stack
from textual.keys import _character_to_key

from tests.support.fights import opening
from tracker.app import OverrollApp
from tracker.core.commands.verbs import parse_command
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.core.shell.fight_json import combatant_data, record_data
from tracker.core.store import save
from tracker.ui.board.game_master import GameMasterScreen
from tracker.ui.modals.base import Dialog
from tracker.ui.start.screen import StartScreen

_PATIENCE = 30  # seconds
_NAMED = {
    *("enter", "escape", "tab", "shift+tab", "backspace", "delete"),
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
}


def key_events(script):
    """Yield the keys of a script such as `space 87 enter`. Other words are typed, with `_` for a space."""
    for word in script.split():
        if word in _NAMED or word.startswith("ctrl+"):
            yield events.Key(word, {"enter": "\r", "tab": "\t"}.get(word))
        else:
            letters = " " if word == "space" else word.replace("_", " ")
            yield from (events.Key(_character_to_key(letter), letter) for letter in letters)


async def _until_idle():
    """Return when no other task can run."""
    await asyncio.sleep(0)
    while asyncio.get_running_loop()._ready:
        await asyncio.sleep(0)


class Screen:
    """The running app as a user has it: keys and the mouse go in, and the text on the screen comes out."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.keys = 0

    async def press(self, script):
        """Type the keys, each as soon as the key gate would let it through. Return the screen's text."""
        for event in key_events(script):
            await self._drawn()
            if not event.is_printable:
                await self.app._palette_filled()
            self.app.post_message(event)
            self.keys += 1
        return await self.settled()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        return await self.settled()

    async def settled(self):
        """Return the screen's text after a look at the save."""
        await self._drawn()
        await self.app._palette_filled()
        for screen in self.app.screen_stack:
            if hasattr(screen, "live"):
                screen.call_later(screen.live.poll)
        await self._drawn()
        await self._drawn()
        return self.text

    async def _drawn(self):
        await _until_idle()
        drawn = asyncio.Event()
        self.app.call_after_refresh(drawn.set)
        while not drawn.is_set() and self.app.return_code is None:
            await asyncio.sleep(0.001)
        await _until_idle()
        if self.app.return_code:
            raise self.app._exception

    def place_of(self, text):
        """Return the column and row at which this text first stands."""
        assert text in self.text, self.text
        return next((line.index(text), y) for y, line in enumerate(self.text.split("\n")) if text in line)

    async def mouse(self, kind, x, y, button=1):
        """Send a mouse event, such as `events.MouseDown`, as the terminal would."""
        style = self.app.screen.get_style_at(x, y)
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, style=style))
        return await self.settled()

    async def click(self, text, offset=0):
        """Click on the first place where this text stands."""
        x, y = self.place_of(text)
        await self.mouse(events.MouseDown, x + offset, y)
        return await self.mouse(events.MouseUp, x + offset, y)

    async def resize(self, columns, rows):
        await self.pilot.resize_terminal(columns, rows)
        return await self.until(lambda: self.app.screen.outer_size == (columns, rows))

    async def until(self, condition):
        """Wait for a timer or a thread: until the text is on the screen, or `condition()` is true."""
        holds = condition if callable(condition) else lambda: condition in self.text
        deadline = time.monotonic() + _PATIENCE
        while not holds():
            assert time.monotonic() < deadline, f"never saw {condition!r}:\n{self.text}"
            await asyncio.sleep(0.01)
        return await self.settled()

    @property
    def text(self):
        if not self.app.screen_stack:
            return ""
        return "\n".join(strip.text for strip in self.strips)

    @property
    def strips(self):
        with self.app._context():
            visible_screen_stack.set(self.app._background_screens)
            return self.app.screen._compositor.render_strips()

    @property
    def dialog(self):
        """The words of the modal on top, on one line and without its border. Empty if there is none."""
        rows = self.text.split("\n")
        words = []
        for box in self.app.screen.query(Dialog):
            left, top, width, height = box.region
            words.append(rows[top][left : left + width].strip("╭╮─"))
            words += [row[left + 1 : left + width - 1] for row in rows[top + 1 : top + height - 1]]
        return " ".join(" ".join(words).split())

    @property
    def board(self):
        """The full screen that is on top, or behind the modals."""
        return next(screen for screen in reversed(self.app.screen_stack) if not screen.is_modal)

    @property
    def finished(self):
        return self.app.return_code is not None

    @property
    def session(self):
        return self.board.session

    def combatant(self, name):
        return next(combatant for combatant in self.session.fight.combatants if combatant.name == name)

    def show(self, name):
        """Return what `show --json` prints for this combatant."""
        return combatant_data(self.session.fight, self.combatant(name))

    @property
    def last(self):
        """What `do --json` prints for the last record."""
        return record_data(self.session.history, self.session.history.records[-1])

    async def elsewhere(self, *lines):
        """Give these commands from another terminal, and return the screen's text."""
        do(self.session.path, *lines)
        return await self.settled()


def do(path, *lines):
    session = Session.open(path, Library())
    for line in lines:
        session.apply(parse_command(line))


def new_save(*lines, encounter="arena", rules="house"):
    """Return the path of a new fight in the test's own library, after these commands."""
    path = Library().fresh_save_path(encounter)
    save.create(path, opening(encounter, rules))
    do(path, *lines)
    return path


@asynccontextmanager
async def showing(first_screen, size=(80, 24), *, guest=False, library=None, app=OverrollApp):
    """Run the app on the screen that `first_screen()` returns."""
    running = app(library or Library(), first_screen, guest=guest)
    async with running.run_test(size=size, notifications=True) as pilot:
        screen = Screen(pilot)
        await screen.settled()
        yield screen


def playing(*lines, encounter="arena", rules="house", size=(80, 24)):
    """Run the app on the GM's screen, after these commands."""
    library, path = Library(), new_save(*lines, encounter=encounter, rules=rules)
    library.make_current(path)
    return showing(lambda: GameMasterScreen(Session.open(path, library)), size, library=library)


def skirmish(*lines, **options):
    return playing(*lines, encounter="skirmish", **options)


def starting(size=(80, 24)):
    """Run the app on the start screen."""
    return showing(StartScreen, size)
