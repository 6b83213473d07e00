"""TOML as a person would type it, and changes to a typed file that leave the rest of it alone."""

import json
import re
from collections.abc import Iterable, Iterator, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tracker.core.base.files import read_text, rewrite
from tracker.core.base.strings import normal_key, printable
from tracker.core.fight.conversion import Raw

_WIDTH = 100


def inline(value: object) -> str:
    """Return a value as TOML on one line. tomli-w would open a table, which swallows the following keys."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    return json.dumps(printable(value) if isinstance(value, str) else value, ensure_ascii=False)


def keys_text(raw: Raw) -> str:
    """Return a line `key = value` for each key."""
    return "".join(f"{_key(key)} = {_value_text(value)}\n" for key, value in raw.items())


def combatants_text(combatants: Iterable[Raw]) -> str:
    return "\n".join(f"[[combatant]]\n{keys_text(combatant)}" for combatant in combatants)


@contextmanager
def editing(path: Path) -> Iterator[MutableMapping[str, Any]]:
    """Yield a user's file as a tomlkit document, and write it back with its comments and layout."""
    import tomlkit  # slow to import, and only an edit needs it

    document = tomlkit.parse(read_text(path) + "\n")
    yield document
    rewrite(path, document.as_string().rstrip("\n") + "\n")


def update_table(table: MutableMapping[str, Any], old: Raw, new: Raw) -> None:
    """Write the values that differ between `old` and `new` to a tomlkit table, keeping its keys' spelling."""
    import tomlkit  # slow to import, and only an edit needs it
    from tomlkit.items import AoT

    spelling = {normal_key(key): key for key in table}
    for name in old | new:
        if old.get(name) == new.get(name):
            continue
        key = spelling.get(name, name)
        if name not in new or isinstance(table.get(key), AoT):
            table.pop(key, None)
        if name in new:
            table[key] = tomlkit.value(_value_text(new[name]))


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z_-]+", key) else inline(key)


def _value_text(value: object) -> str:
    """Return a value as TOML, with a line for each item if it is a long list."""
    if isinstance(value, list | tuple) and len(inline(value)) > _WIDTH:
        return "[\n" + "".join(f"  {inline(item)},\n" for item in value) + "]"
    return inline(value)
