"""Healing a wound, wholly or in part."""

from itertools import chain, repeat

from attrs import evolve

from tracker.core.rules.wounds import AMOUNTS, UNHURT, Passing, Wound, with_amounts


def taken_off(wound: Wound, left: Wound, healing: Wound) -> tuple[Wound, Wound]:
    """Return the part of the wound that is cured, and the healing that remains for other wounds.

    `left` is what earlier wounds have left of `healing`. States and a death count are cured on every wound,
    so for those the whole `healing` counts.
    """
    if not (left or healing.prone or healing.out or healing.lethal):  # the healing is used up
        return UNHURT, left
    amounts = {name: min(getattr(wound, name), getattr(left, name)) for name in AMOUNTS}
    # Rounds without parry are part of the stun, so healing a stun reaches them too.
    stun_on_no_parry = min(wound.no_parry - amounts["no_parry"], left.stunned - amounts["stunned"])
    rest = {name: getattr(left, name) - amount for name, amount in amounts.items()}
    amounts["no_parry"] += stun_on_no_parry
    rest["stunned"] -= stun_on_no_parry
    penalty = max(wound.penalty, left.penalties)
    relief, passing = left.penalties - penalty, []
    for temporary in wound.passing:
        if eased := max(temporary.penalty, relief):
            passing.append(Passing(temporary.rounds, eased))
            relief -= eased
    cured = Wound(
        penalty=penalty,
        passing=tuple(passing),
        prone=wound.prone and healing.prone,
        out=wound.out and healing.out,
        dead=wound.dead and healing.dead,
        dies_in=wound.dies_in if healing.dies_in else 0,
    )
    remaining = Wound(
        penalty=relief,
        prone=left.prone and not cured.prone,
        out=left.out and not cured.out,
        dead=left.dead and not cured.dead,
        dies_in=0 if cured.dies_in else left.dies_in,
    )
    return with_amounts(cured, amounts), with_amounts(remaining, rest)


def without(wound: Wound, cured: Wound) -> Wound:
    """Return the wound without the cured part, which is the whole wound or a result of `taken_off`."""
    reliefs = chain((temporary.penalty for temporary in cured.passing), repeat(0))
    passing = (
        Passing(temporary.rounds, temporary.penalty - relief)
        for temporary, relief in zip(wound.passing, reliefs, strict=False)
    )
    rest = evolve(
        wound,
        penalty=wound.penalty - cured.penalty,
        passing=tuple(temporary for temporary in passing if temporary.penalty),
        prone=wound.prone and not cured.prone,
        out=wound.out and not cured.out,
        dead=wound.dead and not cured.dead,
        dies_in=0 if cured.dies_in else wound.dies_in,
    )
    return with_amounts(rest, {name: getattr(wound, name) - getattr(cured, name) for name in AMOUNTS})
