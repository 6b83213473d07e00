"""Writing a fight's report to a file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tracker.base.errors import Invalid, hint
from tracker.base.files import expand_home, is_file, is_folder, write_atomically
from tracker.base.language import _
from tracker.base.strings import file_stem, printable, slug
from tracker.fight.history import History
from tracker.fight.seats import GAME_MASTER, Seat
from tracker.library.library import Library
from tracker.reports.formats import written_report, written_tally
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.pager import confirm
from tracker.ui.kit.stage import Stage


def export_report(stage: Stage, library: Library, history: History) -> None:
    players = [one for one in history.fight.combatants if one.sheet.player]
    # An id holds no colon, so a character called GM is not taken for the GM.
    seats = {":gm": GAME_MASTER, ":table": Seat("table")} | {
        one.id: Seat("player", (one.id,)) for one in players
    }
    readers = {":gm": _("the GM (with secrets)"), ":table": _("all players")} | {
        one.id: one.name for one in players
    }
    reader = Field("reader", _("For whom"), ":gm", readers, closed=True)
    name = file_stem(history.fight.setup.title, "fight")
    stage.open(
        _ReportForm(
            stage, library, name, lambda form: written_report(history, seats[_chosen(reader)], form), reader
        )
    )


def export_tally(stage: Stage, library: Library, histories: Sequence[History]) -> None:
    stage.open(_ReportForm(stage, library, slug(_("Tally")), partial(written_tally, histories)))


class _ReportForm(Form):
    """It stays open until the file is written, so that another name can be given."""

    def __init__(
        self, stage: Stage, library: Library, name: str, document: Callable[[str], bytes], *more: Field
    ) -> None:
        formats = {"md": "Markdown", "html": "HTML", "csv": "CSV", "json": "JSON"}
        fields = [
            Field("format", _("Format"), "md", formats, closed=True),
            *more,
            Field("file", _("File"), name, note=_("A bare name goes to the library's reports folder.")),
        ]
        super().__init__(stage, _("Write a report"), fields)
        self._folder, self._document = library.home / "reports", document

    def accept(self) -> None:
        form = _chosen(self.fields[0])
        path = self._path(form)
        write = partial(self._write, path, self._document(form))
        if is_file(path):
            question = _("{path} is there already. Replace it?", path=printable(str(path)))
            confirm(self.stage, _("Replace?"), question, partial(write, replace=True))
        else:
            write(replace=False)

    def _path(self, form: str) -> Path:
        """It always ends as its format does, so a report can never take the place of a save."""
        name = self.values.get("file", "")
        path = self._folder / name if Path(name).name == name else expand_home(name).absolute()
        if not name or name.endswith("/") or is_folder(path):
            raise Invalid(_("Give the name of a file."))
        return path if path.suffix.lower() == f".{form}" else path.with_name(f"{path.name}.{form}")

    def _write(self, path: Path, document: bytes, *, replace: bool) -> None:
        write_atomically(path, document, replace=replace)
        self.close()
        self.stage.say(_("The report is written to {path}.", path=path))


def _chosen(field: Field) -> str:
    if field.value not in field.choices:
        raise Invalid(f"{field.label}: {hint(field.value, field.choices.values())}")
    return field.value
