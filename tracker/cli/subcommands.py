"""Adding calls to a parser."""

from argparse import ArgumentParser
from collections.abc import Callable

from tracker.base.language import _


def call_adder(parser: ArgumentParser, prefix: str = "") -> Callable[[str, str, str], ArgumentParser]:
    """`prefix` goes before the name of each call's function."""
    calls = parser.add_subparsers(metavar=_("CALL"))

    def call(name: str, function: str, help: str) -> ArgumentParser:
        added = calls.add_parser(name, help=help, description=help)
        added.set_defaults(call=prefix + function, parser=added)
        return added

    return call
