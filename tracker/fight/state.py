"""A fight at one moment. Combatants and weapons are named by ids; an empty id is nobody.

A default here is left out of saves, so it is part of their format and can never change.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import filterfalse
from operator import attrgetter
from typing import Annotated, Literal

from attrs import Factory, frozen

from tracker.base.limits import Between, Count
from tracker.fight.sheet import Sheet, Weapon
from tracker.rules.ruleset import Influence, Ruleset
from tracker.rules.steps import DECLARATION, LAST_STEP
from tracker.rules.terms import SIZES, Action, Position, SpellKind
from tracker.rules.wounds import Wound, summed

Health = Literal["conscious", "unconscious", "dead"]
Standing = Literal["active", "withdrawing", "fleeing", "fled", "surrendered"]
Status = Literal["active", "withdrawing", "fleeing", "fled", "surrendered", "unconscious", "dead"]
Step = Annotated[int, Between(DECLARATION, LAST_STEP)]

# The id of the death count that comes of too many hits, not of any one wound.
SHOCK = "shock"


@frozen
class Injury:
    """One wound on a combatant, as it stands now. Its hits include those bled, less those healed."""

    id: str
    wound: Wound
    record: int = 0
    round: int = 0
    spares_round: bool = False  # it cost nothing in its own round, so its counts start in the next
    pending: bool = False  # it takes hold when the step ends
    healed: int = 0
    by: str = ""
    location: str = ""


@frozen
class Effect:
    """A named, timed effect. It ends at the upkeep of round `until`, or when the GM ends it."""

    id: str
    label: str
    influence: Influence = Influence()
    until: int | None = None
    record: int = 0
    pending: bool = False  # its bearer can still act until the step ends

    @property
    def toll(self) -> str:
        """The id of the injury that gathers the hits lost to it."""
        return f"{self.id}@{self.record}"


@frozen
class DelayedSpell:
    """What a spell will do to its target when the round ends."""

    id: str
    record: int
    by: str
    injury: Injury | None = None
    effect: Effect | None = None
    heal: str = ""


@frozen
class Declaration:
    action: Action = "hold"
    target: str = ""
    weapons: tuple[str, ...] = ()
    attacks: Count = 1
    split: tuple[Count, ...] = ()
    spell: str = ""
    stars: int = 0
    kind: SpellKind = "ordinary"


@frozen
class Parry:
    points: int
    against: str = ""
    weapon: str = ""
    forced: bool = False  # the GM allowed it beyond the limit


@frozen
class AttackPosition:
    """How an attacker stood to a target at its last attack. `feet` and `range` exclude each other."""

    target: str
    position: Position = "front"
    cover: int = 0
    feet: int = 0
    range: int = 0


@frozen
class MoraleState:
    standing: Standing = "active"
    checks: int = 0
    fanatic: bool = False
    faced: tuple[str, ...] = ()  # the alarms that it has checked for


@frozen
class ActionTaken:
    """A blow struck, or an action taken, in one of the round's slots."""

    slot: str
    target: str = ""
    weapon: str = ""


@frozen
class FreeStrike:
    target: str
    rear: bool = True
    ob: int = 0
    db: int = 0


@frozen
class Turn:
    """What holds for a combatant in this round only."""

    deeds: tuple[ActionTaken, ...] = ()
    passed: tuple[str, ...] = ()
    free_strikes: tuple[FreeStrike, ...] = ()
    changed_from: Action | None = None
    not_before: Step = DECLARATION
    lost_initiative: bool = False
    lost_actions: bool = False
    surprised: bool = False
    running: bool = False
    newcomer: bool = False
    lost_target: bool = False
    declared: bool = False
    parry_foe: str = ""  # whom the parry that names nobody has met
    closing_in: int = 0
    offered: dict[str, tuple[tuple[int, ...], ...]] = Factory(dict)  # a player's dice, by command key


