"""Splitting a cell into attacks: `83bs`, `57 L Ho/43 M Ts`, `+57 large Horn`, `mace:60, dagger 30`."""

import re
from typing import NamedTuple

from tracker.core.base.strings import plain_dashes
from tracker.core.fight.sheet_data import parse_weapon_list
from tracker.features.importing.combatants.cell_values import MARKS, is_empty

# Not within brackets.
_SEPARATOR = re.compile(r"(?:[,;|&]|/(?![rR]d\b)| (?:and|or|und|oder) )(?![^(]*\)|[^\[]*\])")
# Signs for footnotes, counts such as `2x`, and a bestiary's words on when and how often an attack is made
_MARK = re.compile(
    rf"[{MARKS}«»√✓!<>]|\[[^\]]*\]|\([a-z]\)|\( ?(?:[0-9] ?[x×]|[x×] ?[0-9]) ?\)|\b[x×][2-9]\b|^[2-9] ?[x×]"
    r"|(?<=[a-z]) ?\+?[0-9]+ ?%| [nsNS][/.][rR]d\b\.?| opt\b|(?<=[a-z]) ?\+ ?[a-z]+$"
)
_OB = r"(?:OB:? ?)?(?P<ob>(?:-|\+ ?)?[0-9]{1,9})(?: ?OB\b)?"
_WORDS = r"(?P<words>(?:2-?[hH]|[^\W\d])[^\d:]*?)"
_REST = r"(?: ?(?P<rest>\(.*\)))?"
_FORMS = (
    re.compile(rf"{_OB}{_REST}"),  # 83
    re.compile(rf"{_WORDS}[ :=]*?\(?{_OB}\)?{_REST}"),  # mace 60
    re.compile(rf"{_OB}[-: ]*\(?{_WORDS}(?:\)|{_REST})"),  # 83bs
    # After an animal's attack, a bestiary says how often it is used.
    re.compile(rf"{_OB} ?(?P<words>[TSMLH] ?[A-Z][a-z]|[A-Z][a-z]) ?(?P<rest>[0-9]+)"),
)
_IN_A_ROW = (
    re.compile(r"(?<=[^\W\d]) (?=[-+]?[0-9]+ ?[^\W\d])"),  # 83bs 47sb
    re.compile(r"(?<=[0-9]) (?=[^\W\d])"),  # mace 60 sling 30
)
_NO_ATTACK = re.compile(r"0* ?(?:x+|-+|none|no|keine?|nil)|0", re.IGNORECASE)


class Attack(NamedTuple):
    """Its `words` or its `ob` may be missing. `in_part` if the `text` says more than they do."""

    text: str
    words: str = ""
    ob: str = ""
    table: str = ""
    in_part: bool = False


def split_attacks(cell: str) -> list[Attack]:
    parts = [part.strip() for part in _SEPARATOR.split(cell)]
    return [attack for part in parts if not is_empty(part) for attack in _attacks(part)]


def is_no_attack(text: str) -> bool:
    """Return whether a cell only says that there is none, as `0xx` does."""
    return bool(_NO_ATTACK.fullmatch(text))


def _attacks(text: str) -> list[Attack]:
    if attack := _attack(text):
        return [attack]
    for border in _IN_A_ROW:
        several = [_attack(part) for part in border.split(text)]
        if all(attack and attack.words for attack in several):
            return list(filter(None, several))
    if ":" in text or re.search(r" [-+]?[0-9]+$", text):  # Orcrist:broadsword:95
        (weapon,) = parse_weapon_list(text.replace(",", " ").replace(";", " "))
        name, table = weapon["name"], weapon["table"]
        return [Attack(text, name, weapon.get("ob", "").strip(), "" if table == name else table)]
    return [Attack(text, text)]


def _attack(text: str) -> Attack | None:
    bare = " ".join(_MARK.sub("", plain_dashes(text)).split())
    for form in _FORMS:
        if match := form.fullmatch(bare):
            words = match.groupdict().get("words", "").strip()
            return Attack(
                text, words, match["ob"].replace(" ", ""), in_part=bool(match["rest"] or _MARK.search(text))
            )
    return None
