"""What every replay has: the timeline, and the keys that move along it."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.timer import Timer

from tracker.core.base.language import N_, _
from tracker.core.commands import readers
from tracker.features.review.playback import BasePlayback
from tracker.features.review.ui.timeline import Timeline, timeline_legend
from tracker.ui.bindings import bind
from tracker.ui.board.board import BoardScreen
from tracker.ui.board.widgets.pane import Move
from tracker.ui.modals.form import Field, prompt

SECONDS_A_STEP = 1.2

_REPLAY = N_("Moving through the fight")
READING = N_("Reading the log")


class ReplayScreen(BoardScreen):
    """A board that moves through a fight, for any seat. It can lie `on_top` of a screen to go back to."""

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
        bind("read-record", "enter", N_("Read the chosen record in full"), group=READING),
    ]

    def __init__(self, playback: BasePlayback, at: int, *, on_top: bool) -> None:
        super().__init__()
        self.playback = playback
        self._on_top = on_top
        self._timeline = Timeline(self.playback.stops)
        self._next_step: Timer | None = None  # runs only while the replay plays
        self.playback.jump(at)
        self._show_moment()

    def compose_extra(self) -> ComposeResult:
        yield self._timeline

    def badges(self) -> list[str]:
        position = _("replay {n}/{last}", n=self.playback.n, last=self.playback.last)
        return [position, _("playing")] if self._next_step else [position]

    def help_remarks(self) -> list[str]:
        return [*super().help_remarks(), timeline_legend()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return True if action == "read_record" else super().check_action(action, parameters)

    def _show_moment(self) -> None:
        log = self.playback.log
        self._timeline.stops, self._timeline.now = self.playback.stops, self.playback.n
        self.log_pane.place, self.log_pane.marked = max(0, log.place), log.place >= 0
        actor = self.playback.actor()
        self.cards.who = actor or self.cards.who  # or the cards around the last one would be drawn first
        self.show(self.playback.overview(), log)
        if actor:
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
        read = readers.number(0, self.playback.last)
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
