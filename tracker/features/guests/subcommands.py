"""The subcommands for the shared table: `join`, `watch`, `host`, `curtain` and `invite`.

The screens and the server are imported late, so that the other subcommands start without them.
"""

import json
from argparse import Namespace
from typing import TYPE_CHECKING

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.library.library import Library
from tracker.core.session.seating import WholeName, guest_path, open_as_guest
from tracker.core.session.session import Session
from tracker.core.shell.arguments import (
    Subparsers,
    add_fight_argument,
    add_json_option,
    add_seat_option,
    add_subcommand,
    named_campaign,
)
from tracker.core.shell.output import say
from tracker.core.text.status import curtain_sentence
from tracker.features.guests.attendance import connections
from tracker.features.guests.curtain import Curtain
from tracker.features.guests.invitation import invite
from tracker.features.guests.presence import Guest, present

if TYPE_CHECKING:
    from tracker.ui.base_app import BaseApp


def add_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(subparsers, "watch", watch, _("show the table's display"))
    add_fight_argument(parser, nargs="?")

    parser = add_subcommand(subparsers, "join", join, _("open a player's screen"))
    add_fight_argument(parser, nargs="?")
    add_seat_option(parser, required=True)
    parser.add_argument("--exact", action="store_true", help=_("NAME is one character's whole name"))

    parser = add_subcommand(
        subparsers, "host", host, _("serve the players' screens and the display over SSH")
    )
    add_fight_argument(parser, nargs="?")
    parser.add_argument("--listen", metavar=_("ADDRESS"), help=_("listen only on this address"))
    parser.add_argument("--port", type=int, metavar="N", help=_("listen on this port; 0 takes a free one"))
    parser.add_argument("--renew", metavar=_("USER"), help=_("only give this seat a new code"))
    add_json_option(parser)
    parser.add_argument(
        "--attached",
        action="store_true",
        help=_("print JSON at each change, and stop when standard input closes"),
    )

    parser = add_subcommand(
        subparsers, "curtain", curtain, _("raise or lower the curtain, or say where it is")
    )
    parser.add_argument("way", nargs="?", choices=("up", "down"))
    add_json_option(parser)

    parser = add_subcommand(
        subparsers, "invite", invite, _("print the authorized_keys line that lets a player join over SSH")
    )
    parser.add_argument("name", metavar="NAME", help=_("the character, or several with commas"))
    parser.add_argument("key", metavar=_("KEY.pub"), help=_("the player's public key"))
    parser.add_argument("--watch", action="store_true", help=_("invite a display; NAME only labels the line"))


def watch(arguments: Namespace, library: Library) -> None:
    _run_for_guest(arguments, library, None)


def join(arguments: Namespace, library: Library) -> None:
    _run_for_guest(arguments, library, WholeName(arguments.seat) if arguments.exact else arguments.seat)


def _run_for_guest(arguments: Namespace, library: Library, characters: str | None) -> None:
    """Show the named fight, or else follow whichever fight the GM opens: in any campaign, unless named."""
    fight, one_campaign = arguments.fight, named_campaign(arguments) is not None

    def opening(app: "BaseApp") -> None:
        from tracker.features.guests.ui.guest_screens import follow_the_gm, stay_at

        if fight:
            stay_at(app, open_as_guest(fight, library, characters))
        else:
            follow_the_gm(app, characters, one_campaign=one_campaign)

    guest = Guest(
        characters,
        fight=str(guest_path(library, fight).resolve()) if fight else None,
        campaign=library.campaign.key if one_campaign and not fight else None,
        whole_name=isinstance(characters, WholeName),
    )
    with present(library.seats, guest):
        arguments.run_app(library, opening, guest=True)


def host(arguments: Namespace, library: Library) -> None:
    from tracker.features.guests.hosting import command_line

    (command_line.host if arguments.renew is None else command_line.renew)(arguments, library)


def curtain(arguments: Namespace, library: Library) -> None:
    """Work on the fight that the seats follow: the last that was opened, in any campaign unless named."""
    if named_campaign(arguments) is None:
        library = library.of_campaign(library.campaigns.played())
    if not (path := library.current_fight()):
        raise Invalid(_("No fight has been opened on the screen yet."))
    its_curtain = Curtain(session := Session.open(path, library))
    if arguments.way:
        its_curtain.settle(watched=bool(connections(session).guests))
        its_curtain.move(down=arguments.way == "down")
    down = its_curtain.is_down
    say(json.dumps({"curtain": "down" if down else "up"}) if arguments.json else curtain_sentence(down=down))
