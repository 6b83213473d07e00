"""A forecast in full, which sharpens while it is open."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from tracker.core.base.language import N_, _
from tracker.features.forecast import words as text
from tracker.features.forecast.estimate import Estimate
from tracker.features.forecast.forecast import Forecast
from tracker.features.forecast.ui.forecast_line import difficulty_badge
from tracker.features.forecast.ui.forecaster import Forecaster
from tracker.ui.bindings import bind
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.widgets.charts import columns, round_axis
from tracker.ui.widgets.text_table import TextTable


class RoundsChart(Widget):
    """How many fights have ended in each round."""

    counts: tuple[int, ...] = (0,)

    def render(self) -> Content:
        width, height = self.size
        bars = columns([count or None for count in self.counts], max(self.counts), width, max(1, height - 2))
        return Content("\n").join(
            [
                Content.styled(_("Rounds"), "bold $text-primary"),
                *(Content.styled(line.plain, "$primary") for line in bars),
                round_axis(range(1, len(self.counts)), width),
            ]
        )


class ForecastModal(BaseModal):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("typical", "t", N_("Save and replay a typical run"), footer=N_("Replay a typical run")),
        bind("worst", "w", N_("Save and replay the worst run"), footer=N_("Replay the worst")),
    ]

    def __init__(self, forecast: Forecast) -> None:
        super().__init__()
        self._forecast, self._forecaster = forecast, Forecaster()
        self._estimate: Estimate | None = None

    def compose(self) -> ComposeResult:
        with Dialog(_("Forecast")), VerticalScroll():
            yield self._forecaster
            yield Static("…", id="headline")
            with HorizontalGroup():
                yield TextTable(id="sides")
                yield RoundsChart()
            yield TextTable(id="party")
            yield Static(id="findings")
            yield Static(Content(" ".join(self._forecast.basis)), classes="remark")

    def on_screen_resume(self) -> None:
        if not (self._estimate and self._estimate.is_complete):
            self._forecaster.start([self._forecast])

    def on_screen_suspend(self) -> None:
        self._forecaster.stop()

    def on_forecaster_news(self, news: Forecaster.News) -> None:
        if news.refusal:
            self.query_one("#headline", Static).update(Content.styled(news.refusal, "$text-error"))
            return
        self._estimate = estimate = news.estimates[0]
        subtitle = Content.assemble(difficulty_badge(estimate), " · ", text.progress(estimate))
        self.query_one(Dialog).border_subtitle = subtitle
        self.query_one("#headline", Static).update(Content(text.headline(estimate)))
        self.query_one("#sides", TextTable).show(text.sides_table(estimate))
        self.query_one("#party", TextTable).show(text.party_table(estimate))
        self.query_one("#findings", Static).update(Content(" ".join(text.findings(estimate))))
        chart, rounds = self.query_one(RoundsChart), estimate.totals.rounds
        chart.counts = tuple(rounds[number] for number in range(max(rounds) + 1))
        chart.refresh()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("typical", "worst") or self._estimate is not None

    def action_typical(self) -> None:
        if self._estimate:
            self._replay(self._estimate.totals.typical_run)

    def action_worst(self) -> None:
        if self._estimate:
            self._replay(self._estimate.totals.worst_run)

    def _replay(self, number: int) -> None:
        path = self._forecast.save_run(number)
        self.overroll.review(path, len(self._forecast.history))
        self.overroll.say(_("Run {number} is saved as {path}", number=number, path=path))
