"""Large letters, to be read from across a table."""

import unicodedata

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

ROWS = 4

# Five rows of dots each, from the top. A number stands for its bits.
_WIDE = {"M": (17, 27, 21, 17, 17), "W": (17, 17, 21, 27, 17), "N": (17, 25, 21, 19, 17)}
_FONT = """
    A75755 B65656 C74447 D65556 E74647 F74644 G74557 H55755 I72227 J11152 K55655 L44447 O75557 P75744
    Q75571 R65655 S74717 T72222 U55557 V55552 X55255 Y55222 Z71247 075557 126227 261247 361216 455711
    574616 634757 771222 875757 975716 -00700 '22000 ,00024 .00002 >42124
"""
_NARROW = {glyph[0]: glyph[1:] for glyph in _FONT.split()} | {" ": "00000"}
_ACCENTS = {"": 0, "\u0308": 5, "\u0301": 1, "\u0300": 4}  # any other is a dot in the middle
_HALF_BLOCKS = " ▄▀█"


def large_letters(text: str, width: int, scale: int = 1) -> list[str] | None:
    """Return the text in ROWS × `scale` rows, or None if it is too long or the font lacks a letter."""
    letters = []
    for letter in text.upper():
        if not (dots := _dots(letter)):
            return None
        letters.append(dots)
    rows = [[dot for dots in row for dot in (*dots, 0)][:-1] for row in zip(*letters, strict=True)]
    if not rows or len(rows[0]) * scale > width:
        return None
    rows = [row for row in rows for _copy in range(scale)]
    # A cell holds two dots, one above the other.
    return [
        "".join(_HALF_BLOCKS[upper * 2 + lower] * scale for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]


def _dots(letter: str) -> list[list[int]] | None:
    """Return eight rows of dots: the accent, a gap, the letter and another gap."""
    decomposed = unicodedata.normalize("NFD", letter)
    base, accent = decomposed[0], decomposed[1:]
    if base in _WIDE:
        rows, width = list(_WIDE[base]), 5
    elif base in _NARROW:
        rows, width = [int(digit) for digit in _NARROW[base]], 3
    else:
        return None
    return [[int(bit) for bit in f"{row:0{width}b}"] for row in (_ACCENTS.get(accent, 2), 0, *rows, 0)]


class Headline(Widget):
    """Shows the first of `texts` that fits in large letters, or else the first in ordinary ones."""

    ALLOW_SELECT = False

    texts: reactive[tuple[str, ...]] = reactive(("",))

    def render(self) -> Content:
        width, height = self.size
        for text in self.texts:
            for scale in range(height // ROWS, 0, -1):
                if rows := large_letters(text, width, scale):
                    return Content("\n".join(rows))
        return Content(self.texts[0])
