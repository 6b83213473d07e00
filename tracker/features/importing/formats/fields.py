"""What the keys and headings of other people's files stand for, whatever their spelling."""

import re
from functools import lru_cache

from tracker.core.base.strings import bare
from tracker.core.base.values import NO, YES

_WORDS = {
    # Where a result stands
    "roll": "roll rolls total line range dice d100 w100 wurf summe zeile bereich tirada tiro rango jet",
    "low": "low lower min minimum from start begin lo von ab desde de",
    "high": "high upper max maximum to end upto hi bis hasta",
    "natural": "natural nat um unmodified unmodifiziert natürlich tsm",
    "at": "at ac armor armour armortype armourtype rk rüstung rüstungsklasse ta armadura",
    "severity": "severity sev crit critical critseverity criticalseverity column grade letter quality "
    "schwere schweregrad stufe spalte kritisch gravedad severidad crítico",
    "group": "group weapongroup category gruppe waffengruppe grupo",
    "table": "table tablename weapon weaponname attack tabelle waffe angriff tabla arma",
    "name": "name title titel nombre nom",
    "type": "type code crittype criticaltype critkind defaulttype typ art tipo",
    # What it says
    "text": "text description desc result message cell value beschreibung ergebnis texto descripción "
    "resultado",
    "shorthand": "shorthand effect effects wound effekt effekte wirkung wunde efecto efectos",
    "condition": "condition if unless when onlyif requires chance probability cover helm helmet alternate "
    "alternative bedingung wenn falls condición",
    "hits": "hits hit hp hitpoints damage dmg extrahits concussionhits extradamage treffer trefferpunkte "
    "zusatztreffer tp schaden pv daño",
    "bleed": "bleed bleeding hpr hitsrnd hitsround hitsperround hpperround blutung blutet "
    "trefferprorunde hitsprorunde sangrado sangrando",
    "stunned": "stun stunned benommen betäubt aturdido",
    "no_parry": "noparry np cantparry cannotparry unabletoparry stunnoparry stunnednoparry keineparade "
    "ohneparade sinparar",
    "must_parry": "parry p mustparry forcedparry mussparieren parieren parade debeparar",
    "down": "down downandout ooo outofaction shock helpless incapacitated paralyzed paralysed hilflos "
    "kampfunfähig schock incapacitado",
    "out": "out ko knockout knockedout unconscious coma bewusstlos ohnmächtig koma inconsciente",
    "prone": "prone knockdown knockeddown amboden liegend niedergeschlagen derribado",
    "dead": "dead death instantdeath instantkill killed kill kills slain fatal lethal deadly tot tod "
    "soforttot tödlich muerte muerto",
    "dies_in": "die dies diesin diein dying deathin deadin todeath todie untildeath mortal mortaldamage "
    "mortalwound stirbt stirbtin stirbtnach todin todnach bistod biszumtod muere muereen",
    "penalty": "penalty pen pe mod modifier malus abzug penalización",
    "bonus": "bonus modattacker attackerbonus attackermod nextswing bonificación",
}
FATES = ("dead", "dies_in", "down", "out", "prone")
# The value of an element such as `<dead/>`. Only the whole table shows whether that is a yes or a blank.
FLAG = "</>"
_TIME_WORDS = "rounds|round|rnds|rnd|rds|rd$|runden|runde|asaltos|duration|dauer"
_CASE_WORDS = r"^(if|unless|else|otherwise|with|without|wenn|falls|sonst|mit|ohne)\b|helm|armou?r|shield|^alt"
_RANGE_WORDS = "range|roll|result|total|value|wurf|tirada"

# The groups of weapons that head a fumble table's columns. The first of those for one table is preferred.
_WEAPON_GROUPS = (
    ("fumble-two-handed", "twohand|2hand|zweih(a|ae)nd|(dos|2)manos|^2h.?$"),
    ("fumble-pole-arm", "pole|^pa$|stangen"),
    ("fumble-melee", "melee|nahkampf|cuerpo|onehand|1hand|einh(a|ae)nd|(una|1)mano|^1h.?$|^hand(arms|weap)"),
    ("fumble-missile", "missile|^mis$|bows?$|ranged|fernkampf|schuss|bo(e)?gen|proyectil|^arcos?$"),
    ("fumble-elemental", "^elementa[lr]"),
    ("fumble-spell", "spell|zauber|spru(e)?ch|hechizo|conjuro|^force$"),
    ("fumble-spell", "^inform(ation)?al$"),
    ("fumble-melee", "edged|blunt"),
    ("fumble-sweep", "sweep|^wuerfe|barrido"),
    ("fumble-strike", "^(ma|martialarts?)?strik(es?|ing)$|^martialarts$|kampfkunst"),
    ("fumble-brawl", "brawl|rauf|pelea"),
    ("fumble-animal", "^animal(e?s|attacks?)?$|^tiere?$"),
    ("fumble-mounted", "mounted|beritten|montad"),
    ("fumble-thrown", "throw|^thr?$|wurfwaffe|arrojadiza"),
)


_WITHOUT_DOTS = str.maketrans("äöü", "aou")  # as typed on a keyboard without umlauts
_FIELDS = {
    bare(spelling): field
    for field, words in _WORDS.items()
    for word in words.split()
    for spelling in (word, word.translate(_WITHOUT_DOTS))
}


@lru_cache(maxsize=4096)  # every row repeats its keys
def field_of(key: str) -> str:
    """Return the field that a key such as `hitPoints`, `low_range` or `Rounds stunned` names, or ""."""
    word = bare(key)
    if word in _FIELDS:
        return _FIELDS[word]
    if (state := _FIELDS.get(re.sub("^(ist?|causes|foe|target)", "", word))) in FATES:
        return state
    if (end := _FIELDS.get(re.sub(_RANGE_WORDS, "", word))) in ("low", "high"):
        return end
    timed = _FIELDS.get(re.sub(f"(per|pro)?({_TIME_WORDS})", "", word), "")
    return {"penalty": "penalty_rounds", "dead": "dies_in", "hits": "bleed", "bonus": ""}.get(timed, timed)


def words_of(key: str) -> str:
    """Return `no helm` for `noHelm` or `no_helm`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", key).lower()


def is_case(key: str) -> bool:
    """Return whether a key such as `withoutHelm` heads effects that only apply in some cases."""
    return bool(re.search(_CASE_WORDS, words_of(key)))


def is_duration(key: str) -> bool:
    return bool(re.fullmatch(_TIME_WORDS, bare(key)))


@lru_cache(maxsize=4096)
def weapon_group(heading: str) -> tuple[str, int] | None:
    """Return the fumble table for a heading such as `one-handed arms`, and the heading's rank for it."""
    groups = enumerate(_WEAPON_GROUPS)
    return next(((table, rank) for rank, (table, words) in groups if re.search(words, bare(heading))), None)


def is_yes(value: str) -> bool:
    return bare(value) in YES | {"si", "oui", "instant", "instantly", "sofort"}


def is_no(value: str) -> bool:
    return bare(value) in NO | {"", "0", "none", "null", "non"}
