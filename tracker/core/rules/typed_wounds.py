"""The other ways to write a wound: the signs of other books, and what a GM types in a hurry."""

import re
from functools import lru_cache

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.strings import plain_dashes
from tracker.core.rules.wounds import Wound, parse_wound

_SIGNS = {
    sign: unit for unit, signs in {"st": "∑Σ*", "np": "∏Π@", "p": "πxX", "bl": "∫!"}.items() for sign in signs
}
# Written as one sign, these share their number: `3∑∏` is three rounds stunned and unable to parry.
_STUNNED_WITHOUT_PARRY = re.compile("[∑Σ*][∏Π@]")
# An x before other letters is part of a word.
_SIGN = re.compile(rf"(?:(?<![+0-9])([0-9]+) ?)?(?![xX][a-wyzA-WYZ])([{''.join(_SIGNS)}])")
# A number on its own: not in brackets, not after a loose dash, and not before its unit.
_BARE_NUMBER = re.compile(
    r"(?<![^\s,])(?<!- )([-+]?[0-9]{1,5})(?![^\s,])(?! *\)| (?:h|bl|st|np|dn|die|p)\b)", re.IGNORECASE
)
_HITS = re.compile(r"[0-9] ?h", re.IGNORECASE)


def parse_any_shorthand(text: str) -> Wound:
    """Read our shorthand, or one with the signs of other books: `+3H – 2∑ ∏` is `+3h 2st 1np`."""
    return parse_wound(_without_signs(text).replace(" - ", " "))


@lru_cache  # tactics weigh each spell's wound in every round
def parse_typed_wound(text: str) -> Wound:
    """Like `parse_any_shorthand`, but `15` is also `15h`, and `-10` is `(-10)`.

    A table's cells are not read so, because there a number may be part of the text.
    """
    spelled = _without_signs(text)
    bare_hits = [number for number in _BARE_NUMBER.findall(spelled) if not number.startswith("-")]
    with_units = _BARE_NUMBER.sub(_with_unit, spelled)
    # In `wound Orc 3 +5h` the 3 is the rest of a mistaken name.
    if bare_hits and len(_HITS.findall(with_units)) > 1:
        raise Invalid(_("“{text}” gives the hits twice. Give one number for them.", text=excerpt(text)))
    return parse_any_shorthand(with_units)


def _without_signs(text: str) -> str:
    joined = _STUNNED_WITHOUT_PARRY.sub("@", plain_dashes(text).strip())
    return _SIGN.sub(lambda match: f" {match[1] or 1}{_SIGNS[match[2]]} ", joined)


def _with_unit(number: re.Match[str]) -> str:
    return f"({number[0]})" if number[0].startswith("-") else f"{number[0]}h"
