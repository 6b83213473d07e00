"""The arguments that name a table or a folder of them, and finding what they name."""

from argparse import Namespace

from tracker.core.base.language import _
from tracker.core.fight.state import Setup
from tracker.core.library.library import Library
from tracker.core.shell.arguments import Parser
from tracker.core.shell.output import warn
from tracker.core.tables.managing.catalogue import Catalogue, ListedTable
from tracker.core.tables.table_set import TableSet


def add_folder_option(parser: Parser) -> None:
    parser.add_argument("--tables", default="", metavar=_("DIR"), help=_("a folder of tables"))


def add_table_arguments(parser: Parser) -> None:
    add_folder_option(parser)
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


def own_tables(arguments: Namespace, library: Library) -> TableSet:
    return library.tables(Setup(tables=arguments.tables and library.folder(arguments.tables)))


def mention_built_in(listed: ListedTable, arguments: Namespace, library: Library) -> None:
    """Warn if a name has led to a few learned cells, where the built-in table may have been meant."""
    if listed.origin == "learned" and not arguments.origin and is_built_in(listed, arguments, library):
        warn(_("These are only the learned cells. For the built-in table, add --from built-in."))


def is_built_in(listed: ListedTable, arguments: Namespace, library: Library) -> bool:
    return ListedTable(listed.name, listed.kind, "built-in") in catalogue_of(arguments, library).tables()


def catalogue_of(arguments: Namespace, library: Library) -> Catalogue:
    return Catalogue(own_tables(arguments, library), library.learned())


def find_table(arguments: Namespace, library: Library) -> ListedTable:
    return catalogue_of(arguments, library).find(arguments.name, arguments.kind, arguments.origin)
