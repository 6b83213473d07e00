"""What all visibility rests on: whom a seat sees, whom it recognises, and whose numbers it knows."""

from functools import cached_property

from tracker.core.base.language import _, translations
from tracker.core.base.strings import folded
from tracker.core.fight.events import Cast
from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.state import Combatant, Effect, Fight


class Sight:
    """What a player or the table's display sees in one state of a fight.

    For a correction, `then` is the state in which the record was first entered. Whoever was unseen then
    stays so, or editing the record would tell what a foe did before it was revealed.
    """

    def __init__(self, fight: Fight, seat: Seat, then: Fight | None = None) -> None:
        self.fight, self.seat, self._then = fight, seat, then

    def sees(self, who: str) -> bool:
        """Return whether the seat sees the combatant with this id."""
        if self._then and who in self._then.roster and not self.seat.sees(self._then, self._then[who]):
            return False
        combatant = self.fight.roster.get(who)
        return combatant is not None and not combatant.removed and self.seat.sees(self.fight, combatant)

    def recognises(self, who: str) -> bool:
        """Return whether the seat knows who the combatant is, or was: it is neither hidden nor disguised."""
        combatant = self.fight.roster.get(who)
        if combatant is None or self.seat.is_deceived_by(combatant):
            return False
        return self.seat.sees(self.fight, combatant) if combatant.removed else self.sees(who)

    def knows(self, who: str) -> bool:
        """Return whether the seat also knows the combatant's numbers and plans, as it does its party's."""
        if not self.sees(who) or self.seat.is_deceived_by(self.fight[who]):
            return False
        sheet = self.fight[who].sheet
        return who in self.seat.characters or (sheet.player and sheet.side in self._party_sides)

    def id_if_seen(self, who: str) -> str:
        """Return the id, or an empty one if the seat does not see the combatant."""
        return who if self.sees(who) else ""

    def side_of(self, combatant: Combatant) -> str:
        """Return the side as the seat knows it. One with an alias is a friend, neutral, or just a foe."""
        side = combatant.sheet.side
        if not self.seat.is_deceived_by(combatant) or side == NEUTRAL or side in self._players_sides:
            return side
        return self._side_of_foes

    def label_of(self, effect: Effect, history: History | None) -> str:
        """Return the effect's label, unless it could unmask the caster, whom only the history names."""
        if history is None:
            return _("Unknown effect")
        event = history[effect.record].event if effect.record else None
        return self.label_from(event.who if isinstance(event, Cast) else effect.caster, effect.label)

    def label_from(self, caster: str, label: str) -> str:
        return _("Unknown effect") if caster and not self.recognises(caster) else label

    @cached_property
    def _side_of_foes(self) -> str:
        """The usual name of the foes' side, in the language in which the fight has it already."""
        usual = set(map(folded, translations("foes")))
        sides = (combatant.sheet.side for combatant in self.fight.combatants if self.recognises(combatant.id))
        return next((side for side in sides if folded(side) in usual), _("foes"))

    @cached_property
    def _players_sides(self) -> set[str]:
        return {
            combatant.sheet.side
            for combatant in self.fight.combatants
            if combatant.sheet.player and self.sees(combatant.id)
        }

    @cached_property
    def _party_sides(self) -> set[str]:
        if self.seat.role == "player":
            return {self.fight[who].sheet.side for who in self.seat.characters if who in self.fight.roster}
        # A display that players of two sides look at may show the numbers of neither.
        return self._players_sides if len(self._players_sides) == 1 else set()


class GameMasterSight(Sight):
    """What the GM sees and knows, which is everyone, even those who were removed."""

    def sees(self, who: str) -> bool:
        return who in self.fight.roster

    def knows(self, who: str) -> bool:
        return self.sees(who)


def knows_secrets(seat: Seat) -> bool:
    return seat.role == "gm"


def sight_of(fight: Fight, seat: Seat, then: Fight | None = None) -> Sight:
    return GameMasterSight(fight, seat) if knows_secrets(seat) else Sight(fight, seat, then)
