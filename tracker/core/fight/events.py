"""What happened in a fight: the dice, each part of each sum, and what the tables said.

Each command makes one `Record`. Its `Event` is for the log and the statistics; its changes (see
changes.py) are what alters the state. This module has the parts of events, then the events, the record,
and some queries. Fields such as `who`, `by`, `attacker` and `target` hold ids of combatants.

An event's class says what kind of thing it is: see `BaseEvent`. The queries find its parts by the names of
its fields, so a new event that has `blows`, `wounds`, `cures`, `amounts` or an `attempt` is counted and
voided like the others.

Saves leave out a value that equals its default, so a default must never change: see store/schema.py.
"""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any, ClassVar, Literal, NamedTuple

from attrs import evolve, fields_dict, frozen

from tracker.core.fight.changes import Change
from tracker.core.fight.state import Step
from tracker.core.rules.dice import Roll
from tracker.core.rules.sums import Sum
from tracker.core.rules.terms import Difficulty, Kind, Method, Outcome
from tracker.core.rules.wound_dice import AmountRoll
from tracker.core.rules.wounds import UNHURT, Wound
from tracker.core.tables.model import Cell, Entry

GM = "gm"

# Where a result came from: one of the tracker's tables, the printed book, or the GM overruling a table.
Source = Literal["table", "book", "overruled"]
# Something unusual about a command that the rules allow, and that the log points out.
Remark = Literal[
    "out-of-order",
    "beyond-declared",
    "other-weapon",
    "walked",
    "past-front",
    "no-room",
    "revealed",
    "late",
    "correction",
    "immune",
    "above-level",
    "reduced",
    "surplus-rolls",
]


@frozen
class Reading:
    """One look-up on an attack table. A total beyond the top of the table can take several."""

    total: int
    cell: Cell
    source: Source = "table"


@frozen
class Critical:
    """A roll on a critical table, or on a fumble table, in which case it has no severity."""

    severity: str
    table: str
    roll: Roll
    line: int
    column: str = ""
    parts: Sum = ()  # the modifiers to the roll
    entry: Entry | None = None
    source: Source = "table"
    shared: bool = False  # it uses the roll of the critical before it
    softened: bool = False  # an attack to subdue made its wound milder
    rolled: str = ""  # the severity and line as rolled, if they were changed afterwards
    unconfirmed: bool = False  # the words of its entry may say more than its wound
    case: str = ""  # the label of the case that holds, if its entry has several
    assumed: bool = False  # nobody has said that this case holds


@frozen
class Stray:
    """Where a shot into melee went."""

    method: Method
    aimed_at: str
    strayed: bool = False
    roll: Roll | None = None  # the attack roll that strayed, or the d100 that decided whether it did
    pick: Roll | None = None  # the roll that chose whom it hit instead


@frozen
class Push:
    """The outcome of an attack that can push its target back."""

    pushed: bool
    feet: int
    roll: Roll | None = None
    insight: int = 0  # the target's bonus to the roll
    needs: int = 0  # the total needed to stand firm


@frozen
class AttackResult:
    """One attack on one target. The resolver also shows it half done, before all dice have fallen."""

    attacker: str
    target: str
    weapon: str  # its name
    table: str
    kind: Kind
    at: int  # the target's armour type
    ob: Sum
    db: Sum
    roll: Roll | None = None
    total: int = 0
    outcome: Literal["hit", "miss", "fumble"] | None = None
    readings: tuple[Reading, ...] = ()
    hits: int = 0  # from the attack table, without those of the criticals
    criticals: tuple[Critical, ...] = ()
    fumble: Critical | None = None
    wound: Wound = UNHURT
    larger_by: int = 0  # by how many sizes the target is larger than the attacker
    stray: Stray | None = None
    push: Push | None = None
    free_strike: bool = False
    deferred: bool = False  # the wound takes hold when the round ends
    overruled: tuple[str, ...] = ()  # the names of the options with which the GM overruled it


