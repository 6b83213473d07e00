"""The party and the creatures in the library."""

from functools import partial
from typing import ClassVar

from attrs import evolve
from textual.binding import BindingType
from textual.content import Content

from tracker.core.base.errors import FileFault
from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable
from tracker.core.fight.state import Setup
from tracker.core.library.combatants.bestiary import LibraryEntry
from tracker.core.library.combatants.entries import CombatantEntry, EntryExtras
from tracker.core.library.entry_edits import EntryEditing
from tracker.ui.bindings import BACK, bind
from tracker.ui.library.entries import EntriesScreen
from tracker.ui.library.entry_editor import EntryEditor
from tracker.ui.modals.form import Field, prompt
from tracker.ui.modals.question import confirm

_ADDING, _CHOSEN = N_("Add combatants"), N_("The chosen one")


class LibraryScreen(EntriesScreen[LibraryEntry]):
    """Lists the party and the creatures. Each change is written to the library at once."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("edit", "enter", N_("Change the chosen one"), footer=N_("Change"), group=_CHOSEN),
        bind("new-character", "p", N_("A new character"), footer=N_("Character"), group=_ADDING),
        bind("new-creature", "n", N_("A new creature"), footer=N_("Creature"), group=_ADDING),
        bind("copy", "c", N_("Copy the chosen one"), footer=N_("Copy"), group=_CHOSEN),
        bind("forget", "- delete", N_("Take the chosen one out of the library"), group=_CHOSEN),
        BACK,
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
        self.show_named(entry.sheet.name)

    def show_named(self, name: str) -> None:
        self._show()
        for row in self.listing.rows:
            if row.subject.name == name:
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
        extras = EntryExtras(most_hits=stored.entry.extras.most_hits)
        self._keep(CombatantEntry(evolve(stored.entry.sheet, name=name), extras))

    def action_forget(self) -> None:
        if stored := self.chosen:
            forget = partial(self._forget, stored)
            self.app.push_screen(confirm(stored.name, _("Take it out of the library?"), forget))

    def _forget(self, stored: LibraryEntry) -> None:
        self.library.bestiary.forget(stored)
        self._show()

    def action_back(self) -> None:
        self.action_start_screen()
