"""How the table likes to play, kept from one fight on the screen to the next."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from attrs import asdict, evolve, frozen

from tracker.core.base.files import is_file, read_text, write_atomically
from tracker.core.base.strings import folded
from tracker.core.fight.conversion import parse_keys, structure
from tracker.core.fight.sheet import NEUTRAL, Sheet
from tracker.core.fight.state import Fight, Setup
from tracker.core.library.encounters import Encounter
from tracker.core.library.toml_text import keys_text

_ROLES = ("party", "foes")
_LISTS_OF_SIDES = ("own_dice", "auto")


@frozen
class Habits:
    """What the GM chose last for book mode, real dice and tactics.

    Sides have other names in each fight, so these speak of the party's sides and the foes'.
    """

    book: bool = False
    party_own_dice: bool = False
    foes_own_dice: bool = False
    party_auto: bool = False
    foes_auto: bool = True


def load_habits(path: Path) -> Habits:
    return structure(parse_keys(read_text(path), path), Habits, path) if is_file(path) else Habits()


def with_habits(encounter: Encounter, habits: Habits) -> Encounter:
    """Return the encounter with the habits for whatever it does not say itself."""
    setup, heading = encounter.setup, encounter.heading
    party, foes = _party_and_foes([entry.sheet for entry in encounter.entries])

    def sides(of_party: bool, of_foes: bool) -> tuple[str, ...]:
        return (party if of_party else ()) + (foes if of_foes else ())

    if heading.book is None:
        setup = evolve(setup, book=habits.book)
    if heading.own_dice is None:
        setup = evolve(setup, own_dice=sides(habits.party_own_dice, habits.foes_own_dice))
    if heading.auto is None:
        setup = evolve(
            setup, auto=sides(habits.party_auto, habits.foes_auto), auto_new_sides=habits.foes_auto
        )
    return encounter._replace(setup=setup)


def learn_habits(path: Path, fight: Fight, keys: Collection[str]) -> None:
    """Keep those of the fight's settings that the GM has just changed, which are named by `keys`."""
    old = load_habits(path)
    shown = asdict(habits_in(fight.setup, [combatant.sheet for combatant in fight.combatants], old))
    habits = evolve(old, **{name: on for name, on in shown.items() if name.endswith(tuple(keys))})
    if habits != old:
        write_atomically(path, keys_text(asdict(habits)).encode(), replace=True)


def habits_in(setup: Setup, sheets: Sequence[Sheet], otherwise: Habits) -> Habits:
    """Return the habits that a fight shows. Without a party or without foes, those come from `otherwise`."""
    shown = {
        f"{role}_{key}": not set(sides).isdisjoint(getattr(setup, key))
        for role, sides in zip(_ROLES, _party_and_foes(sheets), strict=True)
        for key in _LISTS_OF_SIDES
        if sides
    }
    return evolve(otherwise, book=setup.book, **shown)


def changed_sides(
    setup: Setup, sheets: Sequence[Sheet], changes: Mapping[str, bool]
) -> dict[str, tuple[str, ...]]:
    """Return those of the setup's lists of sides that these changed habits touch, as they are to be."""
    lists: dict[str, tuple[str, ...]] = {}
    roles = dict(zip(_ROLES, _party_and_foes(sheets), strict=True))
    present = {sheet.side for sheet in sheets}
    for name, on in changes.items():
        role, _gap, key = name.partition("_")
        kept = (side for side in lists.get(key, getattr(setup, key)) if side in present - {*roles[role]})
        lists[key] = (*kept, *(roles[role] if on else ()))
    return lists


def _party_and_foes(sheets: Sequence[Sheet]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    spellings = {folded(sheet.side): sheet.side for sheet in reversed(sheets)}
    sides = dict.fromkeys(spellings[folded(sheet.side)] for sheet in sheets if sheet.side != NEUTRAL)
    party = {spellings[folded(sheet.side)] for sheet in sheets if sheet.player}
    return tuple(side for side in sides if side in party), tuple(side for side in sides if side not in party)
