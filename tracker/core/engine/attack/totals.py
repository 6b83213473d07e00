"""The OB and DB that a card shows, worked out by the functions that an attack uses."""

from attrs import evolve

from tracker.core.engine.attack.sequence import ANY_FOE, next_attack, next_target
from tracker.core.engine.attack.setup import AttackSetup, db_sum, ob_sum
from tracker.core.fight import parries
from tracker.core.fight.melee import melee_foes
from tracker.core.fight.sheet import Weapon
from tracker.core.fight.state import Combatant, Fight, Parry
from tracker.core.rules.sums import Sum

# Stands in for a weapon that is not known. Every parry counts in full against a two-handed one.
_ANY_WEAPON = Weapon("", "", "", ob=0, kind="melee", grip="two-handed", fumble=0, cap=1, reload=0, ranges=())


def next_ob(fight: Fight, combatant: Combatant) -> Sum | None:
    """Return the parts of the OB of the combatant's next attack with no options, or None if it is unarmed."""
    upcoming = next_attack(fight, combatant, fight.roster.get(next_target(fight, combatant), ANY_FOE))
    return ob_sum(fight, upcoming.at_target(fight)) if upcoming else None


def current_db(fight: Fight, combatant: Combatant, parry: Parry | None = None) -> Sum:
    """Return the parts of the DB that the combatant has against the foe and weapon that `parry` meets.

    Failing that, it is the DB against its melee foe's next attack, or else any melee attack from the front.
    """
    if parry and (foe_id := parries.parried_foe(fight, combatant, parry)):
        foe, weapon = fight[foe_id], parries.parried_weapon(fight, foe_id, parry)
    else:
        foe, weapon = _melee_foe(fight, combatant), None
    if upcoming := next_attack(fight, foe, combatant, weapon):
        return db_sum(fight, upcoming.at_target(fight))
    # The foe's weapons are unknown, so parries against several of them cannot be told apart. One must count.
    parry = parry or parries.sliders(fight, combatant)[0]
    alone = evolve(parry, points=parries.effective_points(fight, combatant, parry), forced=True)
    return db_sum(fight, AttackSetup(foe, evolve(combatant, parries=(alone,)), _ANY_WEAPON))


def _melee_foe(fight: Fight, combatant: Combatant) -> Combatant:
    """Return the foe that the main parry meets if it still fights, or else the first in melee."""
    if foe_id := parries.parried_foe(fight, combatant, parries.MAIN_PARRY):
        foe = fight[foe_id]
        if fight.engaged(foe) and foe.sheet.side != combatant.sheet.side:
            return foe
    return next(iter(melee_foes(fight, combatant)), ANY_FOE)
