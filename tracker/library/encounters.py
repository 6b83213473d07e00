"""Encounters: who is there when a fight begins, and under which rules and tables."""

from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from attrs import evolve, fields_dict, frozen

from tracker.base.bundled import is_example
from tracker.base.errors import Invalid, Refusal, hint
from tracker.base.files import read_text
from tracker.base.language import _
from tracker.base.limits import MOST_COMBATANTS, Prose
from tracker.base.strings import folded, printable
from tracker.engine.roster import new_combatants, with_carried_wounds
from tracker.engine.wounds import with_health_updated
from tracker.fight.conversion import Raw, parse_keys, refusal, structure, unknown_key
from tracker.fight.state import Combatant, Setup
from tracker.library.combatants.entries import CombatantEntry, read_entries
from tracker.library.example_names import translated_example
from tracker.library.library import Library
from tracker.rules.ruleset import Ruleset
from tracker.store.opening import Opening
from tracker.store.save_text import check_opening


@frozen
class EncounterHeading:
    """The keys of an encounter's file above its combatants."""

    title: Prose = ""
    rules: Prose = ""
    tables: Prose = ""
    book: bool = False
    own_dice: tuple[str, ...] = ()


class Encounter(NamedTuple):
    """A checked encounter, from which `opening_of` starts a fight."""

    setup: Setup
    rules: Ruleset
    entries: tuple[CombatantEntry, ...] = ()


def load_encounter(path: Path | None, library: Library, rules: str = "", tables: str = "") -> Encounter:
    """Read an encounter, or make an empty one without a path. `rules` and `tables` override the file's."""
    return encounter_from(read_encounter_data(path) if path else {}, path, library, rules, tables)


def read_encounter_data(path: Path) -> Raw:
    """Return the unchecked values of an encounter's file. An example is translated."""
    raw = parse_keys(read_text(path), path)
    if "fight" in raw and "format" in raw:
        raise Invalid(
            _("{path} is a save, not an encounter. Continue it with: overroll play {path}", path=path)
        )
    return translated_example(raw) if is_example(path) else raw


def read_heading(raw: Raw) -> tuple[EncounterHeading, list[str]]:
    """Return the heading with its valid keys, and the mistakes in the others."""
    known = [*fields_dict(EncounterHeading), "combatant"]
    values = {}
    mistakes: list[str] = []
    for key, value in raw.items():
        if key not in known:
            mistakes.append(unknown_key(key, known))
        elif key != "combatant":
            try:
                values[key] = getattr(structure({key: value}, EncounterHeading), key)
            except Invalid as error:
                mistakes += error.mistakes
    return EncounterHeading(**values), mistakes


def encounter_from(
    raw: Raw, path: Path | None, library: Library, rules: str = "", tables: str = ""
) -> Encounter:
    """Build an encounter from values, or refuse with all mistakes. `path` is their file, if they have one."""
    heading, mistakes = read_heading(raw)
    beside = path.parent if path else Path()
    # A mistake in the caller's `rules` or `tables` is not the file's, so it is refused by itself.
    folder = library.folder(tables) if tables else ""
    ruleset = library.ruleset(rules) if rules else None
    try:
        ruleset = ruleset or library.ruleset(heading.rules, beside)
    except Refusal as error:
        mistakes += [f"rules: {mistake}" for mistake in error.mistakes]
    try:
        if heading.tables and not folder:
            folder = library.folder(heading.tables, beside)
        table_set = library.tables(Setup(tables=folder))
    except Refusal as error:
        mistakes.append(f"tables: {error}")
        table_set = None
    try:
        entries = read_entries(raw.get("combatant", []), "", table_set, cache(library.entries))
        own_dice = _sides_with_own_dice(heading, entries)
        if sum(entry.extras.count for entry in entries) > MOST_COMBATANTS:
            raise Invalid(_("A fight has at most {limit} combatants.", limit=MOST_COMBATANTS))
    except Invalid as error:
        mistakes += error.mistakes
    if mistakes or ruleset is None:
        raise refusal(mistakes, path or "")
    title = heading.title or (printable(path.stem) if path else "")
    return Encounter(Setup(title, folder, heading.book, own_dice), ruleset, tuple(entries))


def _sides_with_own_dice(heading: EncounterHeading, entries: list[CombatantEntry]) -> tuple[str, ...]:
    """Return the sides in `own_dice`, spelled as their first combatant spells them."""
    sides = {folded(entry.sheet.side): entry.sheet.side for entry in reversed(entries)}
    for side in heading.own_dice:
        if folded(side) not in sides:
            mistake = _("No side is called “{name}”.", name=side)
            raise Invalid(f"own_dice: {mistake} {hint(side, sides.values())}")
    return tuple(sides[folded(side)] for side in heading.own_dice)


def opening_of(encounter: Encounter, seed: int | None = None) -> Opening:
    """Return the start of a fight that begins now with this encounter."""
    combatants: list[Combatant] = []
    for sheet, extras in encounter.entries:
        for combatant in new_combatants(sheet, extras.count, combatants):
            wounded = with_carried_wounds(combatant, extras.wounds, extras.power_spent)
            combatants.append(with_health_updated(wounded, encounter.rules))
    began = datetime.now().astimezone().replace(microsecond=0)
    opening = Opening(began, evolve(encounter.setup, seed=seed), encounter.rules, tuple(combatants))
    try:
        check_opening(opening)  # the save must open again
    except Invalid as error:
        raise Invalid(_("That cannot be saved: {reason}", reason=error.mistakes[0].brief)) from None
    return opening
