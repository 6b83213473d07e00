"""A `[[combatant]]` in a file: a sheet, how many there are of it, and the state that it is in."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

import attrs

from tracker.base.errors import Invalid, excerpt
from tracker.base.frozen import frozen
from tracker.base.language import _
from tracker.base.limits import MOST_COMBATANTS, MOST_COPIES, Amount, Between
from tracker.base.shapes import Raw, lower_keys, plain, refusal, shaped
from tracker.fight.naming import find
from tracker.fight.sheet import Sheet
from tracker.fight.sheet_values import sheet_from, written
from tracker.rules.wounds import UNHURT, Wound
from tracker.store import codec  # noqa: F401  (teaches the converter the shorthand for wounds)
from tracker.store.creature_names import identity
from tracker.tables.shelf import Shelf


@frozen
class Extras:
    count: Annotated[int, Between(1, MOST_COPIES)] = 1
    wounds: Wound = UNHURT
    power_spent: Amount = 0


class Entry(NamedTuple):
    sheet: Sheet
    extras: Extras = Extras()

    @property
    def written(self) -> Raw:
        return written(self.sheet) | plain(self.extras)


# The library's entries, which are read only when one is asked for.
Models = Callable[[], Sequence[Entry]]


def named(name: str, entries: Sequence[Entry]) -> Entry | None:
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
    shelf: Shelf | None,
    library: Models | None = None,
    defaults: Raw | None = None,
) -> list[Entry]:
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


def read_entry(raw: Raw, shelf: Shelf | None, library: Models | None = None) -> Entry:
    raw, mistakes = dict(raw), []
    if library and (like := str(raw.pop("like", ""))):
        known = library()
        model = named(like, known) or find(
            like, known, lambda each: each.sheet.name, _("The library has no “{name}”.")
        )
        raw = model.written | raw
    try:
        extras = shaped({key: raw.pop(key) for key in attrs.fields_dict(Extras) if key in raw}, Extras)
    except Invalid as error:
        mistakes = str(error).splitlines()
    try:
        sheet = sheet_from(raw, shelf)
    except Invalid as error:
        mistakes += str(error).splitlines()
    if mistakes:
        raise refusal(mistakes)
    return Entry(sheet, extras)
