"""Plain ASCII, for a terminal that is not UTF-8. Each letter keeps its width, so no layout moves."""

import unicodedata
from functools import cache

from tracker.ui.kit.ink import Line, cells

_FOR = {
    "+": "╭╮╰╯✓",
    "#": "┏┓┗┛█▇",
    "-": "─−–—▂▃",
    "=": "━▓",
    "|": "│┃",
    ">": "▶→",
    "<": "←",
    "^": "↑",
    "v": "↓",
    "O": "●",
    "o": "▷",
    ":": "▒",
    ".": "░·",
    "*": "★▅▆",
    "x": "✗×",
    "~": "…",
    "_": "▁",
    ",": "▄",
    '"': "“”„",
    "'": "’‚‘▀",
    "s": "ß",
}
_PLAIN = {fancy: plain for plain, group in _FOR.items() for fancy in group}


@cache
def _plain(letter: str) -> str:
    base = unicodedata.normalize("NFKD", letter)[:1]
    return _PLAIN.get(letter) or (base if base.isascii() else "?") * cells(letter)


def in_ascii(line: Line) -> Line:
    return [
        span if span.text.isascii() else span._replace(text="".join(map(_plain, span.text))) for span in line
    ]
