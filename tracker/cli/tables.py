"""The subcommands of `tables`, which list, show, import, export and correct tables."""

from argparse import Namespace
from itertools import zip_longest

from tracker.core.base.errors import Invalid
from tracker.core.base.files import expand_home
from tracker.core.base.language import _
from tracker.core.fight.state import Setup
from tracker.core.library.library import Library
from tracker.core.rules.wounds import parse_typed_wound
from tracker.core.shell.output import say, say_lines, warn
from tracker.core.shell.parsing import Parser, Subparsers, add_subcommand
from tracker.core.tables.formats.critical_sheet import format_entry
from tracker.core.tables.grids import CriticalGrid
from tracker.core.tables.managing.catalogue import Catalogue, ListedTable
from tracker.core.tables.managing.confirming import settle, unconfirmed_cells
from tracker.core.tables.managing.editing import EntryEdit, parse_edit
from tracker.core.tables.table import blank_table
from tracker.core.tables.table_set import TableSet


def add_subcommands(subparsers: Subparsers) -> None:
    tables = add_subcommand(subparsers, "tables", list_tables, _("list, show, import or export tables"))
    tables.set_defaults(tables="")
    subparsers = tables.add_subparsers(metavar=_("SUBCOMMAND"))

    parser = add_subcommand(subparsers, "list", list_tables, _("list the tables"))
    _add_folder_option(parser)

    parser = add_subcommand(subparsers, "show", show_table, _("print a table"))
    _add_table_arguments(parser)

    parser = add_subcommand(
        subparsers, "import", import_tables, _("import tables from CSV, JSON, XML or a workbook")
    )
    _add_import_arguments(parser)

    parser = add_subcommand(subparsers, "export", export_table, _("write a table for a spreadsheet"))
    _add_table_arguments(parser)
    parser.add_argument(
        "file", nargs="?", metavar=_("FILE"), help=_("an .xlsx or .csv file; otherwise NAME.xlsx")
    )
    parser.add_argument("--blank", action="store_true", help=_("an empty grid to fill in, under any name"))
    parser.add_argument("--replace", action="store_true", help=_("replace a file of the same name"))

    parser = add_subcommand(subparsers, "set", set_cell, _("correct a cell"))
    _add_cell_arguments(parser)
    parser.add_argument("value", metavar=_("VALUE"), help=_("such as 14CS, or “text | +3h 2st”"))

    parser = add_subcommand(subparsers, "forget", set_cell, _("clear a cell"))
    _add_cell_arguments(parser)
    parser.set_defaults(value="")

    parser = add_subcommand(
        subparsers, "unconfirmed", list_unconfirmed, _("list the criticals whose words may say more")
    )
    _add_folder_option(parser)

    parser = add_subcommand(
        subparsers, "confirm", confirm_cell, _("confirm a critical, perhaps with a fate added")
    )
    _add_cell_arguments(parser)
    parser.add_argument(
        "fate", nargs="?", default="", metavar=_("FATE"), help=_("such as dead, 6die, out or prone")
    )


def _add_folder_option(parser: Parser) -> None:
    parser.add_argument("--tables", default="", metavar=_("DIR"), help=_("a folder of tables"))


def _add_table_arguments(parser: Parser) -> None:
    _add_folder_option(parser)
    parser.add_argument("name", metavar="NAME")
    parser.add_argument(
        "--kind", choices=("attack", "critical"), help=_("needed if both kinds have a table of this name")
    )
    parser.add_argument(
        "--from",
        dest="origin",
        choices=("own", "learned", "built-in"),
        help=_("where to look (default: in this order)"),
    )


def _add_cell_arguments(parser: Parser) -> None:
    _add_table_arguments(parser)
    parser.add_argument("row", metavar=_("ROW"), help=_("a total or a line, or a range of them"))
    parser.add_argument("column", metavar=_("COLUMN"), help=_("an armour type, a severity or a quality"))


def _add_import_arguments(parser: Parser) -> None:
    parser.add_argument("file", metavar=_("FILE"), help=_("a file, or a folder of them"))
    parser.add_argument("--name", default="", help=_("the table's name; otherwise the one in the file"))
    parser.add_argument("--into", metavar=_("DIR"), help=_("a folder of tables; otherwise the library's"))
    parser.add_argument("--replace", action="store_true", help=_("replace those of the same name"))
    parser.add_argument(
        "--type", default="", metavar=_("TYPE"), help=_("the critical table for cells without a type letter")
    )
    parser.add_argument(
        "--map",
        action="append",
        default=[],
        metavar=_("X=TYPE"),
        help=_("what a type letter of your own means"),
    )
    parser.add_argument("--dry-run", action="store_true", help=_("say what would change, and store nothing"))
    parser.add_argument("--gaps", action="store_true", help=_("leave out what cannot be read"))
    parser.add_argument(
        "--no-deaths",
        action="store_true",
        help=_("report deaths that only a critical's text mentions, but do not apply them"),
    )


