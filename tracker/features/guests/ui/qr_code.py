"""A QR code in half blocks, two of its rows to a line."""

from itertools import zip_longest

import segno
from textual.content import Content

_MOST_MODULES = 37  # with the margin, which then fits a dialog in 24 lines
_MARGINS = range(2, 5)  # the standard asks for 4 modules, and scanners manage with 2
# By whether the upper and the lower module are dark. The light ones are drawn, so that a dark terminal
# without colours shows it the right way round. With colours, no gap between lines crosses a whole block.
_CELLS = {
    (0, 0): ("█", "#ffffff on #ffffff"),
    (0, 1): ("▀", "#ffffff on #000000"),
    (1, 0): ("▄", "#ffffff on #000000"),
    (1, 1): (" ", "#ffffff on #000000"),
}


def qr_code(text: str) -> Content:
    """Return the code in black on white, whatever the theme."""
    code = segno.make_qr(text, error="L")
    margin = max(
        (width for width in _MARGINS if code.symbol_size(border=width)[0] <= _MOST_MODULES), default=2
    )
    rows = [list(row) for row in code.matrix_iter(border=margin)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return Content("\n").join(
        Content.assemble(*(_CELLS[cell] for cell in zip(upper, lower, strict=True))) for upper, lower in pairs
    )
