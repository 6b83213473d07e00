"""Reading one value, typed or from a file. Nothing is rounded or guessed."""

import re
from collections.abc import Sequence
from typing import TypeVar

from tracker.core.base.errors import Invalid, excerpt, hint
from tracker.core.base.language import _
from tracker.core.base.strings import normal_key, plain_dashes

Word = TypeVar("Word", bound=str)

_WHOLE = re.compile(r"[-+]?[0-9]{1,20}")
_DECIMAL = re.compile(r"[0-9]{1,9}([.,][0-9]{1,9})?")
_FRACTION = re.compile(r"[-+]?[0-9]{1,9}[.,][0-9]{1,2}")  # with three digits it may be a thousand

YES = frozenset({"yes", "y", "true", "on", "ja", "j", "wahr", "x"})
NO = frozenset({"no", "n", "false", "off", "nein", "falsch"})


def whole_number(value: object) -> int:
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and _WHOLE.fullmatch(text := plain_dashes(value).strip()):
        return int(text)
    sentence = _("“{value}” is not a whole number.", value=excerpt(value))
    if _FRACTION.fullmatch(text := plain_dashes(str(value)).strip()):
        sentence += " " + _nearest(round(float(text.replace(",", "."))))
    raise Invalid(sentence)


def decimal(value: object) -> float:
    if isinstance(value, int | float | str) and _DECIMAL.fullmatch(text := str(value).strip()):
        return float(text.replace(",", "."))
    raise Invalid(_("“{value}” is not a number such as 2 or 1.5.", value=excerpt(value)))


def check_bounds(value: float, least: int, most: int) -> None:
    """Refuse a value outside the bounds."""
    if not least <= value <= most:
        sentence = _(
            "{value} is not between {least} and {most}.", value=excerpt(value), least=least, most=most
        )
        raise Invalid(f"{sentence} {_nearest(least if value < least else most)}")


def _nearest(value: int) -> str:
    return _("The nearest is {value}.", value=value)


def yes_or_no(value: object) -> bool:
    if (word := str(value).strip().casefold()) not in {*YES, *NO, "1", "0"}:
        raise Invalid(_("“{value}” is neither yes nor no.", value=excerpt(value)))
    return word in YES or word == "1"


def one_of(value: object, choices: Sequence[Word]) -> Word:
    """Return the choice that the value spells, in any letter case and with any kind of hyphen."""
    wanted = normal_key(str(value))
    for choice in choices:
        if normal_key(choice) == wanted:
            return choice
    raise Invalid(_("“{value}” is unknown here.", value=excerpt(value)) + " " + hint(str(value), choices))
