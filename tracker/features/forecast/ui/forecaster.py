"""Running forecasts behind the screen."""

from contextlib import closing
from dataclasses import dataclass
from time import monotonic

from textual import work
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.worker import Worker, get_current_worker

from tracker.core.base.errors import Refusal
from tracker.core.base.language import _
from tracker.features.forecast.forecast import Forecast, Progress
from tracker.features.forecast.how_many import HowMany
from tracker.features.forecast.totals import Difficulty
from tracker.features.forecast.words import DIFFICULTIES

_SECONDS_BETWEEN_NEWS = 0.5  # each costs a repaint, and bytes on a slow link
_COLOURS = {
    "easy": "$text-success",
    "fair": "$text-primary",
    "hard": "$text-warning",
    "deadly": "$text-error",
}


class Forecaster(Widget):
    """An unseen widget that plays a forecast and tells its parents how far it is.

    It stops while anything covers its screen, and begins again afterwards.
    """

    DEFAULT_CSS = "Forecaster { display: none; }"

    @dataclass
    class News(Message):
        """The progress, of which at least the first estimate has runs, or else the words of a refusal."""

        worker: Worker[None]
        progress: Progress | str

    def __init__(self, forecast: Forecast | HowMany | None = None) -> None:
        super().__init__()
        self._forecast = forecast
        self._worker: Worker[None] | None = None

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, lambda _screen: self._follow_screen())
        self._follow_screen()

    def change_to(self, forecast: Forecast | HowMany | None) -> None:
        if self._worker:
            self._worker.cancel()
        self._forecast = forecast
        self._follow_screen()

    def _follow_screen(self) -> None:
        if not (self._forecast and self.screen.is_active):
            self.workers.cancel_node(self)
        elif self._worker is None or self._worker.is_cancelled:
            self._worker = self._play(self._forecast)

    @work(thread=True)
    def _play(self, forecast: Forecast | HowMany) -> None:
        worker, due = get_current_worker(), 0.0
        try:
            with closing(forecast.play()) as stream:
                for progress in stream:
                    if worker.is_cancelled:
                        return
                    if progress.is_complete or (progress.runs and monotonic() > due):
                        due = monotonic() + _SECONDS_BETWEEN_NEWS
                        self.post_message(self.News(worker, progress))
        except Refusal as refusal:
            self.post_message(self.News(worker, str(refusal)))

    def on_forecaster_news(self, news: News) -> None:
        if news.worker.is_cancelled:  # it is about an earlier encounter
            news.stop()


def badge(difficulty: Difficulty) -> Content:
    return Content.styled(_(DIFFICULTIES[difficulty]), f"bold {_COLOURS[difficulty]}")
