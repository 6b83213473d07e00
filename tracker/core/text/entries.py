"""Words for a combatant of the library or of an encounter."""

from attrs import asdict

from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.fight.sheet import ESSENTIALS, Sheet, Weapon
from tracker.core.fight.sheet_data import as_typed
from tracker.core.rules.keys import Key, keys_of
from tracker.core.rules.wounds import Wound
from tracker.core.tables.weapon_names import weapon_label
from tracker.core.text.words import number, signed, term, wound_in_words


def carried(wounds: Wound, power_spent: int) -> str:
    """Say what a combatant brings along from an earlier fight."""
    parts = []
    if wounds:
        parts.append(f"{_('Wounds')}: {wound_in_words(wounds)}")
    if power_spent:
        parts.append(_("{n} PP spent", n=power_spent))
    return ", ".join(parts)


def weapon_details(weapon: Weapon) -> str:
    """Say what a weapon's name and OB leave open."""
    labels = [weapon_label(weapon.table), term(weapon.grip if weapon.kind == "melee" else weapon.kind)]
    if weapon.quality != "normal":
        labels.append(term(weapon.quality))
    distinct = {folded(label): label for label in labels}
    return ", ".join(label for key, label in distinct.items() if key != folded(weapon.name))


def traits(sheet: Sheet) -> list[str]:
    """List its move, and whatever else sets it apart besides its main values, weapons and spells."""
    keys = [key for key in keys_of(Sheet) if key.trait and key.group != ESSENTIALS]
    keys.sort(key=lambda key: (key.type is not bool, key.default is None, key.name == "move"))
    values = ((key, getattr(sheet, key.name)) for key in keys)
    return [_trait(key, value) for key, value in values if value != key.default or key.name == "move"]


def _trait(key: Key, value: object) -> str:
    label = _(key.label)
    match value:
        case bool():
            return label
        case int() if key.name == "haste":
            return f"{label} ×{value}"
        case int():
            is_bonus = key.name in ("resistance", "morale_bonus")
            return f"{label} {signed(value) if is_bonus else number(value)}"
        case tuple():
            return f"{label}: {as_typed([asdict(pair) for pair in value])}"
    return f"{label}: {term(str(value))}"
