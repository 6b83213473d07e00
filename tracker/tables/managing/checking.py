"""Looking for mistakes in a table's file, of any format that can be imported."""

from pathlib import Path

from tracker.base.errors import FileFault
from tracker.base.strings import slug
from tracker.tables.formats.csv_files import CSV_SUFFIXES
from tracker.tables.importing.importer import TableImport
from tracker.tables.importing.reading import ImportOptions
from tracker.tables.model import TABLE_KINDS
from tracker.tables.table import load_table


def check_table(path: Path) -> str:
    """Return a report on what the file holds, or raise a refusal that lists all its mistakes."""
    for kind in TABLE_KINDS:
        # A fight reads such a file as it stands, without the repairs of an import.
        if slug(path.parent.name) == kind and path.suffix.lower() in CSV_SUFFIXES:
            return load_table(kind, path).summary()
    trial_import = TableImport(path, ImportOptions())
    for _step in trial_import.read():
        pass
    if trial_import.failures:
        raise FileFault(*trial_import.failures)
    return "\n".join(trial_import.report())
