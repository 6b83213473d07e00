"""What a screen shows of one state of a fight, each part worked out once and only when it is needed."""

from functools import cached_property

from tracker.core.engine.attack.sequence import current_db, next_ob
from tracker.core.engine.tactics.kinds import kind_of
from tracker.core.fight import order, side_morale
from tracker.core.fight.order import Slot
from tracker.core.fight.side_morale import SideMorale
from tracker.core.fight.sides import party_sides
from tracker.core.fight.state import Combatant, Parry
from tracker.core.fight.visibility.state import View
from tracker.core.rules.sums import Sum
from tracker.core.text.conditions import looks_in_words
from tracker.core.text.places import Group, battle_line


class Overview:
    """The order, the camps and the morale in a seat's view. It takes nothing over from an earlier state."""

    def __init__(self, view: View, *, shows_morale: bool = True) -> None:
        self.view, self.fight, self.shows_morale = view, view.fight, shows_morale

    @cached_property
    def veiled(self) -> dict[str, str]:
        """How each combatant looks whose numbers the seat may not see, in words and by id."""
        return {who: looks_in_words(looks) for who, looks in self.view.veiled.items()}

    @cached_property
    def order(self) -> list[Slot]:
        return order.order(self.fight)

    @cached_property
    def waiting(self) -> list[Slot]:
        return [] if self.fight.ended else order.waiting_among(self.fight, self.order)

    @cached_property
    def morale(self) -> dict[str, SideMorale]:
        """The morale of each side. No check is due once the fight has ended."""
        by_side = side_morale.morale_by_side(self.fight) if self.shows_morale else {}
        if self.fight.ended:
            return {side: morale._replace(alarms=(), due=()) for side, morale in by_side.items()}
        return by_side

    @cached_property
    def camps(self) -> tuple[list[Combatant], list[Combatant]]:
        """The sides that have players, and the others. Each side stands together, with its fallen last."""
        sides: dict[str, list[Combatant]] = {}
        for combatant in self.fight.combatants:
            sides.setdefault(combatant.sheet.side, []).append(combatant)
        party, others = list[Combatant](), list[Combatant]()
        for side, members in sides.items():
            camp = party if side in self.party_sides else others
            camp += sorted(members, key=lambda member: not (member.sheet.player or member.fighting))
        return party, others

    @cached_property
    def battle_line(self) -> list[Group]:
        return [] if self.fight.ended else battle_line(self.fight)

    @cached_property
    def party_sides(self) -> set[str]:
        return party_sides(self.fight)

    @cached_property
    def everyone(self) -> list[str]:
        """The ids of both camps, in the order of their cards."""
        return [combatant.id for camp in self.camps for combatant in camp]

    def target_of(self, combatant: Combatant) -> str:
        """Return the id of the one whom the combatant is fighting, or "" if there is none."""
        if self.fight.ended or not self.fight.engaged(combatant):
            return ""
        return order.current_target(self.fight, combatant)

    def attacks(self, combatant: Combatant, who: str) -> bool:
        """Tell whether the combatant has `who` as its target, and is not of that side."""
        return self.target_of(combatant) == who and self.fight[who].sheet.side != combatant.sheet.side

    def tactics_of(self, combatant: Combatant) -> str:
        """Return the name of the tactics by which the tracker would play the combatant."""
        return kind_of(self.fight.rules, combatant.sheet)

    def ob(self, combatant: Combatant) -> Sum | None:
        """Return the parts of the OB that the combatant's next attack would use, or None if it is unarmed."""
        return next_ob(self.fight, combatant)

    def db(self, combatant: Combatant, parry: Parry | None = None) -> Sum:
        """Return the parts of the DB that the next attack on the combatant, or on this parry, would meet."""
        return current_db(self.fight, combatant, parry)
