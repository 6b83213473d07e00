"""What the runs so far say about the party."""

from typing import Literal, NamedTuple

from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.sides import party_side
from tracker.core.fight.state import Combatant, Fight
from tracker.features.forecast.scenario import characters
from tracker.features.forecast.totals import Totals

Difficulty = Literal["easy", "fair", "hard", "deadly"]

# A fight is this difficult if the party wins less often, or someone of it dies at least as often.
_LIMITS: dict[Difficulty, tuple[float, float]] = {
    "deadly": (0.5, 0.6),
    "hard": (0.75, 0.35),
    "fair": (0.95, 0.1),
}


class Estimate(NamedTuple):
    """The `totals` of the runs that have come in, out of those that are `wanted`, from this `fight`."""

    fight: Fight
    totals: Totals
    wanted: int

    @property
    def is_complete(self) -> bool:
        return self.totals.runs == self.wanted

    def mean(self, total: int) -> float:
        """Return a total's mean over the runs. For a number of runs, that is their share."""
        return total / self.totals.runs

    @property
    def sides(self) -> list[str]:
        """The sides that can win."""
        return [side for side in self.fight.sides if side != NEUTRAL]

    @property
    def party(self) -> list[Combatant]:
        side = party_side(self.fight)
        return [combatant for combatant in self.fight.combatants if combatant.sheet.side == side]

    @property
    def foes(self) -> list[Combatant]:
        """Those who fight the party, the most harmful first."""
        sides = [party_side(self.fight), NEUTRAL]
        foes = [combatant for combatant in self.fight.combatants if combatant.sheet.side not in sides]
        return sorted(foes, key=lambda foe: -self.totals.hits_dealt[foe.id])

    @property
    def most_at_risk(self) -> Combatant:
        """The character who dies most often."""
        return max(characters(self.fight), key=lambda combatant: self.totals.dead[combatant.id])

    @property
    def difficulty(self) -> Difficulty:
        wins, death = self.mean(self.totals.party_wins), self.mean(self.totals.with_a_death)
        return next(
            (word for word, (least, most) in _LIMITS.items() if wins < least or death >= most), "easy"
        )
