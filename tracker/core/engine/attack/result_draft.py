"""An attack's result in the making."""

from typing import Literal

from tracker.core.engine.attack.setup import AttackSetup, db_sum, ob_sum
from tracker.core.fight.events import AttackResult, Critical, Push, Reading, Stray
from tracker.core.fight.state import Fight
from tracker.core.rules.dice import Roll
from tracker.core.rules.wounds import UNHURT


class ResultDraft:
    """The fields of an `AttackResult`, which are filled in as the dice fall and the tables are read."""

    def __init__(self, fight: Fight, attack: AttackSetup) -> None:
        self._fight = fight
        self.start(attack)

    def start(self, attack: AttackSetup, stray: Stray | None = None) -> None:
        """Begin with what is known before the roll. A shot that goes astray begins again."""
        self.attack, self.stray = attack, stray
        self.ob, self.db = ob_sum(self._fight, attack), db_sum(self._fight, attack)
        self.roll: Roll | None = None
        self.total = 0
        self.outcome: Literal["hit", "miss", "fumble"] | None = None
        self.readings: tuple[Reading, ...] = ()
        self.hits = 0
        self.criticals: list[Critical] = []
        self.fumble: Critical | None = None
        self.wound = UNHURT
        self.push: Push | None = None
        self.deferred = False
        self.overruled: tuple[str, ...] = ()

    def so_far(self) -> AttackResult:
        attack = self.attack
        return AttackResult(
            attack.attacker.id,
            attack.target.id,
            attack.weapon.name,
            attack.weapon.table,
            attack.weapon.kind,
            attack.target.sheet.at,
            self.ob,
            self.db,
            self.roll,
            self.total,
            self.outcome,
            self.readings,
            self.hits,
            tuple(self.criticals),
            self.fumble,
            self.wound,
            attack.larger_by,
            self.stray,
            self.push,
            free_strike=attack.free_strike is not None,
            deferred=self.deferred,
            overruled=self.overruled,
        )


def unrolled_result(fight: Fight, attack: AttackSetup) -> AttackResult:
    """Return the attack's result as far as it is known before the roll."""
    return ResultDraft(fight, attack).so_far()
