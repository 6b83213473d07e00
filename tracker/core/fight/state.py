"""The state of a fight at one moment. It is immutable: `changes.evolve` makes the next one.

Combatants and weapons are referred to by id, and an empty id means none. A field named `record` holds
the number of the record that caused the thing, and `by` the id of the combatant who caused it.

Saves leave out a value that equals its default, so a default must never change: see store/schema.py.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from itertools import filterfalse
from operator import attrgetter
from typing import Annotated, Literal, TypeVar

from attrs import Factory, evolve, field, frozen

from tracker.core.base.limits import Amount, Between, Count
from tracker.core.fight.sheet import Sheet, Spell, Weapon
from tracker.core.rules.ruleset import Influence, Ruleset
from tracker.core.rules.steps import DECLARATION, LAST_STEP
from tracker.core.rules.terms import SIZES, Action, Position, SpellKind
from tracker.core.rules.wounds import UNHURT, Wound, summed

T = TypeVar("T")
Health = Literal["conscious", "unconscious", "dead"]
Standing = Literal["active", "withdrawing", "fleeing", "fled", "surrendered"]
Status = Literal["active", "withdrawing", "fleeing", "fled", "surrendered", "unconscious", "dead"]
# Why tactics chose a declaration. It is empty for one that the GM or a player gave, and before the first.
Reason = Literal[
    "", "engaged", "attacked", "free", "weakest", "soft", "dangerous", "patient", "unable", "withdraws",
    "no-room", "idle", "prone", "closes", "strengthens", "unarmed", "waits",
]  # fmt: skip
Step = Annotated[int, Between(DECLARATION, LAST_STEP)]

# The id of the injury that holds the death count caused by too many hits in all.
SHOCK = "shock"

_KINDS_FOR = {"melee": ("melee",), "missile": ("missile", "thrown")}
_is_removed = attrgetter("removed")
_is_pending = attrgetter("pending")


@frozen
class Injury:
    """One wound on a combatant, as it stands now. Its hits include those bled, less those healed."""

    id: str
    wound: Wound
    record: int = 0
    round: int = 0
    spares_round: bool = False  # it cost no action in its own round, so its counts start in the next
    pending: bool = False  # it takes hold when the step ends
    healed: int = 0  # the hits healed so far
    by: str = ""
    location: str = ""  # the part of the body, if the critical named one


@frozen
class Effect:
    """A named, timed effect on a combatant, such as a blessing."""

    id: str
    label: str
    influence: Influence = Influence()
    until: int | None = None  # it ends at the upkeep of this round; if None, when the GM ends it
    record: int = 0
    pending: bool = False  # its bearer can still act until the step ends
    until_action: str = ""  # it ends when this combatant has next acted
    caster: str = ""  # it ends when this combatant is out of the fight
    summoned: bool = False  # its bearer leaves the fight when it ends

    @property
    def toll(self) -> str:
        """The id of the injury that collects the hits which this effect costs each round."""
        return f"{self.id}@{self.record}"


@frozen
class DelayedSpell:
    """What a spell will do to its target when the round ends."""

    id: str
    record: int
    by: str
    injury: Injury | None = None
    effect: Effect | None = None
    heal: str = ""  # what to heal, in wound shorthand, or "all"


@frozen
class Declaration:
    """The action that a combatant means to take. It carries over from round to round."""

    action: Action = "hold"
    target: str = ""
    weapons: tuple[str, ...] = ()
    attacks: Count = 1
    split: tuple[Count, ...] = ()  # each attack's share of the OB; empty for an even split
    spell: str = ""
    stars: int = 0  # with `kind`, this decides the spell's action group
    kind: SpellKind = "ordinary"
    item: str = ""  # the name of the item to use
    place: int | None = None  # the `away` to which a move goes, unless it goes to its target
    pace: float | None = None  # of the move; if None, the slowest that gets there


@frozen
class Parry:
    """Points of OB that a combatant puts into defence."""

    points: int
    against: str = ""  # the foe; if empty, the declared target or else the first who attacks
    weapon: str = ""  # the foe's weapon, if the parry is against that one alone
    forced: bool = False  # the GM allowed it beyond the limit


@frozen
class AttackPosition:
    """Where an attacker stood in its last attack on a target; the next attack starts from this."""

    target: str
    position: Position = "front"
    cover: int = 0
    feet: int = 0  # the distance in feet; this and `range` exclude each other
    range: int = 0  # the range modifier, where the GM gave that instead


@lru_cache(maxsize=1024)
def default_position(target: str) -> AttackPosition:
    """Return the position of one who has not yet attacked this target."""
    return AttackPosition(target)


@frozen
class MoraleState:
    """What morale checks have done to one combatant so far."""

    standing: Standing = "active"
    checks: int = 0  # how many checks it has made
    fanatic: bool = False  # it fights to the death and makes no more checks
    faced: tuple[str, ...] = ()  # the reasons for a check (see SideMorale.alarms) that it has checked for
    left_after: int | None = None  # if a check made it leave, its side's other losses at that time


@frozen
class ActionTaken:
    """A blow struck, or another action taken, in this round."""

    slot: str  # which of the round's actions it used: see order.Slot
    target: str = ""
    weapon: str = ""


@frozen
class FreeStrike:
    """An extra attack that a combatant may make on a foe who flees from it."""

    target: str
    rear: bool = True
    ob: int = 0  # added to the striker's OB
    db: int = 0  # added to the target's DB


@frozen
class Intent:
    """How a combatant means to carry out this round's action. The GM decides when it is resolved."""

    targets: tuple[str, ...] = ()  # all of a spell's, if there are several
    aim: int = 0  # the OB to give up for aiming
    subdue: bool = False
    push: bool = False
    flee: bool = False


