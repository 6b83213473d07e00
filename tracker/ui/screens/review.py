"""Replaying a fight. It reads the save once, and never writes to it."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.timer import Timer

from tracker.base.language import N_, _
from tracker.commands import readers
from tracker.session.forecast import Forecast
from tracker.session.playback import Playback
from tracker.session.session import Session
from tracker.session.statistics import Report, Statistics
from tracker.text.replay import ReplayFilter
from tracker.ui.bindings import bind
from tracker.ui.modals.forecast import ForecastModal
from tracker.ui.modals.form import Field, prompt
from tracker.ui.modals.question import confirm
from tracker.ui.modals.replay_search import replay_search_form
from tracker.ui.modals.report import report_form
from tracker.ui.modals.statistics import StatisticsModal
from tracker.ui.screens.board import BoardScreen
from tracker.ui.widgets.pane import Move
from tracker.ui.widgets.timeline import Timeline, timeline_legend

SECONDS_A_STEP = 1.2

_REPLAY = N_("Moving through the fight")
_LOG = N_("Reading the log")
_WHOLE = N_("The whole fight")


class ReviewScreen(BoardScreen):
    """It begins after record `at`. If it lies `on_top` of another screen, escape returns to that."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("forward", "right", N_("One command on"), footer=N_("Step"), group=_REPLAY),
        bind("backward", "left", N_("One command back"), group=_REPLAY),
        bind("next-round", ". pagedown", N_("To the next round"), footer=N_("Round"), group=_REPLAY),
        bind("previous-round", ", pageup", N_("Back a round"), group=_REPLAY),
        bind("let-play", "space", N_("Let it play, or stop it"), footer=N_("Play"), group=_REPLAY),
        bind(
            "next-highlight",
            "n",
            N_("To the next critical, death or morale check"),
            footer=N_("Highlight"),
            group=_REPLAY,
        ),
        bind("previous-highlight", "N", N_("To the previous critical, death or morale check"), group=_REPLAY),
        bind("beginning", "home", N_("To the beginning"), group=_REPLAY),
        bind("ending", "end", N_("To the end"), group=_REPLAY),
        bind("jump-to-record", "j", N_("Jump to a record by its number"), group=_REPLAY),
        bind("read-record", "enter", N_("Read the chosen record in full"), group=_LOG),
        bind("statistics", "s", N_("Statistics and the tally"), footer=N_("Statistics"), group=_WHOLE),
        bind(
            "search",
            "/ f",
            N_("Search the log, or filter it by combatant or kind"),
            footer=N_("Search"),
            group=_LOG,
        ),
        bind("back", "escape", N_("Show the whole log again, or go back"), group=_LOG),
        bind("show-undone", "u", N_("Show or hide what was undone"), group=_LOG),
        bind(
            "what-if",
            "w",
            N_("What if: start a new fight from this moment"),
            footer=N_("What if"),
            group=_WHOLE,
        ),
        bind("forecast", "F", N_("Forecast the fight from here"), group=_WHOLE),
        bind("report", "x", N_("Write a report"), footer=N_("Report"), group=_WHOLE),
    ]

    def __init__(self, session: Session, at: int = 0, *, on_top: bool = False) -> None:
        super().__init__()
        self.session = session
        self.playback = Playback(session)
        self._on_top = on_top
        self._timeline = Timeline(self.playback.stops)
        self._next_step: Timer | None = None  # runs only while the replay plays
        self.playback.jump(at)
        self._show_moment()

    def compose_extra(self) -> ComposeResult:
        yield self._timeline

    def badges(self) -> list[str]:
        position = _("replay {n}/{last}", n=self.playback.n, last=len(self.playback.history))
        return [position, _("playing")] if self._next_step else [position]

    def help_remarks(self) -> list[str]:
        return [*super().help_remarks(), timeline_legend()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return True if action == "read_record" else super().check_action(action, parameters)

    def _show_moment(self) -> None:
        log = self.playback.log
        self._timeline.stops, self._timeline.now = self.playback.stops, self.playback.n
        self.log_pane.place, self.log_pane.marked = max(0, log.place), log.place >= 0
        self.show(self.playback.overview(), log)
        if actor := self.playback.actor():
            self.choose(actor)

    # Moving through the fight

    def _moved(self) -> None:
        """Show where the user has moved to. That stops the playing."""
        self._stop_playing()
        self._show_moment()

    def _jump(self, n: int) -> None:
        self.playback.jump(n)
        self._moved()

    def action_forward(self) -> None:
        self.playback.step(1)
        self._moved()

    def action_backward(self) -> None:
        self.playback.step(-1)
        self._moved()

    def action_next_round(self) -> None:
        self.playback.to_round(1)
        self._moved()

    def action_previous_round(self) -> None:
        self.playback.to_round(-1)
        self._moved()

    def action_next_highlight(self) -> None:
        self.playback.to_highlight(1)
        self._moved()

    def action_previous_highlight(self) -> None:
        self.playback.to_highlight(-1)
        self._moved()

    def action_beginning(self) -> None:
        self._jump(0)

    def action_ending(self) -> None:
        self.playback.to_end()
        self._moved()

    def action_jump_to_record(self) -> None:
        read = readers.number(0, len(self.playback.history))
        self.app.push_screen(prompt(_("Go to"), Field("n", _("Record")), lambda text: self._jump(read(text))))

    def action_move_in_pane(self, move: Move) -> None:
        if not self.in_log:
            super().action_move_in_pane(move)
        elif move == "down":
            self.action_forward()
        elif move == "up":
            self.action_backward()

    def record_chosen(self, place: int) -> None:
        self._jump(self.playback.log[place].n)

    @on(Timeline.Clicked)
    def _timeline_clicked(self, message: Timeline.Clicked) -> None:
        self._jump(message.n)

    # Letting it play

    def action_let_play(self) -> None:
        if self._next_step:
            self._moved()
        else:
            self._play_step()

    def _play_step(self) -> None:
        """Take a step, unless a dialog covers the screen, and set the timer for the next."""
        log = self.playback.log
        if self.is_active:
            self.playback.step(1)
        self._next_step = None
        if self.playback.has_next:
            quiet = log[log.place].tone == "quiet"
            self._next_step = self.set_timer(SECONDS_A_STEP / (4 if quiet else 1), self._play_step)
        self._show_moment()

    def _stop_playing(self) -> None:
        if self._next_step:
            self._next_step.stop()
            self._next_step = None

    # Reading the log

    def action_search(self) -> None:
        self.app.push_screen(replay_search_form(self.playback.log, self._set_filter))

    def action_show_undone(self) -> None:
        current = self.playback.log.filter
        self._set_filter(current._replace(undone=not current.undone))

    def action_back(self) -> None:
        current = self.playback.log.filter
        if current.narrows:
            self._set_filter(ReplayFilter(undone=current.undone))
        elif self._on_top:
            self.dismiss()
        else:
            self.action_start_screen()

    def _set_filter(self, wanted: ReplayFilter) -> None:
        self.playback.set_filter(wanted)
        self.log_pane.border_title = Content(" · ".join([_("Log"), *self.playback.log.filter_in_words()]))
        self._show_moment()

    # The whole fight

    def action_statistics(self) -> None:
        self.app.push_screen(StatisticsModal(Statistics(self.playback.history)))

    def action_forecast(self) -> None:
        self.app.push_screen(ForecastModal(Forecast.of_fight(self.session, self.playback.n)))

    def action_report(self) -> None:
        self.app.push_screen(report_form(self.session.library, Report(self.playback.history)))

    def action_what_if(self) -> None:
        def branch() -> None:
            self.leave(lambda: self.overroll.play(self.session.branch(self.playback.n)))

        question = _("Start a new fight from this moment? This one stays as it is.")
        self.app.push_screen(confirm(_("What if"), question, branch))
