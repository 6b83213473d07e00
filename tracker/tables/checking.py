"""Looking for mistakes in a table's file, of any format that can be imported."""

from pathlib import Path

from tracker.base.strings import slug
from tracker.tables.importing.importer import Import, Options
from tracker.tables.table import load_table
from tracker.tables.table_set import KINDS, SHEET_SUFFIXES


def check_table(path: Path) -> str:
    """What the file holds, or a refusal with all its mistakes."""
    for kind in KINDS:
        # A fight reads such a file as it stands, and mends nothing.
        if slug(path.parent.name) == kind and path.suffix.lower() in SHEET_SUFFIXES:
            return load_table(kind, path).summary()
    reading = Import(path, Options())
    for _step in reading.read():
        pass
    return "\n".join(reading.report())
