"""Running the app, and the subcommands that open the GM's screen. The others never load Textual."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.library.encounters import load_demo
from tracker.core.library.library import Library
from tracker.core.shell.arguments import (
    Subparsers,
    add_fight_argument,
    add_subcommand,
)

if TYPE_CHECKING:
    from tracker.app import OverrollApp


def add_subcommands(subparsers: Subparsers) -> None:
    add_subcommand(subparsers, "demo", demo, _("play a fresh copy of the example encounter"))

    parser = add_subcommand(subparsers, "play", play, _("open the GM's screen"))
    add_fight_argument(parser, nargs="?")


def start(_arguments: Namespace, library: Library) -> None:
    run_app(library, lambda app: app.show_start())


def demo(_arguments: Namespace, library: Library) -> None:
    encounter = load_demo(library)
    run_app(library, lambda app: app.begin(lambda: encounter))


def play(arguments: Namespace, library: Library) -> None:
    """Open the named fight, or else the last one, or else the start screen."""
    path = library.find_save(arguments.fight) if arguments.fight else library.current_fight()
    run_app(library, lambda app: app.play(path) if path else app.show_start())


def run_app(library: Library, opening: Callable[["OverrollApp"], None], *, guest: bool = False) -> None:
    """Run the app in the terminal until it quits. `opening` shows its first screen."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        raise Invalid(_("This needs a terminal; over SSH, use ssh -t. Scripts can use “do” and “show”."))
    if guest:  # these could make Textual write files or load code, and it reads them when it is imported
        for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
            del os.environ[name]
    from tracker.app import OverrollApp
    from tracker.ui.terminal import has_few_colours, recognise_colours, run_in_terminal

    recognise_colours()
    app: OverrollApp = OverrollApp(library, lambda: opening(app), guest=guest, basic=has_few_colours())
    run_in_terminal(app)
