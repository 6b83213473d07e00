"""What a player's screen and the table's display share: a view, and following the GM from fight to fight."""

from collections.abc import Callable
from pathlib import Path

from tracker.base.errors import FileFault, Refusal
from tracker.base.files import stamp
from tracker.base.language import _
from tracker.fight.views import view_of
from tracker.store.library import Library
from tracker.store.seating import guest_session, unreadable
from tracker.store.session import Session
from tracker.text.account import Account
from tracker.text.chronicle import Chronicle
from tracker.text.conditions import looks_in_words
from tracker.text.status import public_moment
from tracker.ui.kit.boxes import block
from tracker.ui.kit.ink import Line, Span, centred, wrapped
from tracker.ui.kit.layers import Scene
from tracker.ui.kit.stage import Stage
from tracker.ui.panes.outlook import Outlook
from tracker.ui.scenes.live import Live


class Guest(Live):
    def __init__(self, stage: Stage, session: Session) -> None:
        super().__init__(stage, session)
        self._account = Account(session.history, session.seat)

    def look(self) -> tuple[Outlook, Chronicle]:
        history, seat = self.session.history, self.session.seat
        if self._account.history is not history:
            self._account = Account(history, seat)
        self._account.follow()
        view = view_of(history.fight, seat)
        veiled = {who: looks_in_words(looks) for who, looks in view.veiled.items()}
        return Outlook(view.fight, veiled, morale=False), self._account

    def explained(self, fault: FileFault) -> str:
        return unreadable()

    def moment(self) -> str:
        return public_moment(self.fight)


class Waiting(Scene):
    def __init__(self, stage: Stage, reason: str) -> None:
        super().__init__(stage)
        self.reason = reason

    def draw(self, width: int, height: int) -> list[Line]:
        rows = [Span("Overroll", "title"), Span(""), *map(Span, wrapped(self.reason, width - 4))]
        return block([*[[]] * (height // 3), *(centred([each], width) for each in rows)], width, height)


class Follower:
    """Keeps a stage at whichever fight the GM has opened last."""

    def __init__(
        self, stage: Stage, library: Library, names: str | None, scene: Callable[[Stage, Session], Scene]
    ) -> None:
        self.stage, self.library, self.names, self.scene = stage, library, names, scene
        self._at: Path | None = None
        self._tried: object = self  # the file as it was when it could not be joined
        stage.watchers.append(self.follow)
        self.follow()

    def follow(self) -> bool:
        path = self.library.current_fight()
        state = (path, path and stamp(path))
        if (path and path == self._at) or state == self._tried:
            return False
        self._at, self._tried = None, state
        try:
            if path is None:
                raise Refusal(_("Waiting for the GM to open a fight."))
            self.stage.show(self.scene(self.stage, guest_session(path, self.library, self.names)))
            self._at, self._tried, self.stage.message = path, None, None
        except Refusal as refusal:
            waiting = "\n" + _("Waiting for the GM.") if path else ""
            self.stage.show(Waiting(self.stage, f"{refusal}{waiting}"))
        return True
