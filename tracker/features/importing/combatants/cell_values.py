"""Reading a cell as people type it: `RL/11`, `3(15)`, `133F`, `L/--`, `Y`, `45*`."""

import re
from typing import NamedTuple

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.strings import bare, plain_dashes
from tracker.core.base.values import yes_or_no
from tracker.core.fight.conversion import Raw
from tracker.features.importing.combatants.columns import TEXT_KEYS, index

MARKS = "*†‡§¹²³⁴⁵⁶⁷⁸⁹"  # of footnotes
ARMOURS = {kind: range(4 * n + 1, 4 * n + 5) for n, kind in enumerate(("no", "sl", "rl", "ch", "pl"))}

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
    "player": {"no": "GM, DM, NPC, NPCs, SL, NSC, NSCs, Meister, Spielleiter"},
    "quality": {"magic": "magisch", "holy": "heilig", "slaying": "tötend"},
}
_VALUE_WORDS = {key: index(words) for key, words in _VALUES.items()}
_TEXT_KEYS = (*TEXT_KEYS, "name", "table", "full_name", "variant", "wounds", "known_as")
_ZERO_FRACTION = re.compile(r"([-+]?[0-9]+)[.,]00?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[.,'\s][0-9]{3})+")
_SCIENTIFIC = re.compile(r"[-+]?[0-9](?:[.,](?P<decimals>[0-9]{1,15}))?[Ee]\+?(?P<exponent>0?[0-9])")
_FOOTNOTE = re.compile(rf"[{MARKS}]|\[\w\]|\([a-z]\)")
_REMARK = re.compile(r"(?P<value>[^(]+)\(.*\)")
_VARYING = re.compile(r"([0-9]+) ?[A-Ha-h]")  # bestiaries say with a letter how much the value varies
_NUMBER_FORMS = {
    "level": _VARYING,
    "hits": _VARYING,
    "move": re.compile(r"([0-9]+) ?(?:'|ft\.?|feet|Fuß)"),
    "fumble": re.compile(r"0?1 ?- ?([0-9]+)"),
}
# `RL/11`, `11 RL`, `SL`, `3(15)` or `11/35`. A bestiary's `3(15s)` has a shield in the DB.
_ARMOUR = re.compile(
    r"(?P<kind>[^\W\d][^\d(]*)?(?P<at>[0-9]{1,9})?(?:[ /]*(?P<kind_after>[^\W\d]+))? ?"
    r"(?:\( ?(?:DB ?)?(?P<db>[-+]?[0-9]+) ?(?P<shield>s)?\)|/ ?(?P<after_slash>[-+]?[0-9]+))?"
)
_HAS_SHIELD = re.compile(r"(?:y|yes|true|j|ja|wahr|x|✓) ?(?P<bonus>[-+]?[0-9]+)?", re.IGNORECASE)
_SIZE_AND_CRIT = re.compile(r"(?P<size>[^\W\d]*) ?/ ?(?P<crit>.*)")
_CRIT = re.compile(r"(?P<code>LA?|SL|II?|(?-i:ll)|R|-*) ?(?P<immune>[@#]*)", re.IGNORECASE)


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
    if bare(heading) not in ("player", "spieler", "spielerin") or is_word_for("player", text):
        return False
    try:
        yes_or_no(text)
    except Invalid:
        return text[0].isupper() or len(text) > len("false")
    return False


def read_cell(key: str, text: str) -> CellReading:
    """Return the values in a cell. What cannot be read stays as it is, to be refused with its key."""
    if key in _TEXT_KEYS:
        return CellReading({key: text})
    plain = _FOOTNOTE.sub("", plain_dashes(text)).strip()
    if not plain:
        return CellReading({}, in_part=True)
    reading, own = _read_bare(key, plain_number(key, plain)), "at" if key == "at_db" else key
    if not reading and (match := _REMARK.fullmatch(plain)):
        value = match["value"].strip()
        return CellReading((_read_bare(key, value) or CellReading({own: value})).values, in_part=True)
    values, in_part = reading or CellReading({own: plain_number(key, plain)})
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
        usual = {} if crit.in_part else {"size": "normal"}  # `L/--` is large, but takes the usual criticals
        return size and CellReading(size.values | usual | crit.values, crit.in_part)
    if key == "shield" and (match := _HAS_SHIELD.fullmatch(text)):
        return CellReading({key: "normal"}, in_part=bool(match["bonus"]))
    if key in _VALUE_WORDS and is_word_for(key, text):
        return CellReading({key: _VALUE_WORDS[key][bare(text)]})
    if key in _NUMBER_FORMS and (match := _NUMBER_FORMS[key].fullmatch(text)):
        return CellReading({key: match[1]})
    return None


def _armour(text: str, *, with_db: bool) -> CellReading | None:
    """`11/35` is only an AT and a DB where the heading says so. A lone kind of armour stays as it is."""
    if not (match := _ARMOUR.fullmatch(text)) or (match["after_slash"] and not with_db):
        return None
    kind = (match["kind"] or match["kind_after"] or "").strip(" /")
    at, of_its_kind = match["at"] or ("1" if bare(kind) == "no" else kind), ARMOURS.get(bare(kind))
    if match["at"] and of_its_kind and int(at) not in of_its_kind:
        sentence = _("“{text}” cannot be right, since {kind} is AT {least} to {most}.")
        raise Invalid(
            sentence.format(text=excerpt(text), kind=kind, least=of_its_kind[0], most=of_its_kind[-1])
        )
    db = match["db"] or match["after_slash"]
    return CellReading({"at": at} | ({"db": db} if db else {}), in_part=bool(match["shield"]))


def _crit(text: str) -> CellReading:
    """Read how a creature takes criticals. `I` and `II` reduce the usual ones by that many steps."""
    if not (match := _CRIT.fullmatch(text)):
        return CellReading({}, in_part=True)
    code, values = match["code"].upper(), Raw()
    if code in ("L", "LA", "SL"):
        values["size"] = _VALUE_WORDS["size"][code.lower()]
    elif code:
        values["size"] = "normal"
    if code in ("I", "II", "LL"):
        values["crit_reduction"] = str(len(code))
    if match["immune"]:
        values["immune_stun"] = "yes"
    if "#" in match["immune"]:
        values["immune_bleed"] = "yes"
    return CellReading(values)
