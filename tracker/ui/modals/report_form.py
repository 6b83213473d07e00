"""The form that writes a document, such as a report or the chronicle, to a file."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from tracker.core.base.errors import Invalid, hint
from tracker.core.base.files import is_file, write_atomically
from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.library.library import Library
from tracker.ui.modals.form import Field, Form
from tracker.ui.modals.question import confirm

_FORMATS = {"md": "Markdown", "html": "HTML", "csv": "CSV", "json": "JSON"}


class ReportForm(Form):
    """Asks for a format and a file. It stays open until that is written, so that another can be named.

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
        file_format = chosen_value(self._format)
        path = self._library.report_path(self._file.value, file_format)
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


def chosen_value(field: Field) -> str:
    """Return the value of a field, or refuse one that is not among its choices."""
    if field.value not in field.choices:
        raise Invalid(f"{field.label}: {hint(field.value, field.choices.values())}")
    return field.value
