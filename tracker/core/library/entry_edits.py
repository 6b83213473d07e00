"""Making and changing a combatant outside of any fight, with the same commands and checks as in one."""

from collections.abc import Mapping

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command
from tracker.core.commands.readers import hits_range
from tracker.core.engine.roster import new_combatants
from tracker.core.engine.sheets import with_command_values, with_item
from tracker.core.fight.conversion import structure
from tracker.core.fight.sheet_data import new_unfit_spell_weapon, read_sheet_data, sheet_data
from tracker.core.fight.state import Fight, Setup
from tracker.core.library.combatants.entries import CombatantEntry, EntryExtras, read_entry
from tracker.core.library.library import Library
from tracker.core.library.suggestions import Suggestions


class EntryEditing:
    """Makes and changes entries without storing them. `setup` says which tables their weapons may use."""

    def __init__(self, library: Library, setup: Setup) -> None:
        self.library, self.setup = library, setup

    def suggestions(self, entry: CombatantEntry | None = None) -> Suggestions:
        """Return what a fight with only this combatant would suggest."""
        combatants = new_combatants(entry.sheet, 1, ()) if entry else []
        roster = {combatant.id: combatant for combatant in combatants}
        fight = Fight(self.setup, self.library.ruleset(""), roster)
        return Suggestions(fight, self.library, entry.sheet.name if entry else "")

    def created(self, values: Mapping[str, str]) -> CombatantEntry:
        return read_entry(dict(values), self.library.tables(self.setup))

    def changed(self, entry: CombatantEntry, command: Command) -> CombatantEntry:
        """Return the entry after a `set`, `weapon`, `spell` or `item` command."""
        data = sheet_data(entry.sheet)
        if command.verb is verbs.SET:
            data = with_command_values(data, command, options.SHEET)
            if "hits" in command.texts:
                data["hits"], most = hits_range(data.get("hits")) or (data.get("hits", ""), 0)
                entry = entry._replace(extras=evolve(entry.extras, most_hits=most))
        else:
            data = with_item(data, command)
        sheet = read_sheet_data(data, self.library.tables(self.setup))
        if reason := new_unfit_spell_weapon(entry.sheet, sheet):
            raise Invalid(reason)
        return entry._replace(sheet=sheet)


def with_typed_wounds(entry: CombatantEntry, values: Mapping[str, str]) -> CombatantEntry:
    """Return the entry with the `wounds` and `power_spent` that were typed, and no others."""
    typed = structure(dict(values), EntryExtras)
    return entry._replace(extras=evolve(entry.extras, wounds=typed.wounds, power_spent=typed.power_spent))
