"""A combatant's sheet: its values, weapons, spells and items, apart from any fight.

A field that is declared with `key` can be typed, imported and filled in on a form: see rules/keys.py.
Forms have the fields in the order in which they stand here.

Saves leave out a value that equals its default, so a default must never change: see store/schema.py.
"""

from typing import Annotated

from attrs import field, fields_dict, frozen

from tracker.core.base.language import N_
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
from tracker.core.base.strings import folded
from tracker.core.rules.keys import key
from tracker.core.rules.ruleset import LASTING_EFFECT, Haste, Influence
from tracker.core.rules.terms import Grip, Kind, Quality, Rank, Shield, Size, SpellKind
from tracker.core.tables.model import Band

BOOK = "book"  # the table of a weapon whose results the GM reads in the printed book
NEUTRAL = "neutral"  # the side that is nobody's foe

Level = Annotated[int, Between(0, HIGHEST_LEVEL)]
Stars = Annotated[int, Between(0, 3)]
FumbleRange = Annotated[int, Between(0, 80)]
ArmourType = Annotated[int, Between(1, 20)]

# The headings of the forms
ESSENTIALS = N_("Essentials")
_HANDLING, _CASTING, _ON_THE_TARGETS = N_("Handling"), N_("Casting"), N_("On the targets")
_DEFENCE, _MOVEMENT, _MAGIC = N_("Defence"), N_("Movement and size"), N_("Magic")
_MORALE, _TACTICS, _EXPERIENCE, _SECRETS = N_("Morale"), N_("Tactics"), N_("Experience"), N_("Secrets")

_IN_HAND = N_("In hand")

_BY_ITS_TABLE = N_("by its table")
_REPLACES_THE_DB, _AS_THE_DB = N_("Replaces the DB against that kind of attack"), N_("as the DB")


@frozen
class Weapon:
    """A weapon or natural attack.

    The fields that its attack table supplies have no defaults, so a save always spells them out.
    """

    id: str
    name: Name
    table: Name = key(
        N_("Table"),
        ESSENTIALS,
        N_("An attack table, or “book” for a printed one"),
        when_empty=N_("as the name"),
        suggests="table",
    )
    ob: Bonus = key(N_("OB"), ESSENTIALS, N_("Offensive bonus, before any parry"), when_empty=N_("required"))

    kind: Kind = key(N_("Kind"), _HANDLING, when_empty=_BY_ITS_TABLE)
    grip: Grip = key(N_("Grip"), _HANDLING, when_empty=_BY_ITS_TABLE)
    fumble: FumbleRange = key(
        N_("Fumbles up to"), _HANDLING, N_("The highest natural roll that fumbles"), when_empty=_BY_ITS_TABLE
    )
    cap: Count = key(
        N_("Highest total"), _HANDLING, N_("A higher total is read as this one"), when_empty=_BY_ITS_TABLE
    )
    quality: Quality = key(N_("Quality"), _HANDLING, default="normal")
    direction: Name = key(
        N_("Direction"),
        _HANDLING,
        N_("Where its blows come from, which matters for parrying"),
        default="front",
    )
    together: Label = key(
        N_("Strikes together"),
        _HANDLING,
        N_("Tactics use the melee weapons that have the same word here in one round"),
        default="",
        when_empty=N_("all natural weapons"),
    )
    reload: Amount = key(
        N_("Rounds to reload"), _HANDLING, N_("The rounds between two shots"), when_empty=_BY_ITS_TABLE
    )
    ranges: tuple[Band, ...] = key(
        N_("Ranges, e.g. 100:0,200:-35"),
        _HANDLING,
        N_("Each band's distance in feet, and its modifier"),
        when_empty=_BY_ITS_TABLE,
    )
    shots: Amount | None = key(
        N_("Shots left"), _IN_HAND, N_("Each attack spends one"), default=None, when_empty=N_("not counted")
    )
    dropped: bool = key(N_("Dropped"), _IN_HAND, N_("Picking it up takes an action"), default=False)
    broken: bool = key(N_("Broken"), _IN_HAND, default=False)

    @property
    def usable(self) -> bool:
        """Whether it can attack and parry."""
        return not (self.dropped or self.broken or self.shots == 0)

    @property
    def can_be_lost(self) -> bool:
        """Whether it can be dropped or broken, which claws, fists and spells cannot."""
        return self.kind != "elemental" and self.grip not in ("natural", "unarmed")


