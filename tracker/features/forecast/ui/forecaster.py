"""Running forecasts behind the screen."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from time import monotonic

from textual import work
from textual.message import Message
from textual.widget import Widget
from textual.worker import Worker, get_current_worker

from tracker.core.base.errors import Refusal
from tracker.features.forecast.estimate import Estimate
from tracker.features.forecast.forecast import Forecast, estimates

_SECONDS_BETWEEN_NEWS = 0.5  # each costs a repaint, and bytes on a slow link


class Forecaster(Widget):
    """An unseen widget that runs forecasts and tells its parents how far it is, until it is removed."""

    DEFAULT_CSS = "Forecaster { display: none; }"

    @dataclass
    class News(Message):
        """The latest estimate of each forecast, or else a refusal. At least the first estimate has runs."""

        worker: Worker[None]
        estimates: Sequence[Estimate] = ()
        refusal: str = ""

    @work(thread=True, exclusive=True)
    def start(self, forecasts: Sequence[Forecast]) -> None:
        """Begin anew with these forecasts."""
        worker, due = get_current_worker(), 0.0
        try:
            with closing(estimates(forecasts)) as stream:
                for latest in stream:
                    if worker.is_cancelled:
                        return
                    if latest[-1].is_complete or (latest[0].totals.runs and monotonic() > due):
                        due = monotonic() + _SECONDS_BETWEEN_NEWS
                        self.post_message(self.News(worker, latest))
        except Refusal as refusal:
            self.post_message(self.News(worker, refusal=str(refusal)))

    def stop(self) -> None:
        self.workers.cancel_node(self)

    def on_forecaster_news(self, news: News) -> None:
        if news.worker.is_cancelled:  # it is about an earlier encounter
            news.stop()
