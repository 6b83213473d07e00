"""Tables as plain text."""

from tracker.features.review.words import Table


def table_lines(table: Table) -> list[str]:
    """Lay a table out in columns."""
    rows = [table.head, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{'>' if index in table.numeric else '<'}{width}" for index, width in enumerate(widths)]
    return ["  ".join(map(format, row, formats)).rstrip() for row in rows]
