"""Who can be added to a fight, and the command that adds them."""

from attrs import evolve

from tracker.core.base.strings import folded
from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.fight.names import unnumbered
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Fight
from tracker.core.library.library import Library


def sheets_to_add(fight: Fight, library: Library) -> list[Sheet]:
    """Return the kinds that are here already and then the library's, without the players who are here."""
    players = {folded(combatant.name) for combatant in fight.combatants if combatant.sheet.player}
    here = [evolve(combatant.sheet, name=unnumbered(combatant.name)) for combatant in fight.combatants]
    sheets = {folded(sheet.name): sheet for sheet in here}
    for sheet in library.creatures():
        sheets.setdefault(folded(sheet.name), sheet)
    return [sheet for name, sheet in sheets.items() if name not in players]


def add_command(fight: Fight, name: str, count: int) -> Command:
    """Return the command for more of a kind that is here already, or else for the library's of that name."""
    command = verbs.ADD(name=name, count=count)
    is_here = any(unnumbered(combatant.name) == name for combatant in fight.combatants)
    return command if is_here else command.but(like=name)
