"""Plain ASCII, for a terminal that is not UTF-8. Each character keeps its width, so no layout moves."""

import unicodedata
from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_GLYPHS_FOR = {
    "+": "✓✔✚†‡±",
    "#": "┏┓┗┛█▇■▉▊▋",
    "-": "─╌┄╴╶−–—▂▃▔",
    "=": "━═╸╺▓≡≈",
    "|": "│┃║╎┆┊▌▐▍▎▏▕",
    ">": "▶►▸→⇒↳›»❯≥",
    "<": "◀◄◂←⇐‹«≤",
    "^": "↑▲▴△",
    "v": "↓▼▾▽",
    "O": "●◉",
    "o": "▷○◦◇□◌°◎▫◷",
    ":": "▒⋮",
    ".": "░·",
    "*": "★☆✦•◆▅▆▪♥",
    "x": "✗✘×⚔",
    "~": "…↔⇄",
    "!": "⚠⚑",
    "/": "÷",
    "_": "▁",
    ",": "▄",
    '"': "“”„",
    "'": "’‚‘▀",
    "s": "ß",
}
_PLAIN = {glyph: plain for plain, glyphs in _GLYPHS_FOR.items() for glyph in glyphs}
_BY_BLOCK = {"+": range(0x2500, 0x2580), "#": range(0x2580, 0x25A0), ">": range(0x2190, 0x2200)}


@cache
def in_ascii(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    for plain, block in _BY_BLOCK.items():
        if ord(character) in block:
            return plain
    base = unicodedata.normalize("NFKD", character)[:1]
    return (base if base.isascii() else "?") * cell_len(character)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else Segment("".join(map(in_ascii, segment.text)), segment.style)
            for segment in segments
        ]
