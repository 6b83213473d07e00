"""Moving a parry slider."""

from tracker.commands.verbs import PARRY
from tracker.fight import parries
from tracker.fight.state import Combatant, Fight
from tracker.ui.clerk import CommandRunner
from tracker.ui.panes.gauges import SLIDER_STEP


def nudge(clerk: CommandRunner, fight: Fight, one: Combatant, slider: int, direction: int) -> None:
    slide(clerk, fight, one, slider, stepped(fight, one, slider, direction))


def stepped(fight: Fight, one: Combatant, slider: int, direction: int) -> int:
    """A step stops at the limit. One more from there meets the rule, which the GM can overrule."""
    parry = parries.sliders(fight, one)[slider]
    points, most = parries.points_of(fight, one, parry), parries.room_for(fight, one, parry)
    wanted = (points // SLIDER_STEP + 1 if direction > 0 else (points - 1) // SLIDER_STEP) * SLIDER_STEP
    return max(0, min(wanted, most) if points < most else wanted)


def slide(clerk: CommandRunner, fight: Fight, one: Combatant, slider: int, points: int) -> None:
    parry = parries.sliders(fight, one)[slider]
    if points == parry.points:
        return
    command = PARRY(name=one.name, points=points, slide="yes")
    if parry.against:
        foe = fight[parry.against].sheet
        weapon = foe.weapon(parry.weapon)
        command = command.but(against=foe.name, weapon=weapon.name if weapon else None)
    clerk.do(command)
