"""Criticals in words. Location and harm are translated apart, so neither has to bend to the other."""

from tracker.base.language import N_, _
from tracker.base.strings import printable
from tracker.tables.builtin.critical_effects import HARMS
from tracker.tables.model import Entry

LOCATIONS = {
    "head": N_("head"),
    "face": N_("face"),
    "neck": N_("neck"),
    "shoulder": N_("shoulder"),
    "upper-arm": N_("upper arm"),
    "forearm": N_("forearm"),
    "hand": N_("hand"),
    "chest": N_("chest"),
    "back": N_("back"),
    "ribs": N_("ribs"),
    "belly": N_("belly"),
    "hip": N_("hip"),
    "thigh": N_("thigh"),
    "knee": N_("knee"),
    "shin": N_("shin"),
    "foot": N_("foot"),
}
_TABLE_NAMES = {
    "slash": N_("slash"),
    "puncture": N_("puncture"),
    "crush": N_("crush"),
    "grapple": N_("grapple"),
    "unbalance": N_("unbalance"),
    "tiny": N_("tiny"),
    "heat": N_("heat"),
    "cold": N_("cold"),
    "electricity": N_("electricity"),
    "impact": N_("impact"),
    "strike": N_("martial-arts strike"),
    "sweep": N_("martial-arts sweep"),
    "stun": N_("stun"),
    "stress": N_("stress"),
    "large": N_("large creature"),
    "super-large": N_("super-large creature"),
    "fumble-melee": N_("melee fumble"),
    "fumble-missile": N_("missile fumble"),
    "fumble-spell": N_("spell fumble"),
}


def describe(entry: Entry) -> str:
    """The entry's own text, or a sentence such as “Thigh: a deep cut.”; empty if it has neither."""
    if entry.text:
        return printable(entry.text)
    location, harm = location_name(entry.location), _worded(entry.harm, HARMS)
    if location and harm:
        sentence = _("{location}: {harm}.", location=location, harm=harm)
    else:
        sentence = f"{location or harm}." if location or harm else ""
    return sentence[:1].upper() + sentence[1:]


def location_name(key: str) -> str:
    return _worded(key, LOCATIONS)


def table_name(critical_table: str) -> str:
    return _worded(critical_table, _TABLE_NAMES)


def _worded(key: str, words: dict[str, str]) -> str:
    """A save from another version may hold a key that this one lacks; the key itself then has to do."""
    return _(words[key]) if key in words else printable(key).replace("-", " ")
