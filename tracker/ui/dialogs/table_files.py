"""Importing and exporting tables on the screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker.base.errors import Invalid, Refusal
from tracker.base.files import expand_home
from tracker.base.language import _
from tracker.base.strings import printable
from tracker.tables.cells import parse_type
from tracker.tables.critical_text import critical_table_label
from tracker.tables.importing.importer import ImportOptions, NameTaken, TableImport, parse_type_map
from tracker.tables.managing.exporting import export
from tracker.tables.model import NORMAL_TABLES
from tracker.tables.table import Table, blank_table
from tracker.ui.kit.form import Field, Form, prompt
from tracker.ui.kit.ink import Line, paragraph
from tracker.ui.kit.layers import Dialog
from tracker.ui.kit.pager import confirm, show_text
from tracker.ui.kit.stage import Stage


def ask_import(stage: Stage, folder: Path, changed: Callable[[], None]) -> None:
    stage.open(_ImportForm(stage, folder, changed))


def ask_export(stage: Stage, table: Table) -> None:
    def write(name: str, *, replace: bool) -> None:
        path = expand_home(name).absolute()
        export(table, path, replace=replace)
        stage.say(_("The table is written to {path}.", path=path))

    field = Field("file", _("File"), f"{table.name}.xlsx", note=_("It ends in .xlsx or .csv."))
    prompt(stage, _("Export the table"), field, lambda name: _asking_first(stage, partial(write, name)))


def ask_blank(stage: Stage) -> None:
    field = Field("name", _("Name"), note=_("A weapon, or a critical table such as slash."))
    prompt(stage, _("Blank grid…"), field, lambda name: ask_export(stage, blank_table(name)))


def _asking_first(stage: Stage, write: Callable[..., None]) -> None:
    try:
        write(replace=False)
    except NameTaken as taken:
        confirm(stage, _("Replace?"), printable(str(taken)), partial(write, replace=True))


class _ImportForm(Form):
    """It stays open until the tables are in, so that a letter can be mapped after a refusal."""

    def __init__(self, stage: Stage, folder: Path, changed: Callable[[], None]) -> None:
        types = {each: critical_table_label(each) for each in NORMAL_TABLES}
        unreadable = {"refuse": _("refuse the import"), "gaps": _("leave gaps")}
        deaths = {"take": _("recognise and list"), "mention": _("only point out")}
        fields = [
            Field("file", _("File or folder"), note=_("CSV, .xlsx, or Foundry's JSON.")),
            Field("name", _("Name"), note=_("Leave it empty to take the name in the file.")),
            Field("type", _("Type where none is given"), "", types, closed=True),
            Field("map", _("Your own type letters"), note=_("For example: X=slash, Y=heat.")),
            Field("unreadable", _("Unreadable cells"), "refuse", unreadable, closed=True),
            Field("deaths", _("Deaths in prose"), "take", deaths, closed=True),
        ]
        super().__init__(stage, _("Import tables"), fields)
        self._folder, self._changed = folder, changed

    def accept(self) -> None:
        values = self.values
        if "file" not in values:
            raise Invalid(_("Give the path of a file or a folder."))
        options = ImportOptions(
            name=values.get("name", ""),
            default_type=parse_type(values["type"]) if "type" in values else "",
            types=parse_type_map([values.get("map", "")]),
            take_deaths=values.get("deaths") != "mention",
            gaps=values.get("unreadable") == "gaps",
        )
        # A terminal puts quotes around the path of a file that is dropped on it.
        reading = TableImport(expand_home(values["file"].strip("'\"")), options)
        store = partial(self._store, reading)
        self.stage.open(_Progress(self.stage, reading, partial(_asking_first, self.stage, store)))

    def _store(self, reading: TableImport, *, replace: bool) -> None:
        done = reading.store(self._folder, replace=replace)
        self.close()
        self._changed()
        show_text(self.stage, _("Import tables"), [printable(line) for line in (done, *reading.report())])


class _Progress(Dialog):
    """Reads one step between paints. Closing it ends the import, with nothing written."""

    def __init__(self, stage: Stage, reading: TableImport, then: Callable[[], None]) -> None:
        super().__init__(stage)
        self.title, self._steps, self._then, self._step = _("Import tables"), reading.read(), then, ""

    def _go_on(self) -> None:
        if self not in self.stage.dialogs:
            return
        try:
            self._step = next(self._steps)
        except StopIteration:
            self.close()
            self._then()
        except Refusal as refusal:
            self.close()
            show_text(self.stage, _("Nothing was imported"), list(map(printable, str(refusal).split("\n"))))

    def body(self, width: int, height: int) -> list[Line]:
        if self._go_on not in self.stage.chores:  # also once a split arrow key has brought it back
            self.stage.chores.append(self._go_on)
        return paragraph(self._step, width)
