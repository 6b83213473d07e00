"""The headings of a list of combatants. English and German are always both understood."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from attrs import fields_dict

from tracker.core.base.language import translations
from tracker.core.base.strings import bare
from tracker.core.fight.sheet import Sheet, Weapon
from tracker.core.library.combatants.entries import EntryExtras
from tracker.core.rules.keys import Key, keys_of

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
# Abbreviations and looser words. They yield to a heading above, and no misspelling of them is looked for.
_LOOSE_HEADINGS = {
    "name": "NPC, NSC, NPC name, NSC Name, character name, creature name, monster name, Charaktername, "
    "Person, Wesen, Tier, Gegner, animal, beast, nom",
    "full_name": "full name, long name, voller Name",
    "variant": "variant, subtype, Variante, Unterart",
    "hits": "hit, hts, hit pts, health, total hits, base hits, hits max, HP max, max HP, max hit points, "
    "hit points max, maximum hits, LeP, Trefferpkt, max TP, PV, PdC, body development, body dev",
    "at": "armour class, armor class, AC, Rüstungsart, Rüst, TA",
    "at_db": "AT DB, armour DB, armor DB, RK DB, RT DB, Rüstung DB",
    "db": "def, def bonus, defence bonus, defense bonus, total DB, Verteidigung, Verteidigungsbonus, BD",
    "db_missile": "DBm",
    "shield": "Sh, Shd, Shld, Sch, has shield, shield type",
    "move": "base rate, base movement, movement rate, move rate, BMR, Grundbewegung",
    "size": "Sz, size crit, creature size, Größe Krit",
    "crit": "crit, crit type, crit code, Krit, crits, critical size, critical table, "
    "critical procedure, stun bleeding",
    "level": "lv, lev, St, Stf, niveau, nivel",
    "power_points": "PPs, power pts, Powerpunkte, Kraftpunkte, power point development",
    "skills": "skill, Fertigkeit, Fähigkeiten, Talente",
    "resistances": "RRs, resistance rolls, Widerstandswürfe, Resistenzen",
    "herbs": "herbs, herb, potions, Kräuter, Tränke",
    "ammunition": "shots, ammo, ammunition, arrows, arrow, crossbow bolts, Munition, Pfeile, Bolzen",
    "count": "Anz, qty, quantity",
    "player": "is player, is PC",
    "notes": "description, special, Beschreibung, Besonderes, Besonderheiten, Kommentar, Anmerkung",
}
_LOOSE_WEAPON_HEADINGS = {
    "name": "wpn, att, atk, weapon name, attack name, attack type, Bewaffnung",
    "ob": "OBs, offence, offense, offence bonus, offense bonus, off bonus, attack bonus, Angriffsbonus, BO",
}
_MELEE = "melee|mêlée|mele|mel|nahkampf|nah|nk"
_MISSILE = "missiles?|msle|mssl|msl|miss|mis|ranged|fernkampf|fern|fk"
_ORDINALS = {"primary": "1", "main": "1", "haupt": "1", "secondary": "2", "zweit": "2", "tertiary": "3"}
_OFFENSIVE = re.compile("ob|offen|attack|angriff")
_DEFENSIVE = re.compile("db|defen")
_SIMILARITY = 0.8
_SHORTEST_MISSPELLING = 4
_MISREAD = str.maketrans("i1", "ll")  # a scanner makes `Ivl` or `Lv1` of `lvl`
_QUALIFIED = re.compile(r"(.+)[ _](?:en|de|base|raw|text)", re.IGNORECASE)  # `name_en`, `hits_base`
_WORD = re.compile(r"[A-ZÄÖÜ]+(?![a-zäöü]{2})|[A-ZÄÖÜ]?[a-zäöüß]+")
# Headings that name one entry of a list, such as `RR poison`, `Skill: Swimming` and `Running`
ONE_OF_A_LIST = {
    "resistances": re.compile(
        r"(?:RR|WW|(?i:rr\b|rr_|resistance|widerstand))[\W_]*(?:vs\W+|gegen )?(\w.*)"
        r"|(.+?)[\W_]*(?:RR|WW|(?i:[ _]rr|resistance))"
    ),
    "skills": re.compile(
        r"(?:skill|fertigkeit)[\W_]+(\D+)|(running|sprinting|acrobatics|tumbling|climbing|swimming|riding"
        r"|perception|stalking|hiding|laufen|akrobatik|klettern|schwimmen|reiten|wahrnehmung|schleichen)",
        re.IGNORECASE,
    ),
}

FIGURES = ("level", "hits", "at", "at_db", "db", "db_melee", "db_missile", "db_elemental")
LISTS = ("skills", "resistances", "herbs", "spells", "ammunition", "carried")
REPEATABLE = ("notes", "crit", *LISTS)  # several columns may have these

MISSILE = 100  # the number of the weapon in the columns for missiles
UNNUMBERED = 50  # weapons without a number count from here, clear of those in headings such as `OB 2`


class Column(NamedTuple):
    """The key that a column fills. `weapon` numbers the weapon from 1, and is 0 for the combatant itself."""

    key: str
    weapon: int = 0


def index(words: dict[str, str]) -> dict[str, str]:
    """Turn lists of synonyms by key into the key for the `bare` form of each synonym."""
    return {bare(word): key for key, synonyms in words.items() for word in synonyms.split(", ")}


def _labels(key: Key) -> list[str]:
    """Return what the forms call a key in each language, without any example."""
    return [re.split("[,:]", label)[0] for label in translations(key.label)]


_SHEET_KEYS = [key for key in keys_of(Sheet) if key.name != "weapons"]
# The keys of the sheet whose cells hold a number, a yes or no, and a text
NUMBER_KEYS, SWITCH_KEYS, TEXT_KEYS = (
    tuple(key.name for key in _SHEET_KEYS if key.type is held) for held in (int, bool, str)
)

# Every key is a heading by its name and by its label, so the lists above have only other words for it.
# A weapon's key follows the word for a weapon, since a creature may have a “kind” too. A column of
# “items” is mostly equipment, and would not say what each does.
_KEYS = [key for cls in (Sheet, EntryExtras) for key in fields_dict(cls) if key not in ("weapons", "items")]
_LABELS = {key.name: ", ".join(_labels(key)) for key in _SHEET_KEYS}
_WEAPON_LABELS = {
    key.name: ", ".join(
        f"{weapon} {word}" for weapon in ("weapon", "Waffe") for word in (key.name, *_labels(key))
    )
    for key in keys_of(Weapon)
}
_COMBATANT_KEYS = index({key: key for key in _KEYS}) | index(_HEADINGS)
_WEAPON_KEYS = index(_WEAPON_HEADINGS)
_ALL_COMBATANT_KEYS = index(_LABELS) | index(_LOOSE_HEADINGS) | _COMBATANT_KEYS
_ALL_WEAPON_KEYS = index(_WEAPON_LABELS) | index(_LOOSE_WEAPON_HEADINGS) | _WEAPON_KEYS


@lru_cache(maxsize=4096)  # each object of a JSON file has its keys again
def column_of(heading: str) -> Column | None:
    """Return the column that a heading names, if any. A remark in brackets is ignored, unless it is known.

    `Waffe 2`, `OB2` and `2. Waffe` belong to the second weapon.
    """
    whole = _loose_column(bare(heading))
    if whole and not whole.weapon:
        return whole
    if column := plain_column_of(heading) or whole or _loose_column(bare(_without_remark(heading))):
        return column
    if qualified := _QUALIFIED.fullmatch(heading[:80]):
        return column_of(qualified[1])
    if bare(heading).translate(_MISREAD) in ("lvl", "level"):
        return Column("level")
    return next((Column(key) for key, form in ONE_OF_A_LIST.items() if form.fullmatch(heading[:80])), None)


def figure_in(heading: str) -> str:
    """Return the figure that a heading mentions among other words, as `Start HP` does the hits."""
    columns = filter(None, (column_of(word) for word in _WORD.findall(heading[:80]) if word != "St"))
    keys = [column.key for column in columns if column.key in FIGURES]
    return keys[0] if keys else ""


def plain_column_of(heading: str) -> Column | None:
    """Return the column that a heading names beyond doubt."""
    words = (bare(heading), bare(_without_remark(heading)))
    return next(filter(None, (_look_up(word, _COMBATANT_KEYS, _WEAPON_KEYS) for word in words)), None)


def headings_for(key: str) -> list[str]:
    """Return all the words for one of the combatant's own values."""
    listed = (words[key] for words in (_HEADINGS, _LOOSE_HEADINGS, _LABELS) if key in words)
    return [key.replace("_", " "), *(word for words in listed for word in words.split(", "))]


