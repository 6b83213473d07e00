"""What the review adds to the other screens: the keys that open a replay or a tally."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from tracker.core.base.language import N_
from tracker.core.session.session import Session
from tracker.ui.base_app import BaseApp
from tracker.ui.bindings import bind
from tracker.ui.parts import AppPart, GameMasterPart, ScreenPart

if TYPE_CHECKING:
    from tracker.ui.start.screen import StartScreen  # noqa: F401

_REPLAY, _REVIEW = N_("Replay this fight, with its statistics and reports"), N_("Review")
_FIGHTS = N_("Fights")


class Replays(AppPart):
    def review(self, path: Path, at: int | None) -> bool:
        from tracker.features.review.ui.review import ReviewScreen

        session = Session.open(path, self.app.library)
        if at is None:
            self.app.show(ReviewScreen(session))
        else:
            self.app.push_screen(ReviewScreen(session, at, on_top=True))
        return True


class OnStart(ScreenPart["StartScreen"]):
    BINDINGS = (
        bind("review", "r", N_("Review the chosen fight"), footer=_REVIEW, group=_FIGHTS, before="rename"),
        bind(
            "tally",
            "T",
            N_("The tally for experience, of the marked fights"),
            group=_FIGHTS,
            before="new-encounter",
        ),
    )

    def applies(self, action: str) -> bool:
        saves = self.screen.saves
        return self.screen.chosen in saves.fights or (action == "tally" and bool(saves.marked))

    def action_review(self) -> None:
        self.app.review(self.screen.path)

    def action_tally(self) -> None:
        from tracker.features.review.ui.statistics_dialog import TallyModal

        library, paths = self.app.library, sorted(self.screen.saves.marked) or [self.screen.path]
        self.app.push_screen(TallyModal(library, [Session.open(path, library).history for path in paths]))


class OnGameMaster(GameMasterPart):
    BINDINGS = (bind("review", "H", _REPLAY, footer=_REVIEW, group=N_("The fight"), before="command-bar"),)

    def adds_to_footer(self, name: str) -> bool:
        return name == "review" and self.screen.fight.ended

    def action_review(self) -> None:
        _review_from_the_end(self.app, self.screen.session)


class HasSession(Protocol):
    """Another feature's screen that shows a fight."""

    session: Session


class OnAftermath(ScreenPart[HasSession]):
    BINDINGS = (bind("review", "H", _REPLAY, footer=_REVIEW, before="back"),)

    def action_review(self) -> None:
        _review_from_the_end(self.app, self.screen.session)


def _review_from_the_end(app: BaseApp, session: Session) -> None:
    assert session.path
    app.review(session.path, len(session.history))


class OnPlayer(ScreenPart[HasSession]):
    """Replays what the player has seen of a fight that is over."""

    BINDINGS = (bind("review", "H", N_("Replay this fight"), footer=_REVIEW, group=N_("Moving about")),)

    def applies(self, action: str) -> bool:
        return self.screen.session.overview().fight.ended

    def action_review(self) -> None:
        from tracker.features.review.ui.review import GuestReviewScreen

        self.app.push_screen(GuestReviewScreen(self.screen.session, on_top=True))
