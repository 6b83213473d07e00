"""The pages of the statistics, and their charts."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from tracker.core.base.language import _
from tracker.core.text.words import term
from tracker.features.review import words as statistics
from tracker.features.review.dice_statistics import BANDS, DiceStatistics
from tracker.features.review.progress import CombatantProgress, Progress
from tracker.features.review.tally import Tally
from tracker.features.review.words import Measure, first_and_last
from tracker.ui.widgets.charts import WIDEST_COLUMN, columns, round_axis
from tracker.ui.widgets.text_table import TextTable

_WIDEST_NAME = 20
_TALLEST_HITS = 4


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
    """The tally for experience. A narrow window shows each of the wide tables in two halves."""

    def __init__(self, tally: Tally) -> None:
        super().__init__()
        self._tally = tally

    def compose(self) -> ComposeResult:
        tables = [
            (statistics.experience_table(self._tally), "whole"),
            *((part, "part") for part in statistics.narrow_experience_tables(self._tally)),
            (statistics.tally_table(self._tally), "whole"),
            *((part, "part") for part in statistics.narrow_tally_tables(self._tally)),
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


class MeasureChart(Widget):
    """One measure of a side, with its caption above and the rounds below. It fills the space it is given."""

    def __init__(self, measure: Measure, rounds: range) -> None:
        super().__init__()
        self._measure, self._rounds = measure, rounds

    def render(self) -> Content:
        (caption, series, top), (width, height) = self._measure, self.size
        chart = columns(series, top, width, max(1, height - 2))
        return Content("\n").join([Content(caption), *chart, round_axis(self._rounds, width)])


class HitsChart(Widget):
    """Everyone's remaining hits. The rows are as tall as lets all of them be seen at once."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress
        self._endings = [_ending(combatant) for combatant in progress.combatants]
        self._longest_name = max(cell_len(combatant.name) for combatant in progress.combatants)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        count = len(self._progress.combatants)
        return 1 + count * max(1, min(_TALLEST_HITS, (container.height - 1) // count))

    def render(self) -> Content:
        (width, height), (rounds, combatants, _sides) = self.size, self._progress
        row_height = max(1, (height - 1) // len(combatants))
        heading = Content.styled(_("Round"), "$text-muted")
        left = min(_WIDEST_NAME, width // 4, max(self._longest_name, heading.cell_length))
        right = min(width // 3, max(ending.cell_length for ending in self._endings))
        room = max(1, min(width - left - right - 3, WIDEST_COLUMN * (len(rounds) + 1)))
        if room > len(rounds):
            room -= room % (len(rounds) + 1)  # so that the endings follow the last column
        lines = [Content.assemble(heading.truncate(left, pad=True), "  ", round_axis(rounds, room))]
        for combatant, ending in zip(combatants, self._endings, strict=True):
            *upper, base = columns(combatant.left, combatant.hits, room, row_height)
            name = Content.styled(combatant.name, "bold").truncate(left, ellipsis=True, pad=True)
            lines += [line.pad_left(left + 2) for line in upper]
            lines.append(Content.assemble(name, "  ", base, " ", ending.truncate(right, ellipsis=True)))
        return Content("\n").join(lines)


def _ending(combatant: CombatantProgress) -> Content:
    hits = Content(first_and_last(combatant.left))
    if combatant.status == "active":
        return hits
    return Content.assemble(hits, " ", (term(combatant.status), "$text-muted"))
