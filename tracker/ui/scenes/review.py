"""Replaying a fight. It reads the save once, and never writes to it."""

import time
from pathlib import Path

from tracker.analysis.timeline import Topic, involved
from tracker.base.language import N_, _
from tracker.commands import readers
from tracker.commands.names import find
from tracker.fight.visibility.state import View
from tracker.library.library import Library
from tracker.session.overview import Overview
from tracker.session.session import Session
from tracker.store.save import Save
from tracker.text.gm_log import Log
from tracker.text.replay import Replay, ReplayFilter
from tracker.ui import dialogs
from tracker.ui.kit.actions import action
from tracker.ui.kit.form import Field, Form, prompt
from tracker.ui.kit.ink import Line
from tracker.ui.kit.layers import Scene
from tracker.ui.kit.pager import confirm
from tracker.ui.kit.stage import Stage
from tracker.ui.panes.timeline import Timeline, legend
from tracker.ui.scenes.board import Board, Pane
from tracker.ui.scenes.opening import play

_SECONDS_A_STEP = 1.2
_TOPICS: dict[Topic, str] = {
    "attack": N_("attacks"),
    "critical": N_("criticals"),
    "death": N_("deaths"),
    "spell": N_("spells and effects"),
    "wound": N_("wounds and healing"),
    "morale": N_("morale and flight"),
    "declaration": N_("declarations"),
    "note": N_("notes"),
    "overruled": N_("overrulings and corrections"),
}


