"""The kinds of spell to start from. A spell that is `like` one needs only what sets it apart.

Their numbers are this project's own, and are only there to be changed.
"""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.core.base.errors import Invalid, Mistake, excerpt
from tracker.core.base.language import N_, _
from tracker.core.base.strings import folded, slug
from tracker.core.base.values import one_of
from tracker.core.fight.conversion import Raw
from tracker.core.tables.weapon_names import table_for_label


class SpellTemplate(NamedTuple):
    """A kind of spell, with its default `values`. The short form `asks` for the keys that usually differ.

    It attacks if it has a `table`, which like `ob` is then its weapon's. `unit` is what a bare number heals,
    such as "bl" for bleeding.
    """

    label: str
    summary: str
    values: Mapping[str, object]
    asks: tuple[str, ...]
    unit: str = ""

    @property
    def attacks(self) -> bool:
        return "table" in self.values


# The keys of a spell that attacks which are really its weapon's, each with the weapon's name for it
OF_THE_WEAPON = {"ob": "ob", "table": "table", "failure": "fumble", "ranges": "ranges"}

SPELL_TEMPLATES = {
    "bolt": SpellTemplate(
        N_("Bolt"), N_("attacks one target"), {"level": 4, "table": "fire-bolt"}, ("ob", "level", "table")
    ),
    "ball": SpellTemplate(
        N_("Ball"),
        N_("attacks several with one roll"),
        {"level": 8, "table": "fire-ball"},
        ("ob", "level", "table"),
    ),
    "healing": SpellTemplate(
        N_("Healing"), N_("gives hits back"), {"level": 3, "heal": "2d10"}, ("heal", "level")
    ),
    "staunching": SpellTemplate(
        N_("Staunching"), N_("stops bleeding"), {"level": 2, "heal": "3bl"}, ("heal", "level"), "bl"
    ),
    "stun-relief": SpellTemplate(
        N_("Stun relief"),
        N_("takes rounds of stun away, also the caster's own"),
        {"level": 2, "stars": 2, "heal": "3st"},
        ("heal", "level", "stars"),
        "st",
    ),
    "sleep": SpellTemplate(
        N_("Sleep"),
        N_("those who fail to resist cannot act"),
        {"level": 3, "resistible": True, "effect": "sleep", "rounds": 4},
        ("rounds", "level"),
    ),
    "haste": SpellTemplate(
        N_("Haste"),
        N_("more actions in a round"),
        {"level": 6, "kind": "support", "effect": "haste", "rounds": 3},
        ("rounds", "level", "haste"),
    ),
    "blessing": SpellTemplate(
        N_("Blessing"),
        N_("raises OB and DB"),
        {"level": 3, "kind": "support", "effect": "bless", "rounds": 6},
        ("rounds", "level", "ob", "db"),
    ),
    "power-word": SpellTemplate(
        N_("Power word"),
        N_("comes first, and wounds those who fail to resist"),
        {"level": 6, "kind": "power-word", "resistible": True, "wound": "2st"},
        ("wound", "level"),
    ),
}


def from_template(spell: Raw, weapons: list[Raw]) -> tuple[Raw, list[Raw]]:
    """Return the data of a spell with its `like` spelled out, and of the weapons with the one it needs."""
    own = {key: value for key, value in spell.items() if key != "like"}
    if "like" not in spell:
        return own, weapons
    try:
        template = SPELL_TEMPLATES[one_of(spell["like"], tuple(SPELL_TEMPLATES))]
    except Invalid as error:
        raise _mistake(spell, "like", str(error)) from None
    data = {**template.values, **own}
    if template.unit and (heal := str(data["heal"]).strip())[-1:].isdigit():
        data["heal"] = heal + template.unit
    return _with_weapon(data, weapons) if template.attacks else (data, weapons)


def _with_weapon(data: Raw, weapons: list[Raw]) -> tuple[Raw, list[Raw]]:
    """Link the spell to the weapon of its table and OB, which is made and named for it if there is none."""
    spell = {key: value for key, value in data.items() if key not in OF_THE_WEAPON}
    own = {theirs: data[key] for key, theirs in OF_THE_WEAPON.items() if key in data}
    if "weapon" in spell:
        if "ob" in data:
            raise _mistake(
                spell, "ob", _("The spell attacks with its weapon's OB. Give only one of the two.")
            )
        return spell, weapons
    for weapon in weapons:
        if _table(weapon) == _table(data) and str(data.get("ob", weapon.get("ob"))) == str(weapon.get("ob")):
            changed = weapon | {key: own[key] for key in own.keys() - {"ob", "table"}}
            return spell | {"weapon": _name(weapon)}, [changed if old is weapon else old for old in weapons]
    if "ob" not in data:
        raise _mistake(spell, "ob", _("Give the OB with which the spell attacks."))
    name = str(spell.get("name", data["table"]))
    if any(folded(_name(weapon)) == folded(name) for weapon in weapons):
        raise _mistake(spell, "name", _("A weapon is called “{name}” already.", name=excerpt(name)))
    weapon = {"name": name, **own, "kind": "elemental"}
    return spell | {"weapon": name}, [*weapons, weapon]


def _name(weapon: Raw) -> str:
    return str(weapon.get("name", weapon.get("table", "")))


def _table(weapon: Raw) -> str:
    return table_for_label(slug(str(weapon.get("table", _name(weapon)))))


def _mistake(spell: Raw, key: str, reason: str) -> Invalid:
    return Invalid(Mistake(reason, ("spells", excerpt(spell.get("name", "")), key)))
