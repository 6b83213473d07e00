"""A `[[combatant]]` in a file: a sheet, how many there are of it, and the state that it is in."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

import attrs
from attrs import evolve, frozen

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.limits import MOST_COMBATANTS, MOST_COPIES, Amount, Between, Name
from tracker.core.base.strings import folded
from tracker.core.commands.readers import hits_range
from tracker.core.engine.sources import Template
from tracker.core.fight.conversion import Raw, lower_keys, refusal, structure, unstructure
from tracker.core.fight.names import find
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.sheet_data import read_sheet_data, sheet_data
from tracker.core.library.combatants.builtin_names import identity
from tracker.core.rules.rest import LastingWound
from tracker.core.rules.wounds import UNHURT, Wound, summed
from tracker.core.tables.table_set import TableSet


@frozen
class EntryExtras:
    """The keys of a `[[combatant]]` that are not part of its sheet.

    `wounds` is their sum. If the file has a list of them, that is in `parts`.
    """

    count: Annotated[int, Between(1, MOST_COPIES)] = 1
    wounds: Wound = UNHURT
    power_spent: Amount = 0
    most_hits: Amount = 0
    stabilised: bool = False  # a healer has stopped its death from too many hits
    known_as: tuple[Name, ...] = ()  # the names that a character has had, which identify it
    parts: tuple[LastingWound, ...] = ()

    @property
    def separate_wounds(self) -> tuple[LastingWound, ...]:
        if summed([part.wound for part in self.parts]) == self.wounds:
            return self.parts
        return (LastingWound(self.wounds),) if self.wounds else ()

    def with_wounds(self, wounds: Sequence[LastingWound]) -> "EntryExtras":
        total = summed([lasting.wound for lasting in wounds])
        return evolve(
            self, wounds=total, parts=() if list(wounds) == [LastingWound(total)] else tuple(wounds)
        )


@frozen
class _ListedWounds:
    wounds: tuple[LastingWound, ...]


_EXTRA_KEYS = attrs.fields_dict(EntryExtras).keys() - {"parts"}


class CombatantEntry(NamedTuple):
    sheet: Sheet
    extras: EntryExtras = EntryExtras()

    @property
    def data(self) -> Raw:
        """The keys and values that a file needs for this entry."""
        extras = unstructure(self.extras.with_wounds(self.extras.separate_wounds))
        if parts := extras.pop("parts", None):
            extras["wounds"] = list(parts)
        return sheet_data(self.sheet) | extras

    @property
    def template(self) -> Template:
        extras = self.extras
        return Template(
            self.sheet,
            extras.wounds,
            extras.power_spent,
            extras.most_hits,
            extras.count,
            extras.separate_wounds,
            extras.stabilised,
        )


# Gives the library's entries. It is a function so that they are only read when a `like` needs them.
Templates = Callable[[], Sequence[CombatantEntry]]


def find_entry(name: str, entries: Sequence[CombatantEntry]) -> CombatantEntry | None:
    """Return the entry with exactly this name, in any letter case and language."""
    wanted = identity(name)
    return next((entry for entry in entries if identity(entry.sheet.name) == wanted), None)


def combatant_tables(value: object, source: object) -> list[Raw]:
    """Return the value of a file's key `combatant` as a list of TOML tables."""
    if isinstance(value, dict):
        return [value]
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise refusal([_("Each combatant begins with a line [[combatant]].")], source)
    if len(value) > MOST_COMBATANTS:
        raise refusal([_("A file has at most {limit} combatants.", limit=MOST_COMBATANTS)], source)
    return value


def read_entries(
    value: object,
    source: object,
    tables: TableSet | None,
    templates: Templates | None = None,
    defaults: Raw | None = None,
) -> list[CombatantEntry]:
    """Read the value of a file's key `combatant`, or refuse with every mistake of every combatant."""
    entries, mistakes = [], []
    for number, raw in enumerate(combatant_tables(value, source), 1):
        try:
            entries.append(read_entry((defaults or {}) | lower_keys(raw), tables, templates))
        except Invalid as error:
            mistakes += [f"{_label(raw, number)}: {mistake}" for mistake in error.mistakes]
    if mistakes:
        raise refusal(mistakes, source)
    return entries


def read_entry(raw: Raw, tables: TableSet | None, templates: Templates | None = None) -> CombatantEntry:
    """Read one combatant, or refuse with all of its mistakes. `like` is only allowed with `templates`."""
    raw = dict(raw)
    if templates and (like := str(raw.pop("like", ""))):
        raw = _find_template(like, templates()).data | ({"most_hits": 0} if "hits" in raw else {}) | raw
    if spread := hits_range(raw.get("hits")):
        raw["hits"], raw["most_hits"] = spread
    raw_extras = {key: raw.pop(key) for key in list(raw) if key in _EXTRA_KEYS}
    mistakes: list[str] = []
    try:
        extras = _read_extras(raw_extras)
    except Invalid as error:
        mistakes += error.mistakes
    try:
        sheet = read_sheet_data(raw, tables)
    except Invalid as error:
        mistakes += error.mistakes
    if mistakes:
        raise refusal(mistakes)
    return CombatantEntry(sheet, extras)


def _read_extras(raw: Raw) -> EntryExtras:
    if not isinstance(listed := raw.get("wounds"), list | tuple):
        return structure(raw, EntryExtras)
    tables = [wound if isinstance(wound, dict) else {"wound": wound} for wound in listed]
    wounds = structure({"wounds": tables}, _ListedWounds).wounds
    return structure(raw | {"wounds": ""}, EntryExtras).with_wounds(
        [lasting for lasting in wounds if lasting.wound]
    )


def _find_template(name: str, entries: Sequence[CombatantEntry]) -> CombatantEntry:
    if exact := find_entry(name, entries):
        return exact
    for entry in entries:  # a saved encounter still has the name from before a rename
        if folded(name) in map(folded, entry.extras.known_as):
            return entry
    return find(name, entries, lambda entry: entry.sheet.name, _("The library has no “{name}”."))


def _label(raw: Raw, number: int) -> str:
    """Return what a message calls a combatant that cannot be read."""
    values = {key.lower(): value for key, value in raw.items()}
    return excerpt(values.get("name") or values.get("like", "")) or _("combatant {place}", place=number)
