"""Moving a parry slider."""

from tracker.fight.state import Combatant, Fight
from tracker.session.sliders import points_after_step, slide_command
from tracker.ui.clerk import CommandRunner


def nudge(clerk: CommandRunner, fight: Fight, one: Combatant, slider: int, direction: int) -> None:
    slide(clerk, fight, one, slider, points_after_step(fight, one, slider, direction))


def slide(clerk: CommandRunner, fight: Fight, one: Combatant, slider: int, points: int) -> None:
    if command := slide_command(fight, one, slider, points):
        clerk.do(command)
