"""The headings and values of a spreadsheet of combatants. English and German are always both understood."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from attrs import fields_dict

from tracker.base.language import translations
from tracker.base.strings import slug
from tracker.fight.sheet import BOOK, Sheet
from tracker.library.combatants.entries import EntryExtras
from tracker.tables.weapon_names import WEAPON_LABELS

_HEADINGS = {
    "name": "character, creature, monster, combatant, Charakter, Figur, Kreatur, Kämpfer, Bezeichnung",
    "side": "faction, team, Seite, Partei, Gruppe",
    "hits": "HP, hit points, concussion hits, max hits, TP, Treffer, Trefferpunkte, LP, Lebenspunkte",
    "at": "armour, armor, armour type, armor type, RK, RT, Rüstung, Rüstungsklasse, Rüstungstyp",
    "db": "defensive bonus, defence, defense, Defensivbonus",
    "db_melee": "melee DB, DB Nahkampf",
    "db_missile": "missile DB, DB Fernkampf",
    "db_elemental": "elemental DB, DB Elementar",
    "shield": "Schild",
    "constitution": "con, Konstitution, KO",
    "move": "movement, base move, Bewegung, Bewegungsweite, Bewegungsreichweite, BW",
    "size": "Größe",
    "level": "lvl, Stufe, Grad",
    "experience": "XP, EP, exp, experience points, Erfahrung, Erfahrungspunkte",
    "ambush": "Hinterhalt",
    "haste": "Hast",
    "resistance": "RR, Widerstand, WW",
    "power_points": "PP, Magiepunkte, MP",
    "power_spent": "PP spent, verbrauchte Magiepunkte, verbrauchte MP",
    "immune_stun": "immun gegen Benommenheit",
    "immune_bleed": "immun gegen Blutung",
    "player": "PC, player character, Spieler, Spielerin, SC, Spielercharakter",
    "leader": "Anführer",
    "fearless": "furchtlos",
    "hidden": "verborgen, versteckt",
    "morale": "Moral",
    "morale_bonus": "Moralbonus",
    "count": "number, Anzahl",
    "wounds": "Wunden",
    "notes": "note, comment, comments, remarks, Notiz, Notizen, Bemerkung, Bemerkungen, Anmerkungen",
    "spells": "spell, Zauber, Sprüche",
}
_WEAPON_HEADINGS = {
    "name": "weapon, weapons, attack, attacks, Waffe, Waffen, Angriff, Angriffe",
    "ob": "OB, offensive bonus, weapon OB, attack OB, Offensivbonus, Waffe OB, OB Waffe",
    "table": "table, attack table, weapon table, Tabelle, Angriffstabelle, Waffe Tabelle",
    "fumble": "fumble, Patzer",
    "quality": "quality, Qualität",
}
_VALUES = {
    "shield": {
        "none": "no, 0, nein, kein, keiner, keins, ohne",
        "target": "Tartsche, Faustschild, klein",
        "normal": "Normalschild",
        "full": "Vollschild, voll",
        "wall": "Turmschild, Wandschild",
    },
    "size": {
        "shrunk": "geschrumpft, verkleinert",
        "large": "groß",
        "super-large": "superlarge, übergroß, supergroß",
    },
    "quality": {"magic": "magisch", "holy": "heilig", "slaying": "tötend"},
}
_GERMAN_TABLES = {
    BOOK: "Buch",
    "dagger": "Dolch",
    "short-sword": "Kurzschwert",
    "broadsword": "Breitschwert",
    "scimitar": "Krummsäbel",
    "two-handed-sword": "Zweihänder, Zweihandschwert, Bihänder",
    "hand-axe": "Handaxt, Beil",
    "battle-axe": "Streitaxt",
    "club": "Keule, Knüppel",
    "mace": "Streitkolben",
    "war-hammer": "Kriegshammer, Streithammer",
    "morning-star": "Morgenstern",
    "flail": "Flegel, Streitflegel",
    "quarterstaff": "Kampfstab",
    "spear": "Speer",
    "halberd": "Hellebarde",
    "javelin": "Wurfspeer",
    "thrown-dagger": "Wurfdolch",
    "sling": "Schleuder",
    "short-bow": "Kurzbogen",
    "long-bow": "Langbogen",
    "composite-bow": "Kompositbogen",
    "light-crossbow": "leichte Armbrust",
    "heavy-crossbow": "schwere Armbrust",
    "bite": "Biss",
    "claw": "Klaue, Klauen, Kralle",
    "sting": "Stachel",
}

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "-": ""})
_SIMILARITY = 0.8


class Column(NamedTuple):
    """The key that a column fills. `weapon` numbers the weapon from 1, and is 0 for the combatant itself."""

    key: str
    weapon: int = 0


def _normalise(text: str) -> str:
    return slug(text).casefold().translate(_UMLAUTS)


def _index(words: dict[str, str]) -> dict[str, str]:
    """Turn lists of synonyms by key into the key for each normalised synonym."""
    return {_normalise(word): key for key, synonyms in words.items() for word in synonyms.split(", ")}


_KEYS = [key for cls in (Sheet, EntryExtras) for key in fields_dict(cls) if key != "weapons"]
_COMBATANT_KEYS = _index({key: key for key in _KEYS}) | _index(_HEADINGS)
_WEAPON_KEYS = _index(_WEAPON_HEADINGS)
_VALUE_WORDS = {key: _index(words) for key, words in _VALUES.items()}


def column_of(heading: str) -> Column | None:
    """Return the column that a heading names, if any. A remark in brackets is ignored.

    `Waffe 2`, `OB2` and `2. Waffe` belong to the second weapon.
    """
    for text in (heading, re.sub(r"[(\[].*", "", heading)):
        if key := _COMBATANT_KEYS.get(word := _normalise(text)):
            return Column(key)
        if match := re.fullmatch(r"(\D*)([1-9][0-9]?)?(\D*)", word):
            before, number, after = match.groups()
            if key := _WEAPON_KEYS.get(before + after):
                return Column(key, int(number or 1))
    return None


def nearest_heading(heading: str) -> str | None:
    """Return the known heading of which this one seems to be a misspelling, if there is one."""
    listed = (*_HEADINGS.values(), *_WEAPON_HEADINGS.values(), *_KEYS)
    known = {_normalise(word): word for words in listed for word in words.split(", ")}
    nearest = get_close_matches(_normalise(heading[:80]), known, n=1, cutoff=_SIMILARITY)
    return known[nearest[0]] if nearest else None


def standard_value(key: str, text: str) -> str:
    """Return our word for a cell's text, such as `full` for the shield `Vollschild`, or else the text."""
    return _VALUE_WORDS[key].get(_normalise(text), text) if key in _VALUE_WORDS else text


class TableNames:
    """Finds the table that a weapon's name means: `Langbogen` and `longbow` are `long-bow`."""

    def __init__(self, known: Iterable[str]) -> None:
        labels = {table: ", ".join(translations(label)) for table, label in WEAPON_LABELS.items()}
        self._tables = _index(_GERMAN_TABLES) | _index(labels) | {_normalise(name): name for name in known}

    def __getitem__(self, name: str) -> str:
        return self._tables.get(_normalise(name), name)
