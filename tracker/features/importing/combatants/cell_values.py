"""Reading a cell as people type it: `RL/11`, `3(15)`, `133F`, `L/--`, `Y`, `45*`."""

import re
from typing import NamedTuple

from tracker.core.base.errors import Invalid
from tracker.core.base.strings import bare, plain_dashes
from tracker.core.base.values import yes_or_no
from tracker.core.fight.conversion import Raw
from tracker.features.importing.combatants.columns import PAIR_KEYS, TEXT_KEYS
from tracker.features.importing.combatants.words import index

MARKS = "*†‡§¹²³⁴⁵⁶⁷⁸⁹"  # of footnotes
ARMOURS = {"No": 1, "SL": 5, "RL": 9, "Ch": 13, "Pl": 17}  # the lightest AT of each kind

_VALUES = {
    "shield": {
        "none": "no, n, false, 0, nein, kein, keiner, keins, ohne, no shield, kein Schild, ohne Schild",
        "target": "Tartsche, Faustschild, klein, buckler, target shield",
        "normal": "Normalschild, normal shield",
        "full": "Vollschild, voll, full shield",
        "wall": "Turmschild, Wandschild, wall shield",
    },
    "size": {
        "shrunk": "shrunk, geschrumpft, verkleinert",
        "normal": "normal, T, tiny, S, small, M, med, medium, W, winzig, K, klein, mittel, mittelgroß",
        "large": "large, L, LA, G, groß",
        "super-large": "superlarge, SL, H, huge, R, riesig, übergroß, supergroß",
    },
    "quality": {"magic": "magisch", "holy": "heilig", "slaying": "tötend"},
}
_VALUE_WORDS = {key: index(words) for key, words in _VALUES.items()}
_NOT_A_PLAYER = ("gm", "dm", "npc", "sl", "nsc", "meister", "spielleiter")
_TEXT_KEYS = (*TEXT_KEYS, "name", "table", "spells", "wounds", "known_as")
_ZERO_FRACTION = re.compile(r"([-+]?[0-9]+)[.,]00?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[.,'\s][0-9]{3})+")
_SCIENTIFIC = re.compile(r"[-+]?[0-9](?:[.,](?P<decimals>[0-9]{1,15}))?[Ee]\+?(?P<exponent>0?[0-9])")
_FOOTNOTE = re.compile(rf"[{MARKS}]|\[\w\]|\([a-z]\)")
_REMARK = re.compile(r"(?P<value>[^(]+)\(.*\)")
_VARYING = re.compile(r"([0-9]+) ?[A-H]")  # bestiaries say with a letter how much the value varies
_FEET = re.compile(r"([0-9]+) ?(?:'|ft\.?|feet|Fuß)")
# `RL/11`, `11 RL`, `3(15)` or `11/35`
_ARMOUR = re.compile(
    r"(?:[^\W\d][^\d(]*)?(?P<at>[0-9]+)(?:[ /]*[^\W\d]+)? ?"
    r"(?:\( ?(?:DB ?)?(?P<db>[-+]?[0-9]+) ?\)|/ ?(?P<after_slash>[-+]?[0-9]+))?"
)
_HAS_SHIELD = re.compile(r"(?:y|yes|true|j|ja|wahr|x|✓) ?(?P<bonus>[-+]?[0-9]+)?", re.IGNORECASE)
_PAIR = re.compile(r"[^:]+: *[-+]?[0-9]+ *")
_SIZE_AND_CRIT = re.compile(r"(?P<size>[^\W\d]*) ?/ ?(?P<crit>.*)")
_CRIT = re.compile(r"(?P<code>LA?|SL|II?|R|-*) ?(?P<immune>[@#]*)", re.IGNORECASE)


class CellReading(NamedTuple):
    """The values in a cell. `in_part` if the cell says more than they do, which the GM should know."""

    values: Raw
    in_part: bool = False


def is_empty(text: str) -> bool:
    return not plain_dashes(text).strip("- ") or text.casefold() == "n/a"


def is_word_for(key: str, text: str) -> bool:
    return bare(text) in _VALUE_WORDS[key]


def says_yes(text: str) -> bool:
    """Return whether a cell for the shield only says that there is one, as a module's does."""
    return bool(_HAS_SHIELD.match(text)) and not is_word_for("shield", text)


