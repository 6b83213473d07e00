"""The form that writes a report, a tally or the chronicle to a file."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from tracker.core.base.errors import Invalid, hint
from tracker.core.base.files import is_file, write_atomically
from tracker.core.base.language import _
from tracker.core.base.strings import printable, slug
from tracker.core.library.library import Library
from tracker.features.campaign import chronicle
from tracker.features.review.statistics import Campaign, Report, report_path
from tracker.ui.modals.form import Field, Form
from tracker.ui.modals.question import confirm

_FORMATS = {"md": "Markdown", "html": "HTML", "csv": "CSV", "json": "JSON"}


class ReportForm(Form):
    """It stays open until the file is written, so that another name can be given.

    `document` returns the file's content in a format.
    """

    def __init__(
        self,
        library: Library,
        name: str,
        document: Callable[[str], bytes],
        *more: Field,
        title: str = "",
        formats: Iterable[str] = _FORMATS,
    ) -> None:
        self._format = Field("format", _("Format"), "md", {key: _FORMATS[key] for key in formats}, fixed=True)
        self._file = Field(
            "file", _("File"), name, note=_("A bare name goes to the library's reports folder.")
        )
        super().__init__(title or _("Write a report"), [self._format, *more, self._file])
        self._library, self._document = library, document

    def accept(self) -> None:
        file_format = _chosen(self._format)
        path = report_path(self._library, self._file.value, file_format)
        write = partial(self._write, path, self._document(file_format))
        if is_file(path):
            question = _("{path} is there already. Replace it?", path=printable(str(path)))
            self.app.push_screen(confirm(_("Replace?"), question, partial(write, replace=True)))
        else:
            write(replace=False)

    def _write(self, path: Path, document: bytes, *, replace: bool) -> None:
        write_atomically(path, document, replace=replace)
        self.close()
        self.overroll.say(_("The report is written to {path}.", path=path))


def report_form(library: Library, report: Report) -> ReportForm:
    reader = Field("reader", _("For whom"), next(iter(report.readers)), report.readers, fixed=True)
    return ReportForm(
        library, report.file_name, lambda file_format: report.document(file_format, _chosen(reader)), reader
    )


def tally_form(library: Library, campaign: Campaign) -> ReportForm:
    return ReportForm(library, slug(_("Tally")), campaign.document)


def chronicle_form(library: Library) -> ReportForm:
    readers = {"gm": _("the GM (with secrets)"), "table": _("all players")}
    reader = Field("reader", _("For whom"), "gm", readers, fixed=True)

    def document(file_format: str) -> bytes:
        return chronicle.written_chronicle(library, file_format, for_players=_chosen(reader) == "table")

    return ReportForm(
        library,
        slug(_("Chronicle")),
        document,
        reader,
        title=_("Write the chronicle"),
        formats=chronicle.FORMATS,
    )


def _chosen(field: Field) -> str:
    if field.value not in field.choices:
        raise Invalid(f"{field.label}: {hint(field.value, field.choices.values())}")
    return field.value
