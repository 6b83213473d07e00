"""What a player's screen and the table's display share: a view, and following the GM from fight to fight."""

from collections.abc import Callable

from tracker.library.library import Library
from tracker.session import guests
from tracker.session.overview import Overview
from tracker.session.session import Session
from tracker.text.gm_log import Log
from tracker.text.status import round_and_phase
from tracker.ui.kit.boxes import block
from tracker.ui.kit.ink import Line, Span, centred, wrapped
from tracker.ui.kit.layers import Scene
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.live import Live


class Guest(Live):
    def look(self) -> tuple[Overview, Log]:
        return self.session.overview(), self.session.log()

    def moment(self) -> str:
        return round_and_phase(self.fight)


class Waiting(Scene):
    def __init__(self, stage: Stage, reason: str) -> None:
        super().__init__(stage)
        self.reason = reason

    def draw(self, width: int, height: int) -> list[Line]:
        rows = [Span("Overroll", "title"), Span(""), *map(Span, wrapped(self.reason, width - 4))]
        return block([*[[]] * (height // 3), *(centred([each], width) for each in rows)], width, height)


def follow_the_gm(
    stage: Stage, library: Library, names: str | None, scene: Callable[[Stage, Session], Scene]
) -> None:
    follower = guests.Follower(library, names)

    def follow() -> bool:
        if changed := follower.follow():
            stage.show(
                scene(stage, follower.session) if follower.session else Waiting(stage, follower.waiting_for)
            )
            stage.message = None
        return changed

    stage.watchers.append(follow)
    follow()