def is_players_name(heading: str, text: str) -> bool:
    """Return whether a cell under “Player” says who plays the character, and not whether anyone does."""
    if bare(heading) not in ("player", "spieler", "spielerin") or bare(text) in _NOT_A_PLAYER:
        return False
    try:
        yes_or_no(text)
    except Invalid:
        return text[0].isupper()
    return False


def read_cell(key: str, text: str) -> CellReading:
    """Return the values in a cell. What cannot be read stays as it is, to be refused with its key."""
    if key in _TEXT_KEYS:
        return CellReading({key: text})
    if key in PAIR_KEYS and not all(map(_PAIR.fullmatch, plain_dashes(text).strip(", ").split(","))):
        return CellReading({}, in_part=True)  # a description, such as “fire and cold”
    plain = _FOOTNOTE.sub("", plain_dashes(text)).strip()
    if not plain:
        return CellReading({}, in_part=True)
    reading = _read_bare(key, plain_number(key, plain))
    if not reading and (match := _REMARK.fullmatch(plain)):
        value = match["value"].strip()
        return CellReading((_read_bare(key, value) or CellReading({key: value})).values, in_part=True)
    values, in_part = reading or CellReading({"at" if key == "at_db" else key: plain_number(key, plain)})
    return CellReading(values, in_part or bool(_FOOTNOTE.search(text)))


def plain_number(key: str, text: str) -> str:
    """Undo a column's number format, which may save 45 as `45,00` or `4.5E+01`."""
    number = plain_dashes(text)
    if match := _ZERO_FRACTION.fullmatch(number):
        return match[1]
    if key == "experience" and _THOUSANDS.fullmatch(number):
        return re.sub(r"\D", "", number)
    # `1.2E+03` has lost digits, so it is left to be refused.
    if (match := _SCIENTIFIC.fullmatch(number)) and len(match["decimals"] or "") >= int(match["exponent"]):
        return f"{float(number.replace(',', '.')):.15g}"
    return text


def _read_bare(key: str, text: str) -> CellReading | None:
    if key in ("at", "at_db"):
        return _armour(text, with_db=key == "at_db")
    if key == "crit":
        return _crit(text)
    if key == "size" and (match := _SIZE_AND_CRIT.fullmatch(text)):
        size, crit = _read_bare(key, match["size"]), _crit(match["crit"])
        return size and CellReading(size.values | crit.values, crit.in_part)
    if key == "shield" and (match := _HAS_SHIELD.fullmatch(text)):
        return CellReading({key: "normal"}, in_part=bool(match["bonus"]))
    if key in _VALUE_WORDS and is_word_for(key, text):
        return CellReading({key: _VALUE_WORDS[key][bare(text)]})
    if key in ("level", "hits") and (match := _VARYING.fullmatch(text)):
        return CellReading({key: match[1]})
    if key == "move" and (match := _FEET.fullmatch(text)):
        return CellReading({key: match[1]})
    return None


def _armour(text: str, *, with_db: bool) -> CellReading | None:
    """`11/35` is only an AT and a DB where the heading says so."""
    for kind, at in ARMOURS.items():
        if match := re.fullmatch(rf"{kind} ?(\(.*)?", text, re.IGNORECASE):
            reading = _armour(f"{at}{match[1] or ''}", with_db=with_db)
            return reading and reading._replace(in_part=True)
    if not (match := _ARMOUR.fullmatch(text)) or (match["after_slash"] and not with_db):
        return None
    db = match["db"] or match["after_slash"]
    return CellReading({"at": match["at"]} | ({"db": db} if db else {}))


def _crit(text: str) -> CellReading:
    """Read how a creature takes criticals. `I` and `II` reduce them by that many steps."""
    if not (match := _CRIT.fullmatch(text)):
        return CellReading({}, in_part=True)
    code, values = match["code"].upper(), Raw()
    if code in ("L", "LA", "SL"):
        values["size"] = _VALUE_WORDS["size"][code.lower()]
    if code in ("I", "II"):
        values["crit_reduction"] = str(len(code))
    if match["immune"]:
        values["immune_stun"] = "yes"
    if "#" in match["immune"]:
        values["immune_bleed"] = "yes"
    return CellReading(values)
