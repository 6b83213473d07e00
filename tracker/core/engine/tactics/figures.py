"""Combatants as tactics see them, and what one can expect to do to another in a round.

A figure has no name, place or declaration. So tactics cannot peek at what was declared, and what they have
worked out for one orc holds for every orc, in every round and every run of a forecast.
"""

from functools import cache, cached_property, lru_cache
from math import exp, sqrt
from typing import NamedTuple

from attrs import evolve

from tracker.core.base.limits import MOST_COMBATANTS
from tracker.core.engine.attack.into_melee import default_tumult, in_tumult
from tracker.core.engine.attack.setup import AttackSetup, db_sum, ob_sum
from tracker.core.engine.tactics import kinds
from tracker.core.engine.tactics.harm import Curve, Gauge, Harm
from tracker.core.engine.tactics.kinds import Arms
from tracker.core.fight import parries, places
from tracker.core.fight.modifiers import condition_modifiers
from tracker.core.fight.sheet import Sheet, Weapon
from tracker.core.fight.state import Combatant, Declaration, Effect, Fight, Injury, Parry, Setup
from tracker.core.rules.attacks import share_of
from tracker.core.rules.ruleset import Influence
from tracker.core.rules.sums import total
from tracker.core.rules.terms import Position
from tracker.core.rules.wounds import Wound

# A figure's worth is measured against this one.
_YARDSTICK = Sheet(
    "",
    side="",
    hits=80,
    at=10,
    db=25,
    weapons=(
        Weapon(
            "", "", table="broadsword", ob=80, kind="melee", grip="one-handed", fumble=3, cap=150, reload=0,
            ranges=(),
        ),
    ),
)  # fmt: skip
_LEAST_HARM = 0.02  # so that nobody counts as harmless or as invulnerable
_HARM_OF_SPELLS = 0.15  # in a round, whichever they are


class Condition(NamedTuple):
    """What wounds do to a combatant's defence."""

    stunned: bool = False
    no_parry: bool = False
    down: bool = False
    prone: bool = False


_FIT = Condition()


class Figure:
    """A sheet under some effects, and in some condition."""

    def __init__(
        self, gauge: Gauge, sheet: Sheet, influences: tuple[Influence, ...], condition: Condition
    ) -> None:
        self.gauge, self.sheet, self.influences, self.condition = gauge, sheet, influences, condition
        self.combatant = Combatant(
            "figure",
            sheet,
            injuries=(Injury("", Wound(**condition._asdict())),),
            effects=tuple(Effect("", "", influence) for influence in influences),
        )
        self.actions = 0 if self.combatant.helpless else self.combatant.haste
        self.parry_limit = parries.parry_limit(Fight(Setup(), gauge.rules, {}), self.combatant)
        self.rank = places.rank(self.combatant)
        self.tactics = kinds.tactics_of(gauge.rules, sheet)
        self.melee, self.ranged = kinds.melee_arms(sheet), kinds.ranged_arms(sheet)

    def under(self, influence: Influence) -> "Figure":
        """Return the figure with one more effect."""
        return _figure(self.gauge, self.sheet, (*self.influences, influence), self.condition)

    @property
    def fit(self) -> "Figure":
        """The figure as it is once it has recovered and is on its feet."""
        return _figure(self.gauge, self.sheet, self.influences, _FIT)

    @cached_property
    def worth(self) -> float:
        """How much it counts in a fight: the geometric mean of the harm it does and the rounds it lasts."""
        if self is not (plain := _figure(self.gauge, self.sheet, (), _FIT)):
            return plain.worth
        yardstick = _figure(self.gauge, _YARDSTICK, (), _FIT)
        deals = max(harm_per_round(self, yardstick), _HARM_OF_SPELLS * bool(self.sheet.spells))
        return sqrt((deals + _LEAST_HARM) / (harm_per_round(yardstick, self) + _LEAST_HARM))


_figure = lru_cache(maxsize=4 * MOST_COMBATANTS)(Figure)


@lru_cache(maxsize=2 * MOST_COMBATANTS)
def _plain_figure(gauge: Gauge, sheet: Sheet) -> Figure:
    """The figure's sheet has only the weapons that can be used, and nothing that tells equals apart."""
    weapons = tuple(evolve(weapon, shots=None) for weapon in sheet.weapons if weapon.usable)
    rank = places.rank(Combatant("", sheet))
    plain = evolve(sheet, name="", alias="", notes="", away=None, rank=rank, weapons=weapons, items=())
    return _figure(gauge, plain, (), _FIT)


def figure_of(gauge: Gauge, combatant: Combatant) -> Figure:
    figure, held = _plain_figure(gauge, combatant.sheet), combatant.held
    if not (combatant.effects or held.stunned or held.no_parry or held.down or held.prone):
        return figure
    condition = Condition(bool(held.stunned), bool(held.no_parry), bool(held.down), held.prone)
    return _figure(gauge, figure.sheet, tuple([effect.influence for effect in combatant.effects]), condition)


