"""The data of tactics, and the little arithmetic that they need."""

from math import sqrt
from typing import Literal

from attrs import frozen

from tracker.core.base.limits import Count, Share
from tracker.core.rules.terms import SIZES
from tracker.core.rules.wounds import Wound

Choice = Literal["attacker", "weakest", "soft", "dangerous"]

_EVEN_PARRY = 25  # the `parry` at which harm taken weighs as much as harm done


@frozen
class Tactics:
    """A temperament: how it likes to fight, whom it wants to hurt, and how much it minds being hurt."""

    prefers: Literal["melee", "missiles", "spells"] = "melee"
    chooses: Choice = "attacker"
    parry: Share = 0  # how readily it parries: see `caution`
    parry_pressed: Share = 0  # the same while it is hurt or outnumbered


@frozen
class AutoRules:
    """What holds for all kinds of tactics."""

    most_attackers: Count = 4
    hurt: Share = 50
    heavy_bleeding: Count = 3
    ob_per_attack: Count = 80  # unused, but older saves and rulesets have it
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


def caution(tactics: Tactics, *, pressed: bool) -> float:
    """Return how many times the harm that one takes weighs against the harm that one does."""
    return sqrt((max(tactics.parry, tactics.parry_pressed) if pressed else tactics.parry) / _EVEN_PARRY)


def relieves_danger(rules: AutoRules, wounds: Wound, hits: int, cure: Wound) -> bool:
    """Tell whether the cure helps against more than a scratch."""
    return bool(
        (cure.stunned and wounds.stunned + wounds.no_parry > 1)
        or (cure.hits and not wounds.out and is_hurt(rules, wounds.hits, hits))
        or (cure.bleed and wounds.bleed >= rules.heavy_bleeding)
        or (cure.dies_in and wounds.dies_in)
    )
