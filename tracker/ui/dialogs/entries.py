"""Making and changing a combatant outside of any fight."""

from collections.abc import Callable, Iterable, Mapping

from tracker.base.language import _
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.commands.command import Command
from tracker.engine.roster import new_combatants
from tracker.engine.sheet_editing import with_command_values, with_item
from tracker.fight.conversion import structure, unstructure
from tracker.fight.sheet_data import read_sheet_data, sheet_data
from tracker.fight.state import Fight, Setup
from tracker.library.combatants.entries import CombatantEntry, EntryExtras
from tracker.library.library import Library
from tracker.text.words import wound_in_words
from tracker.ui.dialogs.offers import Offers
from tracker.ui.dialogs.recruiting import NEW_KEYS
from tracker.ui.dialogs.sheets import SheetEditor
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.picker import Choice, Picker
from tracker.ui.kit.stage import Stage

Keep = Callable[[CombatantEntry], None]


class EntryEditor:
    """`setup` says which tables there are."""

    def __init__(self, stage: Stage, library: Library, setup: Setup) -> None:
        self.stage, self.library, self.setup = stage, library, setup
        self.shelf = library.tables(setup)

    def _offers(self, entry: CombatantEntry | None) -> Offers:
        roster = {one.id: one for one in (new_combatants(entry.sheet, 1, ()) if entry else ())}
        fight = Fight(self.setup, self.library.ruleset(""), roster)
        return Offers(fight, self.library, entry.sheet.name if entry else "")

    def create(self, values: Mapping[str, str], keep: Keep) -> None:
        def submit(form: Form) -> None:
            keep(CombatantEntry(read_sheet_data(dict(form.values), self.shelf)))

        offers = self._offers(None)
        fields = [offers.field(key, values.get(key.name, "")) for key in NEW_KEYS]
        intro = _("A name, hits, AT, DB and a weapon are enough.")
        focus = "hits" if values.get("name") else "name"
        self.stage.open(Form(self.stage, _("A new combatant"), fields, submit, focus, intro))

    def edit(self, entry: CombatantEntry, keep: Keep, also: Iterable[Choice] = ()) -> None:
        def give(command: Command, then: Callable[[], None] | None) -> None:
            keep(entry._replace(sheet=read_sheet_data(_changed(entry, command), self.shelf)))
            if then:
                then()

        choices = list(SheetEditor(self.stage, self._offers(entry), entry.sheet, give).choices())
        if entry.sheet.player:
            choices.insert(
                1, Choice(_("Wounds and power points"), lambda: self._rest(entry, keep), carried(entry))
            )
        self.stage.open(Picker(self.stage, entry.sheet.name, [*choices, *also]))

    def _rest(self, entry: CombatantEntry, keep: Keep) -> None:
        def submit(form: Form) -> None:
            keep(entry._replace(extras=structure(form.values | {"count": entry.extras.count}, EntryExtras)))

        values = unstructure(entry.extras)
        fields = [
            Field("wounds", _("Wounds"), values.get("wounds", "")),
            Field("power_spent", _("Power points spent"), str(values.get("power_spent", ""))),
        ]
        self.stage.open(
            Form(self.stage, entry.sheet.name, fields, submit, intro=_("Empty both after a good rest."))
        )


def _changed(entry: CombatantEntry, command: Command) -> dict[str, object]:
    raw = sheet_data(entry.sheet)
    if command.verb is verbs.SET:
        return with_command_values(raw, command, k.SHEET)
    field, keys = ("weapons", k.WEAPON_FIELDS) if command.verb is verbs.WEAPON else ("spells", k.SPELL_FIELDS)
    return with_item(raw, field, command, keys)


def carried(entry: CombatantEntry) -> str:
    """What it brings along from an earlier fight."""
    wounds, spent = entry.extras.wounds, entry.extras.power_spent
    return ", ".join(
        [f"{_('Wounds')}: {wound_in_words(wounds)}"] * bool(wounds)
        + [_("{n} PP spent", n=spent)] * bool(spent)
    )
