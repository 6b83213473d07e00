"""What a combatant is, apart from any fight.

A default here is left out of saves, so it is part of their format and can never change.
"""

from typing import Annotated

from attrs import frozen

from tracker.base.limits import Amount, Between, Bonus, Count, Label, Length, Name, Prose
from tracker.rules.ruleset import Haste, Influence
from tracker.rules.terms import Grip, Kind, Quality, Shield, Size, SpellKind
from tracker.tables.model import Band

BOOK = "book"
NEUTRAL = "neutral"

Level = Annotated[int, Between(0, 999)]
Stars = Annotated[int, Between(0, 3)]
FumbleRange = Annotated[int, Between(0, 80)]


@frozen
class Weapon:
    """What a table supplies has no default, so a save always spells it out."""

    id: str
    name: Name
    table: Name
    ob: Bonus
    kind: Kind
    grip: Grip
    fumble: FumbleRange
    cap: Count
    reload: Amount
    ranges: tuple[Band, ...]
    quality: Quality = "normal"
    direction: Name = "front"


@frozen
class Spell:
    """`weapon` is the id of an elemental spell's attack. `wound` and `heal` are shorthand."""

    name: Name
    level: Level = 1
    stars: Stars = 0
    kind: SpellKind = "ordinary"
    prepare: Amount = 0
    points: Amount | None = None
    failure: FumbleRange = 0
    weapon: str = ""
    resistible: bool = False
    effect: Label = ""
    influence: Influence | None = None
    rounds: Count | None = None
    wound: Prose = ""
    heal: Prose = ""

    @property
    def cost(self) -> int:
        return self.level if self.points is None else self.points


@frozen
class Sheet:
    name: Name
    side: Name
    hits: Count
    at: Annotated[int, Between(1, 20)] = 1
    db: Bonus = 0
    db_melee: Bonus | None = None
    db_missile: Bonus | None = None
    db_elemental: Bonus | None = None
    shield: Shield = "none"
    constitution: Amount | None = None
    move: Count = 50
    size: Size = "normal"
    level: Level = 1
    ambush: Amount = 0
    haste: Haste = 1
    resistance: Bonus = 0
    power_points: Amount | None = None
    immune_stun: bool = False
    immune_bleed: bool = False
    player: bool = False
    leader: bool = False
    fearless: bool = False
    hidden: bool = False
    morale: Bonus | None = None
    morale_bonus: Bonus = 0
    arrives: Count = 1
    notes: Prose = ""
    weapons: Annotated[tuple[Weapon, ...], Length(0, 50)] = ()
    spells: Annotated[tuple[Spell, ...], Length(0, 200)] = ()

    def own_db(self, kind: Kind) -> int:
        special = {"melee": self.db_melee, "elemental": self.db_elemental}.get(kind, self.db_missile)
        return self.db if special is None else special

    def weapon(self, weapon_id: str) -> Weapon | None:
        return next((each for each in self.weapons if each.id == weapon_id), None)

    def spell(self, name: str) -> Spell | None:
        return next((each for each in self.spells if each.name == name), None)
