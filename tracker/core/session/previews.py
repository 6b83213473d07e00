"""What the start screen shows of a fight or an encounter before it is opened."""

from pathlib import Path
from typing import NamedTuple

from tracker.core.fight.state import Combatant
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.library.encounter_plans import EncounterSummary as EncounterSummary
from tracker.core.library.encounter_plans import summarise_encounter as summarise_encounter
from tracker.core.library.encounters import load_encounter
from tracker.core.library.library import Library
from tracker.core.session.session import Session

_LAST_ENTRIES = 4


class Side(NamedTuple):
    name: str
    party: bool
    members: list[Combatant]

    @property
    def standing(self) -> int:
        return sum(member.fighting for member in self.members)


class FightPreview(NamedTuple):
    """The sides as they are now, and the first sentence of each of the log's last entries."""

    sides: list[Side]
    last_entries: list[str]


class EncounterPreview(NamedTuple):
    rules: str
    sides: dict[str, list[CombatantEntry]]


def preview_fight(path: Path, library: Library) -> FightPreview:
    session = Session.open(path, library)
    sides: dict[str, Side] = {}
    for camp, party in zip(session.overview().camps, (True, False), strict=True):
        for combatant in camp:
            name = combatant.sheet.side
            sides.setdefault(name, Side(name, party, [])).members.append(combatant)
    log = session.log()
    last = (log[index] for index in range(len(log))[-_LAST_ENTRIES:])
    return FightPreview(list(sides.values()), [entry.sentences[0] for entry in last if entry.sentences])


def preview_encounter(path: Path, library: Library) -> EncounterPreview:
    encounter = load_encounter(path, library)
    sides: dict[str, list[CombatantEntry]] = {}
    for entry in encounter.entries:
        sides.setdefault(entry.sheet.side, []).append(entry)
    return EncounterPreview(encounter.rules.name, sides)
