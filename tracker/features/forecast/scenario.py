"""Getting a fight ready to be played with nobody at the table."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.base.strings import slug
from tracker.core.commands import verbs
from tracker.core.engine.decide import decide
from tracker.core.engine.dice import AutoDice
from tracker.core.engine.draft import Draft
from tracker.core.engine.sources import Sources
from tracker.core.fight.history import History
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.sides import fighting_sides, party_side
from tracker.core.fight.state import Combatant, Fight
from tracker.core.tables.model import CRITICAL_TABLES
from tracker.core.tables.table_set import TableSet
from tracker.core.tables.weapon_names import table_for_label
from tracker.core.text.words import names


class Scenario(NamedTuple):
    """The fight from which every run starts, and the number of records that led to it.

    `hit_ranges` has the name of each creature that rolls its hits anew in every run, and a range as `20-40`.
    """

    fight: Fight
    records: int
    hit_ranges: tuple[tuple[str, str], ...] = ()


def prepare(history: History, sources: Sources) -> tuple[History, list[str]]:
    """Return a copy of the history in which no table is read in print, and what its forecast rests on."""
    fight, prepared = history.fight, history.copy()
    _check_worth_playing(fight)
    tables = sources.tables(fight.setup)
    remarks = [_("Book mode is set aside, and the tracker's tables are used.")] if fight.setup.book else []
    for combatant, weapon, table in _tables_for_the_book(fight, tables):
        command = verbs.WEAPON(name=combatant.name, item=weapon, table=table)
        prepared.append(decide(Draft(prepared, command, AutoDice(), sources)))
        remarks.append(
            _("The {weapon} is read in print; here it uses the table “{table}”.", weapon=weapon, table=table)
        )
    how = _(
        "All play by tactics under the ruleset “{rules}”. There is no map, so no ground and no cover.",
        rules=fight.rules.name,
    )
    return prepared, [_whose_tables(prepared.fight, tables), how, *dict.fromkeys(remarks)]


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


def _tables_for_the_book(fight: Fight, tables: TableSet) -> Iterator[tuple[Combatant, str, str]]:
    """Yield each weapon of the printed book, as its owner, its name and the table of that name."""
    known = tables.attack_names()
    for combatant in (combatant for combatant in fight.combatants if combatant.fighting):
        for weapon in (weapon for weapon in combatant.sheet.weapons if weapon.table not in known):
            candidates = (slug(weapon.name), table_for_label(slug(weapon.name)))
            if not (table := next((name for name in candidates if name in known), None)):
                raise Invalid(
                    _(
                        "{who}'s {weapon} is read in print, and no table has its name. Give it a table.",
                        who=combatant.name,
                        weapon=weapon.name,
                    )
                )
            yield combatant, weapon.name, table


def _whose_tables(fight: Fight, tables: TableSet) -> str:
    used = sorted({weapon.table for combatant in fight.combatants for weapon in combatant.sheet.weapons})
    built_in = [name for name in used if not tables.path("attack", name)]
    own_criticals = any(tables.path("critical", name) for name in tables.critical_names())
    if built_in == used and not own_criticals:
        return _("It rests on Overroll's invented tables, not the published ones.")
    if not own_criticals and not built_in:
        return _("It rests on your attack tables, and on Overroll's invented criticals.")
    if not all(tables.path("critical", name) for name in CRITICAL_TABLES):
        built_in.append(_("any critical or fumble table that you lack"))
    if built_in:
        return _(
            "It rests on your tables, and on Overroll's invented ones for {tables}.", tables=names(built_in)
        )
    return _("It rests on your own tables.")


def characters_and_henchmen(fight: Fight) -> tuple[list[Combatant], list[Combatant]]:
    """Return the party's living player characters, and its others. With no players, all are characters."""
    side = party_side(fight)
    party = [combatant for combatant in fight.combatants if combatant.sheet.side == side]
    living = [member for member in party if member.health != "dead"]
    if not any(member.sheet.player for member in party):
        return living, []
    return (
        [member for member in living if member.sheet.player],
        [member for member in living if not member.sheet.player],
    )
