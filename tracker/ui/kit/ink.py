"""Lines of toned text. Users' text is never read as markup."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size


class Span(NamedTuple):
    """`tone` names styles of the style sheet. A click gets the column within the span."""

    text: str
    tone: str = ""
    click: Callable[[int], None] | None = None


Line = list[Span]


@lru_cache(maxsize=4096)  # a frame measures thousands of texts, and most are those of the last
def cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def width_of(line: Iterable[Span]) -> int:
    return sum([cells(span.text) for span in line])


def clipped(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def short_name(name: str, width: int) -> str:
    """Clipped so that a copy's number stays."""
    stem, _gap, number = name.rpartition(" ")
    if cells(name) > width > len(number) + 2 and stem and number.isdigit():
        return clipped(stem, width - len(number)) + number
    return clipped(name, width)


def padded(text: str, width: int) -> str:
    shown = clipped(text, width)
    return shown + " " * (width - cells(shown))


def fit(line: Iterable[Span], width: int, fill: str = " ", tone: str = "") -> Line:
    """Exactly so wide: filled up, or cut off with an ellipsis."""
    fitted: Line = []
    left = width
    for span in line:
        if (needs := cells(span.text)) > left:
            return [*fitted, span._replace(text=padded(span.text, left))]
        fitted.append(span)
        left -= needs
    return [*fitted, Span(fill * left, tone)] if left else fitted


def spread(left: Sequence[Span], right: Sequence[Span], width: int) -> Line:
    """One part at each end; the left one gives way."""
    room = width - width_of(right)
    return [*fit(left, room), *right] if room >= 0 else fit(right, width)


def centred(line: Sequence[Span], width: int) -> Line:
    return fit([Span(" " * ((width - width_of(line)) // 2)), *line], width)


def cut(line: Iterable[Span], start: int, end: int) -> Line:
    """The columns from start up to end. Half a wide letter becomes a space."""
    kept, at = [], 0
    for span in line:
        first, at = at, at + cells(span.text)
        if first >= end:
            break
        if start <= first and at <= end:
            kept.append(span)
        elif at > start:
            text = set_cell_size(span.text, min(at, end) - first)
            wanted = min(at, end) - max(first, start)
            while cells(text) > wanted:
                text = text[max(1, (cells(text) - wanted) // 2) :]
            kept.append(span._replace(text=" " * (wanted - cells(text)) + text))
    return kept


def toned(line: Iterable[Span], tone: str) -> Line:
    return [Span(span.text, f"{span.tone} {tone}", span.click) for span in line]


def unclickable(line: Iterable[Span]) -> Line:
    return [Span(span.text, span.tone) if span.click else span for span in line]


def clickable(line: Iterable[Span], click: Callable[[], None]) -> Line:
    """What has no click of its own gets this one."""

    def clicked(_column: int) -> None:
        click()

    return [span if span.click else Span(span.text, span.tone, clicked) for span in line]


@lru_cache(maxsize=512)  # the log shows the same sentences in frame after frame
def wrapped(text: str, width: int) -> Sequence[str]:
    """Broken between words, or within one that is too long."""
    rows: list[str] = []
    for paragraph in text.split("\n"):
        row = ""
        for word in re.findall(r"\s*\S+", paragraph):
            if row and cells(row) + cells(word) > width:
                rows.append(row)
                row, word = "", word.lstrip()
            if cells(word) > width:
                *whole, word = chop_cells(word, max(2, width))
                rows += whole
            row += word
        rows.append(row)
    return rows


def paragraph(text: str, width: int, tone: str = "") -> list[Line]:
    return [[Span(row, tone)] for row in wrapped(text, width)]


def flowed(items: Iterable[Sequence[Span]], width: int, gap: str = "  ") -> list[Line]:
    """As many whole items to a line as fit."""
    lines: list[Line] = []
    for item in items:
        if lines and width_of(lines[-1]) + cells(gap) + width_of(item) <= width:
            lines[-1] += [Span(gap, "dim"), *item]
        else:
            lines.append(list(item))
    return lines
