"""Reading the values of a command's keys."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from tracker.base import values
from tracker.base.errors import Invalid, excerpt
from tracker.base.language import _
from tracker.base.limits import LONGEST_NAME, LONGEST_TEXT
from tracker.base.strings import plain_dashes
from tracker.rules.wounds import Wound, parse_wound

T = TypeVar("T")


def number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        value = values.whole(text)
        values.within(value, least, most)
        return value

    return read


def choice(choices: Sequence[values.Word]) -> Callable[[str], values.Word]:
    return lambda text: values.one_of(text, choices)


def several(read: Callable[[str], T], between: str) -> Callable[[str], tuple[T, ...]]:
    return lambda text: tuple(read(each.strip()) for each in text.split(between))


def text_of(longest: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        if len(text) > longest:
            raise Invalid(_("This has at most {limit} letters.", limit=longest))
        return text.strip()

    return read


label = text_of(LONGEST_NAME)
prose = text_of(LONGEST_TEXT)
bonus = number(-9999, 9999)
amount = number(0, 9999)


def bonus_if_given(text: str) -> int | None:
    return bonus(text) if text else None


def die(text: str) -> int:
    face = text.strip()
    if face == "00":
        return 100
    if not (face.isascii() and face.isdigit() and len(face) <= 3 and 1 <= int(face) <= 100):
        raise Invalid(_("“{value}” is not on a d100. Give 1 to 100, or 00.", value=excerpt(text)))
    return int(face)


rolls = several(several(die, ","), "/")


def wound_or_all(text: str) -> Wound | None:
    """None is `all`."""
    return None if text.strip().lower() in ("all", "alles") else parse_wound(text)


def yes_or_number(text: str) -> bool | int:
    return bonus(text) if text.strip()[-1:].isdigit() else values.truth(text)


class Distance(NamedTuple):
    feet: int = 0
    modifier: int = 0


def distance(text: str) -> Distance:
    """With a sign it is a modifier as it stands; without, so many feet."""
    written = plain_dashes(text).strip().removesuffix("'")
    return Distance(modifier=bonus(written)) if written[:1] in "+-" else Distance(feet=amount(written))


def weighted(text: str) -> tuple[str, int | None]:
    """`Bera:75`, or a name alone."""
    name, colon, weight = text.rpartition(":")
    return (name, number(1, 100)(weight)) if colon and weight.strip().isdigit() else (text, None)