class Review(Board):
    def __init__(self, stage: Stage, library: Library, path: Path, back_to: Scene | None = None) -> None:
        super().__init__(stage)
        self.back_to = back_to
        self.library, self.save = library, Save(path)
        self.history = self.save.history
        self.replay = Replay(self.history)
        self.timeline = Timeline(self.replay.course)
        self.log.choose = lambda place: self.jump(self.replay[place].n)
        self._next_step: float | None = None  # while it plays, when that is due
        self._width = 0
        self._outlook = (0, Overview(View(self.history.opening, {})))

    @property
    def outlook(self) -> Overview:
        if (n := self.replay.n) != self._outlook[0]:
            self._outlook = (n, Overview(View(self.history.at(n), {}), before=self._outlook[1]))
        return self._outlook[1]

    @property
    def chronicle(self) -> Log:
        return self.replay

    def jump(self, n: int) -> None:
        self.replay.n, self._next_step = n, None
        if n and (actor := next(iter(involved(self.history[n])), "")):
            self.cards.choose(actor)

    def _step(self, by: int) -> None:
        self.replay.step(by)
        self.jump(self.replay.n)

    def _jump_among(self, numbers: list[int], direction: int) -> None:
        ahead = (n for n in numbers[::direction] if (n - self.replay.n) * direction > 0)
        self.jump(next(ahead, self.timeline.numbers[-1] if direction > 0 else 0))

    def _sift(self, sieve: ReplayFilter) -> None:
        course = self.replay.course
        self.replay.set_filter(sieve)
        if self.replay.course is not course:
            self.timeline = Timeline(self.replay.course)
        if self.replay.place < 0 and (sieve.who or sieve.topic or sieve.words):
            self._step(1)

    def move_in(self, pane: Pane, key: str) -> None:
        if pane == "log":
            self._step(1 if key == "down" else -1)
        else:
            super().move_in(pane, key)

    # Keys

    @action("right", N_("One command on"), hint=N_("Step"))
    def forward(self) -> None:
        self._step(1)

    @action("left", N_("One command back"))
    def backward(self) -> None:
        self._step(-1)

    @action(". pagedown", N_("To the next round"), hint=N_("Round"))
    def next_round(self) -> None:
        self._jump_among(self.timeline.rounds, 1)

    @action(", pageup", N_("Back a round"))
    def previous_round(self) -> None:
        self._jump_among(self.timeline.rounds, -1)

    @action("space", N_("Let it play, or stop it"), hint=N_("Play"))
    def let_play(self) -> None:
        self._next_step = time.monotonic() if self._next_step is None else None

    @action("n", N_("To the next critical, death or morale check"), hint=N_("Highlight"))
    def next_highlight(self) -> None:
        self._jump_among(self.timeline.highlights, 1)

    @action("N", N_("To the previous critical, death or morale check"))
    def previous_highlight(self) -> None:
        self._jump_among(self.timeline.highlights, -1)

    @action("home", N_("To the beginning"))
    def beginning(self) -> None:
        self.jump(0)

    @action("end", N_("To the end"))
    def ending(self) -> None:
        self.jump(self.timeline.numbers[-1])

    @action("j", N_("Jump to a record by its number"))
    def jump_to_record(self) -> None:
        read = readers.number(0, len(self.history))
        prompt(self.stage, _("Go to"), Field("n", _("Record")), lambda text: self.jump(read(text)))

    @action("enter", N_("Read the chosen record in full"))
    def read_record(self) -> None:
        self.log.place = max(0, self.replay.place)
        super().read_record()

    @action("s", N_("Statistics and the tally"), hint=N_("Statistics"))
    def statistics(self) -> None:
        dialogs.statistics.show_statistics(self.stage, self.history)

    @action("/ f", N_("Search the log, or filter it by combatant or kind"), hint=N_("Search"))
    def search(self) -> None:
        everyone, sieve = list(self.history.fight.roster.values()), self.replay.filter

        def submit(form: Form) -> None:
            words, name, kind = (each.value for each in form.fields)
            who = name and find(name, everyone, lambda each: each.name, _("Nobody is called “{name}”.")).id
            self._sift(
                ReplayFilter(who, readers.choice(tuple(_TOPICS))(kind) if kind else None, words, sieve.undone)
            )

        fields = [
            Field("words", _("Words"), sieve.words),
            Field(
                "who",
                _("Who"),
                sieve.who and self.history.fight[sieve.who].name,
                {one.name: one.name for one in everyone},
            ),
            Field(
                "kind",
                _("Kind"),
                sieve.topic or "",
                {topic: _(label) for topic, label in _TOPICS.items()},
                closed=True,
            ),
        ]
        self.stage.open(Form(self.stage, _("Search"), fields, submit))

    @action("escape", N_("Show the whole log again, or go back"))
    def back(self) -> None:
        if self.replay.records is not self.replay.course:
            self._sift(ReplayFilter(undone=self.replay.filter.undone))
        elif self.back_to:
            self.stage.show(self.back_to)
        else:
            self.start_screen()

    @action("u", N_("Show or hide what was undone"))
    def show_undone(self) -> None:
        self._sift(self.replay.filter._replace(undone=not self.replay.filter.undone))

    @action("w", N_("What if: start a new fight from this moment"), hint=N_("What if"))
    def what_if(self) -> None:
        def branch() -> None:
            play(self.stage, self.library, Session(self.save, self.library).branch(self.replay.n))

        confirm(
            self.stage,
            _("What if"),
            _("Start a new fight from this moment? This one stays as it is."),
            branch,
        )

    @action("x", N_("Write a report"), hint=N_("Report"))
    def report(self) -> None:
        dialogs.reporting.export_report(self.stage, self.library, self.history)

    def poll(self) -> bool:
        if self._next_step is None or time.monotonic() < self._next_step or self.stage.dialogs:
            return False
        self._step(1)
        if self.replay.place < len(self.replay) - 1:
            quiet = self.replay[self.replay.place].tone == "quiet"
            self._next_step = time.monotonic() + _SECONDS_A_STEP / (4 if quiet else 1)
        return True

    # Drawing

    def title(self) -> str:
        return self.history.fight.setup.title

    def badges(self) -> list[str]:
        playing = [_("playing")] * (self._next_step is not None)
        return [_("replay {n}/{last}", n=self.replay.n, last=len(self.history)), *playing]

    def log_title(self) -> str:
        sieve = self.replay.filter
        chosen = [
            sieve.who and self.history.fight[sieve.who].name,
            sieve.topic and _(_TOPICS[sieve.topic]),
            sieve.words and f"“{sieve.words}”",
            _("with what was undone") * sieve.undone,
        ]
        return " · ".join([super().log_title(), *filter(None, chosen)])

    def draw(self, width: int, height: int) -> list[Line]:
        self._width = width
        self.log.place, self.log.marked = max(0, self.replay.place), self.replay.place >= 0
        return super().draw(width, height)

    def status(self) -> Line:
        return self.timeline.line(self.replay.n, self._width - 2, self.jump)

    def remarks(self) -> list[str]:
        return [*super().remarks(), legend()]
