"""The table's display: whose turn it is, who fights whom, and the last blow."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.language import _
from tracker.core.session.session import Session
from tracker.core.text.status import round_and_phase, waiting_names
from tracker.features.guests.spectator import Spectator
from tracker.features.guests.ui.display.blow_banner import LastBlow
from tracker.features.guests.ui.display.pairings import Pairings
from tracker.features.guests.ui.headline import Headline
from tracker.ui.board.fight import FightScreen
from tracker.ui.board.models.declarations import is_declaring
from tracker.ui.widgets.footer import QuietFooter

_SMALL_PARTY = 4  # a larger one takes rows from the headline


class DisplayScreen(FightScreen):
    """Nothing moves here but the fight: its only keys are those for help and for quitting."""

    AUTO_FOCUS = ""
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall"), (48, "-huge")]  # noqa: RUF012

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._spectator = Spectator(session)
        self._headline, self._caption = Headline(id="turn"), Static(id="caption")
        self._pairings, self._last_blow = Pairings(), LastBlow()
        self.log_pane.disabled = True  # a click or the wheel would hold it at an old entry

    def compose(self) -> ComposeResult:
        yield self._top_bar
        yield self._headline
        yield self._caption
        yield self._pairings
        with Vertical(id="news"):
            yield self._last_blow
            yield self.log_pane
        yield QuietFooter()

    def show_status(self) -> None:
        super().show_status()
        if self._composed:
            pairings, others = self._spectator.pairings()
            self._headline.texts = self._headlines()
            if (status := self.status()) != self._caption.content:  # a secret record must send no byte
                self._caption.update(status, layout=False)
            self._pairings.show(self.overview, pairings, others)
            self._last_blow.show(self._spectator.last_blow())
            self.set_class(len(pairings) > _SMALL_PARTY, "-crowded")

    def _headlines(self) -> tuple[str, ...]:
        """All who are waiting, or the first of them if that is too long. One alone has its target too."""
        if names := waiting_names(waiting := self.overview.waiting):
            if len(names) == 1 and waiting[0].target:
                return f"{names[0]} > {self.fight[waiting[0].target].name}", names[0]
            return ", ".join(names), names[0]
        return (_("The end") if self.fight.ended else _("Round {n}", n=self.fight.round),)

    def status(self) -> Content:
        """Say nothing while only foes are left to act, whom the table does not see in the order."""
        is_known = self.fault or self.overview.waiting or is_declaring(self.fight)
        return super().status() if is_known else Content()

    def moment(self) -> str:
        return round_and_phase(self.fight)

    def help_remarks(self) -> list[str]:
        return []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action in ("help", "quit")
