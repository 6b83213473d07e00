"""The builder's forecast, which begins again after each change."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static

from tracker.core.base.errors import Refusal
from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.features.forecast.estimate import Difficulty, Estimate
from tracker.features.forecast.forecast import Forecast
from tracker.features.forecast.ui.forecaster import Forecaster
from tracker.features.forecast.words import DIFFICULTIES, headline, progress

PAUSE = 0.2  # in seconds, so that a run of keys starts no work

DIFFICULTY_COLOURS: dict[Difficulty, str] = {
    "easy": "$text-success",
    "fair": "$text-primary",
    "hard": "$text-warning",
    "deadly": "$text-error",
}


def difficulty_badge(estimate: Estimate) -> Content:
    return Content.styled(
        _(DIFFICULTIES[estimate.difficulty]), f"bold {DIFFICULTY_COLOURS[estimate.difficulty]}"
    )


class ForecastLine(VerticalGroup):
    """One line of forecast. Its work pauses while anything covers its screen."""

    def __init__(self) -> None:
        super().__init__()
        self._forecaster, self._text = Forecaster(), Static()
        self._timer: Timer | None = None
        self._prepare: Callable[[], Forecast] | None = None  # until its forecast is complete
        self.border_title = Content(_("Forecast"))

    def compose(self) -> ComposeResult:
        yield self._forecaster
        yield self._text

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, lambda _screen: self._start_soon())

    def restart(self, prepare: Callable[[], Forecast]) -> None:
        self._prepare = prepare
        self._show(Content.styled(f"{_('Forecast')} …", "$text-muted"))
        self._start_soon()

    def _start_soon(self) -> None:
        self._forecaster.stop()
        if self._timer:
            self._timer.stop()
        if self._prepare and self.screen.is_active:
            self._timer = self.set_timer(PAUSE, self._start)

    def _start(self) -> None:
        try:
            if self._prepare:
                self._forecaster.start([self._prepare()])
        except Refusal as refusal:
            self._refuse(str(refusal))

    def on_forecaster_news(self, news: Forecaster.News) -> None:
        if news.refusal:
            self._refuse(news.refusal)
            return
        (estimate,) = news.estimates
        runs = (progress(estimate), "$text-muted")
        self._show(Content.assemble(headline(estimate), "  ", difficulty_badge(estimate), " · ", runs))
        if estimate.is_complete:
            self._prepare = None

    def _refuse(self, reason: str) -> None:
        self._prepare = None
        self._show(Content.styled(printable(reason), "$text-muted"))

    def _show(self, text: Content) -> None:
        self._text.update(text, layout=False)
