"""The names of the built-in attack tables, as users read and type them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tracker.core.base.language import N_, _, translations
from tracker.core.base.strings import printable, slug

WEAPON_LABELS = {
    "dagger": N_("dagger"),
    "short-sword": N_("short sword"),
    "broadsword": N_("broadsword"),
    "scimitar": N_("scimitar"),
    "rapier": N_("rapier"),
    "two-handed-sword": N_("two-handed sword"),
    "hand-axe": N_("hand axe"),
    "battle-axe": N_("battle axe"),
    "club": N_("club"),
    "mace": N_("mace"),
    "war-hammer": N_("war hammer"),
    "morning-star": N_("morning star"),
    "flail": N_("flail"),
    "quarterstaff": N_("quarterstaff"),
    "spear": N_("spear"),
    "halberd": N_("halberd"),
    "javelin": N_("javelin"),
    "thrown-dagger": N_("thrown dagger"),
    "sling": N_("sling"),
    "short-bow": N_("short bow"),
    "long-bow": N_("long bow"),
    "composite-bow": N_("composite bow"),
    "light-crossbow": N_("light crossbow"),
    "heavy-crossbow": N_("heavy crossbow"),
    "bite": N_("bite"),
    "claw": N_("claw"),
    "sting": N_("sting"),
    "horn": N_("horn"),
    "bash": N_("bash"),
    "grapple": N_("grapple"),
    "tiny": N_("tiny animal"),
    "martial-strike": N_("martial-arts strike"),
    "martial-sweep": N_("martial-arts sweep"),
    "fire-bolt": N_("fire bolt"),
    "ice-bolt": N_("ice bolt"),
    "lightning-bolt": N_("lightning bolt"),
    "shock-bolt": N_("shock bolt"),
    "fire-ball": N_("fire ball"),
    "cold-ball": N_("cold ball"),
}


class PartyWeapon(NamedTuple):
    """A weapon of a member of the party, with the attack table that it uses."""

    owner: str
    name: str
    table: str


def table_for_label(name: str) -> str:
    """Return the built-in table that has this label in any language, or else the name unchanged."""
    return _tables_by_label().get(slug(name), name)


def with_labels(tables: Sequence[str]) -> list[str]:
    """Return every name by which these tables can be typed: the translated labels, and then their own."""
    labels = (slug(weapon_label(table)) for table in tables)
    return list(dict.fromkeys([*(label for label in labels if table_for_label(label) in tables), *tables]))


@cache
def _tables_by_label() -> dict[str, str]:
    return {
        slug(translation): table
        for table, label in WEAPON_LABELS.items()
        for translation in translations(label)[1:]
    }


def weapon_label(table: str) -> str:
    """Return a built-in table's name in the user's language, or else the name unchanged."""
    label = WEAPON_LABELS.get(slug(table))
    return _(label) if label else printable(table)
