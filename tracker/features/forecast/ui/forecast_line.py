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
from tracker.features.forecast.forecast import Forecast
from tracker.features.forecast.ui.forecaster import Forecaster, badge
from tracker.features.forecast.words import headline

PAUSE = 0.2  # in seconds, so that a run of keys starts no work


class ForecastLine(VerticalGroup):
    def __init__(self) -> None:
        super().__init__()
        self._forecaster, self._text = Forecaster(), Static()
        self._timer: Timer | None = None
        self.border_title = Content(_("Forecast"))

    def compose(self) -> ComposeResult:
        yield self._forecaster
        yield self._text

    def restart(self, prepare: Callable[[], Forecast]) -> None:
        self._forecaster.change_to(None)
        self._remark(f"{_('Forecast')} …")
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(PAUSE, lambda: self._start(prepare))

    def _start(self, prepare: Callable[[], Forecast]) -> None:
        try:
            self._forecaster.change_to(prepare())
        except Refusal as refusal:
            self._remark(str(refusal))

    def on_forecaster_news(self, news: Forecaster.News) -> None:
        if isinstance(news.progress, str):
            self._remark(news.progress)
            return
        (estimate,) = news.progress.estimates
        parts = (
            badge(estimate.totals.difficulty),
            " · ",
            headline(estimate),
            (f"  {news.progress}", "$text-muted"),
        )
        self._text.update(Content.assemble(*parts), layout=False)

    def _remark(self, text: str) -> None:
        self._text.update(Content.styled(printable(text), "$text-muted"), layout=False)
