"""Every number and switch of the rules. `rulesets/house.toml` explains each.

A save carries its whole ruleset, so a key added here needs a default that keeps the old behaviour.
"""

from typing import Annotated, Literal

from attrs import Factory, frozen

from tracker.core.base.language import N_
from tracker.core.base.limits import (
    MOST_EXPERIENCE,
    Amount,
    Between,
    Bonus,
    Count,
    Label,
    Length,
    Name,
    Share,
)
from tracker.core.rules.keys import key
from tracker.core.rules.tactics import DEFAULT_TACTICS, AutoRules, Tactics
from tracker.core.rules.terms import KINDS, Action, Difficulty, Kind, Method

Group = Annotated[int, Between(1, 4)]
Haste = Annotated[int, Between(1, 3)]
Line = Annotated[int, Between(1, 100)]
LevelPoints = Annotated[int, Between(1, MOST_EXPERIENCE)]
Severity = Literal["A", "B", "C", "D", "E"]
SizeSteps = Annotated[int, Between(-3, 3)]

LASTING_EFFECT = N_("Lasting effect")


@frozen
class DiceRules:
    high: Annotated[int, Between(81, 101)]
    low: Annotated[int, Between(0, 20)]


@frozen
class RoundRules:
    stress_on_preempting: bool
    default_stress: Severity
    power_word: Group
    melee: Group
    quick_spell: Group
    support_spell: Group
    missile: Group
    spell: Group
    quick_stars: Amount
    double_haste: tuple[Group, ...]
    triple_haste: tuple[Group, ...]


@frozen
class SpecialChange:
    """A change from one action to another that has a penalty of its own."""

    was: Action
    now: Action
    penalty: Bonus


@frozen
class ChangeRules:
    attack: Bonus
    manoeuvre: Bonus
    special: tuple[SpecialChange, ...]


@frozen
class SpellRules:
    at_rounds_end: bool
    resist_on: Bonus
    level_band: Count
    level_values: Annotated[tuple[Amount, ...], Length(1, 50)]
    centre_bonus: Bonus
    prepare: Amount = 0
    failure: Annotated[int, Between(0, 80)] = 0


@frozen
class HitsLost:
    """The penalty for having lost more than `over` percent of one's hits."""

    over: Share
    penalty: Bonus


@frozen
class AttackRules:
    top: Annotated[int, Between(50, 999)]
    several: dict[Literal["F", "G", "H", "I", "J"], Annotated[tuple[Severity, ...], Length(1, 5)]]
    hits_lost: tuple[HitsLost, ...]


@frozen
class Modifier:
    """A named modifier on OB or DB. Of those in one `group`, only the best counts."""

    value: Bonus
    group: Label = ""
    kinds: tuple[Kind, ...] = KINDS


@frozen
class ByKind:
    """A shield's bonus against each kind of attack. Thrown weapons count as missiles."""

    melee: Bonus
    missile: Bonus
    elemental: Bonus

    def against(self, kind: Kind) -> int:
        return {"melee": self.melee, "elemental": self.elemental}.get(kind, self.missile)


@frozen
class Pace:
    """A pace for closing in, as a multiple of the movement rate, and its cost in OB."""

    pace: Annotated[float, Between(1, 99)]
    cost: Amount


@frozen
class ClosingRules:
    walk: bool
    per_foot: Amount
    round_to: Count
    paces: Annotated[tuple[Pace, ...], Length(1, 20)]


@frozen
class RankRules:
    holds: Amount = 2


_DIFFICULTIES: dict[Difficulty, int] = {
    "routine": 30, "easy": 20, "light": 10, "medium": 0, "hard": -10, "very-hard": -20, "extremely-hard": -30,
    "sheer-folly": -50, "absurd": -70,
}  # fmt: skip
_PACES: dict[Difficulty, float] = {"routine": 1.5, "easy": 2.0, "light": 3.0, "medium": 4.0, "hard": 5.0}


@frozen
class ManoeuvreRules:
    modifiers: dict[Difficulty, Bonus] = Factory(_DIFFICULTIES.copy)
    paces: dict[Difficulty, Annotated[float, Between(1, 99)]] = Factory(_PACES.copy)
    usual: Difficulty = "medium"
    step: Count = 10
    most: Count = 150
    running: tuple[Name, ...] = ("running", "Laufen", "Rennen")


@frozen
class SeveralRules:
    """The rules for several attacks with one weapon in one action."""

    most: Annotated[int, Between(1, 20)]
    all_open_ended: bool
    free_split: bool
    least_share: Amount
    cap_criticals: bool
    unarmed_caps: Annotated[tuple[Count, ...], Length(1, 20)]


@frozen
class OverrollRules:
    when: Literal["open-ended", "over-top", "never"]
    step_down: bool
    one_roll: bool


@frozen
class CriticalRules:
    modifier: Bonus
    naturals: tuple[Line, ...]
    grave_line: Annotated[int, Between(2, 99)]
    aim: Amount
    over_top: Amount
    over_top_most: Amount


@frozen
class SizeRules:
    tables: Annotated[tuple[Name, ...], Length(2, 2)]
    least_severity: Annotated[tuple[Severity, ...], Length(2, 2)]
    aim_skips: Annotated[tuple[Line, ...], Length(2, 2)]
    aim_skips_up: bool
    reduce_hits: bool
    hit_shares: Annotated[tuple[Share, ...], Length(2, 2)]


