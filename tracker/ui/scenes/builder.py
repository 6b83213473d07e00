"""Building an encounter from the party and the creatures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.files import unused_path
from tracker.base.language import N_, _
from tracker.base.strings import file_stem, folded
from tracker.fight.conversion import Raw
from tracker.library.combatants.bestiary import LibraryEntry
from tracker.library.combatants.entries import CombatantEntry
from tracker.library.encounter_plans import EncounterPlan, encounter_of, read_plan, save_plan
from tracker.library.encounters import EncounterHeading
from tracker.library.library import Library
from tracker.library.rulesets import ruleset_files
from tracker.ui.dialogs.entries import EntryEditor
from tracker.ui.dialogs.recruiting import Recruiter
from tracker.ui.kit.actions import action
from tracker.ui.kit.form import Field, Form, prompt, switch
from tracker.ui.kit.ink import Line, Span
from tracker.ui.kit.listing import Item, Listing
from tracker.ui.kit.pager import Ask
from tracker.ui.kit.picker import Choice
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.bestiary import entry_cells
from tracker.ui.scenes.opening import begin_with


class Builder(Listing[int]):
    """An item's subject is its place in the plan. An example is saved as a copy in the library."""

    def __init__(self, stage: Stage, library: Library, path: Path | None = None) -> None:
        super().__init__(stage)
        self.library = library
        self.path = path if path and path.parent == library.encounters else None
        party = tuple({"like": kept.entry.sheet.name} for kept in library.bestiary.party())
        self.saved = read_plan(path, library) if path else EncounterPlan(EncounterHeading(), party)
        self._take(self.saved)

    def _take(self, plan: EncounterPlan) -> None:
        """A plan that would not load is refused, and the old one stays."""
        self.encounter, self.plan = encounter_of(plan, self.library), plan
        self.editor = EntryEditor(self.stage, self.library, self.encounter.setup)
        entries = self.encounter.entries
        sides = list(dict.fromkeys(folded(each.sheet.side) for each in entries))
        items = [Item(each.sheet.side, entry_cells(each), place) for place, each in enumerate(entries)]
        self.items = sorted(items, key=lambda each: sides.index(folded(each.section)))
        self.title = f"{plan.heading.title or _('A new encounter')} · {self.encounter.rules.name}"

    def _put(self, place: int, raw: Raw | None) -> None:
        """In this place, or at the end; None takes it out."""
        combatants = self.plan.combatants
        self._take(
            self.plan._replace(
                combatants=(*combatants[:place], *filter(None, [raw]), *combatants[place + 1 :])
            )
        )
        self.cursor.place = next(
            (n for n, each in enumerate(self.found) if each.subject == place), self.cursor.place
        )

    def _append(self, raw: Raw, count: int = 1) -> None:
        self._put(len(self.plan.combatants), raw | ({"count": count} if count > 1 else {}))

    def nothing(self) -> str:
        return (
            super().nothing()
            if self.items
            else _("Nobody is here yet. Add combatants with {key}.", key=self.key_for("add"))
        )

    def status(self) -> Line:
        count = sum(each.extras.count for each in self.encounter.entries)
        words = _("{n} combatants", n=count) + (" · " + _("not saved") if self.plan != self.saved else "")
        return super().status() or [Span(words)]

    @action("space", N_("Begin the fight"), hint=N_("Fight"))
    def fight(self) -> None:
        self.leave(lambda: begin_with(self.stage, self.library, self.encounter))

    @action("+ a", N_("Add combatants"), hint=N_("Add"))
    def add(self) -> None:
        def create(name: str, count: int) -> None:
            self.editor.create(
                {"name": name, "side": _("foes")}, lambda entry: self._append(entry.data, count)
            )

        take = self._append
        self.stage.open(
            Recruiter(
                self.stage, self.library.creatures(), lambda name, count: take({"like": name}, count), create
            )
        )

    @action("p", N_("A new character, who also joins the party"), hint=N_("Character"))
    def new_character(self) -> None:
        def keep(entry: CombatantEntry) -> None:
            self.library.bestiary.keep(entry)
            self._append({"like": entry.sheet.name})

        self.editor.create({"side": _("party"), "player": "yes"}, keep)

    @action("s", N_("Save the encounter"), hint=N_("Save"))
    def save(self) -> None:
        self._save(lambda: None)

    def _save(self, then: Callable[[], None]) -> None:
        def write(title: str) -> None:
            if not title:
                raise Invalid(_("The encounter needs a title."))
            self._take(self.plan._replace(heading=evolve(self.plan.heading, title=title)))
            path = self.path or unused_path(self.library.encounters / f"{file_stem(title, 'encounter')}.toml")
            save_plan(path, self.plan, self.library, replace=path == self.path)
            self.path, self.saved = path, self.plan
            self.stage.say(_("Saved as {path}", path=path))
            then()

        if title := self.plan.heading.title or (self.path and self.path.stem):
            write(title)
        else:
            prompt(
                self.stage,
                _("Save the encounter"),
                Field("title", _("Title")),
                write,
            )

    @action("S", N_("Title, ruleset, tables and whose dice"), hint=N_("Rules"))
    def heading(self) -> None:
        def submit(form: Form) -> None:
            title, rules, tables, book, sides = (each.value for each in form.fields)
            own_dice = tuple(filter(None, map(str.strip, sides.split(","))))
            folder = tables and self.library.folder(tables)
            self._take(
                self.plan._replace(heading=EncounterHeading(title, rules, folder, book == "yes", own_dice))
            )

        now, sides = self.plan.heading, {each.section: each.section for each in self.items}
        fields = [
            Field("title", _("Title"), now.title),
            Field(
                "rules",
                _("Ruleset"),
                now.rules or self.encounter.rules.name,
                {name: name for name in ruleset_files(self.library.rulesets)},
            ),
            Field("tables", _("Folder of tables"), now.tables, note=_("Empty: the library's tables")),
            switch("book", _("Book mode"), now.book),
            Field("own_dice", _("Sides that roll their own dice"), ",".join(now.own_dice), sides),
        ]
        self.stage.open(Form(self.stage, _("The encounter"), fields, submit))

    @action("right", N_("One more"), hint=N_("How many"))
    def more(self) -> None:
        self._count(1)

    @action("left", N_("One fewer"))
    def fewer(self) -> None:
        self._count(-1)

    def _count(self, step: int) -> None:
        if (place := self.chosen) is not None:
            entry = self.encounter.entries[place]
            if entry.sheet.player:
                raise Invalid(_("There is only one {who}.", who=entry.sheet.name))
            count = max(1, entry.extras.count + step)
            self._put(place, self.plan.combatants[place] | {"count": count})

    @action("enter", N_("Change the chosen one: a creature here, a character for good"), hint=N_("Change"))
    def edit(self) -> None:
        if (place := self.chosen) is not None:
            entry = self.encounter.entries[place]
            party = {kept.name: kept for kept in self.library.bestiary.party()}
            if member := party.get(self.plan.combatants[place].get("like", "")):
                self.editor.edit(member.entry, partial(self._change_member, place, member))
                return
            keep = Choice(
                _("Keep it in the library"), partial(self.library.bestiary.keep, CombatantEntry(entry.sheet))
            )
            self.editor.edit(entry, partial(self._change, place), [keep])

    def _change_member(self, place: int, member: LibraryEntry, entry: CombatantEntry) -> None:
        self.library.bestiary.keep(entry, member)
        self._put(place, self.plan.combatants[place] | {"like": entry.sheet.name})

    def _change(self, place: int, entry: CombatantEntry) -> None:
        """Only what differs is written, so that all else still follows the library."""
        old, new = self.encounter.entries[place].data, entry.data
        differing = {key: value for key, value in new.items() if old.get(key) != value}
        self._put(place, new if old.keys() - new.keys() else self.plan.combatants[place] | differing)

    @action("- delete", N_("Take the chosen one out"))
    def remove(self) -> None:
        if (place := self.chosen) is not None:
            self._put(place, None)

    @action("escape", N_("Go back"), hint=N_("Back"))
    def back(self) -> None:
        self.start_screen()

    def leave(self, then: Callable[[], None]) -> None:
        if self.plan == self.saved:
            then()
        else:
            answers = [Choice(_("Yes"), partial(self._save, then), key="y"), Choice(_("No"), then, key="n")]
            self.stage.open(Ask(self.stage, self.title, _("Save the encounter first?"), answers))