@frozen
class Resistance:
    """One resistance roll against a spell."""

    who: str
    caster: str
    roll: Roll
    parts: Sum
    needs: int  # the total needed to resist
    resisted: bool


@frozen
class Cure:
    """What healing took off one injury."""

    who: str
    injury: str  # its id
    wound: Wound
    by: str = ""
    record: int = 0  # the spell's record, if the healing waited for the end of the round


@frozen
class WoundTaken:
    """A wound that came from something other than an attack."""

    who: str
    wound: Wound
    criticals: tuple[Critical, ...] = ()


@frozen
class Check:
    """One combatant's morale check."""

    who: str
    score: int
    parts: Sum
    roll: Roll
    outcome: Outcome
    overruled: bool = False  # the GM chose another outcome than the roll gave


@frozen
class Attempt:
    """A skill roll. It has no dice where only the total was given."""

    who: str
    total: int
    roll: Roll | None = None
    parts: Sum = ()


@frozen
class UpkeepResult:
    """One thing that happened to a combatant at the end of a round."""

    who: str
    what: Literal["bled", "lost", "regained", "expired", "delivered", "arrived", "lost-target"]
    hits: int = 0
    label: str = ""  # of the effect that caused it


class BaseEvent:
    """What each kind of event says about itself."""

    __slots__ = ()

    kind: ClassVar[str]  # its name in reports
    topic: ClassVar[Literal["", "spell", "wound", "morale", "declaration", "note"]] = (
        ""  # for a replay's filter
    )
    is_action: ClassVar[bool] = False  # someone has acted, so the fight has begun
    is_routine: ClassVar[bool] = False  # the GM's log shows it faintly
    only_undo: ClassVar[bool] = False  # it cannot be voided or amended


@frozen
class Joined(BaseEvent):
    """Combatants were added to the fight."""

    kind = "add"

    who: tuple[str, ...]


@frozen
class CaughtUp(BaseEvent):
    """Before the first action, characters were given the state that they have in the party by now."""

    kind = "party"
    only_undo = True

    who: tuple[str, ...]


@frozen
class Removed(BaseEvent):
    """Combatants were taken out of the fight."""

    kind = "remove"

    who: tuple[str, ...]


@frozen
class Edited(BaseEvent):
    """Sheets were changed. `values` has the command's options as they were typed."""

    kind = "set"
    is_routine = True

    who: tuple[str, ...]
    values: dict[str, str]


@frozen
class Declared(BaseEvent):
    """Combatants declared their actions."""

    kind = "declare"
    topic = "declaration"
    is_routine = True

    who: tuple[str, ...]
    auto: bool = False  # by their tactics


@frozen
class Surprised(BaseEvent):
    """Combatants were taken by surprise, and lose this round's actions."""

    kind = "surprise"

    who: tuple[str, ...]


@frozen
class Parried(BaseEvent):
    """Combatants set a parry."""

    kind = "parry"
    topic = "declaration"
    is_routine = True

    who: tuple[str, ...]
    points: int
    against: str = ""
    weapon: str = ""  # the id of the foe's weapon, if the parry is against that one alone
    slid: bool = False  # it was set with the slider
    continues: bool = False  # it goes on from the slider's step before, and is undone with that


@frozen
class InitiativeSet(BaseEvent):
    """Combatants gained or lost the initiative."""

    kind = "initiative"
    topic = "declaration"
    is_routine = True

    who: tuple[str, ...]
    has: bool


@frozen
class Delayed(BaseEvent):
    """Combatants delayed their action to a later group, or, with group 0, gave up the initiative."""

    kind = "delay"

    who: tuple[str, ...]
    group: int = 0


@frozen
class Passed(BaseEvent):
    """Combatants gave up an action."""

    kind = "pass"
    is_action = True

    who: tuple[str, ...]


