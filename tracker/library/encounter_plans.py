"""An encounter as it is written, with `like` and `count`, so that it can be changed and saved again."""

import os
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from tracker.base.conversion import Raw, lower_keys, refusal, unstructure
from tracker.base.errors import Invalid
from tracker.base.files import (
    expanded,
    is_file,
    read_bytes,
    read_text,
    rewrite,
    unused_path,
    write_atomically,
)
from tracker.library.combatants.entries import combatant_tables
from tracker.library.encounters import (
    Encounter,
    EncounterHeading,
    encounter_from,
    encounter_keys,
    read_heading,
)
from tracker.library.library import Library
from tracker.library.rulesets import find_ruleset, ruleset_files
from tracker.library.toml_text import combatants_text, keys_text


class EncounterPlan(NamedTuple):
    heading: EncounterHeading = EncounterHeading()
    combatants: tuple[Raw, ...] = ()


def read_plan(path: Path, library: Library) -> EncounterPlan:
    """The paths in its heading are made absolute. Its combatants are checked only by `encounter_of`."""
    raw = encounter_keys(path)
    heading, mistakes = read_heading(raw)
    if mistakes:
        raise refusal(mistakes, path)
    combatants = tuple(map(lower_keys, combatant_tables(raw.get("combatant", []), path)))
    return EncounterPlan(_anchored(heading, path.parent, library.rulesets), combatants)


def encounter_of(plan: EncounterPlan, library: Library) -> Encounter:
    library.refresh_tables()
    return encounter_from(unstructure(plan.heading) | {"combatant": list(plan.combatants)}, None, library)


def save_plan(path: Path, plan: EncounterPlan, library: Library, *, replace: bool = False) -> None:
    """A file with comments that is replaced stays beside the new one, as `NAME.toml.edited`."""
    heading = _anchored(plan.heading, Path(), library.rulesets)
    heading = evolve(heading, rules=_within(heading.rules, path), tables=_within(heading.tables, path))
    text = "\n".join(filter(None, (keys_text(unstructure(heading)), combatants_text(plan.combatants))))
    if not (replace and is_file(path)):
        write_atomically(path, text.encode())
        return
    if "#" in read_text(path):
        write_atomically(unused_path(path.with_name(f"{path.name}.edited")), read_bytes(path))
    rewrite(path, text)


def _anchored(heading: EncounterHeading, folder: Path, rulesets: Path) -> EncounterHeading:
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
