"""`overroll tables import` and `overroll tables export`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from tracker.core.base.errors import FileFault
from tracker.core.base.files import dropped_path, expand_home
from tracker.core.base.language import _, ngettext
from tracker.core.library.library import Library
from tracker.core.shell.output import say_lines, show_progress, warn
from tracker.core.shell.table_arguments import (
    find_table,
    mention_built_in,
)
from tracker.core.tables.cells import parse_type
from tracker.core.tables.table import blank_table
from tracker.features.importing.tables.exporting import export
from tracker.features.importing.tables.importer import NameTaken, TableImport, parse_type_map, shortened
from tracker.features.importing.tables.reading import ImportOptions, TableMistakes


def import_tables(arguments: Namespace, library: Library) -> None:
    options = ImportOptions(
        name=arguments.name,
        default_type=arguments.type and parse_type(arguments.type),
        types=parse_type_map(arguments.map),
        take_deaths=not arguments.no_deaths,
        gaps=arguments.gaps,
    )
    importer = TableImport(dropped_path(arguments.file), options)
    try:
        for step in importer.read():
            show_progress(step)
    except TableMistakes as error:
        advice = _("Nothing was imported. Fix the file, or see --type, --map and --gaps in --help.")
        raise FileFault(*error.mistakes, advice) from None
    folder = expand_home(arguments.into) if arguments.into else library.own_tables
    taken = importer.leave_taken(folder) if importer.has_new(folder) and not arguments.replace else []
    report = importer.report(folder, library.party_weapons(), details=arguments.details)
    if importer.is_a_set and not arguments.details:
        report.append(_("For each table's notes, run this again with --details."))
    if arguments.preview:
        say_lines(*report, _("This was a dry run, so nothing is stored."))
    else:
        with _suggesting_replace():
            say_lines(*report, importer.store(folder, replace=arguments.replace))
    if left_out := [*importer.failures, *(_with_advice(NameTaken.by([path])) for path in taken)]:
        heading = ngettext("{n} is left out:", "{n} are left out:", len(left_out))
        raise FileFault(heading, *(left_out if arguments.details else shortened(left_out)))


def export_table(arguments: Namespace, library: Library) -> None:
    listed = None if arguments.blank else find_table(arguments, library)
    table = listed.load() if listed else blank_table(arguments.name, arguments.kind)
    path = expand_home(arguments.file or f"{table.name}.xlsx")
    with _suggesting_replace():
        export(table, path, replace=arguments.replace)
    say_lines(path)
    if listed:  # on standard error, since a script may read the path
        warn(_("The file holds “{name}” ({origin}).", name=listed.name, origin=listed.kind_and_origin))
        mention_built_in(listed, arguments, library)


@contextmanager
def _suggesting_replace() -> Iterator[None]:
    try:
        yield
    except NameTaken as taken:
        raise NameTaken(_with_advice(taken)) from None


def _with_advice(taken: NameTaken) -> str:
    return _("{reason} Choose another name, or add --replace.", reason=taken)
