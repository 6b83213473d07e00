"""The subcommand `host`. It imports the hosting late, so that the other subcommands start without it."""

from argparse import Namespace

from tracker.core.base.language import _
from tracker.core.library.library import Library
from tracker.core.shell.parsing import Subparsers, add_fight_argument, add_json_option, add_subcommand


def add_subcommands(subparsers: Subparsers) -> None:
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


def host(arguments: Namespace, library: Library) -> None:
    from tracker.features.guests.subcommands import running_host as hosting

    (hosting.host if arguments.renew is None else hosting.renew)(arguments, library)
