"""TOML as a person would type it, and changes to a typed file that leave the rest of it alone."""

import re
from collections.abc import Iterable, MutableMapping
from typing import Any

from tracker.base.conversion import Raw, normal_key
from tracker.base.strings import printable

_WIDTH = 100


def inline(value: object) -> str:
    """TOML on one line. A library would open a new table, and take the following keys into it."""
    import json  # only writing needs it

    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {inline(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    return json.dumps(printable(value) if isinstance(value, str) else value, ensure_ascii=False)


def keys_text(raw: Raw) -> str:
    return "".join(f"{_key(key)} = {_laid_out(value)}\n" for key, value in raw.items())


def combatants_text(combatants: Iterable[Raw]) -> str:
    return "\n".join(f"[[combatant]]\n{keys_text(each)}" for each in combatants)


def amend(table: MutableMapping[str, Any], old: Raw, new: Raw) -> None:
    """Change in a tomlkit table only the values that differ, under their keys as they are spelled there."""
    import tomlkit  # slow to import, and only an edit needs it
    from tomlkit.items import AoT

    spelled = {normal_key(key): key for key in table}
    for name in (name for name in old | new if old.get(name) != new.get(name)):
        key = spelled.get(name, name)
        if name not in new or isinstance(table.get(key), AoT):
            table.pop(key, None)
        if name in new:
            table[key] = tomlkit.value(_laid_out(new[name]))


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z_-]+", key) else inline(key)


def _laid_out(value: object) -> str:
    """A long list has a line for each entry."""
    if isinstance(value, list | tuple) and len(inline(value)) > _WIDTH:
        return "[\n" + "".join(f"  {inline(each)},\n" for each in value) + "]"
    return inline(value)
