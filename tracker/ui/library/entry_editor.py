"""The dialogs that make and change a combatant outside of any fight."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from textual.app import App

from tracker.core.base.language import _
from tracker.core.commands.command import Command
from tracker.core.fight.conversion import unstructure
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.library.entry_edits import EntryEditing, with_typed_wounds
from tracker.core.text.descriptions import carried
from tracker.ui.modals.form import Field, Form
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.sheets.forms import SheetEditor, new_combatant_form

Keep = Callable[[CombatantEntry], object]


class EntryEditor:
    """Opens the dialogs for an entry. Each hands its result to `keep`, and stays open if that refuses."""

    def __init__(self, app: App[Any], editing: EntryEditing) -> None:
        self.app, self.editing = app, editing

    def create_character(self, keep: Keep) -> None:
        self._create({"side": self.editing.library.bestiary.party_side(), "player": "yes"}, keep)

    def create_creature(self, keep: Keep, name: str = "") -> None:
        self._create({"name": name, "side": _("foes")}, keep)

    def _create(self, values: Mapping[str, str], keep: Keep) -> None:
        def submit(form: Form) -> None:
            keep(self.editing.created(form.values))

        self.app.push_screen(new_combatant_form(self.editing.suggestions(), values, submit))

    def edit(self, entry: CombatantEntry, keep: Keep, also: Iterable[Choice] = ()) -> None:
        """Ask which part of the entry is to change, with `also` as further choices."""

        def give(command: Command, then: Callable[[], None] | None) -> None:
            keep(self.editing.changed(entry, command))
            if then:
                then()

        choices = list(SheetEditor(self.app, self.editing.suggestions(entry), entry.sheet, give).choices())
        if entry.sheet.player:
            rest = Choice(
                _("Wounds and power points"),
                lambda: self._edit_carried(entry, keep),
                carried(entry.extras.wounds, entry.extras.power_spent),
            )
            choices.insert(1, rest)
        self.app.push_screen(Picker(entry.sheet.name, [*choices, *also]))

    def _edit_carried(self, entry: CombatantEntry, keep: Keep) -> None:
        def submit(form: Form) -> None:
            keep(with_typed_wounds(entry, form.values))

        values = unstructure(entry.extras)
        fields = [
            Field("wounds", _("Wounds"), values.get("wounds", ""), default=_("unhurt")),
            Field("power_spent", _("Power points spent"), str(values.get("power_spent", "")), default="0"),
        ]
        self.app.push_screen(Form(entry.sheet.name, fields, submit))
