"""Telling which of our files one is, and reading it as that for its mistakes."""

import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from attrs import fields_dict

from tracker.base.conversion import Raw, normal_key, parse_keys, refusal, unknown_key
from tracker.base.errors import Invalid, Refusal
from tracker.base.files import decode, is_folder, read_bytes, read_text, toml_files
from tracker.base.language import N_, _, ngettext
from tracker.base.strings import printable
from tracker.fight.sheet import Sheet
from tracker.fight.sheet_data import twin_names
from tracker.fight.state import Setup
from tracker.library.combatants.files import CREATURES, PARTY, read_file
from tracker.library.encounters import EncounterHeading, load_encounter, opening_of
from tracker.library.library import Library
from tracker.library.rulesets import load_ruleset
from tracker.library.settings import Settings, load_settings
from tracker.library.spreadsheets.importer import holds_combatants, read_combatants
from tracker.rules.ruleset import Ruleset
from tracker.store.reading import LARGEST_SAVE
from tracker.store.save import Save
from tracker.tables.checking import check_table
from tracker.tables.importing.finding import may_hold_tables
from tracker.tables.table_set import contents

Check = Callable[[Path, Library], str]


def files_to_check(path: Path) -> list[Path]:
    """A folder stands for its TOML files, and a library for those of its folders too.

    The folder itself is among them if it is to be read as one of tables.
    """
    if not is_folder(path):
        return [path]
    files = [each for folder in ("", *_LIBRARY_FOLDERS) for each in toml_files(path / folder)]
    if any(map(may_hold_tables, contents(path))):
        return [*files, path]
    if not files and path.absolute().name in _LIBRARY_FOLDERS:
        raise Invalid(_("The folder {path} holds no file to check.", path=path))
    return files or [path]


def check_all(
    paths: Iterable[Path], library: Library, actions: Collection[str]
) -> tuple[list[str], list[str]]:
    """What the sound files hold, and the others' mistakes. A mistake in one file hides none in the next.

    `actions` are those that settings can give keys to.
    """
    files, sound, mistakes = [], [], []
    for path in paths:
        try:
            files += files_to_check(path)
        except Refusal as refusal:
            mistakes.append(str(refusal))
    for path in files:
        try:
            sound.append(
                printable(_("{path} has no mistakes.", path=path)) + " " + _check_file(path, library, actions)
            )
        except Refusal as refusal:
            mistakes.append(str(refusal))
    return sound, mistakes


def _check_file(path: Path, library: Library, actions: Collection[str]) -> str:
    """A sentence on what the file is, or a refusal with all of its mistakes."""
    kind, check = _kind(path)
    try:
        told = check(path, library)
        if check is _settings:
            _check_keys(path, actions)
        return told
    except Refusal as mistakes:
        heading = _("{path} has mistakes, read as {kind}:", path=path, kind=_(kind))
        raise Invalid(f"{heading}\n{mistakes}") from None


def _kind(path: Path) -> tuple[str, Check]:
    """A file's place says what it is meant to be. Elsewhere its keys do."""
    if path.suffix.lower() != ".toml":
        return _COMBATANT_SHEET if _is_muster(path) else _TABLE
    if re.search(r"^\s*\[+(fight|event)\b", decode(read_bytes(path, LARGEST_SAVE)), re.M):
        return _SAVE  # it may end in a torn record, which is no TOML
    if path.name == "settings.toml":
        return _SETTINGS
    if kind := _BY_FOLDER.get(path.absolute().parent.name):
        return kind
    if not (raw := parse_keys(read_text(path), path)):
        raise Invalid(_("{path} holds no values.", path=path))
    return _by_keys(raw)


def _is_muster(path: Path) -> bool:
    """What cannot be read at all is left to the reader of tables, which says why."""
    try:
        return holds_combatants(path)
    except Refusal:
        return False


def _by_keys(raw: Raw) -> tuple[str, Check]:
    if "combatant" in raw:
        tables = raw["combatant"] if isinstance(raw["combatant"], list) else [raw["combatant"]]
        keys = {normal_key(key) for table in tables if isinstance(table, dict) for key in table}
        return _ENCOUNTER if len(raw) > 1 or keys & {"side", "like"} else _COMBATANTS
    known = {
        _ENCOUNTER: [*fields_dict(EncounterHeading)],
        _RULESET: [*fields_dict(Ruleset), "extends"],
        _SETTINGS: [*fields_dict(Settings)],
        _COMBATANTS: [*fields_dict(Sheet)],
    }
    return max(known, key=lambda kind: len(raw.keys() & known[kind]))


def _encounter(path: Path, library: Library) -> str:
    count = len(opening_of(load_encounter(path, library)).combatants)
    return ngettext(
        "It is an encounter with {n} combatant.", "It is an encounter with {n} combatants.", count
    )


def _combatants(path: Path, library: Library) -> str:
    names = [each.sheet.name for each in read_file(path, library.tables(Setup()))]
    if twins := twin_names("combatant", names):
        raise refusal(twins, path)
    count = len(names)
    return ngettext(
        "It holds {n} combatant for the library.", "It holds {n} combatants for the library.", count
    )


def _combatant_sheet(path: Path, library: Library) -> str:
    entries, remarks = read_combatants(path, library)
    told = ngettext(
        "It is a spreadsheet of {n} combatant.", "It is a spreadsheet of {n} combatants.", len(entries)
    )
    return " ".join([told, *remarks])


def _ruleset(path: Path, library: Library) -> str:
    return _("It is the ruleset “{name}”.", name=load_ruleset(path, library.rulesets).name)


def _settings(path: Path, library: Library) -> str:
    settings = load_settings(path)
    library.ruleset(settings.rules, path.parent)
    if settings.tables:
        library.folder(settings.tables, path.parent)
    return _("It holds settings.")


def _check_keys(path: Path, actions: Collection[str]) -> None:
    if unknown := [name for name in load_settings(path).keys if name not in actions]:
        raise refusal([f"keys: {unknown_key(name, sorted(actions))}" for name in unknown], path)


def _save(path: Path, _library: Library) -> str:
    save = Save(path)
    told = _("It is a save, in round {round}.", round=save.history.fight.round)
    return f"{told} {_('The save ends in an unfinished record, which is left out.')}" if save.torn else told


def _table(path: Path, _library: Library) -> str:
    return check_table(path)


_ENCOUNTER = N_("an encounter"), _encounter
_COMBATANTS = N_("a file of the party or of creatures"), _combatants
_COMBATANT_SHEET = N_("a spreadsheet of combatants"), _combatant_sheet
_RULESET = N_("a ruleset"), _ruleset
_SETTINGS = N_("settings"), _settings
_SAVE = N_("a save"), _save
_TABLE = N_("a table"), _table

_BY_FOLDER = {PARTY: _COMBATANTS, CREATURES: _COMBATANTS, "encounters": _ENCOUNTER, "rulesets": _RULESET}


_LIBRARY_FOLDERS = (*_BY_FOLDER, "saves")
