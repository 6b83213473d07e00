"""Importing and exporting tables on the screen."""

import asyncio
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.errors import Invalid, Refusal
from tracker.core.base.files import dropped_path, expand_home
from tracker.core.base.language import N_, _, ngettext
from tracker.core.base.strings import printable
from tracker.core.library.library import Library
from tracker.core.tables.cells import parse_type
from tracker.core.tables.critical_text import critical_table_label
from tracker.core.tables.model import NORMAL_TABLES
from tracker.core.tables.table import Table, blank_table
from tracker.features.importing.tables.exporting import export
from tracker.features.importing.tables.importer import NameTaken, TableImport, parse_type_map, shortened
from tracker.features.importing.tables.reading import ImportOptions
from tracker.ui.base_app import BaseApp
from tracker.ui.bindings import bind
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.choices import Choice
from tracker.ui.modals.form import Field, Form, prompt
from tracker.ui.modals.question import confirm
from tracker.ui.modals.text import TextModal

_UNINTERRUPTED = 0.5  # seconds; keys typed ahead wait for an import that is done by then
_PAUSE_FOR_KEYS = 0.02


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
    """Ask for files and import them. The form stays open until all are in, to give what the rest lack."""
    folder = library.own_tables

    def read(form: Form) -> None:
        reading = _import_of(form.values)
        app.push_screen(ImportProgress(reading, partial(preview, form, reading)))

    def preview(form: Form, reading: TableImport) -> None:
        report = partial(reading.report, folder, library.party_weapons())
        app.push_screen(ImportPreview(reading, report, partial(ask_and_store, form, reading)))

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
    unreadable = {"refuse": _("leave gaps if they are few"), "gaps": _("always leave gaps")}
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
    return TableImport(dropped_path(values["file"]), options)


def _asking_first(app: BaseApp, write: Callable[..., None]) -> None:
    try:
        write(replace=False)
    except NameTaken as taken:
        app.push_screen(confirm(_("Replace?"), printable(str(taken)), partial(write, replace=True)))


class ImportProgress(BaseModal):
    """Reads the tables, then closes and calls `then`. If it is closed earlier, nothing is written.

    Once it has let keys in, it waits for enter. If it closed by itself, an esc that was on its way would
    cancel nothing, and another key could answer the question that follows.
    """

    BINDINGS: ClassVar[list[BindingType]] = [bind("submit", "enter", N_("Carry it out"), footer=N_("OK"))]

    def __init__(self, reading: TableImport, then: Callable[[], None]) -> None:
        super().__init__()
        self._steps, self._then = reading.read(), then
        self._step = Static()
        self._took_keys = self._done = False

    def compose(self) -> ComposeResult:
        yield Dialog(_("Import tables"), self._step)

    def on_screen_resume(self) -> None:
        """Begin, or go on once a split arrow key has closed it and brought it back."""
        self._read()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "submit" or self._done

    def action_submit(self) -> None:
        self.close()
        with self.overroll.reporting():
            self._then()

    @work(exclusive=True)
    async def _read(self) -> None:
        began = time.monotonic()
        try:
            for step in self._steps:
                self._step.update(Content(printable(step)))
                if time.monotonic() - began > _UNINTERRUPTED:
                    self._took_keys = True
                    await asyncio.sleep(_PAUSE_FOR_KEYS)
                    if not self.is_active:
                        return
        except Refusal as refusal:
            self._then = partial(self._show_refusal, refusal)
        self._done = True
        if self._took_keys:
            self._step.update(Content(_("The files have been read.")))
            self.refresh_bindings()
        else:
            self.action_submit()

    def _show_refusal(self, refusal: Refusal) -> None:
        self.app.push_screen(TextModal(_("Nothing was imported"), [str(refusal)]))


class ImportPreview(TextModal):
    """Shows what cannot come in, and then the report. Enter closes it and calls `store`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("submit", "enter", N_("Carry it out"), footer=N_("Import")),
        bind("import-details", "d", N_("Show each table's notes, or the summary"), footer=N_("Details")),
    ]
    details = False

    def __init__(
        self, reading: TableImport, report: Callable[..., list[str]], store: Callable[[], None]
    ) -> None:
        super().__init__(_("What the import will change"), ())
        self._reading, self._report, self._store = reading, report, store

    def compose(self) -> ComposeResult:
        report = self._report(details=self.details)
        with Dialog(self.title or ""), VerticalScroll():
            if failures := self._reading.failures:
                heading = ngettext("{n} is left out:", "{n} are left out:", len(failures))
                yield Static(Content(heading), classes="left-out")
                yield Static(_text(failures if self.details else shortened(failures, 2)), classes="details")
            for is_detail, lines in groupby(report, lambda line: line.startswith(" ")):
                yield Static(_text(lines), classes="details" if is_detail else "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "import_details" or self._reading.is_a_set

    async def action_import_details(self) -> None:
        self.details = not self.details
        await self.recompose()
        self.query_one(VerticalScroll).focus()

    def action_submit(self) -> None:
        self.close()
        with self.overroll.reporting():
            self._store()


def _text(lines: Iterable[str]) -> Content:
    return Content("\n".join(printable(line.strip()) for line in lines))
