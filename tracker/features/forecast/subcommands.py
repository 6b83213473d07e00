"""The subcommand `simulate`. What it needs is loaded only when it runs, so that the others start quickly."""

from argparse import Namespace

from tracker.core.base.language import _
from tracker.core.library.library import Library
from tracker.core.shell.arguments import Subparsers, add_fight_argument, add_json_option, add_subcommand


def add_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(subparsers, "simulate", simulate, _("forecast a fight by playing it many times"))
    add_fight_argument(parser, nargs="?")
    add = parser.add_argument
    add("--from", dest="encounter", metavar=_("ENCOUNTER"), help=_("an encounter's file or name"))
    add("--at", type=int, metavar="N", help=_("the state after record N"))
    add("--runs", type=int, metavar="N", help=_("how often to play it (default: 1000)"))
    add("--seed", type=int, metavar="N", help=_("make the tracker's dice repeatable"))
    add("--jobs", type=int, metavar="N", help=_("how many cores to use (default: all)"))
    add("--vary", metavar="NAME", help=_("try several numbers of this creature of the encounter"))
    add("--up-to", type=int, metavar="N", help=_("the greatest number to try"))
    add("--save", metavar=_("NEW"), help=_("write one run as a save of this name"))
    add("--which", metavar="typical|worst|N", help=_("the run to write (default: typical)"))
    add_json_option(parser)


def simulate(arguments: Namespace, library: Library) -> None:
    from tracker.features.forecast.command_line import print_forecast

    print_forecast(arguments, library)
