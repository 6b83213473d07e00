"""A file of the party or of creatures: `[[combatant]]` tables, or the keys of a single one."""

from pathlib import Path
from typing import Any

from tracker.core.base.errors import FileFault, Invalid, Refusal
from tracker.core.base.files import read_text, rewrite
from tracker.core.base.language import _
from tracker.core.base.strings import normal_key
from tracker.core.fight.conversion import Raw, parse_keys, refusal, unknown_key
from tracker.core.library.combatants.entries import CombatantEntry, read_entries
from tracker.core.library.toml_text import update_table
from tracker.core.tables.table_set import TableSet

PARTY, CREATURES = "party", "creatures"


def defaults(*, party: bool) -> Raw:
    """Return the values that a combatant in the library's files may leave out."""
    return {"side": "party", "player": True} if party else {"side": "foes"}


def read_file(path: Path, tables: TableSet | None = None) -> list[CombatantEntry]:
    """Read a file's combatants. Without `tables` a weapon may name any table, as a fight may bring it."""
    return _parse(read_text(path), path, tables)


def replace_entry(path: Path, old: CombatantEntry, new: CombatantEntry | None) -> None:
    """Change an entry, or remove it if `new` is None. Comments, spelling and the other entries stay."""
    from tomlkit.exceptions import TOMLKitError  # slow to import, and only an edit needs it

    text = read_text(path)
    entries = _parse(text, path)
    index = [entry.sheet.name for entry in entries].index(old.sheet.name)
    expected = [entry.data for entry in entries]
    try:
        text = _edited_text(text, index, expected[index], new.data if new else None)
        actual = [entry.data for entry in _parse(text, path)]
    except (TOMLKitError, Refusal):
        actual = None
    if new:
        expected[index] = new.data
    else:
        del expected[index]
    if actual != expected:
        raise FileFault(_("{path} cannot be changed without loss. Change it in an editor.", path=path))
    rewrite(path, text)


def _parse(text: str, path: Path, tables: TableSet | None = None) -> list[CombatantEntry]:
    raw = parse_keys(text, path)
    if raw and "combatant" not in raw:
        raw = {"combatant": raw}
    mistakes = [f"{path}: {unknown_key(key, ['combatant'])}" for key in raw if key != "combatant"]
    default_values = defaults(party=path.parent.name == PARTY)
    try:
        entries = read_entries(raw.get("combatant", []), path, tables, defaults=default_values)
    except Invalid as error:
        mistakes += error.mistakes
    if mistakes:
        raise refusal(mistakes)
    return entries


def _edited_text(text: str, index: int, old: Raw, new: Raw | None) -> str:
    import tomlkit

    document = tomlkit.parse(text if text.endswith("\n") else text + "\n")
    combatants: Any = next((document[key] for key in document if normal_key(key) == "combatant"), document)
    table = combatants[index] if isinstance(combatants, list) else combatants
    comments = _pop_trailing_comments(table)
    if new is None:
        del combatants[index]
        following = index
    else:
        update_table(table, old, new)
        following = index + 1
    if isinstance(combatants, list) and following < len(combatants):
        combatants[following].trivia.indent = comments + combatants[following].trivia.indent
        return document.as_string()
    return document.as_string() + comments


def _pop_trailing_comments(table: Any) -> str:
    """Remove and return the comments above the next `[[combatant]]`, which tomlkit puts in this one."""
    from tomlkit.items import Table

    body = table.value.body if isinstance(table, Table) else []
    comments = ""
    while body and body[-1][0] is None:
        comments = body.pop()[1].as_string() + comments
    return comments
