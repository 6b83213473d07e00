"""The parry sliders of a combatant, and the commands that move them."""

from tracker.commands import verbs
from tracker.commands.command import Command
from tracker.fight import parries
from tracker.fight.state import Combatant, Fight

SLIDER_STEP = 5


def points_after_step(fight: Fight, combatant: Combatant, slider: int, direction: int) -> int:
    """A step stops at the limit. One more from there meets the rule, which the GM can overrule."""
    parry = parries.sliders(fight, combatant)[slider]
    points, most = (
        parries.effective_points(fight, combatant, parry),
        parries.max_points(fight, combatant, parry),
    )
    steps = points // SLIDER_STEP + 1 if direction > 0 else (points - 1) // SLIDER_STEP
    wanted = steps * SLIDER_STEP
    return max(0, min(wanted, most) if points < most else wanted)


def slide_command(fight: Fight, combatant: Combatant, slider: int, points: int) -> Command | None:
    """Return the command that moves the slider to these points, or None if it is there already."""
    parry = parries.sliders(fight, combatant)[slider]
    if points == parry.points:
        return None
    command = verbs.PARRY(name=combatant.name, points=points, slide="yes")
    if not parry.against:
        return command
    foe = fight[parry.against].sheet
    weapon = foe.weapon(parry.weapon)
    return command.but(against=foe.name, weapon=weapon.name if weapon else None)
