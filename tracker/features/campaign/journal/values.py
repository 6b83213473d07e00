"""The values of a character's sheet that a fight has changed, and how they reach the party's files."""

import json
from collections import Counter
from collections.abc import Iterable

from tracker.core.base.errors import Invalid
from tracker.core.fight.conversion import Raw
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.sheet_data import read_sheet_data, sheet_data
from tracker.features.campaign.journal.entries import Journal, ValueChange

_Path = tuple[str, ...]

# These say who someone is, or what part it has in one fight. The journal has its own account of experience.
_NOT_BOOKED = (
    *("name", "player", "experience"),
    *("side", "away", "alias", "hidden", "arrives", "auto", "haste", "cornered", "no_quarter"),
)


def value_changes(before: Sheet, after: Sheet) -> tuple[ValueChange, ...]:
    """Return the lasting values in which two sheets differ."""
    old, new = _flat(before), _flat(after)
    return tuple(
        ValueChange(path, old.get(path, ""), new.get(path, ""))
        for path in old | new
        if path[0] not in _NOT_BOOKED and path[2:] != ("dropped",) and old.get(path) != new.get(path)
    )


def with_values(sheet: Sheet, changes: Iterable[ValueChange]) -> Sheet:
    """Return the sheet with those changes that still find their old value. Any other value is newer."""
    values = _flat(sheet)
    changed = {
        change.path: change.after for change in changes if values.get(change.path, "") == change.before
    }
    return read_sheet_data(_nested(values | changed), None) if changed else sheet


def is_tally(change: ValueChange) -> bool:
    """Return whether this is a change in a number of items or shots. Those of several fights add up."""
    return change.path[2:] in (("count",), ("shots",)) and change.before.isdigit() and change.after.isdigit()


def revised_sheet(sheet: Sheet, who: str, journal: Journal, revised: Journal) -> Sheet:
    """Return a member's sheet once a booking, an undo or a redo has revised the journal."""
    (old, had), (new, has) = _in_force(who, journal), _in_force(who, revised)
    changes = [
        ValueChange(
            path,
            old[path].after if path in old else change.before,
            new[path].after if path in new else change.before,
        )
        for path, change in (old | new).items()
    ]
    written = _gains(value for _entry, change in journal.changes_of(who) for value in change.written)
    for path, number in _flat(sheet).items():
        if has[path] != had[path] and number.isdigit():
            gain = has[path] - had[path]
            if gain > 0:  # what a fight spent beyond the stock was never taken, and does not come back
                gain = max(0, gain - max(0, written[path] - had[path]))
            changes.append(ValueChange(path, number, str(max(0, int(number) + gain))))
    try:
        return with_values(sheet, (change for change in changes if change.before != change.after))
    except Invalid:  # they do not fit the sheet as it is now, as with a spell whose weapon is gone
        return sheet


def _in_force(who: str, journal: Journal) -> tuple[dict[_Path, ValueChange], Counter[_Path]]:
    """Return the last change to each value, in the order of the fights, and what each tally has gained."""
    entries = sorted(journal.standing_for(who), key=lambda entry: entry.began or entry.time)
    values = [value for entry in entries if (change := entry.change_of(who)) for value in change.values]
    return {value.path: value for value in values if not is_tally(value)}, _gains(values)


def _gains(changes: Iterable[ValueChange]) -> Counter[_Path]:
    gains = Counter[_Path]()
    for change in filter(is_tally, changes):
        gains[change.path] += int(change.after) - int(change.before)
    return gains


def _flat(sheet: Sheet) -> dict[_Path, str]:
    """Return each value as JSON by its path, so that each of a weapon's or a spell's stands by itself."""
    values: dict[_Path, object] = {}
    for key, value in sheet_data(sheet).items():
        if isinstance(value, list | tuple) and all(
            isinstance(item, dict) and "name" in item for item in value
        ):
            for item in value:
                parts = {"count": 1} | item if key == "items" else item  # a tally needs its number
                values |= {(key, item["name"], part): parts[part] for part in parts}
        else:
            values[key,] = value
    return {path: json.dumps(value, ensure_ascii=False) for path, value in values.items()}


def _nested(values: dict[_Path, str]) -> Raw:
    data: Raw = {}
    items: dict[_Path, Raw] = {}
    for path, text in values.items():
        if text:
            (items.setdefault(path[:2], {}) if path[1:] else data)[path[-1]] = json.loads(text)
    for (key, _name), item in items.items():
        if "name" in item:  # otherwise it has been removed
            data.setdefault(key, []).append(item)
    return data