@frozen
class Moved(BaseEvent):
    """A combatant used its action to move, with or without a manoeuvre roll."""

    kind = "move"
    is_action = True

    who: str
    attempt: Attempt | None = None
    cures: tuple[Cure, ...] = ()  # the wounds that had left it prone, if it got up
    toward: str = ""
    pace: float | None = None
    difficulty: Difficulty | None = None  # its modifier is not in the attempt, since it is a table's column
    percent: int | None = None  # the manoeuvre's result, if there was one
    fell: bool = False
    source: Source = "table"
    feet: int = 0  # how far it went
    short_by: int = 0  # the feet that are left to go
    away: int | None = None  # where it stands now, if it had somewhere to go
    foes: tuple[str, ...] = ()  # those from whose melee it ran, who get a free strike


@frozen
class Clashed(BaseEvent):
    """Two combatants' actions were in conflict."""

    kind = "conflict"
    is_action = True

    who: tuple[str, ...]
    winner: str = ""  # empty for a tie
    attempts: tuple[Attempt, ...] = ()
    stress: tuple[WoundTaken, ...] = ()  # the stress criticals that it caused
    stopped: bool = False  # the loser lost its actions for this round


@frozen
class Attacked(BaseEvent):
    """One attack was made, or a volley of them."""

    kind = "attack"
    is_action = True

    blows: tuple[AttackResult, ...]
    moves: tuple[Moved, ...] = ()  # the runs at a target; one that has `short_by` ends without a blow


@frozen
class Cast(BaseEvent):
    """A spell was cast."""

    kind = "cast"
    topic = "spell"
    is_action = True

    who: str
    spell: str
    level: int
    points: int = 0  # the power points spent
    targets: tuple[str, ...] = ()
    roll: Roll | None = None
    failure: Critical | None = None  # the roll on the failure table, if the spell failed
    blows: tuple[AttackResult, ...] = ()  # the attacks of an elemental spell
    resistances: tuple[Resistance, ...] = ()
    affected: tuple[str, ...] = ()  # those who got its effect
    effect: str = ""
    wounds: tuple[WoundTaken, ...] = ()  # the wounds that it dealt without an attack
    cures: tuple[Cure, ...] = ()
    deferred: bool = False  # it takes effect when the round ends
    amounts: tuple[AmountRoll, ...] = ()  # the dice of its wound, and then of its healing


@frozen
class Used(Cast):
    """An item was used. It does what a spell does, and `spell` is its name."""

    kind = "use"


@frozen
class PickedUp(BaseEvent):
    """A combatant used its action to pick up the weapon of this name."""

    kind = "pickup"
    is_action = True

    who: str
    weapon: str


@frozen
class Resisted(BaseEvent):
    """Resistance rolls were made, apart from any casting."""

    kind = "resist"
    topic = "spell"

    resistances: tuple[Resistance, ...]


@frozen
class Fled(BaseEvent):
    """A combatant ran from a melee."""

    kind = "flee"
    topic = "morale"
    is_action = True

    who: str
    foes: tuple[str, ...]  # those who get a free strike
    attempt: Attempt | None = None
    escaped: bool = False
    feet: int = 0


@frozen
class Wounded(BaseEvent):
    """Wounds were entered by hand, or came from the named hazard."""

    kind = "wound"
    topic = "wound"

    wounds: tuple[WoundTaken, ...]
    by: str = ""
    hazard: str = ""
    amounts: tuple[AmountRoll, ...] = ()


@frozen
class Healed(BaseEvent):
    """Combatants were healed."""

    kind = "heal"
    topic = "wound"

    who: tuple[str, ...]
    cures: tuple[Cure, ...]
    by: str = ""
    surplus: tuple[str, ...] = ()  # those who had less to heal than was given
    amounts: tuple[AmountRoll, ...] = ()


@frozen
class Affected(BaseEvent):
    """An effect was put on combatants, or was ended."""

    kind = "effect"
    topic = "spell"

    who: tuple[str, ...]
    label: str
    ended: bool = False


@frozen
class Checked(BaseEvent):
    """Morale was checked."""

    kind = "morale"
    topic = "morale"

    checks: tuple[Check, ...]


