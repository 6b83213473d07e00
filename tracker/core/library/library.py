"""What the user's data folder holds for a fight: settings, creatures, rulesets and tables."""

from collections.abc import Callable, Collection
from functools import cache, cached_property
from pathlib import Path
from typing import ClassVar, Self

from attrs import evolve

from tracker.core.base import system
from tracker.core.base.bundled import EXAMPLES
from tracker.core.base.errors import FileFault, Invalid
from tracker.core.base.files import expand_home, is_folder, read_bytes, write_atomically
from tracker.core.base.language import _
from tracker.core.base.limits import LONGEST_NAME
from tracker.core.base.strings import printable
from tracker.core.engine.sources import Template
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Setup
from tracker.core.library.campaigns import Campaign, CampaignSettings
from tracker.core.library.combatants.bestiary import Bestiary, LibraryEntry
from tracker.core.library.combatants.entries import CombatantEntry, find_entry, read_entries
from tracker.core.library.encounter_files import read_encounter_data
from tracker.core.library.folders import Folders, named_path
from tracker.core.library.rulesets import find_ruleset, load_ruleset, ruleset_files, starting_point
from tracker.core.library.settings import Settings, load_settings, save_settings
from tracker.core.rules.ruleset import Ruleset
from tracker.core.tables.table_set import TableSet
from tracker.core.tables.weapon_names import PartyWeapon

DEMO = EXAMPLES / "encounters" / "ambush-at-the-ford.toml"
LEARNED = "learned"


def _no_line_reader(_library: "Library", _line: str, _setup: Setup) -> tuple[Template, list[str]]:
    raise Invalid(_("This Overroll cannot read a combatant from a line."))


