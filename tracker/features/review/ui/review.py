"""The GM's replay and a player's. Each reads the save once, and never writes to it."""

from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from tracker.core.base.language import N_, _
from tracker.core.session.session import Session
from tracker.core.text.status import round_and_phase
from tracker.features.forecast.forecast import Forecast
from tracker.features.forecast.ui.dialog import ForecastModal
from tracker.features.guests.curtain import Curtain
from tracker.features.review.playback import GuestPlayback, Playback
from tracker.features.review.replay_log import ReplayFilter
from tracker.features.review.statistics import Report, Statistics
from tracker.features.review.ui.replay import READING, ReplayScreen
from tracker.features.review.ui.replay_search import replay_search_form
from tracker.features.review.ui.report_form import report_form
from tracker.features.review.ui.statistics_dialog import StatisticsModal
from tracker.ui.bindings import bind
from tracker.ui.modals.question import confirm
from tracker.ui.widgets.too_small import FITS_A_PHONE, SMALLEST

_WHOLE = N_("The whole fight")


class GuestReviewScreen(ReplayScreen):
    """A player's replay. It has no key that leads to a secret, a file or the start screen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("back", "escape", N_("Go back"), footer=N_("Back"), group=READING)
    ]

    def __init__(self, session: Session, *, on_top: bool = False) -> None:
        super().__init__(GuestPlayback(session), 0, on_top=on_top)
        self.add_class(FITS_A_PHONE)

    def on_resize(self) -> None:
        width, height = self.app.size
        self.set_class(width < SMALLEST.width or height < SMALLEST.height, "-log-only")

    def moment(self) -> str:
        return round_and_phase(self.fight)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "back":
            return self._on_top
        return action != "start_screen" and super().check_action(action, parameters)

    def shows_in_footer(self, name: str) -> bool:
        return name != "next-highlight"

    def action_back(self) -> None:
        self.dismiss()


class ReviewScreen(ReplayScreen):
    """The GM's replay, which begins after record `at`."""

    playback: Playback

    BINDINGS: ClassVar[list[BindingType]] = [
        *ReplayScreen.BINDINGS,  # they come first in the help and the footer
        bind("statistics", "s", N_("Statistics and the tally"), footer=N_("Statistics"), group=_WHOLE),
        bind(
            "search",
            "/ f",
            N_("Search the log, or filter it by combatant or kind"),
            footer=N_("Search"),
            group=READING,
        ),
        bind("back", "escape", N_("Show the whole log again, or go back"), group=READING),
        bind("show-undone", "u", N_("Show or hide what was undone"), group=READING),
        bind(
            "what-if",
            "w",
            N_("What if: start a new fight from this moment"),
            footer=N_("What if"),
            group=_WHOLE,
        ),
        bind("forecast", "F", N_("Forecast the fight from here"), group=_WHOLE),
        bind("report", "x", N_("Write a report"), footer=N_("Report"), group=_WHOLE),
    ]

    def __init__(self, session: Session, at: int = 0, *, on_top: bool = False) -> None:
        super().__init__(Playback(session), at, on_top=on_top)
        self.session = session

    # Reading the log

    def action_search(self) -> None:
        self.app.push_screen(replay_search_form(self.playback.log, self._set_filter))

    def action_show_undone(self) -> None:
        current = self.playback.log.filter
        self._set_filter(current._replace(undone=not current.undone))

    def action_back(self) -> None:
        current = self.playback.log.filter
        if current.narrows:
            self._set_filter(ReplayFilter(undone=current.undone))
        elif self._on_top:
            self.dismiss()
        else:
            self.action_start_screen()

    def _set_filter(self, wanted: ReplayFilter) -> None:
        self.playback.set_filter(wanted)
        self.log_pane.border_title = Content(" · ".join([_("Log"), *self.playback.log.filter_in_words()]))
        self._show_moment()

    # The whole fight

    def action_statistics(self) -> None:
        self.app.push_screen(StatisticsModal(Statistics(self.playback.history)))

    def action_forecast(self) -> None:
        self.app.push_screen(ForecastModal(Forecast.of_fight(self.session, self.playback.n)))

    def action_report(self) -> None:
        self.app.push_screen(report_form(self.session.library, Report(self.playback.history)))

    def action_what_if(self) -> None:
        def branch() -> None:
            path = self.session.branch(self.playback.n)
            # The seats follow the GM, who may only want to try something out.
            Curtain(Session.open(path, self.session.library)).move(down=True)
            self.overroll.play(path)

        question = _("Start a new fight from this moment? This one stays as it is.")
        self.app.push_screen(confirm(_("What if"), question, lambda: self.leave(branch)))
