"""“How many?”: the party's chances against each number of one creature."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from tracker.core.base.language import N_, _
from tracker.features.forecast import words
from tracker.features.forecast.how_many import HowMany
from tracker.features.forecast.totals import Estimate, Totals
from tracker.features.forecast.ui.forecaster import Forecaster, badge
from tracker.ui.bindings import bind
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.widgets.gauges import share_bar

_MANY_RUNS = 200
_COUNT, _BARS, _CHANCE = 4, 21, 12  # widths; the bars of a row share theirs


class HowManyModal(BaseModal):
    """The chosen number goes to `take`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("take", "enter", N_("Take this many"), footer=N_("Take this many"), priority=True),
        bind("more-runs", "m", N_("Play many runs of each number"), footer=N_("More runs")),
    ]

    def __init__(self, how_many: HowMany, take: Callable[[int], None]) -> None:
        super().__init__()
        self._how_many, self._take, self._counts = how_many, take, list(how_many.forecasts)
        self._list = OptionList(*(f"{count:>{_COUNT}}  …" for count in self._counts))

    def compose(self) -> ComposeResult:
        first = self._how_many.forecasts[1]
        heads = words.chances(Estimate(first.scenario.fight, Totals()))
        with Dialog(_("How many? {who}", who=self._how_many.name)):
            yield Forecaster(self._how_many)
            line = "".join(f"{head:{_BARS // len(heads) + _CHANCE + 1}}" for head in heads)
            yield Static(Content(" " * (_COUNT + 2) + line), classes="heading")
            yield self._list
            yield Static(id="advice")
            yield Static(Content(" ".join(first.basis)), classes="remark")

    def on_mount(self) -> None:
        nearest = min(self._counts, key=lambda count: abs(count - self._how_many.now))
        self._list.highlighted = self._counts.index(nearest)

    def on_forecaster_news(self, news: Forecaster.News) -> None:
        if isinstance(progress := news.progress, str):
            self.overroll.refuse(progress)
            return
        for place, difficulty in enumerate(words.new_difficulties(progress.estimates)):
            if progress.estimates[place].totals.runs:
                row = _row(self._counts[place], progress.estimates[place])
                self._list.replace_option_prompt_at_index(
                    place, row + (badge(difficulty) if difficulty else "")
                )
        self.query_one("#advice", Static).update(Content(self._how_many.advice(progress)))
        subtitle = " ".join([*words.caveats(*progress.estimates), str(progress)])
        self.query_one(Dialog).border_subtitle = Content(subtitle)

    def on_option_list_option_selected(self) -> None:
        self.action_take()

    def action_more_runs(self) -> None:
        self._how_many.runs = _MANY_RUNS
        self.query_one(Forecaster).change_to(self._how_many)

    def action_take(self) -> None:
        self._take(self._counts[self._list.highlighted or 0])
        self.close()


def _row(count: int, estimate: Estimate) -> Content:
    runs, chances = estimate.totals.runs, words.chances(estimate).values()
    cells = [
        share_bar(share, runs, _BARS // len(chances), colour) + f" {words.chance(share, runs):{_CHANCE}}"
        for share, colour in zip(chances, ("$success", "$error", "$warning"), strict=False)
    ]
    return Content.assemble((f"{count:>{_COUNT}}  ", "bold"), *cells)
