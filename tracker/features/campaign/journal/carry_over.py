"""What a player character takes from one fight into the next."""

from collections.abc import Sequence

from attrs import evolve

from tracker.core.fight.state import SHOCK, Combatant, Injury
from tracker.core.library.combatants.entries import CombatantEntry, EntryExtras
from tracker.core.rules.rest import LastingWound
from tracker.core.rules.wounds import Wound


def after_the_fight(combatant: Combatant, brought: Sequence[LastingWound] = ()) -> CombatantEntry:
    """Return the library's entry for a combatant, with its lasting wounds and spent power points.

    The wounds that it has `brought` into the fight keep their days.
    """
    stabilised = any(injury.id == SHOCK and not injury.wound for injury in combatant.injuries)
    extras = EntryExtras(power_spent=combatant.power_spent, stabilised=stabilised)
    weapons = tuple(evolve(weapon, dropped=False) for weapon in combatant.sheet.weapons)
    sheet = evolve(combatant.sheet, arrives=1, hidden=False, auto=False, away=None, weapons=weapons)
    return CombatantEntry(sheet, extras.with_wounds(_lasting_wounds(combatant, brought)))


def _lasting_wounds(combatant: Combatant, brought: Sequence[LastingWound]) -> list[LastingWound]:
    """Return the wounds that need a healer, so that nobody is cured unnoticed. The rest pass by themselves.

    The countdown to death from too many hits is left out: it follows from the hits, and must end with them.
    """
    is_dead = combatant.health == "dead" or combatant.wounds.dead
    wounds = []
    for injury in (injury for injury in combatant.injuries if injury.id != SHOCK):
        lasting = Wound(hits=injury.wound.hits, penalty=injury.wound.penalty, dead=injury.wound.dead)
        if not is_dead:
            lasting = evolve(lasting, bleed=injury.wound.bleed, dies_in=injury.wound.dies_in)
        if lasting:
            wounds.append(_with_its_days(LastingWound(lasting, injury.location), injury, brought))
    if is_dead and not any(lasting.wound.dead for lasting in wounds):
        wounds.append(LastingWound(Wound(dead=True)))
    return _with_plain_hits_joined(wounds)


def _with_its_days(lasting: LastingWound, injury: Injury, brought: Sequence[LastingWound]) -> LastingWound:
    for number, old in enumerate(brought, 1):
        is_the_same = not injury.record and injury.id.endswith(f".{number}") and old.place == lasting.place
        if is_the_same and lasting.wound.penalty:
            return evolve(old, wound=lasting.wound)
    return lasting


def _with_plain_hits_joined(wounds: list[LastingWound]) -> list[LastingWound]:
    """Join the hits that have no place and no other effect into one wound, as nothing tells them apart."""
    plain = [lasting for lasting in wounds if lasting == LastingWound(Wound(hits=lasting.wound.hits))]
    joined = [LastingWound(Wound(hits=sum(lasting.wound.hits for lasting in plain)))] if plain else []
    return joined + [lasting for lasting in wounds if lasting not in plain]
