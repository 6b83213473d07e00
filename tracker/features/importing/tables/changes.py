"""Saying what an import will change: the tables that it replaces, and the weapons that will use it."""

from collections.abc import Iterator, Sequence

from tracker.core.base.errors import FileFault, listing
from tracker.core.base.language import _, ngettext
from tracker.core.rules.terms import ARMOUR_TYPES
from tracker.core.tables.grids import AttackGrid, CriticalGrid
from tracker.core.tables.model import (
    BRAWL,
    CRITICAL_TABLES,
    FUMBLE_TABLES,
    SPECIAL_FUMBLE_TABLES,
    TOP_TOTAL,
    AttackTable,
)
from tracker.core.tables.names import attack_and_cap, built_in_name, matching_name, near_names
from tracker.core.tables.prose.doubts import count_in_doubt
from tracker.core.tables.table import Table
from tracker.core.tables.table_set import TableSet
from tracker.core.tables.weapon_names import WEAPON_LABELS, PartyWeapon
from tracker.features.importing.tables.reading import ImportedTable

_MOST_NAMES = 4
_IN_PLAY = {*CRITICAL_TABLES, *FUMBLE_TABLES, BRAWL}


class Changes:
    """What the `imported` tables change for a party, once they are among those that are `stored`."""

    def __init__(
        self,
        imported: Sequence[ImportedTable],
        stored: TableSet,
        party: Sequence[PartyWeapon],
        *,
        from_form: bool,
    ) -> None:
        self._stored, self._party, self._from_form = stored, party, from_form
        self._imported, tables = imported, [found.table for found in imported]
        self._attacks = {table.name: table.grid for table in tables if isinstance(table.grid, AttackGrid)}
        self._criticals = {table.name: table.grid for table in tables if isinstance(table.grid, CriticalGrid)}
        self._own_names = [*self._attacks, *stored.own_names("attack")]

    def summary(self) -> Iterator[str]:
        """Yield a line each on what is in play, what stays invented, and what the GM should look at."""
        fumbles = sum(name in FUMBLE_TABLES for name in self._criticals)
        yield _(
            "Tables in play: {attacks} for attacks, {criticals} for criticals, {fumbles} for fumbles.",
            attacks=len(self._attacks),
            criticals=sum(name in _IN_PLAY for name in self._criticals) - fumbles,
            fumbles=fumbles,
        )
        own_criticals = {*self._criticals, *self._stored.own_names("critical")}
        invented = [name for name in CRITICAL_TABLES if name not in own_criticals]
        invented += [name for name in WEAPON_LABELS if not matching_name(name, self._own_names)]
        if invented:
            yield _("Still invented: {names}.", names=_first_of(invented, 3 * _MOST_NAMES))
        if unused := [name for name in self._criticals if name not in _IN_PLAY]:
            yield _("No attack leads to: {names}.", names=_first_of(unused))
        for caution in dict.fromkeys(caution for found in self._imported for caution in found.cautions):
            names = [found.table.name for found in self._imported if caution in found.cautions]
            yield _(caution, names=_first_of(names))
        if doubts := sum(
            count_in_doubt(name, grid) for name, grid in self._criticals.items() if name in _IN_PLAY
        ):
            yield ngettext(
                "{n} critical is unconfirmed. The resolver asks when it comes up.",
                "{n} criticals are unconfirmed. The resolver asks when one comes up.",
                doubts,
            )

    def of(self, found: ImportedTable) -> Iterator[str]:
        """Yield the sentences on one table."""
        table = found.table
        if replaced := self._replaced(table):
            yield _("It replaces the built-in table “{name}”.", name=replaced)
        elif table.kind == "attack" and (size := attack_and_cap(table.name))[1] < TOP_TOTAL:
            yield _(
                "It is read for “{name}” when the attack's cap is up to {cap}.", name=size[0], cap=size[1]
            )
        elif (table.kind, table.name) == ("critical", BRAWL):
            yield _("Brawling attacks lead to it.")
        elif general := SPECIAL_FUMBLE_TABLES.get(table.name):
            yield _("Such weapons fumble on it, in place of “{name}”.", name=general)
        else:
            yield self._replaces_none(found)
        if isinstance(table.grid, AttackGrid) and (cap := table.grid.cap) and cap < TOP_TOTAL:
            yield _("It ends at {cap}, which is its cap: a higher total reads that row.", cap=cap)
        doubts = count_in_doubt(table.name, table.grid) if isinstance(table.grid, CriticalGrid) else 0
        sentence = ngettext(
            "{n} cell has words that may not have been understood, so the resolver will ask about it.",
            "{n} cells have words that may not have been understood, so the resolver will ask about them.",
            doubts,
        )
        if doubts:
            yield sentence
        if users := [weapon for weapon in self._party if self._uses(weapon, table)]:
            yield _("The party will use it for: {weapons}.", weapons=_weapons(users))
        elif self._party and table.kind == "attack":
            yield _("No weapon of the party uses it.")

    def unchanged(self) -> list[str]:
        """Return a sentence on the party's weapons that stay on built-in tables, if there are any."""
        weapons = [
            weapon
            for weapon in self._party
            if built_in_name("attack", weapon.table) and not matching_name(weapon.table, self._own_names)
        ]
        if not (weapons and self._attacks):
            return []
        return [_("These stay on built-in tables: {weapons}.", weapons=_weapons(weapons))]

    def _replaced(self, table: Table) -> str | None:
        if table.kind == "critical":
            return table.name if table.name in CRITICAL_TABLES else None
        built_in = built_in_name("attack", table.name)
        return built_in if built_in and matching_name(built_in, self._own_names) == table.name else None

    def _replaces_none(self, found: ImportedTable) -> str:
        table = found.table
        if table.kind == "attack":
            sentence = _("It replaces no built-in table.")
        else:
            sentence = _("It replaces no built-in table, so no attack leads to it.")
        if near := near_names(table.kind, (table.name, *found.other_names)):
            advice = (
                _("It is near {names}. To replace that, import it alone, with “{name}” as its name.")
                if self._from_form
                else _("It is near {names}. To replace that, import it with --name {name}.")
            ).format(names=listing(near), name=near[0])
        elif table.kind == "critical":
            advice = (
                _("To play on it, import it alone, with one of these as its name: {names}.")
                if self._from_form
                else _("To play on it, import it with --name and one of: {names}.")
            ).format(names=", ".join(CRITICAL_TABLES))
        else:
            advice = _("A weapon uses it by naming the table “{name}”.", name=table.name)
        return f"{sentence} {advice}"

    def _uses(self, weapon: PartyWeapon, table: Table) -> bool:
        own = matching_name(weapon.table, self._own_names)
        if table.kind == "attack":
            return own == table.name
        try:
            attack = self._attacks.get(own or "") or self._stored.attack(weapon.table)
        except FileFault:  # a stored table with mistakes must not hold up the import of another
            return False
        return attack is not None and table.name in _critical_types(attack)


def _critical_types(table: AttackTable) -> set[str]:
    cells = (table.cell(total, at) for total in range(TOP_TOTAL, 0, -3) for at in ARMOUR_TYPES)
    return {name for cell in cells if cell for _severity, name in (*cell.several, ("", cell.table))}


def _first_of(names: Sequence[str], most: int = _MOST_NAMES) -> str:
    if len(names) <= most + 1:
        return ", ".join(names)
    return _("{names} and {n} more", names=", ".join(names[:most]), n=len(names) - most)


def _weapons(weapons: Sequence[PartyWeapon]) -> str:
    return ", ".join(f"{weapon.name} ({weapon.owner})" for weapon in weapons)
