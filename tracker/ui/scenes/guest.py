"""What a player's screen and the table's display share: a view, and following the GM from fight to fight."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tracker.base.errors import FileFault, Invalid, Refusal
from tracker.base.files import stamp
from tracker.base.language import _
from tracker.base.strings import folded
from tracker.commands.seat_names import seat_of
from tracker.fight.seats import Seat
from tracker.fight.visibility.state import View, view_of
from tracker.library.library import Library
from tracker.session.guests import guest_session, unreadable
from tracker.session.session import Session
from tracker.text.conditions import looks_in_words
from tracker.text.gm_log import Log
from tracker.text.player_log import PlayerLog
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
        self._account = PlayerLog(session.history, session.seat)
        self._shown: tuple[View, Outlook] | None = None

    def look(self) -> tuple[Outlook, Log]:
        history, seat = self.session.history, self.session.seat
        if self._account.history is not history:
            self._account = PlayerLog(history, seat)
        self._account.follow()
        view = view_of(history.fight, seat)
        if self._shown is None or self._shown[0] != view:  # or a secret record would reset the panes
            in_words = {looks: looks_in_words(looks) for looks in set(view.veiled.values())}
            veiled = {who: in_words[looks] for who, looks in view.veiled.items()}
            before = self._shown[1] if self._shown else None
            self._shown = view, Outlook(view.fight, veiled, morale=False, before=before)
        return self._shown[1], self._account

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
        self._session: Session | None = None
        self._tried: object = self  # the fight as it was last looked at
        self._opened: object = None
        self._reason = ""
        stage.watchers.append(self.follow)
        self.follow()

    def follow(self) -> bool:
        opened, seen = self.library.current_stamp(), self._session and len(self._session.history)
        if self._session and opened == self._opened:  # an idle screen does no more than this
            shown = self._session.save.path
            if (shown, stamp(shown), seen) == self._tried:
                return False
        self._opened, path = opened, self.library.current_fight()
        if (state := (path, path and stamp(path), seen)) == self._tried:
            return False
        self._tried = state
        if path is None:
            self._session = None
            return self._wait(_("Waiting for the GM to open a fight."))
        try:
            return self._sit(path)
        except Refusal as refusal:
            return self._wait(str(refusal))

    def _sit(self, path: Path) -> bool:
        session = self._session
        if session is None or session.save.path != path:
            self._session = None
            session = guest_session(path, self.library, None)
        if self.names is not None:
            found = _characters(session, self.names)
            if not found and not self._session:
                raise Invalid(_("Waiting for the GM to bring {who} into the fight.", who=self.names))
            if self._session and not _newcomers(session, found, self.names):
                return False
            session.seat = Seat("player", tuple(found))
        elif self._session:
            return False
        self.stage.show(self.scene(self.stage, session))
        self._session, self._reason, self.stage.message = session, "", None
        return True

    def _wait(self, reason: str) -> bool:
        if news := reason != self._reason:
            self.stage.show(Waiting(self.stage, reason))
        self._reason = reason
        return news


def _newcomers(session: Session, found: list[str], names: str) -> bool:
    """By their whole names, lest Berandor take the place of a Bera who has been removed."""
    wanted = {folded(each) for each in (names, *names.split(","))}
    new = set(found) - set(session.seat.characters)
    return any(folded(session.fight[who].name) in wanted for who in new)


def _characters(session: Session, names: str) -> list[str]:
    """Those of a player's characters who are in this fight, which need not be all."""
    with suppress(Invalid):
        return list(seat_of(session.fight, names).characters)
    pieces = names.split(",")
    return [who for name in pieces for who in _characters(session, name)] if pieces[1:] else []
