"""The label of a table's row: a number or a range, as people write them."""

import re
from functools import lru_cache

from attrs import frozen

from tracker.core.base.strings import plain_dashes

# An open range ends here, and so does every table.
HIGHEST = 999

# A table's top row often ends at a round number far above any roll, such as 2000 or 9999.
_NUMBER = r"([0-9]{1,3}|[1-9]000|9{4,9})(?:[.,]0+)?"
_RANGE = re.compile(rf"{_NUMBER}(?:(?:-+|:|\.\.+|…|to|bis){_NUMBER})?")
_FROM = re.compile(rf"(?:>=|≥|from|ab){_NUMBER}|{_NUMBER}(?:\+|-|andup|ormore|undmehr)")
_OVER = re.compile(rf"(?:>|over|über){_NUMBER}")
_UP_TO = re.compile(rf"(?:<=|≤|upto|bis){_NUMBER}|{_NUMBER}(?:orless|undweniger)")
_UNDER = re.compile(rf"(?:<|under|unter){_NUMBER}")


@frozen(order=True)
class Span:
    """The numbers from `low` to `high`, both included."""

    low: int
    high: int

    @property
    def numbers(self) -> range:
        return range(self.low, self.high + 1)

    def __str__(self) -> str:
        if self.low == self.high:
            return str(self.low)
        return f"{self.low}+" if self.high == HIGHEST else f"{self.low}-{self.high}"


@lru_cache(maxsize=4096)  # the same labels come up in every column and table
def parse_span(label: str) -> Span | None:
    """Read `66`, `1-5`, `1:5`, `150-148`, `96-00`, `151+`, `>150` or `<40`; return None for other text."""
    # An apostrophe is how one keeps a spreadsheet from making a date of it.
    text = plain_dashes(label).lower().strip().lstrip("'")
    if re.search(r"[0-9]\s+[0-9]", text):
        return None
    text = "".join(text.split())
    if match := _RANGE.fullmatch(text):
        first, last = _number(match[1]), _number(match[2] or match[1])
        if match[1] == "00" and last < 50:  # `00-05` begins at 0, but `00-96` runs down from 100
            first = 0
        return Span(min(first, last), max(first, last))
    if match := _FROM.fullmatch(text):
        return Span(_number(match[1] or match[2]), HIGHEST)
    if match := _OVER.fullmatch(text):
        return Span(min(HIGHEST, _number(match[1]) + 1), HIGHEST)
    if match := _UP_TO.fullmatch(text):
        high = _number(match[1] or match[2])
        return Span(min(1, high), high)
    if match := _UNDER.fullmatch(text):
        high = max(0, _number(match[1]) - 1)
        return Span(min(1, high), high)
    return None


def _number(digits: str) -> int:
    return 100 if digits == "00" else min(HIGHEST, int(digits))
