"""A document as one HTML page, which loads nothing and runs nothing."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from tracker.core.base.language import current_language
from tracker.core.documents.blocks import Aside, Block, Heading, Paragraph
from tracker.core.documents.table import Table

_STYLE = Path(__file__).with_suffix(".css")
_PAGE = """<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def html_page(title: str, blocks: Iterable[Block], appendix: Iterable[str] = ()) -> str:
    """Return the blocks as a page. The `appendix` is HTML already, and follows them as it is."""
    style, body = _STYLE.read_text(encoding="utf-8"), "\n".join([*map(html_block, blocks), *appendix])
    return _PAGE.format(language=current_language(), title=escape(title), style=style, body=body)


def html_block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{escape(text)}</h{level}>"
        case Aside(text):
            return f'<p class="aside">{escape(text)}</p>'
        case Paragraph(phrases):
            marked = (
                f"<strong>{escape(text)}</strong>" if grave else escape(text) for text, grave in phrases
            )
            return f"<p>{' '.join(marked)}</p>"
        case Table(head, rows, numeric):
            body = "\n".join(_row("td", cells, numeric) for cells in rows)
            return (
                f'<div class="table"><table><thead>{_row("th", head, numeric)}</thead>\n{body}</table></div>'
            )


def _row(tag: str, cells: list[str], numeric: tuple[int, ...]) -> str:
    html = ""
    for column, cell in enumerate(cells):
        attributes = ' class="number"' if column in numeric else ""
        html += f"<{tag}{attributes}>{escape(cell)}</{tag}>"
    return f"<tr>{html}</tr>"
