"""What happened, as facts: the dice, each part of each sum, and what the tables said.

A default here is left out of saves, so it is part of their format and can never change.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import ClassVar, Literal, NamedTuple

from attrs import frozen

from tracker.fight.changes import Change
from tracker.fight.state import Step
from tracker.rules.dice import Roll
from tracker.rules.sums import Sum
from tracker.rules.terms import Kind, Method, Outcome
from tracker.rules.wounds import UNHURT, Wound
from tracker.tables.model import Cell, Entry

GM = "gm"

# Where a result came from: a table that the tracker has, the printed book, or the GM's word against a table.
Source = Literal["table", "book", "overruled"]
Remark = Literal["out-of-order", "beyond-declared", "other-weapon", "walked", "late", "correction", "immune"]


@frozen
class Reading:
    total: int
    cell: Cell
    source: Source = "table"


@frozen
class Critical:
    """Also a fumble, which has no severity. `rolled` is the severity and line before they were changed."""

    severity: str
    table: str
    roll: Roll
    line: int
    column: str = ""
    parts: Sum = ()
    entry: Entry | None = None
    source: Source = "table"
    shared: bool = False
    softened: bool = False
    rolled: str = ""


@frozen
class Stray:
    """A shot into melee. `roll` is the one that strayed, or the d100 that decided where it went."""

    method: Method
    aimed_at: str
    strayed: bool = False
    roll: Roll | None = None
    pick: Roll | None = None


@frozen
class Push:
    pushed: bool
    feet: int
    roll: Roll | None = None
    insight: int = 0
    needs: int = 0


@frozen
class AttackResult:
    """One attack. The resolver also shows it half done, while dice are still to fall."""

    attacker: str
    target: str
    weapon: str
    table: str
    kind: Kind
    at: int
    ob: Sum
    db: Sum
    roll: Roll | None = None
    total: int = 0
    outcome: Literal["hit", "miss", "fumble"] | None = None
    readings: tuple[Reading, ...] = ()
    hits: int = 0
    criticals: tuple[Critical, ...] = ()
    fumble: Critical | None = None
    wound: Wound = UNHURT
    larger_by: int = 0
    stray: Stray | None = None
    push: Push | None = None
    free_strike: bool = False
    deferred: bool = False
    overruled: tuple[str, ...] = ()


@frozen
class Resistance:
    who: str
    caster: str
    roll: Roll
    parts: Sum
    needs: int
    resisted: bool


@frozen
class Cure:
    """What came off one injury. `record` is the spell's, where that waited for the round's end."""

    who: str
    injury: str
    wound: Wound
    by: str = ""
    record: int = 0


@frozen
class WoundTaken:
    """What someone suffered without an attack."""

    who: str
    wound: Wound
    criticals: tuple[Critical, ...] = ()


@frozen
class Check:
    who: str
    score: int
    parts: Sum
    roll: Roll
    outcome: Outcome
    overruled: bool = False


@frozen
class Attempt:
    """A skill roll. It has no dice where only the total was given."""

    who: str
    total: int
    roll: Roll | None = None
    parts: Sum = ()


@frozen
class UpkeepResult:
    """What an upkeep did to someone: hits lost or regained, or an effect that ended."""

    who: str
    what: Literal["bled", "lost", "regained", "expired", "delivered", "arrived", "lost-target"]
    hits: int = 0
    label: str = ""


@frozen
class Joined:
    kind: ClassVar[str] = "add"
    who: tuple[str, ...]


@frozen
class Removed:
    kind: ClassVar[str] = "remove"
    who: tuple[str, ...]


@frozen
class Edited:
    kind: ClassVar[str] = "set"
    who: tuple[str, ...]
    values: dict[str, str]


@frozen
class Declared:
    kind: ClassVar[str] = "declare"
    who: tuple[str, ...]


@frozen
class Parried:
    """`continues` marks a slider's step that goes on from the record before."""

    kind: ClassVar[str] = "parry"
    who: tuple[str, ...]
    points: int
    against: str = ""
    weapon: str = ""
    slid: bool = False
    continues: bool = False


@frozen
class InitiativeSet:
    kind: ClassVar[str] = "initiative"
    who: tuple[str, ...]
    has: bool


@frozen
class Delayed:
    """To a later group, or with no group to behind those with the initiative."""

    kind: ClassVar[str] = "delay"
    who: tuple[str, ...]
    group: int = 0


@frozen
class Passed:
    kind: ClassVar[str] = "pass"
    who: tuple[str, ...]


@frozen
class Moved:
    kind: ClassVar[str] = "move"
    who: str
    attempt: Attempt | None = None


@frozen
class Clashed:
    kind: ClassVar[str] = "conflict"
    who: tuple[str, ...]
    winner: str = ""
    attempts: tuple[Attempt, ...] = ()
    stress: tuple[WoundTaken, ...] = ()
    stopped: bool = False


@frozen
class Attacked:
    kind: ClassVar[str] = "attack"
    blows: tuple[AttackResult, ...]


@frozen
class Cast:
    kind: ClassVar[str] = "cast"
    who: str
    spell: str
    level: int
    points: int = 0
    targets: tuple[str, ...] = ()
    roll: Roll | None = None
    failure: Critical | None = None
    blows: tuple[AttackResult, ...] = ()
    resistances: tuple[Resistance, ...] = ()
    affected: tuple[str, ...] = ()
    effect: str = ""
    harms: tuple[WoundTaken, ...] = ()
    cures: tuple[Cure, ...] = ()
    deferred: bool = False


@frozen
class Resisted:
    kind: ClassVar[str] = "resist"
    resistances: tuple[Resistance, ...]


