"""The data of tactics, and the little arithmetic that they need."""

from typing import Literal

from attrs import frozen

from tracker.core.base.limits import Count, Share
from tracker.core.rules.terms import SIZES
from tracker.core.rules.wounds import Wound

Choice = Literal["attacker", "weakest", "soft", "dangerous"]


@frozen
class Tactics:
    """One kind of tactics. Its parries are shares of the OB that it may parry with."""

    prefers: Literal["melee", "missiles", "spells"] = "melee"
    chooses: Choice = "attacker"
    parry: Share = 0  # while it is attacked in melee
    parry_pressed: Share = 0  # while it is also hurt or outnumbered


@frozen
class AutoRules:
    """What holds for all kinds of tactics."""

    most_attackers: Count = 4
    hurt: Share = 50
    heavy_bleeding: Count = 3
    ob_per_attack: Count = 80
    ball_targets: Count = 3


# The kinds of a save that names none, as one from before there were tactics.
DEFAULT_TACTICS = {
    "brute": Tactics(),
    "soldier": Tactics(parry=25, parry_pressed=50),
    "pack": Tactics(chooses="weakest", parry=10, parry_pressed=10),
    "skirmisher": Tactics("missiles", "soft", 60, 75),
    "caster": Tactics("spells", "dangerous", 60, 75),
}


def room_around(rules: AutoRules, size: int) -> int:
    """Return how many can attack one of this size in melee. It doubles with each step above normal."""
    return rules.most_attackers << max(0, size - SIZES.index("normal"))


def is_hurt(rules: AutoRules, hits_taken: int, hits: int) -> bool:
    return hits_taken * 100 >= hits * rules.hurt


def parry_share(rules: AutoRules, tactics: Tactics, attackers: int, hits_taken: int, hits: int) -> int:
    """Return the percentage of its OB that one who attacks puts into its parry."""
    if not attackers:
        return 0
    pressed = attackers > 1 or is_hurt(rules, hits_taken, hits)
    return max(tactics.parry, tactics.parry_pressed) if pressed else tactics.parry


def attacks_for(rules: AutoRules, ob: int, most: int) -> int:
    return max(1, min(most, ob // rules.ob_per_attack))


def danger_relieved(rules: AutoRules, wounds: Wound, hits: int, healing: Wound | None) -> int:
    """Rank the worst danger that this healing helps against, from 0 for none. None heals everything."""
    cure = wounds if healing is None else healing
    dangers = (
        cure.stunned and wounds.stunned + wounds.no_parry > 1,
        cure.hits and not wounds.out and is_hurt(rules, wounds.hits, hits),
        cure.bleed and wounds.bleed >= rules.heavy_bleeding,
        cure.dies_in and wounds.dies_in,
    )
    return max((rank for rank, present in enumerate(dangers, 1) if present), default=0)
