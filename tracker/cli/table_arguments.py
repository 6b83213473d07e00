"""The calls of `overroll tables`."""

from argparse import ArgumentParser

from tracker.base.language import _
from tracker.cli.subcommands import call_adder


def add_table_calls(tables: ArgumentParser) -> None:
    tables.set_defaults(tables="")
    call = call_adder(tables, "tables:")

    bring = call("import", "import_tables", _("bring in tables from CSV, .xlsx or Foundry's JSON"))
    bring.add_argument("file", metavar=_("FILE"), help=_("a file, or a folder of them"))
    bring.add_argument("--name", default="", help=_("the table's name; otherwise the one in the file"))
    bring.add_argument("--into", metavar=_("DIR"), help=_("a folder of tables; otherwise the library's"))
    bring.add_argument("--replace", action="store_true", help=_("replace those of the same name"))
    bring.add_argument(
        "--type", default="", metavar=_("TYPE"), help=_("the critical table for cells without a type letter")
    )
    bring.add_argument(
        "--map",
        action="append",
        default=[],
        metavar=_("X=TYPE"),
        help=_("what a type letter of your own means"),
    )
    bring.add_argument("--gaps", action="store_true", help=_("leave out what cannot be read"))
    bring.add_argument("--no-deaths", action="store_true", help=_("only point out deaths told in prose"))

    listing = call("list", "list_tables", _("list the tables"))
    show = call("show", "show_table", _("print a table"))
    export = call("export", "export_table", _("write a table for a spreadsheet"))
    correct = call("set", "set_cell", _("correct a cell"))
    forget = call("forget", "set_cell", _("make a gap of a cell"))

    for each in (listing, show, export, correct, forget):
        each.add_argument("--tables", default="", metavar=_("DIR"), help=_("a folder of tables"))
    for each in (show, export, correct, forget):
        each.add_argument("name", metavar="NAME")
        each.add_argument("--kind", choices=("attack", "critical"), help=_("for a name that both kinds have"))
        each.add_argument(
            "--from",
            dest="origin",
            choices=("own", "learned", "built-in"),
            help=_("otherwise the first of these"),
        )
    for each in (correct, forget):
        each.add_argument("row", metavar=_("ROW"), help=_("a total or a line, or a range of them"))
        each.add_argument("column", metavar=_("COLUMN"), help=_("an armour type, a severity or a quality"))
    correct.add_argument("value", metavar=_("VALUE"), help=_("such as 14CS, or “text | +3h 2st”"))
    forget.set_defaults(value="")

    export.add_argument(
        "file", nargs="?", metavar=_("FILE"), help=_("an .xlsx or .csv file; otherwise NAME.xlsx")
    )
    export.add_argument("--blank", action="store_true", help=_("an empty grid to fill in, under any name"))
    export.add_argument("--replace", action="store_true", help=_("replace a file of the same name"))