class Angle(NamedTuple):
    """The circumstances of an attack that stay the same from round to round."""

    position: Position = "front"
    cover: int = 0
    into_melee: bool = False
    parried_with: str = ""  # the id of the target's weapon, if it is not the first


HEAD_ON = Angle()


class Prospect(NamedTuple):
    """The share of a target that an action is expected to take, and the number of attacks that does so."""

    harm: float
    attacks: int


class Strike:
    """One figure's action against another, with the weapons that have the ids `arms`."""

    def __init__(self, attacker: Figure, target: Figure, arms: Arms, angle: Angle) -> None:
        self.arms, self._gauge, rules = arms, attacker.gauge, attacker.gauge.rules
        striker = evolve(attacker.combatant, id="attacker", declaration=Declaration(weapons=arms))
        self._target = evolve(target.combatant, declaration=Declaration(weapons=(angle.parried_with,)))
        self._fight = Fight(Setup(), rules, {striker.id: striker, self._target.id: self._target})
        self._blows = [
            AttackSetup(striker, self._target, weapon, position=angle.position, cover=angle.cover)
            for weapon in striker.declared_weapons
        ]
        if angle.into_melee:
            shooting, method = rules.shooting_into_melee, rules.shooting_into_melee.methods[0]
            shots = [evolve(blow, partners=(striker,)) for blow in self._blows]
            self._blows = [in_tumult(shot, method, default_tumult(shooting, method, shot)) for shot in shots]
        # The effects' bonuses are left to the caller, who has them in one sum with the wounds' penalties.
        effects = total(condition_modifiers(self._fight, striker))
        self._obs = [total(ob_sum(self._fight, blow)) - effects for blow in self._blows]
        self._divides = [blow.weapon.kind for blow in self._blows] == ["melee"]
        self._dbs, self._curves = cache(self._dbs_with), cache(self._curves_for)
        self.harms = lru_cache(maxsize=512)(self._harms)
        self.prospect = lru_cache(maxsize=512)(self._prospect)

    def _prospect(self, modifier: int, parry: int, hits: int, attacks: int = 0) -> Prospect:
        """Return what the action does to a target that has so many `hits`, and parries with so many points.

        `modifier` is added to the OB. Without a number of `attacks`, the best is taken.
        """
        best, highest = 1, 0.0
        for count, harm in self.harms(modifier, parry, attacks):
            if (share := harm.against(hits)) > highest:
                best, highest = count, share
        return Prospect(1 - exp(-highest), best)  # nobody falls twice, so more and more harm adds ever less

    def _harms(self, modifier: int, parry: int, attacks: int) -> list[tuple[int, Harm]]:
        """Return the mean harm of all the blows for this number of attacks, or for each that is possible."""
        several = self._gauge.rules.several_attacks
        # More attacks at next to no OB can be better by the tables, but no GM would play them.
        most = (
            min(several.most, (self._obs[0] + modifier) // max(1, several.least_share))
            if self._divides
            else 1
        )
        found = []
        for count in [attacks] if attacks else range(1, max(1, most) + 1):
            hits = share = 0.0
            for ob, db, curves in zip(self._obs, self._dbs(parry), self._curves(count), strict=True):
                for place, curve in enumerate(curves):
                    harm = curve.at(share_of(ob + modifier, count, (), place) - db)
                    hits, share = hits + harm.hits, share + harm.share
            found.append((count, Harm(hits, share)))
        return found

    def _dbs_with(self, parry: int) -> list[int]:
        target = evolve(self._target, parries=(Parry(parry, "attacker", forced=True),))
        return [total(db_sum(self._fight, evolve(blow, target=target))) for blow in self._blows]

    def _curves_for(self, attacks: int) -> list[list[Curve]]:
        """Return for each weapon the curve of each of its attacks. All after the first are alike."""
        return [
            [
                self._gauge.curve(evolve(blow, attacks=attacks, place=min(place, 1)))
                for place in range(attacks)
            ]
            for blow in self._blows
        ]


strike = lru_cache(maxsize=4096)(Strike)


@lru_cache(maxsize=4096)
def best_arms(attacker: Figure, target: Figure, choices: tuple[Arms, ...]) -> Arms:
    """Return those of the choices that do the most harm in melee, parries and wounds aside."""
    if len(choices) == 1:
        return choices[0]
    hits = target.sheet.hits
    return max(choices, key=lambda arms: strike(attacker, target, arms, HEAD_ON).prospect(0, 0, hits).harm)


@lru_cache(maxsize=4096)
def harm_per_round(attacker: Figure, target: Figure) -> float:
    """Return the share of the target that the attacker takes in a round with its best weapons."""
    modifier = sum(influence.ob for influence in attacker.influences)
    shots = ((weapon.id,) for weapon in attacker.sheet.weapons if weapon.kind != "melee")
    strikes = (strike(attacker, target, arms, HEAD_ON) for arms in (*attacker.melee, *shots))
    harms = (harm.against(target.sheet.hits) for each in strikes for _one, harm in each.harms(modifier, 0, 1))
    return attacker.actions * max(harms, default=0.0)
