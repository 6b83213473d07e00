"""The parry sliders of a combatant: their positions, their odds, and the commands that move them."""

from typing import NamedTuple

from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.fight import parries
from tracker.core.fight.state import Combatant, Fight
from tracker.core.library.library import Library
from tracker.core.odds.slider import slider_odds
from tracker.core.session.overview import Overview

SLIDER_STEP = 5
_ODDS_POSITIONS = 7


class SliderOdds(NamedTuple):
    """The chances to deal and to take a critical, from no parry to a full one. `here` is the slider's place.

    A chance is None if there is no such attack, or if its table is only in the printed book.
    """

    deals: tuple[float | None, ...]
    takes: tuple[float | None, ...]
    here: int


def slider_count(overview: Overview, combatant: Combatant) -> int:
    """Return how many sliders the combatant's card has."""
    shown = overview.fight.engaged(combatant) and combatant.weapon and combatant.id not in overview.veiled
    return len(parries.sliders(overview.fight, combatant)) if shown else 0


def points_at(column: int, width: int, most: int) -> int:
    """Return the points that a column of a slider stands for."""
    if column >= width - 1:
        return most
    return max(0, min(most, round(column * most / (width - 1) / SLIDER_STEP) * SLIDER_STEP))


def column_of(points: int, width: int, most: int) -> int:
    """Return the column of a slider's knob. Any points at all move it off the first."""
    return min(width - 1, max(int(points > 0), round(points * (width - 1) / most))) if most else 0


def odds_along(fight: Fight, library: Library, combatant: Combatant, slider: int) -> SliderOdds:
    """Return what the positions of the slider do to the chances of a critical."""
    parry = parries.sliders(fight, combatant)[slider]
    points = parries.effective_points(fight, combatant, parry)
    most = parries.max_points(fight, combatant, parry)
    positions = [points_at(column, _ODDS_POSITIONS, most) for column in range(_ODDS_POSITIONS)]
    here = column_of(points, _ODDS_POSITIONS, most)
    positions[here] = points
    odds = slider_odds(fight, library.tables(fight.setup), combatant, parry, positions)
    deals, takes = zip(*odds, strict=True)
    return SliderOdds(deals, takes, here)


def points_after_step(fight: Fight, combatant: Combatant, slider: int, direction: int) -> int:
    """Return the points after one step of the slider.

    A step stops at the limit. A further step goes beyond it, so that the GM is refused and can overrule that.
    """
    parry = parries.sliders(fight, combatant)[slider]
    points = parries.effective_points(fight, combatant, parry)
    most = parries.max_points(fight, combatant, parry)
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
