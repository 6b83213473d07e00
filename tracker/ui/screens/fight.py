"""A board that follows a live fight, to whose save other terminals may be writing."""

from functools import cached_property

from textual.content import Content

from tracker.base.errors import FileFault, Refusal
from tracker.fight.state import Combatant
from tracker.session.session import Session
from tracker.session.sliders import SliderOdds, odds_along, slider_count
from tracker.ui.runner import CommandRunner
from tracker.ui.screens.board import BoardScreen

POLL_SECONDS = 0.1


class FightScreen(BoardScreen):
    """While the save cannot be read, the last state stays on the screen and `fault` says why."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.fault = ""
        self._records_shown = len(session.history)
        self.show(session.overview(), session.log())

    @cached_property
    def runner(self) -> CommandRunner:
        return CommandRunner(self.overroll, self.session)

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self.poll)

    def show_changes(self) -> None:
        """Show the session's present state."""
        new = self.session.history.records[self._records_shown :]
        self._records_shown = len(self.session.history)
        if self.session.is_gm and any(record.corrects or record.event.kind == "void" for record in new):
            self.log_pane.place = None  # the correction is at the end of the log
        self.show(self.session.overview(), self.session.log())

    def poll(self) -> None:
        """Catch up with the save."""
        before = self.fault
        try:
            self.session.refresh()
        except FileFault as fault:
            self.fault = str(fault)
            if self.fault != before:
                self.show_status()
                self.save_failed(fault)
            return
        self.fault = ""
        if before:
            self.save_recovered()
        if before or self._is_behind():
            self.show_changes()
            self.overroll.fight_changed()

    def _is_behind(self) -> bool:
        """A refused command may have caught up with the save too, so `refresh` alone does not tell."""
        return (
            self._records_shown != len(self.session.history) or self.session.overview() is not self.overview
        )

    def save_failed(self, fault: FileFault) -> None:
        """The save has become unreadable, or is so for a new reason."""
        self.overroll.refuse(fault)

    def save_recovered(self) -> None:
        """The save can be read again."""
        self.overroll.clear_messages()

    def status(self) -> Content:
        return Content.styled(f"✗ {self.fault}", "bold $text-error") if self.fault else super().status()

    def slider_dragged(self, combatant: Combatant, slider: int, points: int) -> None:
        self.runner.slide(self.fight, combatant, slider, points)

    def slider_odds(self) -> SliderOdds | None:
        chosen = self.chosen
        if not (self.session.is_gm and chosen and slider_count(self.overview, chosen)) or self.fight.ended:
            return None
        try:
            return odds_along(self.fight, self.session.library, chosen, self.chosen_slider)
        except Refusal:  # a table cannot be read, which the attack that needs it will say
            return None
