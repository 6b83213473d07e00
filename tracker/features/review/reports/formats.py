"""A report or a tally in the format that was asked for, as UTF-8."""

from collections.abc import Callable, Iterable, Iterator

from tracker.core.base.language import _
from tracker.core.documents.html import html_page
from tracker.core.documents.markdown import markdown
from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.features.review.reports import exports
from tracker.features.review.reports.contents import Review, fight_blocks, review_of, tally_blocks
from tracker.features.review.reports.page import fight_page
from tracker.features.review.reports.spreadsheet import excel_csv, plain_csv
from tracker.features.review.tally import tally

EXCEL_CSV = "excel-csv"
_WRITERS: dict[str, Callable[[Review], str]] = {
    "md": lambda review: markdown(fight_blocks(review)),
    "html": fight_page,
    "csv": lambda review: plain_csv(exports.review_sheet(review)),
    EXCEL_CSV: lambda review: excel_csv(exports.review_sheet(review)),
    "json": exports.review_json,
}


def written_report(history: History, seat: Seat, form: str) -> bytes:
    """Return a fight's report for a seat. `form` is "md", "html", "csv", EXCEL_CSV or "json"."""
    return _WRITERS[form](review_of(history, seat)).encode(errors="replace")


def written_tally(histories: Iterable[History], form: str) -> bytes:
    """Return the tally of these fights. They are read one by one, so a campaign need not fit in memory."""
    titles: list[str] = []

    def noting_titles() -> Iterator[History]:
        for history in histories:
            titles.append(history.fight.setup.title)
            yield history

    counted = tally(noting_titles())
    writers: dict[str, Callable[[], str]] = {
        "md": lambda: markdown(tally_blocks(counted, titles)),
        "html": lambda: html_page(_("Tally for experience"), tally_blocks(counted, titles)),
        "csv": lambda: plain_csv(exports.tally_sheet(counted)),
        EXCEL_CSV: lambda: excel_csv(exports.tally_sheet(counted)),
        "json": lambda: exports.tally_json(counted, titles),
    }
    return writers[form]().encode(errors="replace")
