"""The GM's replay and a player's. Each reads the save once, and never writes to it."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from tracker.core.base.language import N_, _
from tracker.core.commands import readers
from tracker.core.fight.names import find
from tracker.core.session.session import Session
from tracker.core.text.status import round_and_phase
from tracker.features.review.playback import GuestPlayback, Playback
from tracker.features.review.replay_log import Replay, ReplayFilter, topic_names
from tracker.features.review.ui.replay import READING, ReplayScreen
from tracker.features.review.ui.report_forms import report_form
from tracker.features.review.ui.statistics_dialog import StatisticsModal
from tracker.ui.bindings import bind
from tracker.ui.modals.form import Field, Form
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
        bind("report", "x", N_("Write a report"), footer=N_("Report"), group=_WHOLE),
    ]

    def __init__(self, session: Session, at: int = 0, *, on_top: bool = False) -> None:
        super().__init__(Playback(session), at, on_top=on_top)
        self.session = session

    @property
    def record_shown(self) -> int:
        return self.playback.n

    # Reading the log

    def action_search(self) -> None:
        self.app.push_screen(_search_form(self.playback.log, self._set_filter))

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
        self.app.push_screen(StatisticsModal(self.playback.history))

    def action_report(self) -> None:
        self.app.push_screen(report_form(self.session.library, self.playback.history))

    def action_what_if(self) -> None:
        def branch() -> None:
            self.overroll.try_out(self.session.branch(self.playback.n))

        question = _("Start a new fight from this moment? This one stays as it is.")
        self.app.push_screen(confirm(_("What if"), question, lambda: self.leave(branch)))


def _search_form(replay: Replay, apply: Callable[[ReplayFilter], None]) -> Form:
    fight, current, topics = replay.history.fight, replay.filter, topic_names()
    everyone = list(fight.roster.values())
    words = Field("words", _("Words"), current.words)
    names = {combatant.name: combatant.name for combatant in everyone}
    who = Field("who", _("Who"), current.who and fight[current.who].name, names)
    kinds: dict[str, str] = {str(topic): name for topic, name in topics.items()}
    kind = Field("kind", _("Kind"), current.topic or "", kinds, fixed=True)

    def submit(_form: Form) -> None:
        unknown = _("Nobody is called “{name}”.")
        chosen = who.value and find(who.value, everyone, lambda combatant: combatant.name, unknown).id
        topic = readers.choice(tuple(topics))(kind.value) if kind.value else None
        apply(ReplayFilter(chosen, topic, words.value, current.undone))

    return Form(_("Search"), [words, who, kind], submit)
