"""The parser class, the arguments that several subcommands share, and finding what those name."""

import argparse
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any, NoReturn, TypeAlias

from tracker.core.base.errors import Invalid
from tracker.core.base.language import LANGUAGES, N_, _
from tracker.core.library.campaigns import Campaign, name_in_environment
from tracker.core.library.library import Library
from tracker.core.session.seating import open_as_guest
from tracker.core.session.session import Session
from tracker.core.shell.output import warn

Subparsers: TypeAlias = "argparse._SubParsersAction[Any]"

# argparse's own messages that our users can meet, in each version of Python that we support.
MESSAGES = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


def translate_argparse() -> None:
    """Make argparse use our catalogue. It would look in the default gettext domain, which is empty."""
    vars(argparse)["_"] = _


class Parser(ArgumentParser):
    """A parser that accepts `--lang` and `--campaign`, allows no abbreviations, and refuses, not exits."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, allow_abbrev=False)
        self.add_argument(
            "--lang", choices=LANGUAGES, help=_("the language (default: from settings or locale)")
        )
        self.add_argument(
            "--campaign",
            metavar="NAME",
            default=argparse.SUPPRESS,  # a subcommand's default would replace what stands before it
            help=_("use this campaign, without switching to it"),
        )

    def error(self, message: str) -> NoReturn:
        raise Invalid(f"{self.prog}: {message}\n{self.format_usage().strip()}")


def add_subcommand(
    subparsers: Subparsers, name: str, run: Callable[[Namespace, Library], None], help: str
) -> Parser:
    """Add a subcommand that the function `run` carries out, and return its parser.

    To fill the terminal, `run` calls `arguments.run_app(library, opening, guest=False)`. That starts the
    app, and hands it to the function `opening`, which shows the first screen.
    """
    parser: Parser = subparsers.add_parser(name, help=help, description=help)
    parser.set_defaults(run=run, parser=parser)
    return parser


def add_fight_argument(parser: Parser, name: str = "fight", **options: Any) -> None:
    parser.add_argument(
        name, metavar=_("FIGHT"), help=_("a path, or the name of a save in the library"), **options
    )


def add_json_option(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print JSON"))


def add_seat_option(parser: Parser, *, required: bool = False) -> None:
    parser.add_argument(
        "--as", dest="seat", required=required, metavar="NAME", help=_("as this character's player")
    )


def named_campaign(arguments: Namespace) -> str | None:
    """Return the name that `--campaign` or `OVERROLL_CAMPAIGN` gives, if either does."""
    return (name_in_environment() or None) if arguments.campaign is None else str(arguments.campaign)


def present_campaign(arguments: Namespace, library: Library) -> Campaign:
    """Return the campaign that `--campaign` names, or else the usual one."""
    if arguments.campaign is None:
        return library.campaigns.usual()
    return library.campaigns.find(arguments.campaign)


def open_fight(name: str, library: Library, characters: str | None = None) -> Session:
    """Open a save for the player of these characters, or without any for the GM."""
    if characters is not None:
        return open_as_guest(name, library, characters)
    return Session.open(library.find_save(name), library)


def read_fight(name: str, library: Library, characters: str | None = None) -> Session:
    """Open a save that will only be read, and so not repaired. The GM is warned if its end is torn."""
    session = open_fight(name, library, characters)
    if session.is_gm and session.torn:
        warn(_("{path} ends in an unfinished record, which is left out.", path=session.path))
    return session
