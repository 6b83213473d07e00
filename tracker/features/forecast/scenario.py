"""Getting a fight ready to be played with nobody at the table."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.base.strings import slug
from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.engine.decide import decide
from tracker.core.engine.dice import AutoDice
from tracker.core.engine.draft import Draft
from tracker.core.engine.sources import Sources
from tracker.core.fight.history import History
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.sides import fighting_sides, party_side
from tracker.core.fight.state import Combatant, Fight
from tracker.core.tables.weapon_names import table_for_label


class Scenario(NamedTuple):
    """The fight from which every run starts, and the number of records that led to it.

    `hit_ranges` has the name of each creature that rolls its hits anew in every run, and a range as `20-40`.
    """

    fight: Fight
    records: int
    hit_ranges: tuple[tuple[str, str], ...] = ()


def prepare(history: History, sources: Sources) -> tuple[History, list[str]]:
    """Return a copy of the history in which no table is read in print, with a remark on each change."""
    fight, prepared = history.fight, history.copy()
    _check_worth_playing(fight)
    remarks = [_("Book mode is set aside, and the tracker's tables are used.")] if fight.setup.book else []
    for command, remark in _tables_for_the_book(fight, sources):
        prepared.append(decide(Draft(prepared, command, AutoDice(), sources)))
        remarks += [] if remark in remarks else [remark]
    return prepared, remarks


def _check_worth_playing(fight: Fight) -> None:
    if fight.ended:
        raise Invalid(_("The fight has ended. Undo its end to go on."))
    if len(fighting_sides(fight)) < 2:
        raise Invalid(_("There is nothing to forecast: it takes two sides that can fight."))
    fighters = [
        combatant.sheet
        for combatant in fight.combatants
        if combatant.fighting and combatant.sheet.side != NEUTRAL
    ]
    if not any(sheet.weapons or any(spell.wound for spell in sheet.spells) for sheet in fighters):
        raise Invalid(_("There is nothing to forecast: nobody has a weapon."))


def _tables_for_the_book(fight: Fight, sources: Sources) -> Iterator[tuple[Command, str]]:
    """Yield the command that gives each weapon of the printed book the table of its name, and a remark."""
    known = sources.tables(fight.setup).attack_names()
    for combatant in (combatant for combatant in fight.combatants if combatant.fighting):
        for weapon in (weapon for weapon in combatant.sheet.weapons if weapon.table not in known):
            names = (slug(weapon.name), table_for_label(slug(weapon.name)))
            if not (table := next((name for name in names if name in known), None)):
                raise Invalid(
                    _(
                        "{who}'s {weapon} is read in print, and no table has its name. Give it a table.",
                        who=combatant.name,
                        weapon=weapon.name,
                    )
                )
            command = verbs.WEAPON(name=combatant.name, item=weapon.name, table=table)
            yield (
                command,
                _(
                    "The {weapon} is read in print; here it uses the table “{table}”.",
                    weapon=weapon.name,
                    table=table,
                ),
            )


def characters(fight: Fight) -> list[Combatant]:
    """Return those whose death counts: the party's living characters, or all of it if it has none."""
    side = party_side(fight)
    party = [combatant for combatant in fight.combatants if combatant.sheet.side == side]
    players = [combatant for combatant in party if combatant.sheet.player]
    return [combatant for combatant in players or party if combatant.health != "dead"]
