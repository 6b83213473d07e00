"""Large letters, to be read from across a table."""

import unicodedata

from tracker.ui.kit.ink import cells

# Five rows of dots each, from the top. A digit stands for its bits.
_WIDE = {"M": (17, 27, 21, 17, 17), "W": (17, 17, 21, 27, 17), "N": (17, 25, 21, 19, 17)}
_FONT = """
    A25755 B65656 C34443 D65556 E74647 F74644 G34553 H55755 I72227 J11152 K55655 L44447 O25552 P65644
    Q25563 R65655 S34216 T72222 U55557 V55552 X55255 Y55222 Z71247 075557 126227 261247 361216 455711
    574616 634757 771222 875757 975716 -00700 '22000 ,00024 .00002
"""
_NARROW = {glyph[0]: glyph[1:] for glyph in _FONT.split()} | {" ": "00000"}
_HALVES = " ▄▀█"
_DOTS = {"\u0308": 5, "\u0301": 1, "\u0300": 4}


def banner(text: str, width: int) -> list[str] | None:
    """None for a text that is too long, or has a letter that these lack."""
    glyphs = []
    for letter in text.upper():
        base, *marks = list(unicodedata.normalize("NFD", letter))
        if base not in _WIDE and base not in _NARROW:
            return None
        rows = _WIDE.get(base) or tuple(map(int, _NARROW[base]))
        top = _DOTS.get("".join(marks), 2 if marks else 0)
        glyphs.append(_drawn((top, 0, *rows, 0), 5 if base in _WIDE else 3))
    lines = [" ".join(row) for row in zip(*glyphs, strict=True)]
    return lines if lines and cells(lines[0]) <= width else None


def _drawn(rows: tuple[int, ...], width: int) -> list[str]:
    """Each cell holds two dots, one above the other."""
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return [
        "".join(_HALVES[(upper >> bit & 1) * 2 + (lower >> bit & 1)] for bit in range(width - 1, -1, -1))
        for upper, lower in pairs
    ]
