"""Who fights whom, and the last blow, as the table's display may know them."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from tracker.core.fight.state import Combatant
from tracker.core.session.session import Session
from tracker.core.text.player_log import PlayerLog
from tracker.features.guests.last_blow import Blow, gravest_blow


class Opponent(NamedTuple):
    """One whom a member of the party is fighting: as its target, as its attacker, or both."""

    combatant: Combatant
    is_target: bool
    is_attacker: bool


class Pairing(NamedTuple):
    member: Combatant
    opponents: list[Opponent]


class Spectator:
    """Reads only the seat's view and the facts of its log.

    What a foe has declared is secret, so it counts as fighting whom it was last seen to attack, in this round
    or the one before.
    """

    def __init__(self, session: Session) -> None:
        self._session = session

    def pairings(self) -> tuple[list[Pairing], list[Combatant]]:
        """Return each member of the party with its opponents, and the others, who fight none of them."""
        overview = self._session.overview()
        party, others = overview.camps
        targets, fight = self._targets(), overview.fight
        attackers = defaultdict[str, list[str]](list)
        for who, target in targets.items():
            attackers[target].append(who)

        def opponents(who: str) -> list[Opponent]:
            ids = dict.fromkeys(filter(None, (targets.get(who), *attackers[who])))
            return [Opponent(fight[one], targets.get(who) == one, targets.get(one) == who) for one in ids]

        pairings = [Pairing(member, opponents(member.id)) for member in party]
        paired = {opponent.combatant.id for pairing in pairings for opponent in pairing.opponents}
        return pairings, [one for one in others if one.id not in paired]

    def last_blow(self) -> Blow | None:
        return next(filter(None, map(self._blow_of, reversed(self._log.in_force))), None)

    def _blow_of(self, n: int) -> Blow | None:
        log = self._log
        return gravest_blow(log.facts[n], partial(log.name_at, n))

    def _targets(self) -> dict[str, str]:
        """Return by id whom each is fighting. Both are still in the fight, and on different sides."""
        overview, seen = self._session.overview(), self._log.seen_targets()
        fight = overview.fight
        fighting = {} if fight.ended else {one.id: one for one in fight.combatants if one.fighting}
        targets = {}
        for who, one in fighting.items():
            target = seen.get(who, "") if who in overview.veiled else overview.target_of(one)
            if target in fighting and fighting[target].sheet.side != one.sheet.side:
                targets[who] = target
        return targets

    @property
    def _log(self) -> PlayerLog:
        log = self._session.log()
        assert isinstance(log, PlayerLog)
        return log
