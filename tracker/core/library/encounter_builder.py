"""Changing an encounter's plan step by step, so that it can be begun or saved at any time."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from attrs import asdict, evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.files import is_file, unused_path
from tracker.core.base.language import _
from tracker.core.base.strings import file_stem
from tracker.core.fight.conversion import Raw
from tracker.core.library.combatants.bestiary import LibraryEntry
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.library.encounter_plans import (
    EncounterPlan,
    encounter_of,
    plan_with_changes,
    read_plan,
    save_plan,
)
from tracker.core.library.encounters import Encounter, EncounterHeading
from tracker.core.library.habits import Habits, changed_sides, habits_in, with_habits
from tracker.core.library.library import Library


class EncounterBuilder:
    """Changes the plan in the file at `path`, or else a new one that holds the party.

    A change after which the plan would not load is refused. A `place` is an index into `entries`.
    A file from outside the library, such as an example, is saved as a copy in the library.
    """

    def __init__(self, library: Library, path: Path | None = None) -> None:
        self.library = library
        self.path = path if path and path.parent == library.encounters else None
        self._dead_at_first = self._dead()
        living = (member for member in library.bestiary.party() if member.name not in self._dead_at_first)
        party = tuple({"like": member.name} for member in living)
        self._saved = read_plan(path, library) if path else EncounterPlan(EncounterHeading(), party)
        self._answers: dict[str, bool] = {}  # they also hold for sides that are added later
        self._adopt(self._saved)

    @property
    def entries(self) -> tuple[CombatantEntry, ...]:
        return self.encounter.entries

    @property
    def unsaved(self) -> bool:
        return self.plan != self._saved

    @property
    def title(self) -> str:
        """The title under which it is saved. It is empty until one is given."""
        return self.plan.heading.title or (self.path.stem if self.path else "")

    def current(self) -> Encounter:
        """Return the encounter with the library as it is now, and without members who have died meanwhile."""
        died = self._dead() - self._dead_at_first
        combatants = tuple(raw for raw in self.plan.combatants if raw.get("like") not in died)
        return encounter_of(self.plan._replace(combatants=combatants), self.library)

    def _dead(self) -> set[str]:
        return {member.name for member in self.library.bestiary.party() if member.entry.extras.wounds.dead}

    def sides(self) -> dict[str, list[int]]:
        """Return each side with the places of its entries."""
        sides: dict[str, list[int]] = {}
        for place, entry in enumerate(self.entries):
            sides.setdefault(entry.sheet.side, []).append(place)
        return sides

    def member(self, place: int) -> LibraryEntry | None:
        """Return the member of the party that the entry stands for, if it does."""
        like = self.plan.combatants[place].get("like")
        return next((member for member in self.library.bestiary.party() if member.name == like), None)

    def add_from_library(self, name: str, count: int = 1) -> None:
        self._append({"like": name}, count)

    def add_new(self, entry: CombatantEntry, count: int = 1) -> None:
        """Add a combatant that exists only in this encounter."""
        self._append(entry.data, count)

    def add_character(self, entry: CombatantEntry) -> None:
        """Add a combatant to the library and to the encounter."""
        self.library.keep(entry, self.encounter.setup)
        self.add_from_library(entry.sheet.name)

    def remove(self, place: int) -> None:
        self._replace(place)

    def change_count(self, place: int, step: int) -> None:
        entry = self.entries[place]
        if entry.sheet.player:
            raise Invalid(_("There is only one {who}.", who=entry.sheet.name))
        self._update(place, {"count": max(1, entry.extras.count + step)})

    def change(self, place: int, entry: CombatantEntry, member: LibraryEntry | None = None) -> None:
        """Change a member of the party in the library, and anyone else in this encounter only.

        `member` is the member as it was when the change began.
        """
        if member := member or self.member(place):
            self.library.keep(entry, self.encounter.setup, member)
            self._update(place, {"like": entry.sheet.name})
            return
        old, new = self.entries[place].data, entry.data
        if old.keys() - new.keys():  # with `like`, a key that is left out would come back from the library
            self._replace(place, new)
        else:  # only what differs is written, so that all else still follows the library
            self._update(place, {key: value for key, value in new.items() if old.get(key) != value})

    def set_heading(self, heading: EncounterHeading) -> None:
        tables = heading.tables and self.library.folder(heading.tables)
        self._adopt(self.plan._replace(heading=evolve(heading, tables=tables)))

    def habits(self, usual: Habits) -> Habits:
        """Return whose dice are real and who plays itself, with `usual` for what the plan leaves open."""
        setup = with_habits(self.encounter, usual).setup
        return evolve(habits_in(setup, [entry.sheet for entry in self.entries], usual), **self._answers)

    def answer(self, habits: Habits, changed: Collection[str]) -> None:
        """Write into the plan those lists of sides that the changed habits belong to."""
        keys = tuple(name.partition("_")[2] for name in changed)
        self._answers |= {name: on for name, on in asdict(habits).items() if name.endswith(keys)}
        self._adopt(self._with_sides(self.plan))

    def _with_sides(self, plan: EncounterPlan) -> EncounterPlan:
        """Return the plan with lists of sides that follow the answers, and name no side that has gone."""
        if not (self._answers or plan.heading.own_dice or plan.heading.auto):
            return plan
        open_heading = evolve(plan.heading, own_dice=None, auto=None)
        entries = encounter_of(plan._replace(heading=open_heading), self.library).entries
        sheets, setup = [entry.sheet for entry in entries], self.encounter.setup
        gone = {entry.sheet.side for entry in self.entries} - {sheet.side for sheet in sheets}
        lists = {
            key: tuple(side for side in sides if side not in gone)
            for key in ("own_dice", "auto")
            if gone.intersection(sides := getattr(setup, key))
        }
        changes: dict[str, Any] = lists | changed_sides(setup, sheets, self._answers)
        return plan._replace(heading=evolve(plan.heading, **changes))

    def save(self, title: str) -> Path:
        """Write the plan under this title, and return its file. What was edited there meanwhile stays."""
        if not title:
            raise Invalid(_("The encounter needs a title."))
        plan = self.plan._replace(heading=evolve(self.plan.heading, title=title))
        if self.path and is_file(self.path):
            plan = plan_with_changes(read_plan(self.path, self.library), self._saved, plan)
        self._adopt(plan)
        path = self.path or unused_path(self.library.encounters / f"{file_stem(title, 'encounter')}.toml")
        save_plan(path, self.plan, self.library, replace=path == self.path)
        self.path, self._saved = path, self.plan
        return path

    def _append(self, data: Raw, count: int) -> None:
        self._replace(len(self.plan.combatants), data | {"count": count} if count > 1 else data)

    def _update(self, place: int, values: Raw) -> None:
        self._replace(place, self.plan.combatants[place] | values)

    def _replace(self, place: int, *replacements: Raw) -> None:
        before, after = self.plan.combatants[:place], self.plan.combatants[place + 1 :]
        self._adopt(self._with_sides(self.plan._replace(combatants=(*before, *replacements, *after))))

    def _adopt(self, plan: EncounterPlan) -> None:
        self.encounter = encounter_of(plan, self.library)
        self.plan = plan
