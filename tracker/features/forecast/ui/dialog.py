"""A forecast in full, which sharpens while it is open."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from tracker.core.base.language import N_, _
from tracker.features.forecast import words
from tracker.features.forecast.forecast import Forecast
from tracker.features.forecast.totals import Estimate
from tracker.features.forecast.ui.forecaster import Forecaster, badge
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
        self._forecast = forecast
        self._estimate: Estimate | None = None

    def compose(self) -> ComposeResult:
        with Dialog(_("Forecast")), VerticalScroll():
            yield Forecaster(self._forecast)
            yield Static("…", id="headline")
            with HorizontalGroup():
                yield TextTable(id="sides")
                yield RoundsChart()
            yield TextTable(id="party")
            yield Static(id="findings")
            yield Static(Content(" ".join(self._forecast.basis)), classes="remark")

    def on_forecaster_news(self, news: Forecaster.News) -> None:
        if isinstance(news.progress, str):
            self.query_one("#headline", Static).update(Content.styled(news.progress, "$text-error"))
            return
        self._estimate = estimate = news.progress.estimates[0]
        subtitle = Content.assemble(badge(estimate.totals.difficulty), f" · {news.progress}")
        self.query_one(Dialog).border_subtitle = subtitle
        self.query_one("#headline", Static).update(Content(words.headline(estimate)))
        self.query_one("#sides", TextTable).show(words.sides_table(estimate))
        self.query_one("#party", TextTable).show(words.party_table(estimate))
        self.query_one("#findings", Static).update(Content(" ".join(words.findings(estimate))))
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
