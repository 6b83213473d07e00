"""“How many?”: the party's chance and the risk of a death against the number of one creature."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from tracker.core.base.language import N_, _
from tracker.features.forecast.estimate import Estimate
from tracker.features.forecast.forecast import Forecast
from tracker.features.forecast.ui.forecast_line import difficulty_badge
from tracker.features.forecast.ui.forecaster import Forecaster
from tracker.features.forecast.words import caveats, chance, progress
from tracker.ui.bindings import bind
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.widgets.gauges import share_bar

_BAR, _CHANCE, _COUNT = 12, 11, 4


class HowManyModal(BaseModal):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("take", "enter", N_("Take this many"), footer=N_("Take this many"), priority=True)
    ]

    def __init__(
        self, name: str, now: int, forecasts: dict[int, Forecast], take: Callable[[int], None]
    ) -> None:
        super().__init__()
        self._creature, self._now, self._forecasts, self._take = name, now, forecasts, take
        self._forecaster = Forecaster()
        self._is_complete = False
        self._list = OptionList(*(_row(count, None) for count in forecasts))

    def compose(self) -> ComposeResult:
        with Dialog(_("How many? {who}", who=self._creature)):
            yield self._forecaster
            heads = f"{'':{_COUNT + 2}}{_('The party wins'):{_BAR + _CHANCE + 3}}{_('Someone dies')}"
            yield Static(Content(heads), classes="heading")
            yield self._list
            yield Static(Content(" ".join(self._forecasts[1].basis)), classes="remark")

    def on_mount(self) -> None:
        counts = list(self._forecasts)
        self._list.highlighted = counts.index(min(counts, key=lambda count: abs(count - self._now)))

    def on_screen_resume(self) -> None:
        if not self._is_complete:
            self._forecaster.start(list(self._forecasts.values()))

    def on_screen_suspend(self) -> None:
        self._forecaster.stop()

    def on_forecaster_news(self, news: Forecaster.News) -> None:
        if news.refusal:
            self.overroll.refuse(news.refusal)
            return
        self._is_complete = news.estimates[-1].is_complete
        for place, (count, estimate) in enumerate(zip(self._forecasts, news.estimates, strict=True)):
            self._list.replace_option_prompt_at_index(place, _row(count, estimate))
        self.query_one(Dialog).border_subtitle = Content(
            " ".join([*caveats(*news.estimates), progress(*news.estimates)])
        )

    def on_option_list_option_selected(self) -> None:
        self.action_take()

    def action_take(self) -> None:
        self._take(list(self._forecasts)[self._list.highlighted or 0])
        self.close()


def _row(count: int, estimate: Estimate | None) -> Content:
    number = Content.styled(f"{count:>{_COUNT}}  ", "bold")
    if estimate is None or not (totals := estimate.totals).runs:
        return Content.assemble(number, ("…", "$text-muted"))
    cells = [
        Content.assemble(
            share_bar(runs, totals.runs, _BAR, colour), f" {chance(runs, totals.runs):{_CHANCE}}  "
        )
        for runs, colour in ((totals.party_wins, "$success"), (totals.with_a_death, "$error"))
    ]
    return Content.assemble(number, *cells, difficulty_badge(estimate))
