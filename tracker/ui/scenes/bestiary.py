"""The party and the creatures in the library."""

from functools import partial

from attrs import evolve

from tracker.base.files import expand_home
from tracker.base.language import N_, _
from tracker.fight.state import Setup
from tracker.library.combatants.bestiary import LibraryEntry
from tracker.library.combatants.entries import CombatantEntry
from tracker.library.library import Library
from tracker.text.descriptions import sheet_in_brief
from tracker.ui.dialogs.entries import EntryEditor, carried
from tracker.ui.kit.actions import action
from tracker.ui.kit.form import Field, Form, prompt, switch
from tracker.ui.kit.ink import Span
from tracker.ui.kit.listing import Item, Listing
from tracker.ui.kit.pager import confirm, show_text
from tracker.ui.kit.stage import Stage


class BestiaryScene(Listing[LibraryEntry]):
    def __init__(self, stage: Stage, library: Library) -> None:
        super().__init__(stage)
        self.title, self.library = _("Party and creatures"), library
        self.editor = EntryEditor(stage, library, Setup())
        self._load()
        if faults := library.bestiary.faults:
            stage.say("\n".join(faults), "refusal")

    def _load(self, name: str = "") -> None:
        bestiary = self.library.bestiary
        self.items = [
            Item(section, entry_cells(kept.entry), kept)
            for section, members in ((_("Party"), bestiary.party()), (_("Creatures"), bestiary.creatures()))
            for kept in members
        ]
        names = [each.subject.entry.sheet.name for each in self.found]
        self.cursor.place = names.index(name) if name in names else self.cursor.place

    @property
    def on_own(self) -> bool:
        return self.chosen is not None and self.chosen.path is not None

    def _keep(self, entry: CombatantEntry, replacing: LibraryEntry | None = None) -> None:
        self.library.bestiary.keep(entry, replacing)
        self._load(entry.sheet.name)

    @action("enter", N_("Change the chosen one"), hint=N_("Change"))
    def edit(self) -> None:
        if kept := self.chosen:
            self.editor.edit(kept.entry, partial(self._keep, replacing=kept))

    @action("p", N_("A new character"), hint=N_("Character"))
    def new_character(self) -> None:
        self.editor.create({"side": _("party"), "player": "yes"}, self._keep)

    @action("n", N_("A new creature"), hint=N_("Creature"))
    def new_creature(self) -> None:
        self.editor.create({"side": _("foes")}, self._keep)

    @action("c", N_("Copy the chosen one"), hint=N_("Copy"))
    def copy(self) -> None:
        if kept := self.chosen:
            sheet = kept.entry.sheet
            field = Field("name", _("Name"), sheet.name)
            prompt(
                self.stage,
                _("Copy"),
                field,
                lambda name: self._keep(CombatantEntry(evolve(sheet, name=name))),
            )

    @action("i", N_("Import a spreadsheet"), hint=N_("Import"))
    def import_spreadsheet(self) -> None:
        from tracker.library.spreadsheets.importer import import_combatants

        def submit(form: Form) -> None:
            values = form.values
            party, replace = (values.get(name) == "yes" for name in ("party", "replace"))
            report = import_combatants(
                expand_home(values.get("file", "")), self.library, party=party, replace=replace
            )
            self._load()
            show_text(self.stage, _("Import"), report)

        fields = [
            Field("file", _("File"), note=_("CSV or .xlsx, a row to a combatant")),
            switch("party", _("Player characters")),
            switch("replace", _("Replace those of the same name")),
        ]
        self.stage.open(Form(self.stage, _("Import a spreadsheet"), fields, submit))

    @action("- delete", N_("Take the chosen one out of the library"), when="on_own")
    def forget(self) -> None:
        if kept := self.chosen:

            def then() -> None:
                self.library.bestiary.forget(kept)
                self._load()

            confirm(self.stage, kept.entry.sheet.name, _("Take it out of the library?"), then)

    @action("escape", N_("Go back"), hint=N_("Back"))
    def back(self) -> None:
        self.start_screen()


def entry_cells(entry: CombatantEntry) -> list[Span]:
    sheet, count = entry.sheet, entry.extras.count
    weapons = ", ".join(f"{each.name} {each.ob}" for each in sheet.weapons)
    about = " · ".join(filter(None, [carried(entry), sheet_in_brief(evolve(sheet, notes="")), weapons]))
    return [Span(f"{count} × " * (count > 1) + sheet.name, "party" if sheet.player else "foe"), Span(about)]