NO_INTENT = Intent()


@frozen
class Turn:
    """The part of a combatant's state that lasts for this round only."""

    actions: tuple[ActionTaken, ...] = ()  # the actions taken so far
    passed: tuple[str, ...] = ()  # the slots whose action it gave up
    free_strikes: tuple[FreeStrike, ...] = ()  # those that it may still make
    changed_from: Action | None = None  # the action declared before a late change, which has a penalty
    not_before: Step = DECLARATION  # it was delayed to this step
    lost_initiative: bool = False
    lost_actions: bool = False  # the winner of a conflict stopped it
    surprised: bool = False
    running: bool = False  # it is fleeing from a melee
    newcomer: bool = False  # it joined in mid-round, and does not act until it declares
    lost_target: bool = False  # its target left the fight, and it has named no other
    declared: bool = False  # it declared in this round, rather than carrying over
    parry_foe: str = ""  # the foe who met the parry that names nobody
    closing_in: int = 0  # the penalty for moving up to its target, on each blow of the main action
    offered: dict[str, tuple[tuple[int, ...], ...]] = Factory(dict)  # a player's dice, by command key
    keeps_parry: bool = False  # the GM has changed the parry that tactics chose
    unready: bool = False  # its whole side was surprised, so every attack on it comes by surprise
    intent: Intent = NO_INTENT
    resumes: Declaration | None = None  # what it goes back to once it has used an item or picked up a weapon
    losing: str = ""  # a weapon that a blow has knocked away or broken, and that serves until the step ends


FRESH_TURN = Turn()


