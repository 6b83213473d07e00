"""Encounters: who is there when a fight begins, and under which rules and tables."""

from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from attrs import evolve, fields_dict, frozen

from tracker.base.bundled import is_example
from tracker.base.conversion import Raw, parse_keys, refusal, structure, unknown_key, unstructure
from tracker.base.errors import Invalid, Refusal, hint
from tracker.base.files import read_text
from tracker.base.language import _
from tracker.base.limits import MOST_COMBATANTS, Prose
from tracker.base.strings import folded, printable
from tracker.engine.roster import new_combatants, with_carried_wounds
from tracker.engine.wounds import with_health_updated
from tracker.fight.state import Combatant, Setup
from tracker.library.combatants.entries import CombatantEntry, read_entries
from tracker.library.example_names import translated_example
from tracker.library.library import Library
from tracker.rules.ruleset import Ruleset
from tracker.store.opening import Opening


@frozen
class EncounterHeading:
    title: Prose = ""
    rules: Prose = ""
    tables: Prose = ""
    book: bool = False
    own_dice: tuple[str, ...] = ()


class Encounter(NamedTuple):
    setup: Setup
    rules: Ruleset
    entries: tuple[CombatantEntry, ...] = ()


def load_encounter(path: Path | None, library: Library, rules: str = "", tables: str = "") -> Encounter:
    """Without a path it is empty. `rules` and `tables` take the place of the file's own."""
    return encounter_from(encounter_keys(path) if path else {}, path, library, rules, tables)


def encounter_keys(path: Path) -> Raw:
    raw = parse_keys(read_text(path), path)
    if "fight" in raw and "format" in raw:
        raise Invalid(
            _("{path} is a save, not an encounter. Go on with it by: overroll play {path}", path=path)
        )
    return translated_example(raw) if is_example(path) else raw


def read_heading(raw: Raw) -> tuple[EncounterHeading, list[str]]:
    """Key by key, so that a mistake in one hides none in another."""
    heading, mistakes, known = EncounterHeading(), list[str](), [*fields_dict(EncounterHeading), "combatant"]
    for key, value in raw.items():
        if key not in known:
            mistakes.append(unknown_key(key, known))
        elif key != "combatant":
            try:
                heading = evolve(heading, **{key: getattr(structure({key: value}, EncounterHeading), key)})
            except Invalid as error:
                mistakes += str(error).splitlines()
    return heading, mistakes


def encounter_from(
    raw: Raw, path: Path | None, library: Library, rules: str = "", tables: str = ""
) -> Encounter:
    """`path` is the file that the values are from, if they are from one."""
    heading, mistakes = read_heading(raw)
    beside, folder = path.parent if path else Path(), library.folder(tables) if tables else ""
    ruleset = library.ruleset(rules) if rules else None
    try:
        ruleset = ruleset or library.ruleset(heading.rules, beside)
    except Refusal as error:
        mistakes += [f"rules: {line}" for line in str(error).splitlines()]
    try:
        folder = folder or (heading.tables and library.folder(heading.tables, beside))
        shelf = library.tables(Setup(tables=folder))
    except Refusal as error:
        mistakes.append(f"tables: {error}")
        shelf = None
    try:
        entries = read_entries(raw.get("combatant", []), "", shelf, cache(library.entries))
        own_dice = _sides(heading, entries)
        if sum(each.extras.count for each in entries) > MOST_COMBATANTS:
            raise Invalid(_("A fight has at most {limit} combatants.", limit=MOST_COMBATANTS))
    except Invalid as error:
        mistakes += str(error).splitlines()
    if mistakes or ruleset is None:
        raise refusal(mistakes, path or "")
    title = heading.title or (printable(path.stem) if path else "")
    return Encounter(Setup(title, folder, heading.book, own_dice), ruleset, tuple(entries))


def _sides(heading: EncounterHeading, entries: list[CombatantEntry]) -> tuple[str, ...]:
    sides = {folded(each.sheet.side): each.sheet.side for each in reversed(entries)}
    for side in heading.own_dice:
        if folded(side) not in sides:
            mistake = _("No side is called “{name}”.", name=side)
            raise Invalid(f"own_dice: {mistake} {hint(side, sides.values())}")
    return tuple(sides[folded(side)] for side in heading.own_dice)


def opening_of(encounter: Encounter, seed: int | None = None) -> Opening:
    combatants: list[Combatant] = []
    for sheet, extras in encounter.entries:
        copies = new_combatants(sheet, extras.count, combatants)
        combatants += (
            with_health_updated(with_carried_wounds(one, extras.wounds, extras.power_spent), encounter.rules)
            for one in copies
        )
    began = datetime.now().astimezone().replace(microsecond=0)
    opening = Opening(began, evolve(encounter.setup, seed=seed), encounter.rules, tuple(combatants))
    structure(
        unstructure(opening), Opening
    )  # a save must open again, and a copy's number can make a name too long
    return opening
