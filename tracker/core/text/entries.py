"""Words for a combatant of the library or of an encounter."""

from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.fight.sheet import Sheet, Weapon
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
    flags = [
        (sheet.leader, _("Leader")),
        (sheet.fearless, _("Fearless")),
        (sheet.cornered, _("Cornered")),
        (sheet.no_quarter, _("No quarter")),
        (sheet.hidden, _("Hidden")),
        (sheet.immune_stun, _("Immune to stun")),
        (sheet.immune_bleed, _("Immune to bleeding")),
        (sheet.size != "normal", f"{_('Size')}: {term(sheet.size)}"),
        (sheet.shield != "none", f"{_('Shield')}: {term(sheet.shield)}"),
        (sheet.haste > 1, f"{_('Haste')} ×{sheet.haste}"),
        (sheet.ambush, f"{_('Ambush ranks')} {sheet.ambush}"),
        (sheet.resistance, f"{_('Resistance bonus')} {signed(sheet.resistance)}"),
        (sheet.morale_bonus, f"{_('Morale adjustment')} {signed(sheet.morale_bonus)}"),
        (sheet.arrives > 1, f"{_('Arrives in round')} {sheet.arrives}"),
    ]
    optional = [
        (_("Move"), sheet.move),
        (_("DB in melee"), sheet.db_melee),
        (_("DB against missiles"), sheet.db_missile),
        (_("DB against elements"), sheet.db_elemental),
        (_("Constitution"), sheet.constitution),
        (_("Fixed morale score"), sheet.morale),
    ]
    return [
        *(label for present, label in flags if present),
        *(f"{label} {number(value)}" for label, value in optional if value is not None),
    ]
