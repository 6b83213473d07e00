"""The subcommands `import`, `tables import` and `tables export`. Their readers load only when they run."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from tracker.core.base.language import _
from tracker.core.library.library import Library
from tracker.core.shell.arguments import Subparsers, add_subcommand
from tracker.core.shell.table_arguments import add_table_arguments


def add_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(
        subparsers, "import", import_combatants, _("import a party or creatures from a spreadsheet or JSON")
    )
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", metavar=_("FILE"))
    source.add_argument("--line", metavar=_("TEXT"), help=_("a combatant in one line, in place of a file"))
    parser.add_argument("--party", action="store_true", help=_("they are player characters"))
    _add_common_options(parser)
    parser.add_argument(
        "--column", action="append", default=[], metavar=_("HEADING=KEY"), help=_("say what a column means")
    )
    parser.add_argument(
        "--weapon",
        action="append",
        default=[],
        metavar=_("CODE=TABLE"),
        help=_("say what a weapon's code means"),
    )
    parser.add_argument(
        "--armour", action="append", default=[], metavar=_("CODE=AT"), help=_("say which AT a lone SL means")
    )
    parser.add_argument(
        "--shield-in-db", action=BooleanOptionalAction, help=_("whether the DB includes the shield")
    )


def add_table_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(
        subparsers, "import", import_tables, _("import tables from CSV, JSON, XML or a workbook")
    )
    parser.add_argument("file", metavar=_("FILE"), help=_("a file, or a folder with all that is in it"))
    parser.add_argument("--name", default="", help=_("the table's name; otherwise the one in the file"))
    parser.add_argument("--into", metavar=_("DIR"), help=_("a folder of tables; otherwise the library's"))
    _add_common_options(parser)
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
    parser.add_argument(
        "--gaps", action="store_true", help=_("leave out cells that cannot be read, however many")
    )
    parser.add_argument(
        "--no-deaths",
        action="store_true",
        help=_("report deaths that only a critical's text mentions, but do not apply them"),
    )

    parser = add_subcommand(subparsers, "export", export_table, _("write a table for a spreadsheet"))
    add_table_arguments(parser)
    parser.add_argument(
        "file", nargs="?", metavar=_("FILE"), help=_("an .xlsx or .csv file; otherwise NAME.xlsx")
    )
    parser.add_argument("--blank", action="store_true", help=_("an empty grid to fill in, under any name"))
    parser.add_argument("--replace", action="store_true", help=_("replace a file of the same name"))


def _add_common_options(parser: ArgumentParser) -> None:
    parser.add_argument("--replace", action="store_true", help=_("replace those of the same name"))
    parser.add_argument(
        "--preview", "--dry-run", action="store_true", help=_("say what would change, and store nothing")
    )
    parser.add_argument("--details", action="store_true", help=_("tell everything, and not only a summary"))


def import_combatants(arguments: Namespace, library: Library) -> None:
    from tracker.features.importing.combatants import command_line

    command_line.import_combatants(arguments, library)


def import_tables(arguments: Namespace, library: Library) -> None:
    from tracker.features.importing.tables import command_line

    command_line.import_tables(arguments, library)


def export_table(arguments: Namespace, library: Library) -> None:
    from tracker.features.importing.tables import command_line

    command_line.export_table(arguments, library)
