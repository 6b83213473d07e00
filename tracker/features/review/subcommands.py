"""The subcommands `review`, `report` and `tally`. Each loads what it needs only when it runs."""

from argparse import Namespace
from typing import TYPE_CHECKING

from tracker.core.base.language import _
from tracker.core.library.library import Library
from tracker.core.session.seating import open_as_guest
from tracker.core.shell.arguments import (
    Subparsers,
    add_fight_argument,
    add_seat_option,
    add_subcommand,
    read_fight,
)
from tracker.core.shell.output import print_document

if TYPE_CHECKING:
    from tracker.ui.base_app import BaseApp

_FORMATS = ("md", "html", "csv", "json")


def add_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(subparsers, "review", review, _("replay a fight"))
    add_fight_argument(parser)
    add_seat_option(parser)

    parser = add_subcommand(subparsers, "report", report, _("print a fight as a document"))
    add_fight_argument(parser)
    parser.add_argument("--format", choices=_FORMATS, default="md")
    add_seat_option(parser)

    parser = add_subcommand(
        subparsers, "tally", tally, _("print the tally for experience of one fight or several")
    )
    add_fight_argument(parser, "fights", nargs="+")
    parser.add_argument("--format", choices=_FORMATS, default="md")


def review(arguments: Namespace, library: Library) -> None:
    if arguments.seat is None:
        path = library.find_save(arguments.fight)
        arguments.run_app(library, lambda app: app.review(path))
        return
    session = open_as_guest(arguments.fight, library, arguments.seat)

    def opening(app: "BaseApp") -> None:
        from tracker.features.review.ui.review import GuestReviewScreen

        app.show(GuestReviewScreen(session))

    arguments.run_app(library, opening, guest=True)


def report(arguments: Namespace, library: Library) -> None:
    from tracker.features.review.reports.formats import written_report

    session = read_fight(arguments.fight, library, arguments.seat)
    print_document(written_report(session.history, session.seat, arguments.format))


def tally(arguments: Namespace, library: Library) -> None:
    from tracker.features.review.reports.formats import written_tally

    # A fight that is named twice counts once.
    paths = dict.fromkeys(library.find_save(name).resolve() for name in arguments.fights)
    histories = (read_fight(str(path), library).history for path in paths)
    print_document(written_tally(histories, arguments.format))