class Library(Folders):
    """A user's data folder, as one of its campaigns sees it. Without `home`, it is in the usual place."""

    # Reads a combatant from a line, and gives warnings with it. `tracker/api.py` puts the importer's here.
    line_reader: ClassVar[Callable[["Library", str, Setup], tuple[Template, list[str]]]] = _no_line_reader

    def __init__(self, home: Path | None = None, campaign: str | None = None) -> None:
        super().__init__(home, campaign)
        self._bestiary_was_read = False
        self._warnings: list[str] = []
        self._by_setting: dict[tuple[str, str], TableSet] = {}
        self._table_sets: dict[tuple[Path, ...], TableSet] = {}

    @cached_property
    def bestiary(self) -> Bestiary:
        return Bestiary(self.home, self.campaign.folder)

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.settings_file)

    @cached_property
    def campaign_settings(self) -> CampaignSettings:
        return self.campaign.settings()

    def checked(self) -> Self:
        """Return this library, or refuse if the campaign's file is damaged: now, and not in mid-fight."""
        self.campaign_settings  # noqa: B018
        return self

    def of_campaign(self, campaign: Campaign) -> Self:
        """Return the same library as another campaign sees it. This switches nothing."""
        if campaign == self.campaign:
            return self
        library = type(self)(self.home, campaign.key)
        library.settings = self.settings
        return library

    def of_save(self, path: Path) -> Self:
        """Return the library of the campaign whose folder holds a save, or this one if there is none."""
        return self.of_campaign(self.campaigns.holding(path) or self.campaign).checked()

    def keep_settings(self, typed: Settings, changed: Collection[str]) -> None:
        """Save and apply the `changed` settings. The ruleset and the tables are this campaign's alone."""
        values = {key: getattr(typed, key) for key in changed}
        own = {key: values[key] for key in ("rules", "tables") if key in values}
        if self.campaign.key:
            values = {key: value for key, value in values.items() if key not in own}
        else:  # the first campaign has them in settings.toml
            own = dict.fromkeys(own, "")
        settings = evolve(load_settings(self.settings_file), **values)
        save_settings(self.settings_file, settings)
        self.settings = settings
        self.campaign.change(**own)
        self.campaign_settings = self.campaign.settings()

    @property
    def rules_setting(self) -> str:
        """The campaign's ruleset, by name or file."""
        return self.campaign_settings.rules or self.settings.rules

    @property
    def ruleset_file(self) -> Path:
        beside = self.campaign.folder if self.campaign_settings.rules else self.home
        return find_ruleset(self.rules_setting, self.rulesets, beside)

    @property
    def tables_setting(self) -> str:
        """The campaign's folder of tables, if it names one. The one in settings.toml is the first's."""
        return self.campaign_settings.tables or ("" if self.campaign.key else self.settings.tables)

    def share_if_asked(self) -> None:
        """If the settings say `shared`, let the user's group write to all files that this process makes.

        Other accounts need more than the saves: the folders, `current`, learned tables and their lock.
        """
        if self.settings.shared:
            system.open_to_group()

    @property
    def own_tables(self) -> Path:
        """The folder of the campaign's imported tables."""
        return self.campaign.folder / expand_home(self.tables_setting or "tables")

    @property
    def has_own_tables(self) -> bool:
        return any(is_folder(self.own_tables / kind) for kind in ("attack", "critical"))

    def table_folders(self, setup: Setup) -> tuple[Path, ...]:
        """Return the folders in which a fight looks for tables, in order."""
        return (Path(setup.tables), self.own_tables) if setup.tables else (self.own_tables,)

    def tables(self, setup: Setup) -> TableSet:
        if (key := (setup.tables, self.tables_setting)) not in self._by_setting:  # every attack asks
            folders = self.table_folders(setup)
            named = folders if self.tables_setting else folders[:-1]
            self._by_setting[key] = self._table_set(folders, named)
        return self._by_setting[key]

    def learned(self) -> TableSet:
        """Return the tables learned in book mode. The campaign's fights share them."""
        return self._table_set((self.own_tables / LEARNED,))

    def _table_set(self, folders: tuple[Path, ...], named: tuple[Path, ...] = ()) -> TableSet:
        if folders not in self._table_sets:
            self._table_sets[folders] = TableSet(folders, named)
        return self._table_sets[folders]

    def refresh_tables(self) -> None:
        """Pick up changes to the files of tables."""
        for tables in self._table_sets.values():
            tables.refresh()

    def folder(self, path: str, beside: Path = Path()) -> str:
        """Return the absolute path of an existing folder, as a save stores it."""
        folder = beside / expand_home(path)
        if not is_folder(folder):
            raise FileFault(_("There is no folder {path}.", path=folder))
        resolved = str(folder.resolve())
        if printable(resolved) != resolved:
            raise FileFault(_("A save cannot hold the name {path}. Rename that folder.", path=folder))
        return resolved

    def begin_ruleset(self, name: str, extends: str) -> Path:
        """Write a new ruleset file for the group to edit, and return its path."""
        if not name.strip():
            raise Invalid(_("The ruleset needs a name."))
        path = named_path(name, self.rulesets)
        if path.parent == self.rulesets and path.stem.casefold() in ruleset_files():
            raise Invalid(_("“{name}” is a built-in ruleset. Give yours another name.", name=name))
        write_atomically(path, starting_point(path.stem[:LONGEST_NAME], extends, self.rulesets).encode())
        return path

    def ruleset(self, name: str, beside: Path = Path()) -> Ruleset:
        """Load a ruleset by its name or path. An empty name means the campaign's ruleset."""
        path = find_ruleset(name, self.rulesets, beside) if name else self.ruleset_file
        return load_ruleset(path, self.rulesets)

    def keep(self, entry: CombatantEntry, setup: Setup, replacing: LibraryEntry | None = None) -> None:
        """Store a combatant of a fight or an encounter, with the tables that its weapons need."""
        self.bestiary.keep(entry, replacing)
        self.copy_tables(entry.sheet, setup)

    def copy_tables(self, sheet: Sheet, setup: Setup) -> None:
        """Copy the attack tables that only the fight's own folder has, since the next fight may lack it."""
        for weapon in sheet.weapons:
            self.refresh_tables()
            source = self.tables(setup).path("attack", weapon.table)
            if source and weapon.table not in self.tables(Setup()).attack_names():
                write_atomically(self.own_tables / "attack" / source.name, read_bytes(source))
        self.refresh_tables()

    def entries(self) -> list[CombatantEntry]:
        """Return the party and the creatures."""
        self._bestiary_was_read = True
        return [stored.entry for stored in self.bestiary.everyone()]

    def party_weapons(self) -> list[PartyWeapon]:
        return [
            PartyWeapon(member.name, weapon.name, weapon.table)
            for member in self.bestiary.party()
            for weapon in member.entry.sheet.weapons
        ]

    def faults(self) -> list[str]:
        """Return a sentence for each file or combatant that is left out of the party and the creatures."""
        return [_("This is left out of the library: {fault}", fault=error) for error in self.bestiary.faults]

    def notices(self) -> list[str]:
        """Return what is new since the last call: warnings about a line, and the `faults` after a lookup.

        The faults matter then, because the combatant that was looked up may be in an unreadable file.
        """
        was_read, self._bestiary_was_read = self._bestiary_was_read, False
        warnings, self._warnings = self._warnings, []
        return warnings + (self.faults() if was_read else [])

    def creatures(self) -> list[Sheet]:
        """Return the sheets of the party and the creatures."""
        return [entry.sheet for entry in self.entries()]

    def model(self, name: str) -> Template | None:
        """Return the template for adding the combatant of this name to a fight."""
        entry = find_entry(name, self.entries())
        return entry.template if entry else None

    def described(self, line: str, setup: Setup) -> Template:
        """Return the template for the combatant in a line, or refuse."""
        template, self._warnings = self.line_reader(line, setup)
        return template

    def reinforcements(self, encounter: str, setup: Setup) -> list[Template]:
        """Return those of a saved encounter who are no player characters, for a fight with this setup."""
        path = self.find_encounter(encounter)
        raw = read_encounter_data(path)
        place = {"away": raw["distance"]} if "distance" in raw else {}
        entries = read_entries(raw.get("combatant", []), path, self.tables(setup), cache(self.entries), place)
        return [entry.template for entry in entries if not entry.sheet.player]
