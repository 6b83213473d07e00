"""The pages of the statistics."""

from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.language import _
from tracker.features.review import words as statistics
from tracker.features.review.dice_statistics import BANDS, DiceStatistics
from tracker.features.review.progress import Progress
from tracker.features.review.tally import Tally
from tracker.ui.widgets.charts import HitsChart, MeasureChart, columns
from tracker.ui.widgets.text_table import TextTable


class StatisticsPage(VerticalScroll):
    """A page that scrolls up and down. The keys for left and right are left to whatever turns the pages."""


class HitsPage(StatisticsPage):
    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress

    def compose(self) -> ComposeResult:
        if self._progress.combatants:
            yield HitsChart(self._progress)
        else:
            yield _remark(_("Nobody has joined this fight."))


class SidesPage(StatisticsPage):
    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress

    def compose(self) -> ComposeResult:
        for side in self._progress.sides:
            with Grid(classes="side") as charts:
                charts.border_title = Content(f" {side.side} ")
                for measure in statistics.measures(side):
                    yield MeasureChart(measure, self._progress.rounds)
        yield _remark(statistics.progress_legend())


class DicePage(StatisticsPage):
    def __init__(self, dice: list[DiceStatistics]) -> None:
        super().__init__()
        self._dice = dice

    def compose(self) -> ComposeResult:
        if not self._dice:
            yield _remark(_("No dice have fallen yet."))
            return
        table = statistics.dice_table(self._dice)
        spreads = [columns(dice.bands, max(dice.bands), 2 * BANDS, 1)[0].plain for dice in self._dice]
        rows = [[*row, spread] for row, spread in zip(table.rows, spreads, strict=True)]
        yield TextTable(table._replace(head=[*table.head, "1──────100"], rows=rows))
        yield _remark(statistics.dice_legend())


class TallyPage(StatisticsPage):
    """A narrow window shows each of the wide tables in two parts."""

    def __init__(self, tally: Tally) -> None:
        super().__init__()
        self._tally = tally

    def compose(self) -> ComposeResult:
        tables = [
            (statistics.experience_table(self._tally), "whole"),
            *((part, "part") for part in statistics.experience_parts(self._tally)),
            (statistics.tally_table(self._tally), "whole"),
            *((part, "part") for part in statistics.tally_parts(self._tally)),
            (statistics.victims_table(self._tally), "victims"),
        ]
        for table, kind in tables:
            if table.rows:
                yield TextTable(table, classes=kind)
        yield _remark(statistics.tally_legend())
        if (lines := statistics.experience_lines_table(self._tally)).rows:
            yield TextTable(lines)


def _remark(text: str) -> Static:
    return Static(Content(text), classes="remark")
