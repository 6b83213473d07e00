"""Encounters: who is there when a fight begins, and under which rules and tables."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from attrs import evolve, fields_dict, frozen

from tracker.base.errors import Invalid, Refusal, hint
from tracker.base.files import read_text
from tracker.base.language import _
from tracker.base.letters import folded, harmless
from tracker.base.limits import Prose
from tracker.base.shapes import parse_keys, plain, refusal, shaped, unknown_key
from tracker.fight.roster import enlisted
from tracker.fight.state import Combatant, Injury, Setup, health_with
from tracker.rules.ruleset import Ruleset
from tracker.store.codec import Opening
from tracker.store.entries import Entry, read_entries
from tracker.store.library import Library


@frozen
class Heading:
    title: Prose = ""
    rules: Prose = ""
    tables: Prose = ""
    book: bool = False
    own_dice: tuple[str, ...] = ()


class Encounter(NamedTuple):
    setup: Setup
    rules: Ruleset
    entries: tuple[Entry, ...] = ()


def load_encounter(path: Path | None, library: Library, rules: str = "", tables: str = "") -> Encounter:
    """Without a path it is empty. `rules` and `tables` take the place of the file's own."""
    raw = parse_keys(read_text(path), path) if path else {}
    if "fight" in raw and "format" in raw:
        raise Invalid(
            _("{path} is a save, not an encounter. Go on with it by: overroll play {path}", path=path)
        )
    source, mistakes = path or Path(), list[str]()
    combatants = raw.pop("combatant", [])
    heading, entries, folder = Heading(), list[Entry](), library.folder(tables) if tables else ""
    ruleset = library.ruleset(rules) if rules else None
    known = [*fields_dict(Heading), "combatant"]
    for key, value in raw.items():  # one by one, so that a mistake in one hides none in another
        if key not in known:
            mistakes.append(unknown_key(key, known))
            continue
        try:
            heading = evolve(heading, **{key: getattr(shaped({key: value}, Heading), key)})
        except Invalid as error:
            mistakes += str(error).splitlines()
    try:
        ruleset = ruleset or library.ruleset(heading.rules, source.parent)
    except Refusal as error:
        mistakes += [f"rules: {line}" for line in str(error).splitlines()]
    try:
        folder = folder or (heading.tables and library.folder(heading.tables, source.parent))
        shelf = library.tables(Setup(tables=folder))
    except Refusal as error:
        mistakes.append(f"tables: {error}")
        shelf = None
    lines = [f"{source}: {each}" for each in mistakes]
    try:
        likes = isinstance(combatants, list) and any(
            "like" in map(str.lower, each) for each in combatants if isinstance(each, dict)
        )
        entries = read_entries(combatants, source, shelf, library.entries() if likes else ())
        own_dice = _sides(heading, entries, source)
    except Invalid as error:
        lines += str(error).splitlines()
    if lines or ruleset is None:
        raise refusal(lines)
    title = heading.title or (harmless(path.stem) if path else "")
    return Encounter(Setup(title, folder, heading.book, own_dice), ruleset, tuple(entries))


def _sides(heading: Heading, entries: list[Entry], source: Path) -> tuple[str, ...]:
    sides = {folded(each.sheet.side): each.sheet.side for each in reversed(entries)}
    for side in heading.own_dice:
        if folded(side) not in sides:
            mistake = _("No side is called “{name}”.", name=side)
            raise refusal([f"own_dice: {mistake} {hint(side, sides.values())}"], source)
    return tuple(sides[folded(side)] for side in heading.own_dice)


def opening_of(encounter: Encounter, seed: int | None = None) -> Opening:
    combatants: list[Combatant] = []
    for sheet, extras in encounter.entries:
        for one in enlisted(sheet, extras.count, combatants):
            injuries = (Injury("0.1", extras.wounds),) if extras.wounds else ()
            health = health_with(one, extras.wounds)
            combatants.append(evolve(one, injuries=injuries, health=health, power_spent=extras.power_spent))
    began = datetime.now().astimezone().replace(microsecond=0)
    opening = Opening(began, evolve(encounter.setup, seed=seed), encounter.rules, tuple(combatants))
    shaped(plain(opening), Opening)  # a save must open again, and a copy's number can make a name too long
    return opening
