"""Taking part of a wound off again."""

from attrs import evolve

from tracker.rules.wounds import AMOUNTS, Passing, Wound, with_amounts


def taken_off(wound: Wound, left: Wound, healing: Wound) -> tuple[Wound, Wound]:
    """What comes off this wound, and what is then left of the healing for others.

    States and a death count come off every wound, so for those the whole `healing` counts.
    """
    amounts = {name: min(getattr(wound, name), getattr(left, name)) for name in AMOUNTS}
    # Rounds without parry are part of the stun, so healing a stun reaches them too.
    spilled = min(wound.no_parry - amounts["no_parry"], left.stunned - amounts["stunned"])
    rest = {name: getattr(left, name) - amount for name, amount in amounts.items()}
    amounts["no_parry"] += spilled
    rest["stunned"] -= spilled
    penalty = max(wound.penalty, left.penalties)
    relief, passing = left.penalties - penalty, []
    for each in wound.passing:
        if eased := max(each.penalty, relief):
            passing.append(Passing(each.rounds, eased))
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
    """`cured` is what `taken_off` gave for this wound, or the whole of it."""
    eased = [each.penalty for each in cured.passing] + [0] * len(wound.passing)
    passing = (
        Passing(each.rounds, each.penalty - by) for each, by in zip(wound.passing, eased, strict=False)
    )
    rest = evolve(
        wound,
        penalty=wound.penalty - cured.penalty,
        passing=tuple(each for each in passing if each.penalty),
        prone=wound.prone and not cured.prone,
        out=wound.out and not cured.out,
        dead=wound.dead and not cured.dead,
        dies_in=0 if cured.dies_in else wound.dies_in,
    )
    return with_amounts(rest, {name: getattr(wound, name) - getattr(cured, name) for name in AMOUNTS})
