"""The form for a new level, which asks only for the values that grow with one."""

from collections.abc import Callable
from functools import partial

from tracker.core.base.errors import Invalid, Mistake
from tracker.core.base.language import _
from tracker.core.base.strings import plain_dashes
from tracker.core.base.values import whole_number
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.sheet_data import read_sheet_data, sheet_data
from tracker.core.library.combatants.bestiary import LibraryEntry
from tracker.core.library.library import Library
from tracker.ui.modals.form import Field, Form


class LevelForm(Form):
    """Gives a member the level with its new hits, OBs, skills and power points, and then calls `done`."""

    def __init__(self, library: Library, member: LibraryEntry, level: int, done: Callable[[], None]) -> None:
        self._library, self._member, self._level, self._done = library, member, level, done
        self._data = data = sheet_data(member.entry.sheet)
        # Each value's label, its heading, the table of the data that holds it, and its key there
        places = [(_("Hits"), "", data, "hits")]
        if "power_points" in data:
            places.append((_("Power points"), "", data, "power_points"))
        places += [(weapon["name"], _("OB"), weapon, "ob") for weapon in data.get("weapons", ())]
        places += [(skill["name"], _("Skills"), skill, "bonus") for skill in data.get("skills", ())]
        self._places = {
            Field(str(number), label, str(table[key]), default=str(table[key]), group=group): (table, key)
            for number, (label, group, table, key) in enumerate(places)
        }
        super().__init__(
            _("{who} reaches level {level}", who=member.name, level=level),
            list(self._places),
            intro=_("Type each new value, or what it gains, as in +5."),
        )

    def accept(self) -> None:
        sheet = self._sheet()
        if all(field.value in ("", field.initial) for field in self.fields):  # it may be an enter too many
            self.overroll.refuse(_("No value has changed."), partial(self._keep, sheet))
        else:
            self._keep(sheet)

    def _sheet(self) -> Sheet:
        """Return the sheet with the typed values, or refuse at the first field that is wrong."""
        for field, (table, key) in self._places.items():
            table[key] = int(field.initial)
        for field, (table, key) in self._places.items():
            typed = plain_dashes(field.value) or field.initial
            try:
                table[key] = whole_number(typed) + (table[key] if typed.startswith("+") else 0)
                sheet = read_sheet_data(self._data | {"level": self._level}, None)
            except Invalid as refusal:
                raise Invalid(Mistake(refusal.mistakes[0].reason, (field.name,))) from None
        return sheet

    def _keep(self, sheet: Sheet) -> None:
        self._library.bestiary.keep(self._member.entry._replace(sheet=sheet), self._member)
        self.close()
        self._done()