@frozen
class Power:
    """What a spell or an item does to its targets."""

    name: Name
    heal: Prose = key(
        N_("Heals"), _ON_THE_TARGETS, N_("What it heals, as in 10h 2bl, 3d10 or “all”"), default=""
    )
    wound: Prose = key(
        N_("Wound"), _ON_THE_TARGETS, N_("The wound that it inflicts, as in 10h 2st or 2d10"), default=""
    )
    resistible: bool = key(
        N_("Can be resisted"),
        _ON_THE_TARGETS,
        N_("Whether the targets make a resistance roll"),
        default=False,
    )
    against: Label = key(
        N_("Resistance against"),
        _ON_THE_TARGETS,
        N_("The named resistance that counts, such as poison"),
        default="",
        when_empty=N_("the general one"),
    )

    effect: Label = key(
        N_("Effect on the targets"),
        LASTING_EFFECT,
        N_("The effect's name; the fields below say what it does"),
        default="",
        suggests="effect",
    )
    rounds: Count | None = key(N_("Rounds"), LASTING_EFFECT, N_("How long the effect lasts"), default=None)
    influence: Influence | None = field(default=None, kw_only=True)
    # The keys that were given as 0 or no. Such a value is not saved, and the ruleset must not fill it in.
    waived: tuple[Name, ...] = field(default=(), kw_only=True)


@frozen
class Spell(Power):
    """A spell that a combatant knows."""

    level: Level = key(N_("Level"), ESSENTIALS, N_("Also its cost, unless you give power points"), default=1)
    stars: Stars = key(N_("Stars"), ESSENTIALS, N_("Stars and kind decide its action group"), default=0)
    kind: SpellKind = key(N_("Kind of spell"), ESSENTIALS, default="ordinary")

    sustained: bool = key(N_("Ends when the caster falls"), LASTING_EFFECT, default=False)

    prepare: Amount = key(
        N_("Rounds to prepare"), _CASTING, N_("The rounds before it can be cast"), default=0
    )
    points: Amount | None = key(
        N_("Power points"), _CASTING, N_("What casting it costs"), default=None, when_empty=N_("as the level")
    )
    failure: FumbleRange = key(N_("Fails up to"), _CASTING, N_("The highest roll that fails"), default=0)
    # Users give the weapon's name, and the sheet holds its id.
    weapon: str = key(
        N_("Elemental weapon"),
        _CASTING,
        N_("For an elemental attack, one of the caster's weapons"),
        default="",
        suggests="weapon",
    )

    @property
    def cost(self) -> int:
        """The power points that casting it takes."""
        return self.level if self.points is None else self.points


@frozen
class Item(Power):
    """A herb, a potion or the like. It has a count in place of power points, and cannot fail."""

    count: Amount = key(N_("How many"), ESSENTIALS, N_("Each use spends one"), default=1)

    @property
    def spell(self) -> Spell:
        """The spell that does the same."""
        return Spell(**{name: getattr(self, name) for name in fields_dict(Power)})


@frozen
class NamedBonus:
    """An entry of a list that is typed as `running:30, acrobatics:45`."""

    name: Name
    bonus: Bonus


