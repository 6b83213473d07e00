"""The party and the creatures in the library."""

from functools import partial
from typing import ClassVar

from attrs import evolve
from textual.binding import BindingType
from textual.content import Content

from tracker.base.errors import FileFault
from tracker.base.files import expand_home
from tracker.base.language import N_, _
from tracker.base.strings import printable
from tracker.fight.state import Setup
from tracker.library.combatants.bestiary import LibraryEntry
from tracker.library.combatants.entries import CombatantEntry
from tracker.library.spreadsheets.importer import import_combatants
from tracker.session.entry_editing import EntryEditing
from tracker.ui.bindings import bind
from tracker.ui.modals.entry import EntryEditor
from tracker.ui.modals.form import Field, Form, prompt, switch
from tracker.ui.modals.question import confirm
from tracker.ui.modals.text import TextModal
from tracker.ui.screens.entries import EntriesScreen

_ADDING, _CHOSEN = N_("Add combatants"), N_("The chosen one")


class LibraryScreen(EntriesScreen[LibraryEntry]):
    """Each change is written to the library at once."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("edit", "enter", N_("Change the chosen one"), footer=N_("Change"), group=_CHOSEN),
        bind("new-character", "p", N_("A new character"), footer=N_("Character"), group=_ADDING),
        bind("new-creature", "n", N_("A new creature"), footer=N_("Creature"), group=_ADDING),
        bind("copy", "c", N_("Copy the chosen one"), footer=N_("Copy"), group=_CHOSEN),
        bind("import-spreadsheet", "i", N_("Import a spreadsheet"), footer=N_("Import"), group=_ADDING),
        bind("forget", "- delete", N_("Take the chosen one out of the library"), group=_CHOSEN),
        bind("back", "escape", N_("Go back"), footer=N_("Back")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.library = self.overroll.library
        self._editor = EntryEditor(self.app, EntryEditing(self.library, Setup()))

    def on_mount(self) -> None:
        self.top_bar.show(_("Party and creatures"))
        self.listing.border_title = Content(_("Library"))
        self._show()
        if faults := self.library.bestiary.faults:
            self.overroll.refuse(FileFault(*faults))

    def _show(self) -> None:
        bestiary = self.library.bestiary
        party = [self.row(_("Party"), member) for member in bestiary.party()]
        creatures = [self.row(_("Creatures"), creature) for creature in bestiary.creatures()]
        self.set_rows([*party, *creatures])

    def entry_of(self, subject: LibraryEntry) -> CombatantEntry:
        return subject.entry

    def status(self) -> Content:
        if self.chosen is None:
            return Content()
        if self.chosen.path is None:
            return Content(_("Built in. If you change it, you get a copy of your own."))
        return Content(printable(str(self.chosen.path)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "forget":
            return self.chosen is not None and self.chosen.path is not None
        if action in ("edit", "copy"):
            return self.chosen is not None
        return super().check_action(action, parameters)

    def _keep(self, entry: CombatantEntry, replacing: LibraryEntry | None = None) -> None:
        self.library.bestiary.keep(entry, replacing)
        self._show()
        for row in self.listing.rows:
            if row.subject.name == entry.sheet.name:
                self.select(row.subject)

    def action_edit(self) -> None:
        if stored := self.chosen:
            self._editor.edit(stored.entry, partial(self._keep, replacing=stored))

    def action_new_character(self) -> None:
        self._editor.create_character(self._keep)

    def action_new_creature(self) -> None:
        self._editor.create_creature(self._keep)

    def action_copy(self) -> None:
        if stored := self.chosen:
            field = Field("name", _("Name"), stored.name)
            self.app.push_screen(prompt(_("Copy"), field, partial(self._copy, stored)))

    def _copy(self, stored: LibraryEntry, name: str) -> None:
        self._keep(CombatantEntry(evolve(stored.entry.sheet, name=name)))

    def action_import_spreadsheet(self) -> None:
        fields = [
            Field("file", _("File"), note=_("CSV or .xlsx, a row to a combatant")),
            switch("party", _("Player characters")),
            switch("replace", _("Replace those of the same name")),
        ]
        self.app.push_screen(Form(_("Import a spreadsheet"), fields, self._import, closes=False))

    def _import(self, form: Form) -> None:
        file, party, replace = form.all_values.values()
        report = import_combatants(
            expand_home(file), self.library, party=party == "yes", replace=replace == "yes"
        )
        self._show()
        form.close()
        self.app.push_screen(TextModal(_("Import"), report))

    def action_forget(self) -> None:
        if stored := self.chosen:
            forget = partial(self._forget, stored)
            self.app.push_screen(confirm(stored.name, _("Take it out of the library?"), forget))

    def _forget(self, stored: LibraryEntry) -> None:
        self.library.bestiary.forget(stored)
        self._show()

    def action_back(self) -> None:
        self.action_start_screen()