@frozen
class Combatant:
    """Someone in the fight: a sheet, and everything that the fight has done to them."""

    id: str
    sheet: Sheet
    declaration: Declaration = Declaration()
    parries: tuple[Parry, ...] = ()
    initiative: bool = False
    injuries: tuple[Injury, ...] = ()
    health: Health = "conscious"
    effects: tuple[Effect, ...] = ()
    deliveries: tuple[DelayedSpell, ...] = ()  # spells on it that take effect when the round ends
    morale: MoraleState = MoraleState()
    positions: tuple[AttackPosition, ...] = ()  # its last position against each target
    loaded_in: dict[str, int] = Factory(dict)  # the round from which each weapon can shoot again
    bonus: int = 0  # added to the OB of its next attack, from a critical that it dealt
    power_spent: int = 0
    prepared: int = 0  # the rounds spent preparing the declared spell
    removed: bool = False  # it stays in the roster so that the log can still name it
    turn: Turn = FRESH_TURN
    opponent: str = ""  # whom it struck in melee with its last action of an earlier round
    reason: Reason = ""
    auto_parry: bool = False  # tactics chose its parry, and may change it
    struck: tuple[str, ...] = ()  # all whom it attacked in melee in the last round
    # These follow from the others, and are not saved. They are fields because every rule reads them, and
    # because a `cached_property` would slow down the reading of all other fields.
    held: Wound = field(init=False, eq=False, repr=False)
    fighting: bool = field(init=False, eq=False, repr=False)
    helpless: bool = field(init=False, eq=False, repr=False)

    @held.default
    def _held(self) -> Wound:
        """The sum of the injuries that have taken hold. These are the ones that the rules count."""
        if not self.injuries:
            return UNHURT
        return _together([injury.wound for injury in self.injuries if not injury.pending])

    @fighting.default
    def _fighting(self) -> bool:
        """Whether the combatant is conscious and has not fled, surrendered or been removed."""
        return (
            self.health == "conscious"
            and not self.removed
            and self.morale.standing in ("active", "withdrawing")
        )

    @helpless.default
    def _helpless(self) -> bool:
        """Whether the combatant is down, unconscious or asleep, and so has no action, shield or parry."""
        if self.health != "conscious" or self.held.down:
            return True
        return bool(self.effects) and any(
            effect.influence.helpless and not effect.pending for effect in self.effects
        )

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def away(self) -> int:
        """How many feet it stands from where the party began."""
        return self.sheet.away or 0

    @property
    def wounds(self) -> Wound:
        """The sum of all injuries, including those that take hold only when the step ends."""
        if not any(map(_is_pending, self.injuries)):
            return self.held
        return _together([injury.wound for injury in self.injuries])

    @property
    def status(self) -> Status:
        return self.morale.standing if self.health == "conscious" else self.health

    @property
    def size(self) -> int:
        """The size with all effects applied, as an index into SIZES."""
        size = SIZES.index(self.sheet.size)
        if self.effects:
            size = max(0, min(len(SIZES) - 1, size + sum(effect.influence.size for effect in self.effects)))
        return size

    @property
    def haste(self) -> int:
        """The highest haste from the sheet or an effect: 1 is normal speed, and 2 is double."""
        haste = self.sheet.haste
        for effect in self.effects:
            haste = max(haste, effect.influence.haste)
        return haste

    @property
    def declared_weapons(self) -> list[Weapon]:
        return [weapon for weapon_id in self.declaration.weapons if (weapon := self.sheet.weapon(weapon_id))]

    @property
    def weapon(self) -> Weapon | None:
        """The weapon in hand: the first usable one that is declared, drawn instead, or on the sheet."""
        for weapon_id in self.declaration.weapons:
            if (weapon := self.sheet.weapon(weapon_id)) and self.can_wield(weapon):
                return weapon
        return self.spare_weapon or next(filter(self.can_wield, self.sheet.weapons), None)

    @property
    def spare_weapon(self) -> Weapon | None:
        """The weapon that it draws for the declared blow or shot, if the declared one cannot be used."""
        kinds = _KINDS_FOR.get(self.declaration.action, ())
        return next(filter(self.can_wield, (each for each in self.sheet.weapons if each.kind in kinds)), None)

    @property
    def declared_spell(self) -> Spell | None:
        """The declared spell if it is on the sheet, or the one that does what the declared item does."""
        item = self.sheet.item(self.declaration.item)
        return item.spell if item else self.sheet.spell(self.declaration.spell)

    def can_wield(self, weapon: Weapon) -> bool:
        return weapon.usable or weapon.id == self.turn.losing

    @property
    def armed_for_melee(self) -> bool:
        return any(weapon.kind == "melee" and self.can_wield(weapon) for weapon in self.sheet.weapons)

    @property
    def power_left(self) -> int | None:
        """The power points left, or None if the sheet does not count them."""
        points = self.sheet.power_points
        return None if points is None else points - self.power_spent

    @property
    def hits_left(self) -> int:
        """Its hits less those of all its wounds, even pending ones. This can be negative."""
        return self.sheet.hits - self.wounds.hits

    @property
    def open_injuries(self) -> list[Injury]:
        """The injuries that are not fully healed, in the order in which the GM sees them numbered."""
        return [injury for injury in self.injuries if injury.wound]

    def can_pay_for(self, spell: Spell) -> bool:
        return self.power_left is None or spell.cost <= self.power_left

    def position_against(self, target: str) -> AttackPosition:
        """Return where this combatant stood in its last attack on the target, or else the default."""
        for position in self.positions:
            if position.target == target:
                return position
        return default_position(target)