@lru_cache(maxsize=4096)
def nearest_heading(heading: str) -> str | None:
    """Return the known heading of which this one seems to be a misspelling. That is never a DB for an OB."""
    if len(word := bare(heading[:80])) < _SHORTEST_MISSPELLING:
        return None
    listed = (*_HEADINGS.values(), *_WEAPON_HEADINGS.values(), *_KEYS)
    known = {bare(known): known for words in listed for known in words.split(", ")}
    for meant, other in ((_OFFENSIVE, _DEFENSIVE), (_DEFENSIVE, _OFFENSIVE)):
        if meant.search(word):
            known = {key: text for key, text in known.items() if not other.search(key)}
    nearest = get_close_matches(word, known, n=1, cutoff=_SIMILARITY)
    return known[nearest[0]] if nearest else None


def _without_remark(heading: str) -> str:
    return re.sub(r"[(\[].*", "", heading)


def _look_up(word: str, combatant_keys: dict[str, str], weapon_keys: dict[str, str]) -> Column | None:
    if key := combatant_keys.get(word):
        return Column(key)
    if match := re.fullmatch(r"(\D*)([1-9][0-9]?)?(\D*)", word[:80]):
        before, number, after = match.groups()
        if key := weapon_keys.get(before + after):
            return Column(key, int(number or 1))
    return None


def _loose_column(word: str) -> Column | None:
    """Also understand a heading with a word for its kind of attack, such as `Msle OB` or `2nd attack`."""
    if word in ("primary", "secondary", "tertiary"):
        word += "attack"
    word = re.sub(r"(?<=\d)(st|nd|rd|th)", "", word)
    word = re.sub("^(" + "|".join(_ORDINALS) + ")", lambda found: _ORDINALS[found[0]], word)
    if column := _look_up(word, _ALL_COMBATANT_KEYS, _ALL_WEAPON_KEYS):
        return column
    for kind, db, first in ((_MELEE, "db_melee", 1), (_MISSILE, "db_missile", MISSILE)):
        rest, found = re.subn(f"^({kind})|(vs|gegen)?({kind})$", "", word, count=1)
        column = _look_up(rest if rest not in ("", "bonus") else "ob", _ALL_COMBATANT_KEYS, _ALL_WEAPON_KEYS)
        if found and column == Column("db"):
            return Column(db)
        if found and column and column.weapon:
            return Column(column.key, first + column.weapon - 1)
    return None
