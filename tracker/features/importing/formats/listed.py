"""Sheets that are lists with a row for each result, and documents that are sheets."""

from itertools import takewhile

from tracker.core.tables.formats.attack_sheet import armour_type
from tracker.core.tables.formats.critical_sheet import critical_column
from tracker.core.tables.formats.sheets import TextRows, is_comment
from tracker.features.importing.formats.fields import field_of, weapon_group
from tracker.features.importing.formats.nested import text_of

# A title and some remarks may stand above the headings.
_MOST_TITLE_ROWS = 10


def listed_rows(sheet: TextRows) -> list[dict[str, str]]:
    """Return the rows by their headings, if the sheet lists results or has a fumble table's columns.

    A severity, an armour type or a name that is left empty is that of the row above.
    """
    filled = [[text.strip() for text in row] for row in sheet if any(row)]
    above_grid = takewhile(lambda row: not _heads_criticals(row), filled[:_MOST_TITLE_ROWS])
    top = next((index for index, row in enumerate(above_grid) if _heads_list(row)), None)
    if top is None:
        return []
    header = filled[top]
    if not any(field_of(text) in ("roll", "low", "high") for text in header):
        header = ["roll", *header[1:]]
    is_attack = "at" in map(field_of, header)
    carried = [text for text in header if field_of(text) in ("table", "at" if is_attack else "severity")]
    rows: list[dict[str, str]] = []
    for texts in filled[top + 1 :]:
        if texts != filled[top] and sum(map(bool, texts)) > 1 and not is_comment(texts[0]):
            row = dict.fromkeys(header, "") | dict(zip(header, texts, strict=False))
            rows.append(row | {key: rows[-1][key] for key in carried if rows and not row[key]})
    return rows


def _heads_criticals(row: list[str]) -> bool:
    return sum(1 for text in row if critical_column("large", text)) > 1


def _heads_list(row: list[str]) -> bool:
    if any(armour_type(text) or critical_column("large", text) for text in row):
        return False
    fields = set(map(field_of, row))
    if sum(1 for text in row[1:] if weapon_group(text)) > 1 and not row[0][:1].isdigit():
        return True
    has_roll, has_column = fields & {"roll", "low", "high"}, fields & {"at", "severity", "group"}
    return bool(
        has_roll and (has_column or {"low", "high"} <= fields) and fields & {"text", "hits", "shorthand"}
    )


def grid_in(document: object) -> list[list[str]]:
    """Return the rows of a document that is a list of lists, or has one beside a list of its headings."""
    values = document.values() if isinstance(document, dict) else [document]
    lists = [value for value in values if isinstance(value, list) and value]
    headings = [value for value in lists if _is_row(value)]
    grids = [value for value in lists if all(map(_is_row, value))]
    if len(grids) != 1:
        return []
    rows = [*headings[:1], *grids[0]]
    if headings and len(rows[0]) == len(rows[1]) - 1:
        rows[0] = ["roll", *rows[0]]
    return [[text_of(value) for value in row] for row in rows]


def _is_row(value: object) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)