@frozen
class Advanced(BaseEvent):
    """The fight moved on to this round and step."""

    kind = "next"
    only_undo = True

    round: int
    step: Step
    upkeep: tuple[UpkeepResult, ...] = ()  # what the upkeep did, if a round ended
    cures: tuple[Cure, ...] = ()  # from spells that waited for the end of the round


@frozen
class Offered(BaseEvent):
    """A player typed dice for the GM to apply. `dice` has the rolls for each option of a command."""

    kind = "dice"

    who: str
    dice: dict[str, tuple[tuple[int, ...], ...]]


@frozen
class Noted(BaseEvent):
    """The GM wrote a note in the log."""

    kind = "note"
    topic = "note"

    text: str


@frozen
class Awarded(BaseEvent):
    """The GM gave experience points to each of these characters."""

    kind = "award"

    who: tuple[str, ...]
    points: int
    reason: str = ""
    line: str = ""  # the key of the line of their experience that the points replace, if any


@frozen
class Configured(BaseEvent):
    """The fight's settings were changed. `values` has the command's options as they were typed."""

    kind = "fight"
    only_undo = True

    values: dict[str, str]


@frozen
class Ended(BaseEvent):
    """The fight ended."""

    kind = "end"
    only_undo = True

    cures: tuple[Cure, ...] = ()  # from spells that still waited for the end of the round


@frozen
class Voided(BaseEvent):
    """An earlier record was cancelled, and its consequences were taken back."""

    kind = "void"
    only_undo = True

    record: int
    only: str = ""  # if set, only what the record did to or through this combatant


@frozen
class Undone(BaseEvent):
    """The latest records were undone."""

    kind = "undo"
    only_undo = True

    records: tuple[int, ...]


@frozen
class Redone(BaseEvent):
    """Undone records were put back in force."""

    kind = "redo"
    only_undo = True

    records: tuple[int, ...]


Event = (
    Joined
    | CaughtUp
    | Removed
    | Edited
    | Declared
    | Surprised
    | Parried
    | InitiativeSet
    | Delayed
    | Passed
    | Moved
    | Clashed
    | Attacked
    | Cast
    | Used
    | PickedUp
    | Resisted
    | Fled
    | Wounded
    | Healed
    | Affected
    | Checked
    | Advanced
    | Offered
    | Noted
    | Awarded
    | Configured
    | Ended
    | Voided
    | Undone
    | Redone
)


@frozen
class Record:
    """Everything that one command did."""

    n: int  # its number, counted from 1
    time: datetime
    seat: str  # who gave the command
    event: Event
    changes: tuple[Change, ...] = ()
    command: str = ""  # what `amend` starts from; without the dice, which are in the event
    remarks: tuple[Remark, ...] = ()
    forced: bool = False  # the GM overruled a rule
    corrects: int = 0  # the number of the record that this one amends


def attacks_of(event: Event) -> tuple[AttackResult, ...]:
    return getattr(event, "blows", ())


def moves_of(event: Event) -> tuple[Moved, ...]:
    """Return the event if it is a move, or else the runs with which its attackers closed in."""
    return (event,) if isinstance(event, Moved) else getattr(event, "moves", ())


def victim_of(result: AttackResult) -> str:
    """Return the id of whoever takes the attack's wound: the target, or on a fumble the attacker."""
    return result.attacker if result.outcome == "fumble" else result.target


def wounds_of(event: Event) -> tuple[WoundTaken, ...]:
    """Return the event's wounds that did not come from an attack."""
    return event.stress if isinstance(event, Clashed) else getattr(event, "wounds", ())


def cures_of(event: Event) -> tuple[Cure, ...]:
    return getattr(event, "cures", ())


def amounts_of(event: Event) -> tuple[AmountRoll, ...]:
    """Return the rolls for how much the event wounds or heals. Those of a d100 are in `rolls_of`."""
    return getattr(event, "amounts", ())