def list_tables(arguments: Namespace, library: Library) -> None:
    tables = _catalogue(arguments, library).tables()
    rows = [[listed.name, listed.kind_and_origin, str(listed.path or "")] for listed in tables]
    say_lines(*_aligned(rows))


def show_table(arguments: Namespace, library: Library) -> None:
    listed = _find_table(arguments, library)
    table = listed.load()
    header, *rows = table.sheet()
    if table.kind == "critical":  # five columns of prose fit no terminal
        rows = [
            [label, column, text]
            for label, *cells in rows
            for column, text in zip(header[1:], cells, strict=True)
            if text
        ]
    else:
        rows.insert(0, header)
    say_lines(f"{listed.kind_and_origin}  {listed.path or ''}".strip(), table.summary(), "", *_aligned(rows))
    _mention_built_in(listed, arguments, library)


def import_tables(arguments: Namespace, library: Library) -> None:
    from tracker.features.importing.subcommands import tables as table_files

    table_files.import_tables(arguments, library)


def export_table(arguments: Namespace, library: Library) -> None:
    from tracker.features.importing.subcommands import tables as table_files

    listed = None if arguments.blank else _find_table(arguments, library)
    table = listed.load() if listed else blank_table(arguments.name, arguments.kind)
    path = expand_home(arguments.file or f"{table.name}.xlsx")
    table_files.export_table(table, path, replace=arguments.replace)
    say_lines(path)
    if listed:  # on standard error, since a script may read the path
        warn(_("The file holds “{name}” ({origin}).", name=listed.name, origin=listed.kind_and_origin))
        _mention_built_in(listed, arguments, library)


def set_cell(arguments: Namespace, library: Library) -> None:
    catalogue, listed = _catalogue(arguments, library), _find_table(arguments, library)
    changed = catalogue.correct(listed, arguments.row, arguments.column, arguments.value)
    say_lines(_("The change is in {path}.", path=changed.path))
    if changed.origin == "learned" and arguments.value:
        if _is_built_in(changed, arguments, library):
            say(
                _(
                    "A learned cell is only offered in book mode. To change the table that attacks are read "
                    "from, export it with --from built-in, edit the file and import it."
                )
            )
        else:
            say(_("A learned cell is only offered in book mode."))


def list_unconfirmed(arguments: Namespace, library: Library) -> None:
    cells = sorted(
        unconfirmed_cells(_own_tables(arguments, library)), key=lambda cell: cell.doubt != "likely"
    )
    rows = [
        ["!" * (cell.doubt == "likely"), cell.table, cell.where, format_entry(cell.entry)] for cell in cells
    ]
    say_lines(*_aligned(rows) if rows else [_("No critical is unconfirmed.")])


def confirm_cell(arguments: Namespace, library: Library) -> None:
    table = _catalogue(arguments, library).find(arguments.name, "critical", "own").load()
    edit = parse_edit(table, arguments.row, arguments.column, "")
    assert isinstance(edit, EntryEdit)
    assert isinstance(table.grid, CriticalGrid)
    if (entry := table.grid.entry(edit.span.low, edit.column)) is None:
        raise Invalid(_("That cell is empty."))
    wound = entry.wound + parse_typed_wound(arguments.fate)
    say_lines(format_entry(settle(_own_tables(arguments, library), table.name, entry, wound)))


def _own_tables(arguments: Namespace, library: Library) -> TableSet:
    return library.tables(Setup(tables=arguments.tables and library.folder(arguments.tables)))


def _mention_built_in(listed: ListedTable, arguments: Namespace, library: Library) -> None:
    if listed.origin == "learned" and not arguments.origin and _is_built_in(listed, arguments, library):
        warn(_("These are only the learned cells. For the built-in table, add --from built-in."))


def _is_built_in(listed: ListedTable, arguments: Namespace, library: Library) -> bool:
    return ListedTable(listed.name, listed.kind, "built-in") in _catalogue(arguments, library).tables()


def _catalogue(arguments: Namespace, library: Library) -> Catalogue:
    return Catalogue(_own_tables(arguments, library), library.learned())


def _find_table(arguments: Namespace, library: Library) -> ListedTable:
    return _catalogue(arguments, library).find(arguments.name, arguments.kind, arguments.origin)


def _aligned(rows: list[list[str]]) -> list[str]:
    """Return the rows as lines, with their columns lined up."""
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
