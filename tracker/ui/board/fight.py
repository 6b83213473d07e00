"""The board of a live fight."""

from textual.content import Content

from tracker.core.base.errors import Refusal
from tracker.core.fight.state import Combatant
from tracker.core.session.session import Session
from tracker.core.session.sliders import SliderOdds, odds_along, slider_count
from tracker.ui.board.board import BoardScreen
from tracker.ui.board.live import LiveScreen


class FightScreen(BoardScreen, LiveScreen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.follow(session)

    def show_changes(self) -> None:
        new = self.session.history.records[self._records_shown :]
        if self.session.is_gm and any(record.corrects or record.event.kind == "void" for record in new):
            self.log_pane.place = None  # the correction is at the end of the log
        super().show_changes()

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
