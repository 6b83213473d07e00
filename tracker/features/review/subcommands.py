"""The subcommands that print documents: `report`, `tally` and `chronicle`."""

import sys
from argparse import Namespace

from tracker.cli.fights import read_fight
from tracker.core.base.language import _
from tracker.core.library.library import Library
from tracker.core.shell.parsing import Subparsers, add_fight_argument, add_seat_option, add_subcommand
from tracker.features.campaign.chronicle import FORMATS as CHRONICLE_FORMATS
from tracker.features.campaign.chronicle import written_chronicle
from tracker.features.review.reports.formats import written_report, written_tally

_FORMATS = ("md", "html", "csv", "json")


def add_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(subparsers, "report", report, _("print a fight as a document"))
    add_fight_argument(parser)
    parser.add_argument("--format", choices=_FORMATS, default="md")
    add_seat_option(parser)

    parser = add_subcommand(
        subparsers, "tally", tally, _("print the tally for experience of one fight or several")
    )
    add_fight_argument(parser, "fights", nargs="+")
    parser.add_argument("--format", choices=_FORMATS, default="md")

    parser = add_subcommand(
        subparsers, "chronicle", chronicle, _("print the campaign's fights, rests and levels as one document")
    )
    parser.add_argument("--format", choices=CHRONICLE_FORMATS, default="md")
    parser.add_argument("--players", action="store_true", help=_("leave out what players must not know"))


def report(arguments: Namespace, library: Library) -> None:
    session = read_fight(arguments.fight, library, arguments.seat)
    _print_document(written_report(session.history, session.seat, arguments.format))


def tally(arguments: Namespace, library: Library) -> None:
    # A fight that is named twice counts once.
    paths = dict.fromkeys(library.find_save(name).resolve() for name in arguments.fights)
    histories = (read_fight(str(path), library).history for path in paths)
    _print_document(written_tally(histories, arguments.format))


def chronicle(arguments: Namespace, library: Library) -> None:
    _print_document(written_chronicle(library, arguments.format, for_players=arguments.players))


def _print_document(document: bytes) -> None:
    """Write bytes, since a document is UTF-8 whatever the locale."""
    if sys.stdout is not None:
        sys.stdout.buffer.write(document)
