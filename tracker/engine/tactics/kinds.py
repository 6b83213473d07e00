"""Which kind of tactics a combatant has, and what on its sheet they can use."""

from tracker.base.errors import Invalid, excerpt, hint
from tracker.base.language import _
from tracker.base.strings import folded
from tracker.engine.attack.position import out_of_range
from tracker.fight import targeting
from tracker.fight.sheet import Sheet, Spell, Weapon
from tracker.fight.state import Combatant
from tracker.rules.ruleset import Ruleset
from tracker.rules.tactics import DEFAULT_TACTICS, Tactics


def kind_of(rules: Ruleset, sheet: Sheet) -> str:
    """Return the name of the sheet's own tactics if the ruleset has them, or else of those that fit it."""
    if sheet.tactics and (name := _named(rules, sheet.tactics)):
        return name
    melee = melee_weapons(sheet)
    if any(spell.heal or harms(rules, spell) for spell in sheet.spells):
        return "caster"
    if sheet.weapons and sheet.weapons[0].kind != "melee":
        return "skirmisher"
    if sheet.fearless or sheet.size in ("large", "super-large"):
        return "brute"
    return "pack" if melee and all(weapon.grip == "natural" for weapon in melee) else "soldier"


def tactics_of(rules: Ruleset, sheet: Sheet) -> Tactics:
    kind = kind_of(rules, sheet)
    return rules.tactics.get(kind) or DEFAULT_TACTICS[kind]


def check_tactics(rules: Ruleset, sheet: Sheet) -> None:
    """Refuse a sheet that names tactics which the ruleset does not have."""
    if sheet.tactics and not _named(rules, sheet.tactics):
        unknown = _("The ruleset has no tactics “{name}”.", name=excerpt(sheet.tactics))
        raise Invalid(f"{unknown} {hint(sheet.tactics, rules.tactics)}")


def _named(rules: Ruleset, name: str) -> str:
    if name in rules.tactics:
        return name
    return next((kind for kind in rules.tactics if folded(kind) == folded(name)), "")


def melee_weapons(sheet: Sheet) -> list[Weapon]:
    return [weapon for weapon in sheet.weapons if weapon.kind == "melee"]


def ranged_weapons(sheet: Sheet) -> list[Weapon]:
    """Return what can be shot, thrown or breathed. A spell's weapon is used only by casting that."""
    of_spells = {spell.weapon for spell in sheet.spells}
    return [weapon for weapon in sheet.weapons if weapon.kind != "melee" and weapon.id not in of_spells]


def harms(rules: Ruleset, spell: Spell) -> bool:
    """Tell whether the spell is plainly one for foes."""
    has_effect = spell.resistible and bool(spell.effect or spell.influence)
    return bool(spell.weapon or spell.wound or has_effect) and not targeting.helps(rules, spell)


def reaches(attacker: Combatant, weapon: Weapon, foe: Combatant) -> bool:
    """There is no map, so a foe is in range unless the GM has said how far away it is."""
    return weapon.kind == "melee" or not out_of_range(weapon, attacker.bearing(foe.id))
