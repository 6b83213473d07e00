"""The forms that write a fight's report, or the tally of several fights, to a file."""

from collections.abc import Sequence

from tracker.core.base.language import _
from tracker.core.base.strings import file_stem, slug
from tracker.core.fight.history import History
from tracker.core.fight.seats import GAME_MASTER, Seat
from tracker.core.library.library import Library
from tracker.features.review.reports.formats import EXCEL_CSV, written_report, written_tally
from tracker.ui.modals.form import Field
from tracker.ui.modals.report_form import ReportForm, chosen_value


def report_form(library: Library, history: History) -> ReportForm:
    """Return the form for a fight's report, which also asks for whom it is."""
    # An id holds no colon, so a character called GM is not taken for the GM.
    readers = {":gm": _("the GM (with secrets)"), ":table": _("all players")}
    seats = {":gm": GAME_MASTER, ":table": Seat("table")}
    for combatant in history.fight.combatants:
        if combatant.sheet.player:
            readers[combatant.id], seats[combatant.id] = combatant.name, Seat("player", (combatant.id,))
    reader = Field("reader", _("For whom"), ":gm", readers, fixed=True)

    def document(file_format: str) -> bytes:
        return written_report(history, seats[chosen_value(reader)], _for_a_spreadsheet(file_format))

    return ReportForm(library, file_stem(history.fight.setup.title, "fight"), document, reader)


def tally_form(library: Library, histories: Sequence[History]) -> ReportForm:
    def document(file_format: str) -> bytes:
        return written_tally(histories, _for_a_spreadsheet(file_format))

    return ReportForm(library, slug(_("Tally")), document)


def _for_a_spreadsheet(file_format: str) -> str:
    """Return the format to write. A CSV file from the screen goes to Excel, and not to a script."""
    return EXCEL_CSV if file_format == "csv" else file_format
