"""The real app under Textual's Pilot."""

from contextlib import asynccontextmanager

from textual import events

from tests.support.fights import opening
from tracker.commands.verbs import parse_command
from tracker.library.library import Library
from tracker.reports.data import combatant_data, record_data
from tracker.session.session import Session
from tracker.store import save
from tracker.ui.app import Overroll
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.opening import play
from tracker.ui.scenes.start import Start

_NAMED = {
    *("enter", "escape", "tab", "shift+tab", "backspace", "delete"),
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
}


def key_events(script):
    """`space 87 enter`: a word is a named key or else typed letter by letter, with `_` for a space."""
    for word in script.split():
        if word in _NAMED or word.startswith("ctrl+"):
            yield events.Key(word, None)
        else:
            letters = " " if word == "space" else word.replace("_", " ")
            yield from (events.Key("space" if each == " " else each, each) for each in letters)


class Screen:
    def __init__(self, pilot):
        self.pilot, self.app, self.stage = pilot, pilot.app, pilot.app.stage
        self.keys = 0

    async def press(self, script):
        """All at once, as over a slow link. Gives the screen's text."""
        for event in key_events(script):
            self.app.post_message(event)
            self.keys += 1
        return await self.settled()

    async def settled(self):
        """After a look at the save, the paint, and the work that follows a paint."""
        await self.pilot.pause()
        self.app.look_outside()
        await self.pilot.pause()
        while self.stage.chores:
            await self.pilot.pause()
        await self.pilot.pause()
        if self.app.crash:
            raise self.app.crash
        return self.text

    async def click(self, text, offset=0):
        """On the first place where this text stands."""
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if text in line)
        self.app.post_message(
            events.MouseDown(None, line.index(text) + offset, y, 0, 0, 1, False, False, False)
        )
        return await self.settled()

    @property
    def text(self):
        return "\n".join(self.app.canvas.render_line(y).text for y in range(self.app.size.height))

    @property
    def session(self):
        return self.stage.scene.session

    def one(self, name):
        return next(one for one in self.session.fight.combatants if one.name == name)

    def show(self, name):
        """What `show --json` prints for this combatant."""
        return combatant_data(self.session.fight, self.one(name))

    @property
    def last(self):
        """What `do --json` prints for the last record."""
        return record_data(self.session.history, self.session.history.records[-1])

    async def elsewhere(self, *lines):
        """Commands from another terminal."""
        do(self.session.save.path, *lines)
        return await self.settled()


def do(path, *lines):
    session = Session.open(path, Library())
    for line in lines:
        session.apply(parse_command(line))


def new_save(*lines, encounter="arena", rules="house"):
    """In the test's own library."""
    path = Library().fresh_save_path(encounter)
    save.create(path, opening(encounter, rules))
    do(path, *lines)
    return path


@asynccontextmanager
async def showing(stage, size=(80, 24)):
    async with Overroll(stage).run_test(size=size) as pilot:
        screen = Screen(pilot)
        await screen.settled()
        yield screen


def playing(*lines, encounter="arena", rules="house", size=(80, 24)):
    """The GM's screen, after these commands."""
    stage = Stage()
    play(stage, Library(), new_save(*lines, encounter=encounter, rules=rules))
    return showing(stage, size)


def skirmish(*lines, **options):
    return playing(*lines, encounter="skirmish", **options)


def starting(size=(80, 24)):
    """The start screen."""
    stage, library = Stage(), Library()
    stage.home = lambda: Start(stage, library)
    stage.show(stage.home())
    return showing(stage, size)