FRESH_TURN = Turn()


@frozen
class Combatant:
    id: str
    sheet: Sheet
    declaration: Declaration = Declaration()
    parries: tuple[Parry, ...] = ()
    initiative: bool = False
    injuries: tuple[Injury, ...] = ()
    health: Health = "conscious"
    effects: tuple[Effect, ...] = ()
    deliveries: tuple[DelayedSpell, ...] = ()
    nerve: MoraleState = MoraleState()
    bearings: tuple[AttackPosition, ...] = ()
    loaded_in: dict[str, int] = Factory(dict)  # the round from which each weapon can shoot again
    bonus: int = 0
    power_spent: int = 0
    prepared: int = 0
    removed: bool = False  # kept, so that the log can still name it
    turn: Turn = FRESH_TURN

    @property
    def name(self) -> str:
        return self.sheet.name

    @cached_property
    def wounds(self) -> Wound:
        """All that it has suffered, whether or not that has taken hold."""
        return summed([each.wound for each in self.injuries])

    @cached_property
    def held(self) -> Wound:
        """The wounds that have taken hold, which are those that the rules count."""
        return summed([each.wound for each in self.injuries if not each.pending])

    @property
    def status(self) -> Status:
        return self.nerve.standing if self.health == "conscious" else self.health

    @cached_property
    def fighting(self) -> bool:
        return not self.removed and self.status in ("active", "withdrawing")

    @property
    def helpless(self) -> bool:
        """Down, unconscious, asleep or the like: no action, no shield and no parry."""
        if self.health != "conscious" or self.held.down:
            return True
        return any(each.influence.helpless and not each.pending for each in self.effects)

    @property
    def size(self) -> int:
        steps = SIZES.index(self.sheet.size) + sum(each.influence.size for each in self.effects)
        return max(0, min(len(SIZES) - 1, steps))

    @property
    def haste(self) -> int:
        return max([self.sheet.haste, *(each.influence.haste for each in self.effects)])

    @property
    def declared_weapons(self) -> list[Weapon]:
        return [weapon for each in self.declaration.weapons if (weapon := self.sheet.weapon(each))]

    @cached_property
    def weapon(self) -> Weapon | None:
        """The weapon in hand: the first that it declared, or else the first that it has."""
        return next(iter(self.declared_weapons or self.sheet.weapons), None)

    @property
    def armed_for_melee(self) -> bool:
        return any(each.kind == "melee" for each in self.sheet.weapons)

    @property
    def power_left(self) -> int | None:
        points = self.sheet.power_points
        return None if points is None else points - self.power_spent

    def bearing(self, target: str) -> AttackPosition:
        return next((each for each in self.bearings if each.target == target), AttackPosition(target))


def health_with(one: Combatant, wounds: Wound) -> Health:
    if wounds.dead:
        return "dead"
    return "unconscious" if wounds.out or wounds.hits >= one.sheet.hits else "conscious"


@frozen
class Setup:
    """`tables` is a folder. The tracker rolls no dice for the sides in `own_dice`."""

    title: str = ""
    tables: str = ""
    book: bool = False
    own_dice: tuple[str, ...] = ()
    seed: int | None = None


@frozen
class Fight:
    setup: Setup
    rules: Ruleset
    roster: dict[str, Combatant]
    round: int = 1
    step: Step = DECLARATION
    ended: bool = False

    def __getitem__(self, who: str) -> Combatant:
        return self.roster[who]

    @property
    def combatants(self) -> Iterator[Combatant]:
        """All but the removed, those yet to arrive included."""
        return filterfalse(attrgetter("removed"), self.roster.values())

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(each.sheet.side for each in self.combatants))

    def arrived(self, one: Combatant) -> bool:
        return one.sheet.arrives <= self.round

    def engaged(self, one: Combatant) -> bool:
        """Whether it is here, and still in the fight."""
        return one.fighting and self.arrived(one)
