"""The time before the first round, in which the GM decides whom the players will see, and as whom."""

from attrs import evolve

from tracker.core.fight.events import Ended
from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.core.fight.state import Combatant, Fight
from tracker.core.fight.visibility.sight import knows_secrets


class Preparation:
    """The records up to `last`, after which the clock first moves.

    What is hidden or given an alias among them has been so from the start, as far as a player can tell.
    """

    def __init__(self, history: History, seat: Seat) -> None:
        start = history.clock_at(0)
        played = (
            record.n - 1
            for record in history.records
            if history.clock_at(record.n) != start or isinstance(record.event, Ended)
        )
        self.last = 0 if knows_secrets(seat) else next(played, len(history))
        self._prepared = history.at(self.last)

    def applied(self, fight: Fight, n: int) -> Fight:
        """Return the state before or after record n with the secrets that the preparation ended with."""
        if n > self.last:
            return fight
        return evolve(fight, roster={who: self._as_prepared(one) for who, one in fight.roster.items()})

    def _as_prepared(self, one: Combatant) -> Combatant:
        prepared, sheet = self._prepared.roster.get(one.id), one.sheet
        if prepared is None or (prepared.removed and prepared.status == "active"):
            return evolve(one, sheet=evolve(sheet, hidden=True))
        if (final := prepared.sheet) is sheet:
            return one
        sheet = evolve(sheet, name=final.name, alias=final.alias, side=final.side)
        sheet = evolve(sheet, hidden=sheet.hidden or final.hidden, arrives=max(sheet.arrives, final.arrives))
        return evolve(one, sheet=sheet)
