"""Sharing out several combatants among their foes, for `declare … spread=yes`."""

from collections import Counter
from collections.abc import Iterable

import attrs

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.fight import places
from tracker.core.fight.changes import Set, evolve
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.state import Combatant, Declaration, Fight
from tracker.core.fight.targeting import friends


class Dealer:
    """Deals out each side evenly over those of its foes whom it can reach."""

    def __init__(self, fight: Fight, declaring: Iterable[Combatant]) -> None:
        # Their old targets are about to go, and must not count as keeping a front rank busy.
        self._fight = evolve(fight, [Set(each.id, declaration=Declaration()) for each in declaring])
        self._dealt = Counter[tuple[str, str]]()  # by the attackers' side and the foe's id

    def aimed(self, combatant: Combatant, declaration: Declaration) -> Declaration:
        """Return the declaration with the next foe as its target."""
        foe = self._next_foe(attrs.evolve(combatant, declaration=declaration))
        aimed = attrs.evolve(declaration, target=foe.id)
        self._dealt[combatant.sheet.side, foe.id] += 1
        self._fight = evolve(self._fight, [Set(combatant.id, declaration=aimed)])
        return aimed

    def _next_foe(self, attacker: Combatant) -> Combatant:
        """Return the foe within reach who has got the fewest so far, or else the nearest at the front."""
        fight, sheet, weapon = self._fight, attacker.sheet, attacker.weapon
        foes = [
            other
            for other in filter(fight.engaged, fight.combatants)
            if other.sheet.side != NEUTRAL
            and not friends(attacker, other)
            and not (other.sheet.hidden and sheet.player)
        ]
        if not foes:
            raise Invalid(_("{who} has no foe left standing.", who=attacker.name))
        foes.sort(key=lambda foe: self._dealt[sheet.side, foe.id])
        for foe in foes:
            if not (weapon and places.obstacle_for(fight, attacker, foe, weapon)):
                return foe
        return min(foes, key=lambda foe: (places.distance(attacker, foe), places.rank(foe) == "back"))
