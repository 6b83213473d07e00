"""Writing rows of text as a spreadsheet (.xlsx)."""

import io

from tracker.core.tables.formats.sheets import TextRows

_LONGEST_TITLE = 31
_NARROWEST, _WIDEST = 7, 45
_TEXT_FORMAT = "@"


def workbook_bytes(title: str, rows: TextRows) -> bytes:
    """Return an .xlsx file. Even its empty cells are text, so nothing becomes a date or a formula."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = title if len(title) <= _LONGEST_TITLE else "Sheet"
    sheet.freeze_panes = "B2"
    wrapping = Alignment(wrap_text=True, vertical="top")
    for column in range(len(rows[0])):
        texts = [row[column] if column < len(row) else "" for row in rows]
        measures = sheet.column_dimensions[get_column_letter(column + 1)]
        measures.width = min(_WIDEST, max(_NARROWEST, *(len(text) + 2 for text in texts)))
        measures.number_format = _TEXT_FORMAT
        for number, text in enumerate(texts, 1):
            cell = sheet.cell(number, column + 1, text or None)
            cell.data_type, cell.number_format, cell.alignment = "s", _TEXT_FORMAT, wrapping
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