@frozen
class PushRules:
    allowed: bool
    feet: Amount


@frozen
class SubduingRules:
    penalty: Bonus
    tables: tuple[Name, ...]
    accident: Amount


@frozen
class ParryRules:
    melee: Share
    two_handed: Share
    two_handed_dagger: Share
    two_handed_limit: Share
    larger_foe: Share
    thrown: Share
    missile: Share
    elemental: Share
    stunned_limit: Share


@frozen
class ShootingRules:
    methods: Annotated[tuple[Method, ...], Length(1, 3)]
    least_stray: Share
    divert_share: Share
    positions: Annotated[tuple[Amount, ...], Length(1, 20)]
    least_tumult: Amount = 25


@frozen
class FlightRules:
    needs_over: Bonus
    per_foot: Count
    least_feet: Amount
    most_feet: Amount
    level: Count
    db_per_level: Bonus
    lowers_ob: bool


@frozen
class WoundRules:
    constitution: Amount
    dies_after: Count
    stunned_skill: Bonus = -50


@frozen
class Losses:
    """The morale modifier that applies once `share` percent of a side are out of the fight."""

    share: Line
    modifier: Bonus


@frozen
class MoraleRules:
    base: Bonus
    per_level: Bonus
    checks: Count
    withdraws: Amount
    flees: Amount
    friend_out: Bonus
    foe_out: Bonus
    own_losses: tuple[Losses, ...]
    foe_losses: tuple[Losses, ...]
    outnumbered: Bonus
    badly_outnumbered: Bonus
    bad_odds: Count
    superior: Bonus
    leader_out: Bonus


@frozen
class Influence:
    """What a timed effect does to its bearer."""

    ob: Bonus = key(N_("OB"), LASTING_EFFECT, N_("Added to the target's OB"), default=0)
    db: Bonus = key(N_("DB"), LASTING_EFFECT, N_("Added to the target's DB"), default=0)
    haste: Haste = key(N_("Haste"), LASTING_EFFECT, N_("2 for double and 3 for triple haste"), default=1)
    size: SizeSteps = key(N_("Size, in steps"), LASTING_EFFECT, N_("From -3 to 3"), default=0)
    hits: Bonus = key(
        N_("Hits regained per round"), LASTING_EFFECT, N_("A negative number takes hits away"), default=0
    )
    helpless: bool = key(N_("Cannot act"), LASTING_EFFECT, default=False)


@frozen
class LevelBand:
    """The points that each level takes, up to and including the level `up_to`."""

    up_to: Count
    points: LevelPoints


@frozen
class ExperienceRules:
    hit_taken: Amount = 1
    critical_taken: Amount = 100
    critical_given: Amount = 5
    least_foe_level: Amount = 1
    stunned_share: Share = 50
    unconscious_share: Share = 10
    kill: Amount = 200
    kill_per_level_higher: Amount = 50
    kill_lower: Annotated[tuple[Amount, ...], Length(0, 50)] = (150, 130, 110)
    kill_per_level_lower: Amount = 10
    rout_share: Share = 50
    spell: Amount = 100
    spell_per_level: Amount = 10
    spell_most: Amount = 200
    levels: Annotated[tuple[LevelBand, ...], Length(0, 100)] = (
        LevelBand(5, 10_000),
        LevelBand(10, 20_000),
        LevelBand(15, 30_000),
        LevelBand(20, 40_000),
    )
    further_level: LevelPoints = 50_000


@frozen
class HealingTime:
    """The days that are suggested for a wound whose lasting penalty is no worse than this one."""

    penalty: Bonus
    days: Count


@frozen
class RestRules:
    hours_per_hit: Count = 1
    hours_per_hit_active: Count = 3
    hours_for_power: Count = 8
    healing_times: Annotated[tuple[HealingTime, ...], Length(0, 50)] = (
        HealingTime(-20, 5),
        HealingTime(-50, 20),
    )


@frozen
class Ruleset:
    name: Name
    dice: DiceRules
    round: RoundRules
    change_of_action: ChangeRules
    spells: SpellRules
    attack: AttackRules
    ob_modifiers: dict[Name, Modifier]
    db_modifiers: dict[Name, Modifier]
    shields: dict[Literal["target", "normal", "full", "wall"], ByKind]
    cover: dict[Name, Amount]
    closing_in: ClosingRules
    several_attacks: SeveralRules
    overrolls: OverrollRules
    criticals: CriticalRules
    size: SizeRules
    push: PushRules
    subduing: SubduingRules
    parry: ParryRules
    shooting_into_melee: ShootingRules
    flight: FlightRules
    wounds: WoundRules
    morale: MoraleRules
    effects: dict[Name, Influence]
    auto: AutoRules = AutoRules()
    tactics: dict[Name, Tactics] = Factory(DEFAULT_TACTICS.copy)
    experience: ExperienceRules = ExperienceRules()
    rest: RestRules = RestRules()
    ranks: RankRules = RankRules()
    manoeuvres: ManoeuvreRules = ManoeuvreRules()
