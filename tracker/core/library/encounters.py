"""Encounters: who is there when a fight begins, and under which rules and tables."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from attrs import evolve, fields_dict, frozen

from tracker.core.base.errors import Invalid, Refusal, hint
from tracker.core.base.language import _
from tracker.core.base.limits import MOST_COMBATANTS, Amount, Bonus, Prose
from tracker.core.base.strings import printable
from tracker.core.engine.dice import hits_chance
from tracker.core.engine.roster import copies_of
from tracker.core.engine.tactics.kinds import check_tactics
from tracker.core.engine.wounds import with_health_updated
from tracker.core.fight.conversion import Raw, lower_keys, refusal, structure, unknown_key
from tracker.core.fight.places import placed
from tracker.core.fight.sheet_data import under_rules
from tracker.core.fight.sides import is_misspelling, known_side
from tracker.core.fight.state import Combatant, Fight, Setup
from tracker.core.library.combatants.entries import CombatantEntry, combatant_tables, read_entries
from tracker.core.library.encounter_files import read_encounter_data, with_the_party
from tracker.core.library.library import DEMO, Library
from tracker.core.rules.ruleset import Ruleset
from tracker.core.store.opening import Opening
from tracker.core.store.save_text import check_opening


@frozen
class EncounterHeading:
    """The keys of an encounter's file above its combatants."""

    title: Prose = ""
    rules: Prose = ""
    tables: Prose = ""
    # None leaves these to the habits on the screen, and is off in a script.
    book: bool | None = None
    own_dice: tuple[str, ...] | None = None
    auto: tuple[str, ...] | None = None
    distance: Bonus = 0
    width: Amount = 0


class Encounter(NamedTuple):
    """A checked encounter, from which `opening_of` starts a fight."""

    setup: Setup
    rules: Ruleset
    entries: tuple[CombatantEntry, ...] = ()
    heading: EncounterHeading = EncounterHeading()  # as it is written
    demo: bool = False
    file_name: str = ""  # names the save if there is no title. Players see a title, and this can be a secret.


def load_encounter(path: Path | None, library: Library, rules: str = "", tables: str = "") -> Encounter:
    """Read an encounter, or make an empty one without a path. `rules` and `tables` override the file's."""
    raw = with_the_party(read_encounter_data(path), path, library.bestiary) if path else {}
    return encounter_from(raw, path, library, rules, tables)


def load_demo(library: Library) -> Encounter:
    """Read the demo, which keeps its own characters even if the party has their namesakes."""
    return encounter_from(read_encounter_data(DEMO), DEMO, library, demo=True)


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
    raw: Raw, path: Path | None, library: Library, rules: str = "", tables: str = "", *, demo: bool = False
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
        if not demo:
            written = combatant_tables(raw.get("combatant", []), "")
            entries = [_in_members_state(*pair, library) for pair in zip(entries, written, strict=True)]
        entries = list(_on_known_sides(entries))
        own_dice = _sides("own_dice", heading.own_dice or (), entries)
        auto = _sides("auto", heading.auto or (), entries)
        mistakes += _unknown_tactics(ruleset, entries) if ruleset else []
        if sum(entry.extras.count for entry in entries) > MOST_COMBATANTS:
            raise Invalid(_("A fight has at most {limit} combatants.", limit=MOST_COMBATANTS))
    except Invalid as error:
        mistakes += error.mistakes
    if mistakes or ruleset is None:
        raise refusal(mistakes, path or "")
    return Encounter(
        Setup(
            heading.title,
            folder,
            bool(heading.book),
            own_dice,
            auto=auto,
            distance=heading.distance,
            width=heading.width,
        ),
        ruleset,
        tuple(entries),
        heading,
        demo,
        printable(path.stem) if path and not heading.title else "",
    )


def _in_members_state(entry: CombatantEntry, written: Raw, library: Library) -> CombatantEntry:
    """Give a character the wounds and spent power points of its namesake in the party, unless `written`."""
    if not (entry.sheet.player and (members := library.bestiary.ever_called(entry.sheet.name))):
        return entry
    extras, members_extras, given = entry.extras, members[0].entry.extras, lower_keys(written)
    if "wounds" not in given:
        extras = evolve(
            extras.with_wounds(members_extras.separate_wounds), stabilised=members_extras.stabilised
        )
    if "power_spent" not in given:
        extras = evolve(extras, power_spent=members_extras.power_spent)
    return entry._replace(extras=extras)


def _on_known_sides(entries: list[CombatantEntry]) -> Iterator[CombatantEntry]:
    """Spell each side as its first combatant does, whatever the letter case or the language of the others.

    An evident slip of the pen makes no new side either.
    """
    sides: dict[str, bool] = {}  # each with whether it has a player character
    for entry in entries:
        side, is_character = known_side(entry.sheet.side, sides), entry.sheet.player
        if side not in sides:
            meant = (
                one for one in sides if is_misspelling(side, one, of_characters=is_character and sides[one])
            )
            side = next(meant, side)
        sides[side] = sides.get(side, False) or is_character
        yield entry._replace(sheet=evolve(entry.sheet, side=side))


def _sides(key: str, names: tuple[str, ...], entries: list[CombatantEntry]) -> tuple[str, ...]:
    """Return the sides that a key of the heading names, spelled as their first combatant spells them."""
    sides = list(dict.fromkeys(entry.sheet.side for entry in entries))
    named = tuple(known_side(side, sides) for side in names)
    for side in named:
        if side not in sides:
            mistake = _("No side is called “{name}”.", name=side)
            raise Invalid(f"{key}: {mistake} {hint(side, sides)}")
    return named


def _unknown_tactics(rules: Ruleset, entries: list[CombatantEntry]) -> Iterator[str]:
    for entry in entries:
        try:
            check_tactics(rules, entry.sheet)
        except Invalid as error:
            yield f"{entry.sheet.name}: {error}"


def opening_of(encounter: Encounter, seed: int | None = None) -> Opening:
    """Return the start of a fight that begins now with this encounter, or refuse one that no save holds."""
    return fit_to_save(unchecked_opening_of(encounter, seed))


def unchecked_opening_of(encounter: Encounter, seed: int | None) -> Opening:
    """Like `opening_of`, for a fight that is only simulated. The check takes most of the time."""
    combatants: list[Combatant] = []
    chance = hits_chance(seed, 0)
    for entry in encounter.entries:
        template = entry.template._replace(sheet=under_rules(encounter.rules, entry.sheet))
        copies = copies_of(template, combatants, chance)
        combatants += [with_health_updated(copy, encounter.rules) for copy in copies]
    fight = Fight(encounter.setup, encounter.rules, {combatant.id: combatant for combatant in combatants})
    began = datetime.now().astimezone()  # to the microsecond, since the journal knows a fight by it
    return Opening(
        began,
        evolve(encounter.setup, seed=seed),
        encounter.rules,
        tuple(placed(fight, combatant) for combatant in combatants),
        curtain=True,
        demo=encounter.demo,
    )


def fit_to_save(opening: Opening) -> Opening:
    """Return the opening, or refuse it if its save would not open again."""
    try:
        check_opening(opening)
    except Invalid as error:
        raise Invalid(_("That cannot be saved: {reason}", reason=error.mistakes[0].brief)) from None
    return opening
