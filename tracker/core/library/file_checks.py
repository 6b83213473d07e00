"""Checking a user's files: working out what kind each one is, and reporting its mistakes."""

import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from attrs import fields_dict

from tracker.core.base.errors import Invalid, Refusal
from tracker.core.base.files import decode, is_folder, read_bytes, read_text, toml_files
from tracker.core.base.language import N_, _, ngettext
from tracker.core.base.strings import normal_key, printable
from tracker.core.fight.conversion import Raw, parse_keys, refusal, unknown_key
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.sheet_data import duplicate_name_mistakes
from tracker.core.fight.sides import similar_side_warnings
from tracker.core.fight.state import Setup
from tracker.core.library.campaigns import CAMPAIGN_FILE, CAMPAIGNS, Campaigns, load_campaign_settings
from tracker.core.library.combatants.files import CREATURES, PARTY, read_file
from tracker.core.library.encounters import EncounterHeading, load_encounter, opening_of
from tracker.core.library.habits import load_habits
from tracker.core.library.library import Library
from tracker.core.library.rulesets import load_ruleset
from tracker.core.library.settings import Settings, load_settings
from tracker.core.rules.ruleset import Ruleset
from tracker.core.store.contradictions import contradictions
from tracker.core.store.reader import LARGEST_SAVE
from tracker.core.store.save import Save


class FileKind(NamedTuple):
    """A kind of file. `check` returns a sentence on what a file holds, or refuses with its mistakes."""

    name: str
    check: Callable[[Path, Library], str]


# The features' kinds, each with a test of whether a file or a folder is of it. `tracker/api.py` adds them.
FEATURE_KINDS: dict[FileKind, Callable[[Path], bool]] = {}


def check_all(
    paths: Iterable[Path], library: Library, actions: Callable[[], Collection[str]]
) -> tuple[list[str], list[str]]:
    """Check files and folders. Return a summary of each valid file, and the mistakes of the others.

    `actions` returns the names that settings can give keys to. It is slow, and called only if they do.
    """
    files, summaries, mistakes = [], [], []
    for path in paths:
        try:
            files += _files_to_check(path)
        except Refusal as error:
            mistakes.append(str(error))
    for path in files:
        try:
            summaries.append(_check_file(path, library, actions))
        except Refusal as error:
            mistakes.append(str(error))
    return summaries, mistakes


def _files_to_check(path: Path) -> list[Path]:
    """Expand a folder to its TOML files, and a library to those of its folders and campaigns too.

    The folder itself is in the list if a feature can check it, as it does a folder of tables.
    """
    if not is_folder(path):
        return [path]
    campaigns = Campaigns(path.parent).all()[1:] if path.name == CAMPAIGNS else Campaigns(path).all()
    files = [
        file
        for campaign in campaigns
        for folder in ("", *_LIBRARY_FOLDERS)
        for file in toml_files(campaign.folder / folder)
    ]
    if _feature_kind(path):
        return [*files, path]
    if not files:
        raise Invalid(_("The folder {path} holds no file to check.", path=path))
    return files


def _check_file(path: Path, library: Library, actions: Callable[[], Collection[str]]) -> str:
    kind = _kind_of(path)
    try:
        if kind in (_ENCOUNTER, _COMBATANTS):  # they name the party and the tables of their campaign
            library = library.of_save(path)
        summary = kind.check(path, library)
        if kind is _SETTINGS:
            _check_key_bindings(path, actions)
    except Refusal as error:
        heading = _("{path} was read as {kind}, and has mistakes:", path=path, kind=_(kind.name))
        raise Invalid(heading, *error.mistakes) from None
    return printable(_("{path} has no mistakes.", path=path)) + " " + summary


def _kind_of(path: Path) -> FileKind:
    """Work out a file's kind from its name and folder, or else from its keys."""
    if path.suffix.lower() != ".toml" and (kind := _feature_kind(path)):
        return kind
    if re.search(r"^\s*\[+(fight|event)\b", decode(read_bytes(path, LARGEST_SAVE)), re.M):
        return _SAVE  # it may end in a torn record, which is not valid TOML
    if path.name == "settings.toml":
        return _SETTINGS
    if kind := _BY_FOLDER.get(path.absolute().parent.name) or _BY_NAME.get(path.name) or _feature_kind(path):
        return kind
    if not (raw := parse_keys(read_text(path), path)):
        raise Invalid(_("{path} holds no values.", path=path))
    return _kind_by_keys(raw)


def _feature_kind(path: Path) -> FileKind | None:
    return next((kind for kind, fits in FEATURE_KINDS.items() if fits(path)), None)


def _kind_by_keys(raw: Raw) -> FileKind:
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


def _check_encounter(path: Path, library: Library) -> str:
    fight = opening_of(load_encounter(path, library)).fight
    summary = ngettext(
        "It is an encounter with {n} combatant.", "It is an encounter with {n} combatants.", len(fight.roster)
    )
    return " ".join([summary, *similar_side_warnings(fight.sides)])


def _check_combatants(path: Path, library: Library) -> str:
    names = [entry.sheet.name for entry in read_file(path, library.tables(Setup()))]
    if duplicates := duplicate_name_mistakes("combatant", names):
        raise refusal(duplicates, path)
    count = len(names)
    return ngettext(
        "It holds {n} combatant for the library.", "It holds {n} combatants for the library.", count
    )


def _check_ruleset(path: Path, library: Library) -> str:
    return _("It is the ruleset “{name}”.", name=load_ruleset(path, library.rulesets).name)


def _check_settings(path: Path, library: Library) -> str:
    settings = load_settings(path)
    library.ruleset(settings.rules, path.parent)
    if settings.tables:
        library.folder(settings.tables, path.parent)
    return _("It holds settings.")


def _check_campaign(path: Path, library: Library) -> str:
    settings = load_campaign_settings(path)
    if settings.rules:
        library.ruleset(settings.rules, path.parent)
    if settings.tables:
        library.folder(settings.tables, path.parent)
    return _("It holds a campaign's title and settings.")


def _check_habits(path: Path, _library: Library) -> str:
    load_habits(path)
    return _("It holds the table's habits.")


def _check_key_bindings(path: Path, actions: Callable[[], Collection[str]]) -> None:
    if unknown := [name for name in load_settings(path).keys if name not in actions()]:
        raise refusal([f"keys: {unknown_key(name, sorted(actions()))}" for name in unknown], path)


def _check_save(path: Path, _library: Library) -> str:
    save = Save(path)
    if mistakes := contradictions(path, save.history):
        raise Invalid(*mistakes)
    summary = _("It is a save, in round {round}.", round=save.history.fight.round)
    return (
        f"{summary} {_('The save ends in an unfinished record, which is left out.')}"
        if save.torn
        else summary
    )


_ENCOUNTER = FileKind(N_("an encounter"), _check_encounter)
_COMBATANTS = FileKind(N_("a file of the party or of creatures"), _check_combatants)
_RULESET = FileKind(N_("a ruleset"), _check_ruleset)
_SETTINGS = FileKind(N_("settings"), _check_settings)
_CAMPAIGN = FileKind(N_("a campaign's file"), _check_campaign)
_HABITS = FileKind(N_("habits"), _check_habits)
_SAVE = FileKind(N_("a save"), _check_save)

_BY_NAME = {CAMPAIGN_FILE: _CAMPAIGN, "habits.toml": _HABITS}
_BY_FOLDER = {PARTY: _COMBATANTS, CREATURES: _COMBATANTS, "encounters": _ENCOUNTER, "rulesets": _RULESET}
_LIBRARY_FOLDERS = (*_BY_FOLDER, "saves")
