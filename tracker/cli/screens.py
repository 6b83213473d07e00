"""The subcommands that fill the terminal. Only this module knows `tracker.ui`.

It imports the ui late, so that the other subcommands never load Textual.
"""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.library.encounters import load_demo
from tracker.core.library.library import Library
from tracker.core.shell.parsing import Subparsers, add_fight_argument, add_seat_option, add_subcommand
from tracker.features.campaign.campaign_subcommands import named_campaign
from tracker.features.guests.presence import Guest, present
from tracker.features.guests.seat_names import WholeName
from tracker.features.guests.seats import guest_path, open_as_guest

if TYPE_CHECKING:
    from tracker.app import OverrollApp


def add_subcommands(subparsers: Subparsers) -> None:
    add_subcommand(subparsers, "demo", demo, _("play a fresh copy of the example encounter"))

    parser = add_subcommand(subparsers, "play", play, _("open the GM's screen"))
    add_fight_argument(parser, nargs="?")

    parser = add_subcommand(subparsers, "review", review, _("replay a fight"))
    add_fight_argument(parser)
    add_seat_option(parser)

    parser = add_subcommand(subparsers, "watch", watch, _("show the table's display"))
    add_fight_argument(parser, nargs="?")

    parser = add_subcommand(subparsers, "join", join, _("open a player's screen"))
    add_fight_argument(parser, nargs="?")
    add_seat_option(parser, required=True)
    parser.add_argument("--exact", action="store_true", help=_("NAME is one character's whole name"))


def start(_arguments: Namespace, library: Library) -> None:
    _run(library, lambda app: app.show_start())


def demo(_arguments: Namespace, library: Library) -> None:
    encounter = load_demo(library)
    _run(library, lambda app: app.begin(lambda: encounter))


def play(arguments: Namespace, library: Library) -> None:
    """Open the named fight, or else the last one, or else the start screen."""
    path = library.find_save(arguments.fight) if arguments.fight else library.current_fight()
    _run(library, lambda app: app.play(path) if path else app.show_start())


def review(arguments: Namespace, library: Library) -> None:
    if arguments.seat is None:
        path = library.find_save(arguments.fight)
        _run(library, lambda app: app.review(path))
    else:
        _clear_textual_variables()
        from tracker.features.review.ui.review import GuestReviewScreen

        session = open_as_guest(arguments.fight, library, arguments.seat)
        _run(library, lambda app: app.show(GuestReviewScreen(session)), guest=True)


def watch(arguments: Namespace, library: Library) -> None:
    _run_for_guest(arguments, library, None)


def join(arguments: Namespace, library: Library) -> None:
    _run_for_guest(arguments, library, WholeName(arguments.seat) if arguments.exact else arguments.seat)


def action_names() -> frozenset[str]:
    """Return the names of the actions that the settings can bind keys to."""
    from tracker.ui.keymap import ACTION_NAMES

    return ACTION_NAMES


def _clear_textual_variables() -> None:
    """Keep a guest from making Textual write files or load code. It reads them when it is imported."""
    for name in list(os.environ):
        if name.startswith("TEXTUAL"):
            del os.environ[name]


def _run_for_guest(arguments: Namespace, library: Library, characters: str | None) -> None:
    """Show the named fight, or else follow whichever fight the GM opens: in any campaign, unless named."""
    _clear_textual_variables()
    from tracker.features.guests.ui.following import follow_the_gm, guest_screen

    guest = Guest(characters, whole_name=isinstance(characters, WholeName))
    if fight := arguments.fight:
        guest = guest._replace(fight=str(guest_path(library, fight).resolve()))
        with present(library.seats, guest):
            _run(
                library,
                lambda app: app.show(guest_screen(open_as_guest(fight, library, characters))),
                guest=True,
            )
    else:
        one_campaign = named_campaign(arguments) is not None
        with present(library.seats, guest._replace(campaign=library.campaign.key if one_campaign else None)):
            _run(library, lambda app: follow_the_gm(app, characters, one_campaign=one_campaign), guest=True)


def _run(library: Library, opening: Callable[["OverrollApp"], None], *, guest: bool = False) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        raise Invalid(_("This needs a terminal; over SSH, use ssh -t. Scripts can use “do” and “show”."))
    from tracker.app import OverrollApp
    from tracker.ui.terminal import has_few_colours, run_in_terminal

    app: OverrollApp = OverrollApp(library, lambda: opening(app), guest=guest, basic=has_few_colours())
    run_in_terminal(app)
