"""The table's display: whose turn it is in large letters, how everyone stands, and what has just happened."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from tracker.base.language import _
from tracker.session.session import Session
from tracker.text.status import round_and_phase, waiting_names
from tracker.ui.screens.fight import FightScreen
from tracker.ui.widgets.footer import QuietFooter
from tracker.ui.widgets.headline import Headline
from tracker.ui.widgets.standings import Standings


class DisplayScreen(FightScreen):
    """Nothing moves here but the fight: its only keys are those for help and for quitting."""

    AUTO_FOCUS = ""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._headline, self._caption = Headline(), Static(id="caption")
        self._party, self._others = Standings(classes="party"), Standings(classes="others")
        self.log_pane.disabled = True  # a click or the wheel would hold it at an old entry

    def compose(self) -> ComposeResult:
        yield self._top_bar
        yield self._headline
        yield self._caption
        with Horizontal(id="camps"):
            yield self._party
            yield self._others
        yield self.log_pane
        yield QuietFooter()

    def show_status(self) -> None:
        super().show_status()
        if self._composed:
            party, others = self.overview.camps
            self._headline.texts = self._headlines()
            self._caption.update(self.status(), layout=False)
            self._party.show(self.overview, party)
            self._others.show(self.overview, others)
            self._others.display = bool(others)
            self.set_class(len(others) > 2 * len(party), "-outnumbered")

    def _headlines(self) -> tuple[str, ...]:
        """All who are waiting, or the first of them if that is too long."""
        if names := waiting_names(self.overview.waiting):
            return ", ".join(names), names[0]
        return (_("The end") if self.fight.ended else _("Round {n}", n=self.fight.round),)

    def status(self) -> Content:
        """Say nothing while only foes are left to act, whom the table does not see in the order."""
        return super().status() if self.fault or self.overview.waiting else Content()

    def moment(self) -> str:
        return round_and_phase(self.fight)

    def help_remarks(self) -> list[str]:
        return []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action in ("help", "quit")
