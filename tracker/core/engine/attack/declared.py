"""What a declaration adds to its attack, however that is given: aim, subduing, a push, friends in the way."""

from collections.abc import Container
from typing import Any

from attrs import evolve

from tracker.core.commands import options
from tracker.core.commands.command import Option
from tracker.core.engine.attack.into_melee import default_tumult
from tracker.core.engine.attack.setup import AttackSetup, ob_to_aim_with
from tracker.core.engine.attack.situation import inapplicable_options
from tracker.core.fight.melee import friends_fighting
from tracker.core.fight.state import NO_INTENT, Fight


def as_declared(fight: Fight, attack: AttackSetup, given: Container[str] = ()) -> AttackSetup:
    """Return the attack with all of its declaration that fits it, except for the options `given`.

    The aim shrinks to the OB that is left. A free strike is no part of the declaration.
    """
    if attack.free_strike:
        return attack
    if attack.weapon.kind in ("missile", "thrown") and (
        partners := friends_fighting(fight, attack.attacker, attack.target)
    ):
        attack = evolve(attack, partners=partners)
    if (intent := attack.attacker.turn.intent) == NO_INTENT:
        return attack
    barred = inapplicable_options(fight, attack)
    declared: dict[Option[Any], Any] = {
        options.AIM: min(intent.aim, ob_to_aim_with(fight, attack)),
        options.SUBDUE: intent.subdue,
        options.PUSH: "resisted" if intent.push else "",
    }
    return evolve(
        attack,
        **{key.name: value for key, value in declared.items() if key not in barred and key.name not in given},
    )


def declared_options(fight: Fight, attack: AttackSetup) -> dict[str, str]:
    """Return what the declaration adds to the attack as the options that would say the same, by name."""
    attack = as_declared(fight, evolve(attack, aim=0, subdue=False, push=""))
    rules = fight.rules.shooting_into_melee
    texts = {
        options.AIM.name: attack.aim and str(attack.aim),
        options.SUBDUE.name: attack.subdue and "yes",
        options.PUSH.name: attack.push,
        options.TUMULT.name: attack.partners and str(default_tumult(rules, rules.methods[0], attack)),
        options.PARTNERS.name: ",".join(partner.name for partner in attack.partners),
    }
    return {name: text for name, text in texts.items() if text}
