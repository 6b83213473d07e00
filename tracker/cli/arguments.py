"""Parsing the whole command line."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NamedTuple

from tracker.cli import fights, library, screens, tables
from tracker.core.base.errors import excerpt
from tracker.core.base.language import LANGUAGES, _
from tracker.core.shell.arguments import Parser, translate_argparse
from tracker.core.shell.output import say
from tracker.features.campaign import subcommands as campaign
from tracker.features.forecast import subcommands as forecast
from tracker.features.guests import subcommands as guests
from tracker.features.importing import subcommands as importing
from tracker.features.review import subcommands as review


class EarlyOptions(NamedTuple):
    """What has to be known before the full parse, because it shapes the help and every error message.

    A guest is a player or the table's display, and is told nothing about the GM's files.
    """

    language: str | None
    is_guest: bool


def early_options(argv: Sequence[str]) -> EarlyOptions:
    """Pick out `--lang` and `--as`. Mistakes in them are left for the full parse to report."""
    early = ArgumentParser(add_help=False, allow_abbrev=False)
    early.add_argument("--lang", nargs="?")
    early.add_argument("--as", dest="seat", nargs="?", const="")
    options, rest = early.parse_known_args(argv)
    return EarlyOptions(
        language=options.lang if options.lang in LANGUAGES else None,
        is_guest=options.seat is not None or rest[:1] == ["watch"],
    )


class _PrintVersion(Action):
    """Looks the version up only when it is asked for, since a bare source tree has none."""

    def __call__(self, parser: ArgumentParser, *_values: object) -> None:
        from importlib.metadata import version  # a heavy library: it loads email and zipfile

        say(f"overroll {version('overroll')}")
        parser.exit()


def parser() -> Parser:
    """Build the parser of all subcommands, in the current language."""
    translate_argparse()
    top = Parser(
        prog="overroll",
        description=_("A combat tracker for Rolemaster. Without a subcommand, it opens the start screen."),
    )
    top.add_argument("--version", action=_PrintVersion, nargs=0, help=_("show the version"))
    top.set_defaults(run=screens.start, parser=top, needs_settings=True, needs_campaign=True, campaign=None)
    top.set_defaults(run_app=screens.run_app)
    subparsers = top.add_subparsers(metavar=_("SUBCOMMAND"))
    for group in (screens, fights, guests, forecast, review, campaign, library, importing):
        group.add_subcommands(subparsers)
    importing.add_table_subcommands(tables.add_subcommands(subparsers))
    return top


def parse(argv: Sequence[str]) -> Namespace:
    arguments, rest = parser().parse_known_args(argv)
    rest = [word for word in rest if word != "--"]
    # The commands of `do` may stand on both sides of an option, and argparse only takes the first run.
    if "commands" in arguments:
        arguments.commands += [word for word in rest if not word.startswith("-")]
        rest = [word for word in rest if word.startswith("-")]
    if rest:
        arguments.parser.error(_("unexpected arguments: {words}", words=excerpt(" ".join(rest))))
    return arguments
