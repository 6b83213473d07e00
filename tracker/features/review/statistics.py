"""The GM's statistics and reports, of one fight or of several."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tracker.core.base.language import _
from tracker.core.base.strings import file_stem
from tracker.core.fight.history import History
from tracker.core.fight.seats import GAME_MASTER, Seat
from tracker.core.library.library import Library
from tracker.core.store.save import Save
from tracker.features.review.dice_statistics import DiceStatistics, dice_statistics
from tracker.features.review.progress import Progress, fight_progress
from tracker.features.review.reports.formats import EXCEL_CSV, written_report, written_tally
from tracker.features.review.tally import Tally, tally


class Statistics:
    """What can be counted in one fight. Each part is worked out when it is asked for."""

    def __init__(self, history: History) -> None:
        self._history = history

    def progress(self) -> Progress:
        return fight_progress(self._history, GAME_MASTER)

    def dice(self) -> list[DiceStatistics]:
        return dice_statistics(self._history, GAME_MASTER)

    def tally(self) -> Tally:
        return tally([self._history])


class Campaign:
    """Several fights, which are tallied together."""

    def __init__(self, histories: Sequence[History]) -> None:
        self._histories = histories

    @classmethod
    def open(cls, paths: Iterable[Path]) -> "Campaign":
        return cls([Save(path).history for path in paths])

    def tally(self) -> Tally:
        return tally(self._histories)

    def document(self, file_format: str) -> bytes:
        return written_tally(self._histories, _for_the_screen(file_format))


class Report:
    """A fight's report. `readers` has the names of those for whom it can be written, the GM first."""

    def __init__(self, history: History) -> None:
        self._history = history
        self.file_name = file_stem(history.fight.setup.title, "fight")
        # An id holds no colon, so a character called GM is not taken for the GM.
        self.readers = {":gm": _("the GM (with secrets)"), ":table": _("all players")}
        self._seats = {":gm": GAME_MASTER, ":table": Seat("table")}
        for combatant in history.fight.combatants:
            if combatant.sheet.player:
                self.readers[combatant.id] = combatant.name
                self._seats[combatant.id] = Seat("player", (combatant.id,))

    def document(self, file_format: str, reader: str) -> bytes:
        return written_report(self._history, self._seats[reader], _for_the_screen(file_format))


def _for_the_screen(file_format: str) -> str:
    """Return the format to write. A CSV file from the screen goes to a spreadsheet, and not to a script."""
    return EXCEL_CSV if file_format == "csv" else file_format


report_path = Library.report_path  # moved
