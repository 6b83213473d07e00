"""A `[[combatant]]` in a file: a sheet, how many there are of it, and the state that it is in."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

import attrs
from attrs import frozen

from tracker.base.conversion import Raw, lower_keys, refusal, structure, unstructure
from tracker.base.errors import Invalid, excerpt
from tracker.base.language import _
from tracker.base.limits import MOST_COMBATANTS, MOST_COPIES, Amount, Between
from tracker.commands.names import find
from tracker.fight.sheet import Sheet
from tracker.fight.sheet_data import read_sheet_data, sheet_data
from tracker.library.combatants.builtin_names import identity
from tracker.rules.wounds import UNHURT, Wound
from tracker.tables.table_set import TableSet


@frozen
class EntryExtras:
    count: Annotated[int, Between(1, MOST_COPIES)] = 1
    wounds: Wound = UNHURT
    power_spent: Amount = 0


class CombatantEntry(NamedTuple):
    sheet: Sheet
    extras: EntryExtras = EntryExtras()

    @property
    def written(self) -> Raw:
        return sheet_data(self.sheet) | unstructure(self.extras)


# The library's entries, which are read only when one is asked for.
Models = Callable[[], Sequence[CombatantEntry]]


def named(name: str, entries: Sequence[CombatantEntry]) -> CombatantEntry | None:
    wanted = identity(name)
    return next((each for each in entries if identity(each.sheet.name) == wanted), None)


def combatant_tables(raws: object, source: object) -> list[Raw]:
    """What a file has under `combatant`."""
    if isinstance(raws, dict):
        return [raws]
    if not isinstance(raws, list) or not all(isinstance(each, dict) for each in raws):
        raise refusal([_("Each combatant begins with a line [[combatant]].")], source)
    if len(raws) > MOST_COMBATANTS:
        raise refusal([_("A file has at most {limit} combatants.", limit=MOST_COMBATANTS)], source)
    return raws


def read_entries(
    raws: object,
    source: object,
    shelf: TableSet | None,
    library: Models | None = None,
    defaults: Raw | None = None,
) -> list[CombatantEntry]:
    """Refuses with every mistake of every combatant. With a library, `like` takes its values from there."""
    entries, mistakes = [], []
    for place, raw in enumerate(combatant_tables(raws, source), 1):
        try:
            entries.append(read_entry((defaults or {}) | lower_keys(raw), shelf, library))
        except Invalid as error:
            names = {key.lower(): value for key, value in raw.items()}
            name = names.get("name") or names.get("like", "")
            who = excerpt(name) or _("combatant {place}", place=place)
            mistakes += [f"{who}: {line}" for line in str(error).splitlines()]
    if mistakes:
        raise refusal(mistakes, source)
    return entries


def read_entry(raw: Raw, shelf: TableSet | None, library: Models | None = None) -> CombatantEntry:
    raw, mistakes = dict(raw), []
    if library and (like := str(raw.pop("like", ""))):
        known = library()
        model = named(like, known) or find(
            like, known, lambda each: each.sheet.name, _("The library has no “{name}”.")
        )
        raw = model.written | raw
    try:
        extras = structure(
            {key: raw.pop(key) for key in attrs.fields_dict(EntryExtras) if key in raw}, EntryExtras
        )
    except Invalid as error:
        mistakes = str(error).splitlines()
    try:
        sheet = read_sheet_data(raw, shelf)
    except Invalid as error:
        mistakes += str(error).splitlines()
    if mistakes:
        raise refusal(mistakes)
    return CombatantEntry(sheet, extras)
