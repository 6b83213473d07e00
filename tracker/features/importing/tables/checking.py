"""Looking for mistakes in a table's file, of any format that can be imported."""

from pathlib import Path

from tracker.core.base.errors import FileFault
from tracker.core.base.strings import slug
from tracker.core.tables.formats.csv_files import CSV_SUFFIXES
from tracker.core.tables.model import TABLE_KINDS
from tracker.core.tables.table import load_table
from tracker.features.importing.tables.importer import TableImport
from tracker.features.importing.tables.reading import ImportOptions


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
