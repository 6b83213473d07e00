"""The dice of a volley that was closed, so that opening it again does not roll anew."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from tracker.core.commands.command import Command
from tracker.core.engine.dice import Die
from tracker.core.fight.state import Fight
from tracker.core.session.resolver.resolution import AnswerKey, Resolution
from tracker.core.session.session import Session


class _Kept(NamedTuple):
    fight: Fight
    dice_by_command: dict[str, dict[AnswerKey, Die]]


_kept = WeakKeyDictionary[Session, _Kept]()


def keep_dice(command: Command, resolution: Resolution) -> None:
    """Remember the resolution's dice under the command with which it was opened."""
    dice = {key: answer for key, answer in resolution.answers.given.items() if isinstance(answer, Die)}
    _dice_by_command(resolution.session)[str(command)] = dice


def kept_dice(session: Session, command: Command) -> dict[AnswerKey, Die]:
    """Return the dice that fell for this command, unless the fight has changed since."""
    return _dice_by_command(session).get(str(command), {})


def _dice_by_command(session: Session) -> dict[str, dict[AnswerKey, Die]]:
    if session not in _kept or _kept[session].fight is not session.fight:
        _kept[session] = _Kept(session.fight, {})
    return _kept[session].dice_by_command
