"""The facts that a seat can learn from a record.

Facts name combatants by id, and only those whom the seat sees. An empty id is nobody, or someone unseen.
None stands for what is secret. Where a fact is or holds a class of `events`, its secret fields are blank.
"""

from typing import Literal

from attrs import frozen

from tracker.core.fight import events
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import NO_INTENT, Declaration, Intent, Status
from tracker.core.rules.dice import Roll
from tracker.core.rules.wounds import Wound

# A status, or "absent" for a combatant that is not there as far as the seat can tell.
SeenStatus = Status | Literal["absent"]


@frozen
class Hurt:
    """Someone was hurt. `by` is who did it, and `hazard` is what the GM called the cause."""

    who: str
    wound: Wound | None
    criticals: tuple[events.Critical, ...]
    by: str = ""
    hazard: str = ""
    from_spell: bool = False


@frozen
class Attack:
    """An attack. `result` says who attacked whom with what, and `hurt` what the victim suffered.

    If the victim is unseen, `hurt` and the result's outcome are None. The weapon is empty if the attacker
    has an alias.
    """

    result: events.AttackResult
    roll: Roll | None
    ob: int | None
    hurt: Hurt | None
    pushed: bool


@frozen
class Spell:
    """A spell was cast. `failure` is what the failure table said, if it failed."""

    who: str
    targets: tuple[str, ...]
    failed: bool
    name: str | None = None
    level: int | None = None
    failure: events.Critical | None = None


@frozen
class ItemUsed:
    who: str
    targets: tuple[str, ...]
    name: str | None


@frozen
class Disarmed:
    """Someone dropped or broke a weapon. `weapon` is its name, if the seat knows the owner's sheet."""

    who: str
    broken: bool
    weapon: str | None


@frozen
class Resistance:
    who: str
    resisted: bool


@frozen
class Effect:
    """An effect began or ended."""

    who: tuple[str, ...]
    label: str
    ended: bool = False
    from_spell: bool = False


@frozen
class Healing:
    """Wounds were healed. `left` has, by id, the sum of each patient's wounds afterwards."""

    cures: tuple[events.Cure, ...]
    left: dict[str, Wound]


@frozen
class Conflict:
    """A conflict of actions. It has no winner if it was a tie."""

    who: tuple[str, ...]
    winner: str


@frozen
class Declared:
    who: str
    declaration: Declaration
    sheet: Sheet
    intent: Intent = NO_INTENT


@frozen
class Parried:
    who: str
    points: int


@frozen
class Passed:
    who: str


@frozen
class RoundBegan:
    round: int


@frozen
class Upkeep:
    results: tuple[events.UpkeepResult, ...]


@frozen
class StatusChange:
    """Someone appeared, vanished, fell, got up or ran."""

    who: str
    name: str
    was: SeenStatus
    now: SeenStatus


@frozen
class Revealed:
    """Someone who was known by an alias is now known by name."""

    alias: str
    name: str


Fact = (
    Hurt
    | Attack
    | Spell
    | ItemUsed
    | Disarmed
    | Resistance
    | Effect
    | Healing
    | Conflict
    | Declared
    | Parried
    | Passed
    | RoundBegan
    | Upkeep
    | StatusChange
    | Revealed
    | events.Surprised
    | events.Offered
    | events.Moved
    | events.PickedUp
    | events.Fled
    | events.Ended
    | events.Checked
    | events.Noted
)