def criticals_of(event: Event) -> Iterator[tuple[str, Critical]]:
    """Yield every critical and fumble of the event, with the id of the combatant who rolled it."""
    if isinstance(event, Cast) and event.failure:
        yield event.who, event.failure
    for result in attacks_of(event):
        yield from ((result.attacker, critical) for critical in result.criticals)
        if result.fumble:
            yield result.attacker, result.fumble
    for wound in wounds_of(event):
        yield from ((wound.who, critical) for critical in wound.criticals)


def named_in(event: Event) -> Iterator[str]:
    """Yield the ids of those who act in the event or are acted on."""
    for field in ("who", "by", "targets"):
        ids = getattr(event, field, ())
        yield from (ids,) if isinstance(ids, str) else ids
    yield from (result.target for result in attacks_of(event))
    yield from (move.who for move in moves_of(event))
    yield from (cure.by for cure in cures_of(event))
    yield from (resistance.who for resistance in getattr(event, "resistances", ()))


def remainder(event: Event, stands: Callable[..., bool]) -> Event | None:
    """Return what is left of an event that is void for some, or None if nothing is.

    `stands` takes ids, and tells whether the event is void for none of them.
    """
    left: dict[str, Any] = {}
    for field in fields_dict(type(event)):
        held = getattr(event, field)
        match field:
            case "who" | "by" if isinstance(held, str):
                if not stands(held):
                    return None
            case "who" | "targets" | "affected" if not isinstance(event, Clashed):  # a conflict needs both
                left[field] = tuple(filter(stands, held))
            case "blows":
                left[field] = tuple(result for result in held if stands(result.attacker, victim_of(result)))
            case "cures":
                left[field] = tuple(cure for cure in held if stands(cure.who, cure.by))
            case "wounds" | "stress" | "checks" | "resistances" | "moves":
                left[field] = tuple(part for part in held if stands(part.who))
    return None if left.get("who") == () else evolve(event, **left)


class RecordedRoll(NamedTuple):
    """A roll, with the name of the command's option that gives it and the id of the roller."""

    key: str
    who: str
    roll: Roll


def rolls_of(event: Event) -> list[RecordedRoll]:
    """Return the event's rolls, those of each option in the order in which a command gives them.

    A roll that several combatants share is listed once, for the first of them.
    """
    rolls: list[tuple[str, str, Roll | None]] = []
    match event:
        case Attacked():
            rolls += [("move_roll", move.who, move.attempt.roll) for move in event.moves if move.attempt]
            for result in event.blows:
                rolls += _attack_rolls(result)
        case Cast():
            rolls += _attack_rolls(event.blows[0]) if event.blows else [("roll", event.who, event.roll)]
            rolls += [("resist", resistance.who, resistance.roll) for resistance in event.resistances]
        case Resisted():
            rolls += [("roll", resistance.who, resistance.roll) for resistance in event.resistances]
        case Checked():
            rolls += [("roll", check.who, check.roll) for check in event.checks[:1]]
        case Clashed():
            rolls += [("roll", attempt.who, attempt.roll) for attempt in event.attempts]
        case _ if attempt := getattr(event, "attempt", None):
            rolls += [("roll", attempt.who, attempt.roll)]
    rolls += [("crit", who, critical.roll) for who, critical in criticals_of(event) if not critical.shared]
    return [RecordedRoll(key, who, roll) for key, who, roll in rolls if roll]


def _attack_rolls(result: AttackResult) -> list[tuple[str, str, Roll | None]]:
    stray, who = result.stray, result.attacker
    rolls: list[tuple[str, str, Roll | None]]
    if stray is None:
        rolls = [("roll", who, result.roll)]
    elif stray.strayed and stray.method == "stray":  # the first roll strayed, and a second one attacked
        rolls = [("second", who, result.roll), ("roll", who, stray.roll), ("pick", who, stray.pick)]
    else:
        rolls = [("roll", who, result.roll), ("divert", who, stray.roll), ("pick", who, stray.pick)]
    if result.push:
        rolls.append(("resist", result.target, result.push.roll))
    return rolls
