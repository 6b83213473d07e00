"""Importing and exporting tables on the screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker.base.errors import Invalid
from tracker.base.files import expand_home
from tracker.base.language import _
from tracker.base.strings import printable
from tracker.tables.cells import parse_type
from tracker.tables.critical_text import critical_table_label
from tracker.tables.importing.importer import ImportOptions, NameTaken, TableImport, parse_type_map
from tracker.tables.managing.exporting import export
from tracker.tables.model import NORMAL_TABLES
from tracker.tables.table import Table, blank_table
from tracker.ui.base_app import BaseApp
from tracker.ui.modals.form import Field, Form, prompt
from tracker.ui.modals.import_progress import ImportProgress
from tracker.ui.modals.question import confirm
from tracker.ui.modals.text import TextModal


def ask_export(app: BaseApp, table: Table) -> None:
    def write(name: str, *, replace: bool) -> None:
        path = expand_home(name).absolute()
        export(table, path, replace=replace, delimiter=";")  # a German Excel splits only at semicolons
        app.say(_("The table is written to {path}.", path=path))

    field = Field("file", _("File"), f"{table.name}.xlsx", note=_("It ends in .xlsx or .csv."))
    app.push_screen(
        prompt(_("Export the table"), field, lambda name: _asking_first(app, partial(write, name)))
    )


def ask_blank(app: BaseApp) -> None:
    field = Field("name", _("Name"), note=_("A weapon, or a critical table such as slash."))
    app.push_screen(prompt(_("Blank grid…"), field, lambda name: ask_export(app, blank_table(name))))


def ask_import(app: BaseApp, folder: Path, changed: Callable[[], None]) -> None:
    """The form stays open until the tables are in, so that a letter can be mapped after a refusal."""

    def read(form: Form) -> None:
        reading = _import_of(form.values)
        app.push_screen(ImportProgress(reading, partial(_asking_first, app, partial(store, form, reading))))

    def store(form: Form, reading: TableImport, *, replace: bool) -> None:
        done = reading.store(folder, replace=replace)
        form.close()
        changed()
        app.push_screen(
            TextModal(_("Import tables"), [printable(line) for line in (done, *reading.report())])
        )

    types = {name: critical_table_label(name) for name in NORMAL_TABLES}
    unreadable = {"refuse": _("refuse the import"), "gaps": _("leave gaps")}
    deaths = {"take": _("recognise and list"), "mention": _("only point out")}
    fields = [
        Field("file", _("File or folder"), note=_("CSV, .xlsx, or Foundry's JSON.")),
        Field("name", _("Name"), note=_("Leave it empty to take the name in the file.")),
        Field("type", _("Type where none is given"), "", types, fixed=True),
        Field("map", _("Your own type letters"), note=_("For example: X=slash, Y=heat.")),
        Field("unreadable", _("Unreadable cells"), "refuse", unreadable, fixed=True),
        Field("deaths", _("Deaths in prose"), "take", deaths, fixed=True),
    ]
    app.push_screen(Form(_("Import tables"), fields, read, closes=False))


def _import_of(values: dict[str, str]) -> TableImport:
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
    return TableImport(expand_home(values["file"].strip("'\"")), options)


def _asking_first(app: BaseApp, write: Callable[..., None]) -> None:
    try:
        write(replace=False)
    except NameTaken as taken:
        app.push_screen(confirm(_("Replace?"), printable(str(taken)), partial(write, replace=True)))
