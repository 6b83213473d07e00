"""A combatant's sheet: its values, weapons and spells, apart from any fight.

Saves leave out a value that equals its default, so a default must never change: see store/schema.py.
"""

from typing import Annotated

from attrs import frozen

from tracker.core.base.limits import (
    HIGHEST_LEVEL,
    Amount,
    Between,
    Bonus,
    Count,
    Experience,
    Label,
    Length,
    Name,
    Prose,
)
from tracker.core.rules.ruleset import Haste, Influence
from tracker.core.rules.terms import Grip, Kind, Quality, Shield, Size, SpellKind
from tracker.core.tables.model import Band

BOOK = "book"  # the table of a weapon whose results the GM reads in the printed book
NEUTRAL = "neutral"  # the side that is nobody's foe

Level = Annotated[int, Between(0, HIGHEST_LEVEL)]
Stars = Annotated[int, Between(0, 3)]
FumbleRange = Annotated[int, Between(0, 80)]


@frozen
class Weapon:
    """A weapon or natural attack.

    The fields that its attack table supplies have no defaults, so a save always spells them out.
    """

    id: str
    name: Name
    table: Name
    ob: Bonus
    kind: Kind
    grip: Grip
    fumble: FumbleRange  # the highest natural roll that fumbles
    cap: Count  # the highest total that is read on the table
    reload: Amount  # the rounds between shots
    ranges: tuple[Band, ...]
    quality: Quality = "normal"
    direction: Name = "front"  # where its blows come from, which matters for parrying


@frozen
class Spell:
    """A spell that a combatant knows."""

    name: Name
    level: Level = 1
    stars: Stars = 0  # with `kind`, this decides its action group
    kind: SpellKind = "ordinary"
    prepare: Amount = 0  # the rounds needed to prepare it
    points: Amount | None = None  # its cost in power points, if that is not its level
    failure: FumbleRange = 0  # the highest roll that fails
    weapon: str = ""  # the id of the weapon with which an elemental spell attacks
    resistible: bool = False
    effect: Label = ""  # the label of the effect that it puts on its targets
    influence: Influence | None = None
    rounds: Count | None = None  # how long that effect lasts
    wound: Prose = ""  # in wound shorthand, which may have dice
    heal: Prose = ""  # likewise, or "all"
    sustained: bool = False  # its effect ends when the caster falls

    @property
    def cost(self) -> int:
        """The power points that casting it takes."""
        return self.level if self.points is None else self.points


@frozen(cache_hash=True)  # what follows from a sheet alone is cached by it
class Sheet:
    """The values that describe a combatant. Wounds and the like are in `state.Combatant`."""

    name: Name
    side: Name
    hits: Count  # the hits that make it unconscious
    at: Annotated[int, Between(1, 20)] = 1  # armour type
    db: Bonus = 0
    db_melee: Bonus | None = None  # this and the next two replace `db` against that kind of attack
    db_missile: Bonus | None = None
    db_elemental: Bonus | None = None
    shield: Shield = "none"
    constitution: Amount | None = None  # the further hits that it survives; None for the ruleset's
    move: Count = 50  # feet a round
    size: Size = "normal"
    level: Level = 1
    ambush: Amount = 0  # ranks in ambush
    haste: Haste = 1
    resistance: Bonus = 0  # added to resistance rolls
    power_points: Amount | None = None
    immune_stun: bool = False
    immune_bleed: bool = False
    player: bool = False
    leader: bool = False
    fearless: bool = False
    hidden: bool = False  # the players do not see it
    morale: Bonus | None = None  # a fixed morale score, in place of the one from its level
    morale_bonus: Bonus = 0
    arrives: Count = 1  # the round in which it joins the fight
    notes: Prose = ""
    weapons: Annotated[tuple[Weapon, ...], Length(0, 50)] = ()
    spells: Annotated[tuple[Spell, ...], Length(0, 200)] = ()
    tactics: Label = ""  # a kind in the ruleset; if empty, whichever fits
    auto: bool = False  # the tracker plays it, whatever its side
    alias: Label = ""  # the name by which the players know it
    experience: Experience | None = None  # None for the least of its level
    cornered: bool = False  # it cannot flee when its morale fails
    no_quarter: bool = False  # it expects no mercy, and so never surrenders

    def own_db(self, kind: Kind) -> int:
        """Return the DB against this kind of attack, without shield, parry or effects."""
        special = {"melee": self.db_melee, "elemental": self.db_elemental}.get(kind, self.db_missile)
        return self.db if special is None else special

    def weapon(self, weapon_id: str) -> Weapon | None:
        for weapon in self.weapons:
            if weapon.id == weapon_id:
                return weapon
        return None

    def spell(self, name: str) -> Spell | None:
        return next((spell for spell in self.spells if spell.name == name), None) if name else None
