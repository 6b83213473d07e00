"""Building an encounter from the party and the creatures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from attrs import evolve
from textual.binding import BindingType
from textual.content import Content

from tracker.core.base.language import N_, _, ngettext
from tracker.core.base.strings import printable
from tracker.core.fight.conversion import structure
from tracker.core.library.combatants.bestiary import LibraryEntry
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.library.encounter_builder import EncounterBuilder
from tracker.core.library.encounters import EncounterHeading
from tracker.core.library.entry_edits import EntryEditing
from tracker.core.library.habits import load_habits, with_habits
from tracker.core.library.rulesets import ruleset_files
from tracker.core.text.places import WIDTH_NOTE, feet
from tracker.ui.bindings import BACK, bind
from tracker.ui.library.entries import EntriesScreen
from tracker.ui.library.entry_editor import EntryEditor
from tracker.ui.modals.form import Field, Form, prompt, switch
from tracker.ui.modals.picker import Choice
from tracker.ui.modals.question import Question
from tracker.ui.modals.side_questions import changed_answers, side_questions
from tracker.ui.sheets.recruiter import Recruiter

_ENCOUNTER, _COMBATANTS = N_("The encounter"), N_("Combatants")


class BuilderScreen(EntriesScreen[int]):
    """Lists the combatants of an encounter. A row's subject is its place in the plan."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("fight", "space", N_("Begin the fight"), footer=N_("Fight"), group=_ENCOUNTER),
        bind("add", "+ a", N_("Add combatants"), footer=N_("Add"), group=_COMBATANTS),
        bind(
            "edit",
            "enter",
            N_("Change the chosen one: a creature here, a character for good"),
            footer=N_("Change"),
            group=_COMBATANTS,
        ),
        bind(
            "new-character",
            "p",
            N_("A new character, who also joins the party"),
            footer=N_("Character"),
            group=_COMBATANTS,
        ),
        bind("save", "s", N_("Save the encounter"), footer=N_("Save"), group=_ENCOUNTER),
        bind(
            "heading",
            "S",
            N_("Title, rules, whose dice, distance and width"),
            footer=N_("Rules, place"),
            group=_ENCOUNTER,
        ),
        bind("more", "right", N_("One more"), footer=N_("Number"), group=_COMBATANTS),
        bind("fewer", "left", N_("One fewer"), group=_COMBATANTS),
        bind("remove", "- delete", N_("Take the chosen one out"), group=_COMBATANTS),
        BACK,
    ]

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.builder = EncounterBuilder(self.overroll.library, path)

    def on_mount(self) -> None:
        self.listing.border_title = Content(_(_COMBATANTS))
        self._show()
        if faults := self.overroll.library.faults():
            self.overroll.refuse("\n".join(faults))

    # Showing the plan

    @property
    def _title(self) -> str:
        return printable(self.builder.plan.heading.title) or _("A new encounter")

    def _show(self) -> None:
        heading = self.builder.plan.heading
        badges = [
            self.builder.encounter.rules.name,
            _("Book mode") if heading.book else "",
            _("{distance} apart", distance=feet(abs(heading.distance))) if heading.distance else "",
            _("{n} abreast", n=heading.width) if heading.width else "",
        ]
        self.top_bar.show(self._title, badges)
        sides = self.builder.sides()
        self.set_rows([self.row(printable(side), place) for side in sides for place in sides[side]])
        for part in self.parts:
            part.show_changes()

    def _show_added(self) -> None:
        self._show()
        self.select(len(self.builder.entries) - 1)

    def entry_of(self, subject: int) -> CombatantEntry:
        return self.builder.entries[subject]

    def empty_text(self) -> str:
        return _("Nobody is here yet. Add combatants with {key}.", key=self.key_for("add"))

    def status(self) -> Content:
        count = sum(entry.extras.count for entry in self.builder.entries)
        status = Content(ngettext("{n} combatant", "{n} combatants", count))
        if self.builder.unsaved:
            return Content.assemble(status, " · ", (_("not saved"), "$text-warning"))
        return status

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("more", "fewer", "edit", "remove"):
            return self.chosen is not None
        return super().check_action(action, parameters)

    # The combatants

    @property
    def _editor(self) -> EntryEditor:
        return EntryEditor(self.app, EntryEditing(self.overroll.library, self.builder.encounter.setup))

    def action_add(self) -> None:
        def take(name: str, count: int) -> None:
            self.builder.add_from_library(name, count)
            self._show_added()

        def create(name: str, count: int) -> None:
            self._editor.create_creature(partial(add_new, count), name)

        def add_new(count: int, entry: CombatantEntry) -> None:
            self.builder.add_new(entry, count)
            self._show_added()

        def describe(_line: str, entry: CombatantEntry) -> None:
            add_new(entry.extras.count, entry)

        sheets, setup = self.overroll.library.creatures(), self.builder.encounter.setup
        self.app.push_screen(Recruiter(sheets, setup, take, create, describe))

    def action_new_character(self) -> None:
        def add(entry: CombatantEntry) -> None:
            self.builder.add_character(entry)
            self._show_added()

        self._editor.create_character(add)

    def action_more(self) -> None:
        self.change_count(1)

    def action_fewer(self) -> None:
        self.change_count(-1)

    def change_count(self, step: int) -> None:
        if self.chosen is not None:
            self.builder.change_count(self.chosen, step)
            self._show()

    def action_edit(self) -> None:
        if (place := self.chosen) is None:
            return
        if member := self.builder.member(place):
            self._editor.edit(member.entry, partial(self._change, place, member))
        else:
            entry = self.entry_of(place)
            keep = Choice(_("Keep it in the library"), partial(self._keep_in_library, entry))
            self._editor.edit(entry, partial(self._change, place, None), [keep])

    def _change(self, place: int, member: LibraryEntry | None, entry: CombatantEntry) -> None:
        self.builder.change(place, entry, member)
        self._show()

    def _keep_in_library(self, entry: CombatantEntry) -> None:
        self.overroll.library.keep(entry, self.builder.encounter.setup)
        self.overroll.say(_("{who} is in the library now.", who=entry.sheet.name))

    def action_remove(self) -> None:
        if self.chosen is not None:
            self.builder.remove(self.chosen)
            self._show()

    # The encounter as a whole

    def action_heading(self) -> None:
        def submit(form: Form) -> None:
            answers = changed_answers(form)
            typed = {name: text for name, text in form.changed.items() if name not in answers}
            # An emptied field goes back to its default.
            read = structure({name: text for name, text in typed.items() if text}, EncounterHeading)
            changes: dict[str, Any] = {name: getattr(read, name) for name in typed}
            self.builder.set_heading(evolve(heading, **changes))
            self.builder.answer(evolve(shown, **answers), answers)
            self._show()

        library, heading = self.overroll.library, self.builder.plan.heading
        habits = load_habits(library.habits_file)
        setup = with_habits(self.builder.encounter, habits).setup
        shown = self.builder.habits(habits)
        rulesets = {name: name for name in ruleset_files(library.rulesets)}
        fields = [
            Field("title", _("Title"), heading.title),
            Field("rules", _("Ruleset"), heading.rules or self.builder.encounter.rules.name, rulesets),
            Field("tables", _("Folder of tables"), heading.tables, note=_("Empty: the library's tables")),
            switch("book", _("Book mode"), setup.book),
            *side_questions(shown),
            Field(
                "distance",
                _("How many feet apart?"),
                str(heading.distance or ""),
                note=_("How far from the party the foes begin"),
                default=_("face to face"),
            ),
            Field(
                "width",
                _("How many fit abreast?"),
                str(heading.width or ""),
                note=_(WIDTH_NOTE),
                default=_("any number"),
            ),
        ]
        self.app.push_screen(Form(_("The encounter"), fields, submit))

    def action_save(self) -> None:
        self._save(lambda: None)

    def _save(self, then: Callable[[], None]) -> None:
        def write(title: str) -> None:
            path = self.builder.save(title)
            self._show()
            self.overroll.say(_("Saved as {path}", path=path))
            then()

        if self.builder.title:
            write(self.builder.title)
        else:
            self.app.push_screen(prompt(_("Save the encounter"), Field("title", _("Title")), write))

    def action_fight(self) -> None:
        self.leave(lambda: self.overroll.begin(self.builder.current))

    def action_back(self) -> None:
        self.action_start_screen()

    def leave(self, then: Callable[[], None]) -> None:
        if self.builder.unsaved:
            answers = [Choice(_("Yes"), partial(self._save, then), key="y"), Choice(_("No"), then, key="n")]
            self.app.push_screen(Question(self._title, _("Save the encounter first?"), answers))
        else:
            then()
