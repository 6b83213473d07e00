"""The subcommands of `tables` that list, show and correct tables."""

from argparse import Namespace

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.documents.table import aligned
from tracker.core.library.library import Library
from tracker.core.rules.wounds import parse_typed_wound
from tracker.core.shell.arguments import Parser, Subparsers, add_subcommand
from tracker.core.shell.output import say, say_lines
from tracker.core.shell.table_arguments import (
    add_folder_option,
    add_table_arguments,
    catalogue_of,
    find_table,
    is_built_in,
    mention_built_in,
    own_tables,
)
from tracker.core.tables.cases import each_case, with_wound
from tracker.core.tables.formats.critical_sheet import format_entry
from tracker.core.tables.grids import CriticalGrid
from tracker.core.tables.managing.confirming import likeliest_first, settle, unconfirmed_cells
from tracker.core.tables.managing.editing import EntryEdit, parse_edit


def add_subcommands(subparsers: Subparsers) -> Subparsers:
    """Add `tables`, and return its own subcommands, so that a feature can add to them."""
    tables = add_subcommand(subparsers, "tables", list_tables, _("list, show, import or export tables"))
    tables.set_defaults(tables="")
    subparsers = tables.add_subparsers(metavar=_("SUBCOMMAND"))

    parser = add_subcommand(subparsers, "list", list_tables, _("list the tables"))
    add_folder_option(parser)

    parser = add_subcommand(subparsers, "show", show_table, _("print a table"))
    add_table_arguments(parser)

    parser = add_subcommand(subparsers, "set", set_cell, _("correct a cell"))
    _add_cell_arguments(parser)
    parser.add_argument("value", metavar=_("VALUE"), help=_("such as 14CS, or “text | +3h 2st”"))

    parser = add_subcommand(subparsers, "forget", set_cell, _("clear a cell"))
    _add_cell_arguments(parser)
    parser.set_defaults(value="")

    parser = add_subcommand(
        subparsers, "unconfirmed", list_unconfirmed, _("list the criticals whose words may say more")
    )
    add_folder_option(parser)

    parser = add_subcommand(
        subparsers, "confirm", confirm_cell, _("confirm a critical, perhaps with a fate added")
    )
    _add_cell_arguments(parser)
    parser.add_argument(
        "fate", nargs="?", default="", metavar=_("FATE"), help=_("such as dead, 6die, out or prone")
    )
    return subparsers


def _add_cell_arguments(parser: Parser) -> None:
    add_table_arguments(parser)
    parser.add_argument("row", metavar=_("ROW"), help=_("a total or a line, or a range of them"))
    parser.add_argument("column", metavar=_("COLUMN"), help=_("an armour type, a severity or a quality"))


def list_tables(arguments: Namespace, library: Library) -> None:
    tables = catalogue_of(arguments, library).tables()
    rows = [[listed.name, listed.kind_and_origin, str(listed.path or "")] for listed in tables]
    say_lines(*aligned(rows))


def show_table(arguments: Namespace, library: Library) -> None:
    listed = find_table(arguments, library)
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
    say_lines(f"{listed.kind_and_origin}  {listed.path or ''}".strip(), table.summary(), "", *aligned(rows))
    mention_built_in(listed, arguments, library)


def set_cell(arguments: Namespace, library: Library) -> None:
    catalogue, listed = catalogue_of(arguments, library), find_table(arguments, library)
    changed = catalogue.correct(listed, arguments.row, arguments.column, arguments.value)
    say_lines(_("The change is in {path}.", path=changed.path))
    if changed.origin == "learned" and arguments.value:
        if is_built_in(changed, arguments, library):
            say(
                _(
                    "A learned cell is only offered in book mode. To change the table that attacks are read "
                    "from, export it with --from built-in, edit the file and import it."
                )
            )
        else:
            say(_("A learned cell is only offered in book mode."))


def list_unconfirmed(arguments: Namespace, library: Library) -> None:
    cells = likeliest_first(unconfirmed_cells(own_tables(arguments, library)))
    rows = [
        ["!" * (cell.doubt == "likely"), cell.table, cell.where, format_entry(cell.entry)] for cell in cells
    ]
    say_lines(*aligned(rows) if rows else [_("No critical is unconfirmed.")])


def confirm_cell(arguments: Namespace, library: Library) -> None:
    table = catalogue_of(arguments, library).find(arguments.name, "critical", "own").load()
    edit = parse_edit(table, arguments.row, arguments.column, "")
    assert isinstance(edit, EntryEdit)
    assert isinstance(table.grid, CriticalGrid)
    if (entry := table.grid.entry(edit.span.low, edit.column)) is None:
        raise Invalid(_("That cell is empty."))
    settled, fate = entry, parse_typed_wound(arguments.fate)
    for label, case in each_case(entry).items():
        settled = with_wound(settled, label, case.wound + fate)
    settle(own_tables(arguments, library), table.name, entry, settled)
    say_lines(format_entry(settled))
