"""Importing and exporting tables on the screen."""

from collections.abc import Callable
from functools import partial

from tracker.core.base.errors import Invalid
from tracker.core.base.files import expand_home
from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.library.library import Library
from tracker.core.tables.cells import parse_type
from tracker.core.tables.critical_text import critical_table_label
from tracker.core.tables.model import NORMAL_TABLES
from tracker.core.tables.table import Table, blank_table
from tracker.features.importing.tables.exporting import export
from tracker.features.importing.tables.importer import NameTaken, TableImport, parse_type_map
from tracker.features.importing.tables.reading import ImportOptions
from tracker.features.importing.ui.import_preview import ImportPreview
from tracker.features.importing.ui.import_progress import ImportProgress
from tracker.ui.base_app import BaseApp
from tracker.ui.modals.choices import Choice
from tracker.ui.modals.form import Field, Form, prompt
from tracker.ui.modals.question import confirm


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


def ask_import(app: BaseApp, library: Library, changed: Callable[[], None]) -> None:
    """The form stays open until all tables are in, so that a type or a letter can be given for the rest."""
    folder = library.own_tables

    def read(form: Form) -> None:
        reading = _import_of(form.values)
        app.push_screen(ImportProgress(reading, partial(preview, form, reading)))

    def preview(form: Form, reading: TableImport) -> None:
        report = reading.report(folder, library.party_weapons())
        app.push_screen(ImportPreview(reading.failures, report, partial(ask_and_store, form, reading)))

    def ask_and_store(form: Form, reading: TableImport) -> None:
        if not (replaced := reading.replaced_files(folder)):
            store(form, reading)
            return
        question = confirm(_("Replace?"), str(NameTaken.by(replaced)), partial(store, form, reading))
        if reading.has_new(folder):
            keep = Choice(_("Keep those, and import the others"), partial(store_new, form, reading), key="k")
            question.answers = [*question.answers, keep]
        app.push_screen(question)

    def store_new(form: Form, reading: TableImport) -> None:
        reading.leave_taken(folder)
        store(form, reading)

    def store(form: Form, reading: TableImport) -> None:
        done = reading.store(folder, replace=True)
        changed()
        if reading.failures:
            form.show_message(f"{done} {reading.failures[0]}", "warning")
        else:
            form.close()
            app.say(done)

    types = {name: critical_table_label(name) for name in NORMAL_TABLES}
    unreadable = {"refuse": _("refuse the import"), "gaps": _("leave gaps")}
    deaths = {"take": _("recognise and list"), "mention": _("only point out")}
    fields = [
        Field("file", _("File or folder"), note=_("CSV, JSON, XML, .xlsx, .xls or .ods.")),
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
        from_form=True,
    )
    # A terminal puts quotes around the path of a file that is dropped on it.
    return TableImport(expand_home(values["file"].strip("'\"")), options)


def _asking_first(app: BaseApp, write: Callable[..., None]) -> None:
    try:
        write(replace=False)
    except NameTaken as taken:
        app.push_screen(confirm(_("Replace?"), printable(str(taken)), partial(write, replace=True)))
