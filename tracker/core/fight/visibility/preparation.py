"""The time before the first round, in which the GM decides whom the players will see, and as whom."""

from typing import NamedTuple

from attrs import evolve

from tracker.core.fight.events import Ended
from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Combatant, Fight
from tracker.core.fight.visibility.sight import knows_secrets


class Appearance(NamedTuple):
    """What decides whether a combatant is seen, and as whom."""

    name: str
    alias: str
    side: str
    hidden: bool
    arrives: int


def _appearance(sheet: Sheet) -> Appearance:
    return Appearance(sheet.name, sheet.alias, sheet.side, sheet.hidden, sheet.arrives)


class Preparation:
    """A fight's preparation, which ends with the record `last`.

    `appearances` has everyone who is in the fight by then. Whoever is hidden or has an alias there has been
    so from the start, as far as a player can tell.
    """

    def __init__(self, history: History, seat: Seat) -> None:
        start = history.clock_at(0)
        played = (
            record.n - 1
            for record in history.records
            if history.clock_at(record.n) != start or isinstance(record.event, Ended)
        )
        self.last = 0 if knows_secrets(seat) else next(played, len(history))
        self.appearances = {
            who: _appearance(combatant.sheet)
            for who, combatant in history.at(self.last).roster.items()
            if not (combatant.removed and combatant.status == "active")
        }

    def applied(self, fight: Fight, n: int) -> Fight:
        """Return the state before or after record n with the secrets that the preparation ended with."""
        if n > self.last:
            return fight
        return evolve(
            fight, roster={who: self._as_prepared(combatant) for who, combatant in fight.roster.items()}
        )

    def _as_prepared(self, combatant: Combatant) -> Combatant:
        final, sheet = self.appearances.get(combatant.id), combatant.sheet
        if final is None:
            return evolve(combatant, sheet=evolve(sheet, hidden=True))
        if final == _appearance(sheet):
            return combatant
        sheet = evolve(sheet, name=final.name, alias=final.alias, side=final.side)
        sheet = evolve(sheet, hidden=sheet.hidden or final.hidden, arrives=max(sheet.arrives, final.arrives))
        return evolve(combatant, sheet=sheet)