def _together(wounds: list[Wound]) -> Wound:
    """Return the sum of one combatant's wounds. The dead have no death count."""
    wound = summed(wounds)
    return evolve(wound, dies_in=0) if wound.dead and wound.dies_in else wound


def health_with(combatant: Combatant, wounds: Wound) -> Health:
    """Return the health that the combatant would have with these wounds."""
    if wounds.dead:
        return "dead"
    return "unconscious" if wounds.out or wounds.hits >= combatant.sheet.hits else "conscious"


@frozen
class Setup:
    """The settings of one fight."""

    title: str = ""
    tables: str = ""  # the folder of the group's own tables
    book: bool = False  # the GM reads every result in the printed book
    own_dice: tuple[str, ...] = ()  # the sides for which the tracker rolls no dice
    seed: int | None = None  # makes the tracker's dice repeatable
    auto: tuple[str, ...] = ()  # the sides for which the tracker declares as each round opens
    auto_new_sides: bool = False  # a side without player characters that joins the fight is one of them
    experience: Amount = 100  # the percentage of the experience points that counts
    distance: int = 0  # the `away` at which the party's foes join, unless they have their own
    width: Amount = 0  # how many of a side can fight in melee; 0 for any number


@frozen
class Fight:
    """The whole state of a fight. `fight[id]` is the combatant with that id."""

    setup: Setup
    rules: Ruleset
    roster: dict[str, Combatant]  # everyone by id, including the removed
    round: int = 1
    step: Step = DECLARATION
    ended: bool = False

    def __getitem__(self, who: str) -> Combatant:
        return self.roster[who]

    @property
    def combatants(self) -> tuple[Combatant, ...]:
        """Everyone who has not been removed, including those who have yet to arrive."""
        return tuple(filterfalse(_is_removed, self.roster.values()))

    @property
    def names(self) -> list[str]:
        return [combatant.name for combatant in self.combatants]

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(combatant.sheet.side for combatant in self.combatants))

    def arrived(self, combatant: Combatant) -> bool:
        return combatant.sheet.arrives <= self.round

    def plays_itself(self, combatant: Combatant) -> bool:
        return combatant.sheet.auto or combatant.sheet.side in self.setup.auto

    def rolls_own_dice(self, combatant: Combatant) -> bool:
        """Tell whether its player rolls. The tracker does so for a character whose player is away."""
        return combatant.sheet.side in self.setup.own_dice and not combatant.sheet.auto

    def engaged(self, combatant: Combatant) -> bool:
        """Return whether the combatant has arrived and is still fighting."""
        return combatant.fighting and self.arrived(combatant)


def for_the_latest_fight(question: Callable[[Fight], list[T]]) -> Callable[[Fight], list[T]]:
    """Make a function remember its last answer, for as long as it is asked about the very same state."""
    latest: tuple[Fight | None, list[T]] = (None, [])

    @wraps(question)
    def answer(fight: Fight) -> list[T]:
        nonlocal latest
        asked, found = latest
        if asked is not fight:
            latest = fight, (found := question(fight))
        return found.copy()

    return answer