@frozen(cache_hash=True)  # what follows from a sheet alone is cached by it
class Sheet:
    """The values that describe a combatant. Wounds and the like are in `state.Combatant`."""

    name: Name
    level: Level = key(N_("Level"), ESSENTIALS, N_("Counts for morale and for resistance rolls"), default=1)
    hits: Count = key(
        N_("Hits"),
        ESSENTIALS,
        N_("The hits that make it unconscious; 40-60 gives each copy its own"),
        when_empty=N_("required"),
    )
    at: ArmourType = key(N_("AT"), ESSENTIALS, N_("Armour type, from 1 to 20"), default=1)
    db: Bonus = key(N_("DB"), ESSENTIALS, N_("Defensive bonus, without shield or parry"), default=0)
    weapons: Annotated[tuple[Weapon, ...], Length(0, 50)] = key(
        N_("Weapons, e.g. mace:60"),
        ESSENTIALS,
        N_("Each with its OB: broadsword 90, Orcrist:broadsword:95"),
        default=(),
    )
    side: Name = key(N_("Side"), ESSENTIALS, N_("Those of the same side fight together"), suggests="side")
    player: bool = key(
        N_("Player character"), ESSENTIALS, N_("A player's character belongs to the party"), default=False
    )

    shield: Shield = key(N_("Shield"), _DEFENCE, default="none")
    gear: Prose = key(N_("Gear"), _DEFENCE, N_("For criticals with cases: helmet, no leg armour"), default="")
    db_melee: Bonus | None = key(
        N_("DB in melee"), _DEFENCE, _REPLACES_THE_DB, default=None, when_empty=_AS_THE_DB
    )
    db_missile: Bonus | None = key(
        N_("DB against missiles"), _DEFENCE, _REPLACES_THE_DB, default=None, when_empty=_AS_THE_DB
    )
    db_elemental: Bonus | None = key(
        N_("DB against elements"), _DEFENCE, _REPLACES_THE_DB, default=None, when_empty=_AS_THE_DB
    )
    constitution: Amount | None = key(
        N_("Constitution"),
        _DEFENCE,
        N_("How many hits past its total it takes before it starts dying"),
        default=None,
        when_empty=N_("by the ruleset"),
    )
    immune_stun: bool = key(N_("Immune to stun"), _DEFENCE, default=False)
    immune_bleed: bool = key(N_("Immune to bleeding"), _DEFENCE, default=False)
    crit_reduction: Annotated[int, Between(0, 2)] = key(
        N_("Criticals reduced by"), _DEFENCE, N_("Steps of severity; one below A is none"), default=0
    )

    size: Size = key(N_("Size"), _MOVEMENT, default="normal")
    move: Count = key(N_("Move"), _MOVEMENT, N_("Feet a round"), default=50)
    haste: Haste = key(N_("Haste"), _MOVEMENT, N_("2 for double and 3 for triple haste"), default=1)
    ambush: Amount = key(N_("Ambush ranks"), _MOVEMENT, N_("Its ranks in the ambush skill"), default=0)
    skills: Annotated[tuple[NamedBonus, ...], Length(0, 200)] = key(
        N_("Skills"),
        _MOVEMENT,
        N_("For manoeuvres, conflicts and flights: running:30, acrobatics:45"),
        default=(),
    )
    rank: Rank | None = key(
        N_("Rank"),
        _MOVEMENT,
        N_("The front rank holds foes off the back"),
        default=None,
        when_empty=N_("by its first weapon"),
    )
    away: Bonus | None = key(
        N_("Feet away"),
        _MOVEMENT,
        N_("From where the party began; negative is behind the party"),
        default=None,
        when_empty=N_("where its side begins"),
        trait=False,
    )

    power_points: Amount | None = key(
        N_("Power points"),
        _MAGIC,
        N_("Spells are added in the list of its values and weapons"),
        default=None,
        when_empty=N_("not counted"),
        trait=False,
    )
    resistance: Bonus = key(N_("Resistance bonus"), _MAGIC, N_("Added to its resistance rolls"), default=0)
    resistances: Annotated[tuple[NamedBonus, ...], Length(0, 50)] = key(
        N_("Resistances"), _MAGIC, N_("Each replaces that bonus, as in poison:30, fear:10"), default=()
    )
    spells: Annotated[tuple[Spell, ...], Length(0, 200)] = ()
    items: Annotated[tuple[Item, ...], Length(0, 200)] = ()

    leader: bool = key(N_("Leader"), _MORALE, N_("Its side checks morale when it is out"), default=False)
    fearless: bool = key(N_("Fearless"), _MORALE, N_("It never checks morale"), default=False)
    cornered: bool = key(N_("Cornered"), _MORALE, N_("It surrenders instead of fleeing"), default=False)
    no_quarter: bool = key(
        N_("No quarter"), _MORALE, N_("It expects no mercy, and never surrenders"), default=False
    )
    morale: Bonus | None = key(
        N_("Fixed morale score"),
        _MORALE,
        N_("Replaces the score that comes from its level"),
        default=None,
        when_empty=N_("by its level"),
    )
    morale_bonus: Bonus = key(
        N_("Morale adjustment"), _MORALE, N_("Added to the score that comes from its level"), default=0
    )

    tactics: Label = key(
        N_("Tactics"),
        _TACTICS,
        N_("How the tracker declares for it"),
        default="",
        when_empty=N_("whichever fit"),
        suggests="tactics",
        trait=False,
    )
    auto: bool = key(
        N_("Plays itself"),
        _TACTICS,
        N_("The tracker plays it, as for a player who is away"),
        default=False,
        trait=False,
    )

    experience: Experience | None = key(
        N_("Experience points"),
        _EXPERIENCE,
        N_("A player character's total so far"),
        default=None,
        when_empty=N_("the least of its level"),
        trait=False,
    )

    alias: Label = key(
        N_("Alias"),
        _SECRETS,
        N_("The name that the players see, until you clear it"),
        default="",
        trait=False,
    )
    hidden: bool = key(N_("Hidden"), _SECRETS, N_("The players do not see it"), default=False)
    arrives: Count = key(
        N_("Arrives in round"), _SECRETS, N_("The round in which it joins the fight"), default=1
    )
    notes: Prose = key(N_("Notes"), _SECRETS, N_("For the GM"), default="", trait=False)

    def skill(self, *names: str) -> int:
        """Return the bonus of the skill that has one of these names, or 0."""
        wanted = set(map(folded, names))
        return next((skill.bonus for skill in self.skills if folded(skill.name) in wanted), 0)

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

    def item(self, name: str) -> Item | None:
        return next((item for item in self.items if item.name == name), None) if name else None

    @property
    def arms(self) -> list[Weapon]:
        """The weapons without those that are only a spell's way of attacking."""
        of_spells = {spell.weapon for spell in self.spells}
        return [weapon for weapon in self.weapons if weapon.id not in of_spells]
