"""An encounter as it is written, with `like` and `count`, so that it can be changed and saved again."""

import os
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from tracker.core.base.errors import Invalid, Refusal
from tracker.core.base.files import (
    expand_home,
    is_file,
    read_bytes,
    read_text,
    rewrite,
    unused_path,
    write_atomically,
)
from tracker.core.fight.conversion import Raw, lower_keys, refusal, structure, unstructure
from tracker.core.library.combatants.entries import combatant_tables
from tracker.core.library.encounter_files import read_encounter_data, with_the_party
from tracker.core.library.encounters import (
    Encounter,
    EncounterHeading,
    encounter_from,
    read_heading,
)
from tracker.core.library.library import Library
from tracker.core.library.merge import with_changes
from tracker.core.library.rulesets import find_ruleset, ruleset_files
from tracker.core.library.toml_text import combatants_text, keys_text


class EncounterPlan(NamedTuple):
    """An encounter's heading, and its `[[combatant]]` tables just as they are in the file."""

    heading: EncounterHeading = EncounterHeading()
    combatants: tuple[Raw, ...] = ()

    @property
    def data(self) -> Raw:
        return unstructure(self.heading) | {"combatant": list(self.combatants)}


def read_plan(path: Path, library: Library) -> EncounterPlan:
    """Read a plan and make its paths absolute. Its combatants are only checked by `encounter_of`."""
    raw = with_the_party(read_encounter_data(path), path, library.bestiary)
    heading, mistakes = read_heading(raw)
    if mistakes:
        raise refusal(mistakes, path)
    combatants = tuple(map(lower_keys, combatant_tables(raw.get("combatant", []), path)))
    return EncounterPlan(_with_absolute_paths(heading, path.parent, library.rulesets), combatants)


class EncounterSummary(NamedTuple):
    """An encounter's title and how many it has of whom, or the reason why it cannot be read."""

    title: str = ""
    combatants: str = ""
    fault: str = ""


def summarise_encounter(path: Path, library: Library) -> EncounterSummary:
    """Summarise an encounter from its file alone, which is quick enough for a list."""
    try:
        plan = read_plan(path, library)
    except Refusal as refusal:
        return EncounterSummary(fault=str(refusal))
    counted = ((raw.get("count", 1), raw.get("name") or raw.get("like")) for raw in plan.combatants)
    names = (str(name) if count == 1 else f"{name} ×{count}" for count, name in counted)
    return EncounterSummary(plan.heading.title, ", ".join(names))


def encounter_of(plan: EncounterPlan, library: Library) -> Encounter:
    """Build the encounter that a plan describes, or refuse with all of its mistakes."""
    library.refresh_tables()
    return encounter_from(plan.data, None, library)


def plan_with_changes(now: EncounterPlan, old: EncounterPlan, new: EncounterPlan) -> EncounterPlan:
    """Return the plan as it is `now`, with all that differs from `old` to `new`."""
    raw = with_changes(now.data, old.data, new.data)
    combatants = tuple(raw.pop("combatant"))
    return EncounterPlan(structure(raw, EncounterHeading), combatants)


def save_plan(path: Path, plan: EncounterPlan, library: Library, *, replace: bool = False) -> None:
    """Write a plan. If that replaces a file with comments, the old file is kept as `NAME.toml.edited`."""
    heading = _with_absolute_paths(plan.heading, Path(), library.rulesets)
    heading = evolve(
        heading, rules=_relative_to_file(heading.rules, path), tables=_relative_to_file(heading.tables, path)
    )
    parts = keys_text(unstructure(heading)), combatants_text(plan.combatants)
    text = "\n".join(part for part in parts if part)
    if not (replace and is_file(path)):
        write_atomically(path, text.encode())
        return
    if "#" in read_text(path):
        write_atomically(unused_path(path.with_name(f"{path.name}.edited")), read_bytes(path))
    rewrite(path, text)


def _with_absolute_paths(heading: EncounterHeading, folder: Path, rulesets: Path) -> EncounterHeading:
    if heading.tables:
        heading = evolve(heading, tables=os.path.realpath(folder / expand_home(heading.tables)))
    if not heading.rules or heading.rules.strip().casefold() in ruleset_files(rulesets):
        return heading
    try:
        return evolve(heading, rules=str(find_ruleset(heading.rules, rulesets, folder).resolve()))
    except Invalid:  # it is reported when the encounter is made
        return heading


def _relative_to_file(path: str, file: Path) -> str:
    """Make a path relative if it is within the file's folder, so that the folder can be passed on."""
    folder = file.parent.resolve()
    return Path(path).relative_to(folder).as_posix() if Path(path).is_relative_to(folder) else path