@frozen
class Fled:
    kind: ClassVar[str] = "flee"
    who: str
    foes: tuple[str, ...]
    attempt: Attempt | None = None
    escaped: bool = False
    feet: int = 0


@frozen
class Wounded:
    kind: ClassVar[str] = "wound"
    harms: tuple[WoundTaken, ...]
    by: str = ""
    hazard: str = ""


@frozen
class Healed:
    """Those in `surplus` had less than was healed."""

    kind: ClassVar[str] = "heal"
    who: tuple[str, ...]
    cures: tuple[Cure, ...]
    by: str = ""
    surplus: tuple[str, ...] = ()


@frozen
class Affected:
    kind: ClassVar[str] = "effect"
    who: tuple[str, ...]
    label: str
    ended: bool = False


@frozen
class Checked:
    kind: ClassVar[str] = "morale"
    checks: tuple[Check, ...]


@frozen
class Advanced:
    """To this round and step. `cures` are those of spells that waited for the round's end."""

    kind: ClassVar[str] = "next"
    round: int
    step: Step
    ticks: tuple[UpkeepResult, ...] = ()
    cures: tuple[Cure, ...] = ()


@frozen
class Offered:
    """A player's dice, for the GM to apply."""

    kind: ClassVar[str] = "dice"
    who: str
    dice: dict[str, tuple[tuple[int, ...], ...]]


@frozen
class Noted:
    kind: ClassVar[str] = "note"
    text: str


@frozen
class Configured:
    kind: ClassVar[str] = "fight"
    values: dict[str, str]


@frozen
class Ended:
    """`cures` are those of spells that still waited for the round's end."""

    kind: ClassVar[str] = "end"
    cures: tuple[Cure, ...] = ()


@frozen
class Voided:
    """`only` narrows it to what that record did to, or through, one combatant."""

    kind: ClassVar[str] = "void"
    record: int
    only: str = ""


@frozen
class Undone:
    kind: ClassVar[str] = "undo"
    records: tuple[int, ...]


@frozen
class Redone:
    kind: ClassVar[str] = "redo"
    records: tuple[int, ...]


Event = (
    Joined
    | Removed
    | Edited
    | Declared
    | Parried
    | InitiativeSet
    | Delayed
    | Passed
    | Moved
    | Clashed
    | Attacked
    | Cast
    | Resisted
    | Fled
    | Wounded
    | Healed
    | Affected
    | Checked
    | Advanced
    | Offered
    | Noted
    | Configured
    | Ended
    | Voided
    | Undone
    | Redone
)


@frozen
class Record:
    """What one command did. `command` lacks its dice, which are in the event; `amend` starts from it.

    `forced` marks a rule that the GM overruled, and `corrects` the record that this one enters anew.
    """

    n: int
    time: datetime
    seat: str
    event: Event
    changes: tuple[Change, ...] = ()
    command: str = ""
    remarks: tuple[Remark, ...] = ()
    forced: bool = False
    corrects: int = 0


def attacks_of(event: Event) -> tuple[AttackResult, ...]:
    return event.blows if isinstance(event, Attacked | Cast) else ()


def victim_of(blow: AttackResult) -> str:
    """A fumble's wound is the attacker's own."""
    return blow.attacker if blow.outcome == "fumble" else blow.target


def wounds_of(event: Event) -> tuple[WoundTaken, ...]:
    if isinstance(event, Clashed):
        return event.stress
    return event.harms if isinstance(event, Wounded | Cast) else ()


def cures_of(event: Event) -> tuple[Cure, ...]:
    return event.cures if isinstance(event, Healed | Cast | Advanced | Ended) else ()


def criticals_of(event: Event) -> Iterator[tuple[str, Critical]]:
    """Every critical and fumble, with the one who rolled it."""
    if isinstance(event, Cast) and event.failure:
        yield event.who, event.failure
    for blow in attacks_of(event):
        yield from ((blow.attacker, each) for each in (*blow.criticals, blow.fumble) if each)
    for harm in wounds_of(event):
        yield from ((harm.who, each) for each in harm.criticals)


class RecordedRoll(NamedTuple):
    """A roll, the command key that gives it, and whose it was."""

    key: str
    who: str
    roll: Roll


def rolls_of(event: Event) -> list[RecordedRoll]:
    """Every roll once, in the order of each key. One that serves several counts for the first."""
    found: list[tuple[str, str, Roll | None]] = []
    match event:
        case Attacked():
            for blow in event.blows:
                found += _blow_throws(blow)
        case Cast():
            found += [("roll", event.who, event.roll)]
            found += [("resist", each.who, each.roll) for each in event.resistances]
        case Resisted():
            found += [("roll", each.who, each.roll) for each in event.resistances]
        case Checked():
            found += [("roll", each.who, each.roll) for each in event.checks[:1]]
        case Clashed():
            found += [("roll", each.who, each.roll) for each in event.attempts]
        case Moved() | Fled() if event.attempt:
            found += [("roll", event.who, event.attempt.roll)]
    found += [("crit", who, each.roll) for who, each in criticals_of(event) if not each.shared]
    return [RecordedRoll(key, who, roll) for key, who, roll in found if roll]


def _blow_throws(blow: AttackResult) -> list[tuple[str, str, Roll | None]]:
    stray, who = blow.stray, blow.attacker
    second = stray is not None and stray.strayed and stray.method == "stray"
    found = [("second" if second else "roll", who, blow.roll)]
    if stray:
        found += [("roll" if second else "divert", who, stray.roll), ("pick", who, stray.pick)]
    return [*found, ("resist", blow.target, blow.push.roll if blow.push else None)]
