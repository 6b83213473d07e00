"""`tables`: list, show, import, export and correct tables."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from shutil import get_terminal_size

from tracker.base.errors import FileFault
from tracker.base.files import expanded
from tracker.base.language import _
from tracker.base.strings import printable
from tracker.cli.output import complain, say
from tracker.fight.state import Setup
from tracker.library.library import Library
from tracker.tables.catalogue import Catalogue, Listed
from tracker.tables.cells import parse_type
from tracker.tables.exporting import export
from tracker.tables.importing.importer import Import, Options, Taken, type_map
from tracker.tables.table import blank_table


def list_tables(arguments: Namespace, library: Library) -> None:
    rows = [[each.name, each.words, str(each.path or "")] for each in _catalogue(arguments, library).tables()]
    _say_lines(_aligned(rows))


def show_table(arguments: Namespace, library: Library) -> None:
    listed = _named(arguments, library)
    table = listed.load()
    header, *rows = table.sheet()
    if table.kind == "critical":  # five columns of prose fit no terminal
        rows = [
            [label, *cell]
            for label, *cells in rows
            for cell in zip(header[1:], cells, strict=True)
            if cell[1]
        ]
    else:
        rows.insert(0, header)
    _say_lines([f"{listed.words}  {listed.path or ''}".strip(), table.summary(), "", *_aligned(rows)])
    _mention_built_in(listed, arguments, library)


def import_tables(arguments: Namespace, library: Library) -> None:
    options = Options(
        name=arguments.name,
        default_type=arguments.type and parse_type(arguments.type),
        types=type_map(arguments.map),
        take_deaths=not arguments.no_deaths,
        gaps=arguments.gaps,
    )
    reading = Import(expanded(arguments.file), options)
    try:
        _show_progress(reading.read())
    except FileFault as fault:
        advice = _("Nothing was imported. Mend the file, or see --type, --map and --gaps in --help.")
        raise FileFault(f"{fault}\n{advice}") from None
    with _naming_replace():
        folder = expanded(arguments.into) if arguments.into else library.own_tables
        done = reading.store(folder, replace=arguments.replace)
    _say_lines([*reading.report(), done])


def export_table(arguments: Namespace, library: Library) -> None:
    listed = None if arguments.blank else _named(arguments, library)
    table = listed.load() if listed else blank_table(arguments.name, arguments.kind)
    path = expanded(arguments.file or f"{table.name}.xlsx")
    with _naming_replace():
        export(table, path, replace=arguments.replace)
    _say_lines([str(path)])
    if listed:  # apart from the path, which a script may read
        complain(_("The file holds “{name}” ({origin}).", name=listed.name, origin=listed.words))
        _mention_built_in(listed, arguments, library)


def set_cell(arguments: Namespace, library: Library) -> None:
    catalogue, listed = _catalogue(arguments, library), _named(arguments, library)
    changed = catalogue.correct(listed, arguments.row, arguments.column, arguments.value)
    _say_lines([_("The change is in {path}.", path=changed.path)])
    if changed.origin == "learned" and arguments.value:
        advice = _(
            "A learned cell is only offered in book mode. To change the table that attacks are read from, "
            "export it with --from built-in, edit the file and import it."
        )
        say(
            advice
            if _is_built_in(changed, arguments, library)
            else _("A learned cell is only offered in book mode.")
        )


def _mention_built_in(listed: Listed, arguments: Namespace, library: Library) -> None:
    if listed.origin == "learned" and not arguments.origin and _is_built_in(listed, arguments, library):
        complain(_("These are only the learned cells. For the built-in table, add --from built-in."))


def _is_built_in(listed: Listed, arguments: Namespace, library: Library) -> bool:
    return Listed(listed.name, listed.kind, "built-in") in _catalogue(arguments, library).tables()


def _catalogue(arguments: Namespace, library: Library) -> Catalogue:
    setup = Setup(tables=arguments.tables and library.folder(arguments.tables))
    return Catalogue(library.tables(setup), library.learned())


def _named(arguments: Namespace, library: Library) -> Listed:
    return _catalogue(arguments, library).find(arguments.name, arguments.kind, arguments.origin)


@contextmanager
def _naming_replace() -> Iterator[None]:
    try:
        yield
    except Taken as taken:
        raise Taken(_("{reason} Choose another name, or add --replace.", reason=taken)) from None


def _show_progress(steps: Iterator[str]) -> None:
    """One line that is written over, and only for a person: a script reads refusals there."""
    room = get_terminal_size().columns - 1
    for step in steps:
        if sys.stderr.isatty():
            print(f"{step[:room]}\x1b[K\r", end="", file=sys.stderr, flush=True)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _say_lines(lines: list[str]) -> None:
    say("\n".join(map(printable, lines)))
