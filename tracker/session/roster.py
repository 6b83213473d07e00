"""Who can be added to a fight, and the command that adds them."""

from attrs import evolve

from tracker.base.strings import folded
from tracker.commands import verbs
from tracker.commands.command import Command
from tracker.commands.naming import unnumbered
from tracker.fight.sheet import Sheet
from tracker.fight.state import Fight
from tracker.library.library import Library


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
