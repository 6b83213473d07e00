"""The part of a save that comes before its records."""

from datetime import datetime

from attrs import frozen

from tracker.core.fight.state import Combatant, Fight, Setup
from tracker.core.rules.ruleset import Ruleset


@frozen
class Opening:
    """The fight as it was when it began, with its own copy of the rules.

    With `curtain`, it opens behind the curtain. The saves of the first release do not.
    The characters of a `demo` are not the party's, whatever they are called.
    """

    began: datetime
    setup: Setup
    rules: Ruleset
    combatants: tuple[Combatant, ...] = ()
    curtain: bool = False
    demo: bool = False

    @property
    def fight(self) -> Fight:
        return Fight(self.setup, self.rules, {combatant.id: combatant for combatant in self.combatants})
