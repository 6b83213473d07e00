"""A board that follows a save, which other terminals may be writing to."""

from collections.abc import Callable

from tracker.base.errors import FileFault
from tracker.fight.history import History
from tracker.session.overview import Overview
from tracker.session.session import Session
from tracker.text.gm_log import Log
from tracker.ui.kit.ink import Line, Span
from tracker.ui.kit.layers import Dialog
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.board import Board


class Live(Board):
    def __init__(self, stage: Stage, session: Session) -> None:
        super().__init__(stage)
        self.session = session
        self.fault = ""
        self.remedy: Callable[[FileFault], Dialog | None] = lambda _fault: None
        self._offer: Dialog | None = None
        self._seen: tuple[History | None, int] = (None, 0)
        self._view: tuple[Overview, Log]

    def look(self) -> tuple[Overview, Log]:
        """What this seat sees now. It is called once for each state."""
        raise NotImplementedError

    def _current(self) -> tuple[Overview, Log]:
        history = self.session.history
        if self._seen != (history, len(history)):
            self._seen, self._view = (history, len(history)), self.look()
        return self._view

    @property
    def outlook(self) -> Overview:
        return self._current()[0]

    @property
    def chronicle(self) -> Log:
        return self._current()[1]

    def poll(self) -> bool:
        """While the save cannot be read, the last state stays on the screen."""
        before = self.fault
        try:
            changed, self.fault = self.session.refresh(), ""
        except FileFault as fault:
            changed, self.fault = False, str(fault)
            if self.fault != before:
                self._tell(self.fault, self.remedy(fault))
        if before and not self.fault:
            self._tell("", None)
        return changed or self.fault != before

    def _tell(self, fault: str, offer: Dialog | None) -> None:
        """An offer lasts only as long as its fault."""
        if self._offer:
            self.stage.close(self._offer)
        self._offer, self.stage.message = offer, None
        if offer:
            self.stage.open(offer)
        elif fault:
            self.stage.say(fault, "refusal")

    def status(self) -> Line:
        return [Span(f"✗ {self.fault}", "refusal")] if self.fault else super().status()
