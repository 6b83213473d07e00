"""This module has moved."""

from tracker.core.commands.command import Command
from tracker.core.session.resolver.resolver import _kept_dice
from tracker.core.session.session import Session


def kept_dice(session: Session, command: Command) -> object:
    return _kept_dice(session).get(str(command), {})
