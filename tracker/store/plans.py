"""An encounter as it is written, with `like` and `count`, so that it can be changed and saved again."""

import os
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.files import expanded, is_file, read_bytes, read_text, rewrite, unused_path, write_whole
from tracker.base.shapes import Raw, lower_keys, plain, refusal
from tracker.store.encounters import Encounter, Heading, encounter_from, encounter_keys, read_heading
from tracker.store.entries import combatant_tables
from tracker.store.library import Library
from tracker.store.rulesets import find_ruleset, ruleset_files
from tracker.store.toml_text import combatants_text, keys_text


class Plan(NamedTuple):
    heading: Heading = Heading()
    combatants: tuple[Raw, ...] = ()


def read_plan(path: Path, library: Library) -> Plan:
    """The paths in its heading are made absolute. Its combatants are checked only by `encounter_of`."""
    raw = encounter_keys(path)
    heading, mistakes = read_heading(raw)
    if mistakes:
        raise refusal(mistakes, path)
    combatants = tuple(map(lower_keys, combatant_tables(raw.get("combatant", []), path)))
    return Plan(_anchored(heading, path.parent, library.rulesets), combatants)


def encounter_of(plan: Plan, library: Library) -> Encounter:
    library.refresh_tables()
    return encounter_from(plain(plan.heading) | {"combatant": list(plan.combatants)}, None, library)


def save_plan(path: Path, plan: Plan, library: Library, *, replace: bool = False) -> None:
    """A file with comments that is replaced stays beside the new one, as `NAME.toml.edited`."""
    heading = _anchored(plan.heading, Path(), library.rulesets)
    heading = evolve(heading, rules=_within(heading.rules, path), tables=_within(heading.tables, path))
    text = "\n".join(filter(None, (keys_text(plain(heading)), combatants_text(plan.combatants))))
    if not (replace and is_file(path)):
        write_whole(path, text.encode())
        return
    if "#" in read_text(path):
        write_whole(unused_path(path.with_name(f"{path.name}.edited")), read_bytes(path))
    rewrite(path, text)


def _anchored(heading: Heading, folder: Path, rulesets: Path) -> Heading:
    if heading.tables:
        heading = evolve(heading, tables=os.path.realpath(folder / expanded(heading.tables)))
    if not heading.rules or heading.rules.strip().casefold() in ruleset_files(rulesets):
        return heading
    try:
        return evolve(heading, rules=str(find_ruleset(heading.rules, rulesets, folder).resolve()))
    except Invalid:  # it is reported when the encounter is made
        return heading


def _within(named: str, file: Path) -> str:
    """What lies in the file's own folder is named from there, so that the folder can be passed on."""
    folder = file.parent.resolve()
    return Path(named).relative_to(folder).as_posix() if Path(named).is_relative_to(folder) else named
