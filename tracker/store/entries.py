"""A `[[combatant]]` in a file: a sheet, how many there are of it, and the state that it is in."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import attrs
from attrs import frozen

from tracker.base.errors import Invalid, excerpt
from tracker.base.language import _
from tracker.base.limits import MOST_COMBATANTS, MOST_COPIES, Amount, Between
from tracker.base.shapes import Raw, lower_keys, plain, refusal, shaped
from tracker.fight.naming import find
from tracker.fight.sheet import Sheet
from tracker.fight.sheets import sheet_from, written
from tracker.rules.wounds import UNHURT, Wound
from tracker.store import codec  # noqa: F401  (teaches the converter the shorthand for wounds)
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


def read_entries(
    raws: object,
    source: Path,
    shelf: Shelf | None,
    library: Sequence[Entry] = (),
    defaults: Raw | None = None,
) -> list[Entry]:
    """Refuses with every mistake of every combatant. `like` takes its values from the library."""
    if isinstance(raws, dict):
        raws = [raws]
    if not isinstance(raws, list) or not all(isinstance(each, dict) for each in raws):
        raise refusal([_("Each combatant begins with a line [[combatant]].")], source)
    if len(raws) > MOST_COMBATANTS:
        raise refusal([_("A fight has at most {limit} combatants.", limit=MOST_COMBATANTS)], source)
    entries, mistakes = [], []
    for place, raw in enumerate(raws, 1):
        try:
            entries.append(read_entry((defaults or {}) | lower_keys(raw), shelf, library))
        except Invalid as error:
            name = next((value for key, value in raw.items() if key.lower() == "name"), "")
            who = excerpt(name) or _("combatant {place}", place=place)
            mistakes += [f"{who}: {line}" for line in str(error).splitlines()]
    if mistakes:
        raise refusal(mistakes, source)
    return entries


def read_entry(raw: Raw, shelf: Shelf | None, library: Sequence[Entry] = ()) -> Entry:
    raw, mistakes = dict(raw), []
    if like := raw.pop("like", None):
        raw = (
            find(str(like), library, lambda each: each.sheet.name, _("The library has no “{name}”.")).written
            | raw
        )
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
