"""Opening the resolver. One modal serves every command, because building a screen takes too long."""

from typing import Any

from textual.app import App

from tracker.core.commands.command import Command
from tracker.core.commands.verbs import edited
from tracker.core.session.resolver.resolver import Resolver
from tracker.ui.board.runner import CommandRunner
from tracker.ui.board.target_picker import target_picker
from tracker.ui.resolver.modal import ResolverModal

_SCREEN_NAME = "resolver"


def prepare_resolver(app: App[Any]) -> ResolverModal:
    """Return the app's resolver modal, which the first call builds."""
    if not app.is_screen_installed(_SCREEN_NAME):
        app.install_screen(ResolverModal(), _SCREEN_NAME)
    return app.get_screen(_SCREEN_NAME, ResolverModal)


def resolve(runner: CommandRunner, command: Command, *, rolling: bool = False, corrects: int = 0) -> None:
    """Open the resolver. `rolling` has the tracker roll all that it may without asking."""
    show_resolver(runner, Resolver(runner.session, command, rolling=rolling, corrects=corrects))


def show_resolver(runner: CommandRunner, resolver: Resolver) -> None:
    """Show the resolver, after asking for the target of an attack that has none."""
    if attacker := resolver.attacker_without_target:

        def aim_at(name: str) -> None:
            resolution = resolver.resolution
            command = edited(resolver.command, target=name)
            resolve(runner, command, rolling=resolution.answers.rolling, corrects=resolution.corrects)

        runner.app.push_screen(target_picker(runner.session.overview(), attacker, aim_at))
    else:
        modal = prepare_resolver(runner.app)
        runner.app.push_screen(modal)
        modal.begin(runner, resolver)
