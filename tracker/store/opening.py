"""The part of a save that comes before its records."""

from datetime import datetime

from attrs import frozen

from tracker.fight.state import Combatant, Fight, Setup
from tracker.rules.ruleset import Ruleset


@frozen
class Opening:
    """The fight as it was when it began, with its own copy of the rules."""

    began: datetime
    setup: Setup
    rules: Ruleset
    combatants: tuple[Combatant, ...] = ()

    @property
    def fight(self) -> Fight:
        return Fight(self.setup, self.rules, {combatant.id: combatant for combatant in self.combatants})
