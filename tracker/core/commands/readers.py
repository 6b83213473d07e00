"""Functions that turn the typed text of an option into its value, or raise Invalid."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from tracker.core.base import values
from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import N_, _, translations
from tracker.core.base.limits import LONGEST_NAME, LONGEST_TEXT
from tracker.core.base.strings import check_visible, folded, plain_dashes
from tracker.core.rules.movement import FALL
from tracker.core.rules.wound_dice import MOST_DICE, MOST_SIDES

T = TypeVar("T")


def number(least: int, most: int) -> Callable[[str], int]:
    """Return a reader of whole numbers within these bounds."""

    def read(text: str) -> int:
        value = values.whole_number(text)
        values.check_bounds(value, least, most)
        return value

    return read


def choice(choices: Sequence[values.Word]) -> Callable[[str], values.Word]:
    return lambda text: values.one_of(text, choices)


def several(read: Callable[[str], T], between: str) -> Callable[[str], tuple[T, ...]]:
    """Return a reader of a list whose items are separated by the pattern `between`."""
    return lambda text: tuple(read(item.strip()) for item in re.split(between, text))


def if_given(read: Callable[[str], T]) -> Callable[[str], T | None]:
    """Return a reader for a place of a list that may be left empty."""
    return lambda text: read(text) if text else None


def text_of(longest: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        if len(text) > longest:
            raise Invalid(_("This can have at most {limit} characters.", limit=longest))
        return text.strip()

    return read


def label(text: str) -> str:
    check_visible(text)
    return text_of(LONGEST_NAME)(text)


long_text = text_of(LONGEST_TEXT)
bonus = number(-9999, 9999)
amount = number(0, 9999)


def percent(text: str) -> int:
    return amount(text.strip().removesuffix("%"))


def die(text: str) -> int:
    face = text.strip()
    if face == "00":
        return 100
    if not (face.isascii() and face.isdigit() and len(face) <= 3 and 1 <= int(face) <= 100):
        raise Invalid(_("“{value}” is not on a d100. Give 1 to 100, or 00.", value=excerpt(text)))
    return int(face)


# Slashes separate the rolls, and commas the dice of an open-ended roll: `97,43/12`.
rolls = several(several(die, ","), "/")


def dice_shown(text: str) -> tuple[int, ...]:
    """Read what the dice of a wound or a healing show: their sum, or each, as in `4,7,6` or `4+7+6`."""
    return tuple(map(number(0, MOST_DICE * MOST_SIDES), re.split(r"[\s,+]+", text.strip())))


def hits_range(value: object) -> tuple[int, int] | None:
    """Read hits that are written as a range, such as `40-60`. Anything else gives None."""
    if not (found := re.fullmatch(r"\s*(\d+)\s*-\s*(\d+)\s*", plain_dashes(str(value)))):
        return None
    least, most = map(number(1, 9999), found.groups())
    if least > most:
        raise Invalid(_("In a range of hits the lesser number comes first, as in 40-60."))
    return least, most


def yes_or_number(text: str) -> bool | int:
    return bonus(text) if text.strip()[-1:].isdigit() else values.yes_or_no(text)


def number_or_name(text: str) -> int | str:
    """Read a whole number, such as a bonus or feet. Any other text is a name, to be looked up later."""
    written = plain_dashes(text).strip().removesuffix("'")
    return bonus(written) if re.fullmatch(r"[+-]?[\d.,]+", written) else label(text)


def manoeuvre(text: str) -> int:
    """Read a manoeuvre's result: a percentage, the word for a fall, or a dash for getting nowhere."""
    if text.strip() == "-":
        return 0
    if (word := folded(text.strip())) and any(
        folded(fall).startswith(word) for fall in translations(N_("fall"))
    ):
        return FALL
    return number(0, 500)(text.strip().removesuffix("%"))


class Distance(NamedTuple):
    feet: int = 0
    modifier: int = 0


def distance(text: str) -> Distance:
    """Read a range: a number with a sign is the modifier itself, and one without is in feet."""
    written = plain_dashes(text).strip().removesuffix("'")
    return Distance(modifier=bonus(written)) if written[:1] in "+-" else Distance(feet=amount(written))


def weighted(text: str) -> tuple[str, int | None]:
    """Read a name with an optional weight, as in `Bera:75`."""
    name, colon, weight = text.rpartition(":")
    return (name, number(1, 100)(weight)) if colon and weight.strip().isdigit() else (text, None)
