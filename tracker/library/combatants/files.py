"""A file of the party or of creatures: `[[combatant]]` tables, or the keys of a single one."""

from pathlib import Path
from typing import Any

from tracker.base.conversion import Raw, normal_key, parse_keys, refusal, unknown_key
from tracker.base.errors import FileFault, Invalid, Refusal
from tracker.base.files import read_text, rewrite
from tracker.base.language import _
from tracker.library.combatants.entries import CombatantEntry, read_entries
from tracker.library.toml_text import amend
from tracker.tables.table_set import TableSet

PARTY, CREATURES = "party", "creatures"


def defaults(*, party: bool) -> Raw:
    """What a combatant of the library need not say."""
    return {"side": "party", "player": True} if party else {"side": "foes"}


def read_file(path: Path, shelf: TableSet | None = None) -> list[CombatantEntry]:
    """Without a shelf a weapon may name any table, since a fight may bring its own."""
    return _parsed(read_text(path), path, shelf)


def change_entry(path: Path, old: CombatantEntry, new: CombatantEntry) -> None:
    """Comments, spelling and the other combatants stay as they are."""
    _edit(path, old, new)


def remove_entry(path: Path, old: CombatantEntry) -> None:
    _edit(path, old, None)


def _parsed(text: str, path: Path, shelf: TableSet | None = None) -> list[CombatantEntry]:
    raw, given = parse_keys(text, path), defaults(party=path.parent.name == PARTY)
    if raw and "combatant" not in raw:
        raw = {"combatant": raw}
    mistakes = [f"{path}: {unknown_key(key, ['combatant'])}" for key in raw if key != "combatant"]
    try:
        entries = read_entries(raw.get("combatant", []), path, shelf, defaults=given)
    except Invalid as error:
        mistakes += str(error).splitlines()
    if mistakes:
        raise refusal(mistakes)
    return entries


def _edit(path: Path, old: CombatantEntry, new: CombatantEntry | None) -> None:
    import tomlkit  # slow to import, and only an edit needs it

    text = read_text(path)
    entries = _parsed(text, path)
    place = [each.sheet.name for each in entries].index(old.sheet.name)
    try:
        document = tomlkit.parse(text if text.endswith("\n") else text + "\n")
        tables: Any = next((document[key] for key in document if normal_key(key) == "combatant"), document)
        table = tables[place] if isinstance(tables, list) else tables
        following = _take_closing_comments(table)
        if new:
            amend(table, entries[place].written, new.written)
        else:
            del tables[place]
        if isinstance(tables, list) and (after := tables[place + bool(new) :]):
            after[0].trivia.indent = following + after[0].trivia.indent
            following = ""
        text = document.as_string() + following
        entries[place : place + 1] = [new] if new else []
        faithful = [each.written for each in _parsed(text, path)] == [each.written for each in entries]
    except (tomlkit.exceptions.TOMLKitError, Refusal):
        faithful = False
    if not faithful:
        raise FileFault(_("{path} cannot be changed without loss. Change it in an editor.", path=path))
    rewrite(path, text)


def _take_closing_comments(table: Any) -> str:
    """To tomlkit, the comments above a `[[combatant]]` are the end of the one before."""
    from tomlkit.items import Table

    body, taken = table.value.body if isinstance(table, Table) else [], ""
    while body and body[-1][0] is None:
        taken = body.pop()[1].as_string() + taken
    return taken
