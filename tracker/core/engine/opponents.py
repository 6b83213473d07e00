"""Keeping targets, parries and positions true when combatants fall, change sides or turn round."""

from attrs import evolve

from tracker.core.engine.draft import Draft
from tracker.core.fight import parries, places, targeting
from tracker.core.fight.changes import Set
from tracker.core.fight.events import UpkeepResult
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.state import AttackPosition, Combatant, Fight, Parry, default_position


def someone_left(before: Fight, after: Fight) -> bool:
    """Tell whether anyone has stopped fighting, or has passed out of a spell's reach."""
    return any(
        old.fighting or (targeting.within_reach(old) and not targeting.within_reach(new))
        for who, old in before.roster.items()
        if (new := after.roster[who]) is not old and not new.fighting
    )


def clear_departed_targets(draft: Draft, last_targets: dict[str, str] | None = None) -> list[UpkeepResult]:
    """Clear every declared target that has left the fight, and the parries against it.

    A combatant who is then without a target takes the one that `last_targets` has for its id.
    """
    fight, results = draft.fight, []
    for combatant in fight.combatants:
        action, declared = combatant.declaration.action, combatant.declaration.target
        gone = bool(declared) and not targeting.stays_target(combatant, action, fight[declared])
        target = declared if declared and not gone else (last_targets or {}).get(combatant.id, "")
        changes = []
        if target != declared:
            changes.append(Set(combatant.id, declaration=evolve(combatant.declaration, target=target)))
        if (remaining := _parries_that_stay(fight, combatant)) != combatant.parries:
            changes.append(Set(combatant.id, parries=remaining))
        if gone and not target and combatant.fighting:
            if not combatant.turn.lost_target:
                changes.append(Set(combatant.id, turn=evolve(combatant.turn, lost_target=True)))
            results.append(UpkeepResult(combatant.id, "lost-target"))
        draft.apply(*changes)
    return results


def _parries_that_stay(fight: Fight, combatant: Combatant) -> tuple[Parry, ...]:
    return combatant.parries and tuple(
        parry
        for parry in combatant.parries
        if not (foe := parries.parried_foe(fight, combatant, parry)) or fight[foe].fighting
    )


def follow_changes_of_side(draft: Draft, before: Fight) -> None:
    """End the fighting between those who were foes `before` and are no longer, and the help between foes."""
    fight = draft.fight
    changed = [
        combatant for combatant in fight.combatants if combatant.sheet.side != before[combatant.id].sheet.side
    ]
    for combatant in fight.combatants if changed else ():
        others = fight.combatants if combatant in changed else changed
        reconciled = {
            other.id
            for other in others
            if not targeting.friends(before[combatant.id], before[other.id])
            and (targeting.friends(combatant, other) or NEUTRAL in (combatant.sheet.side, other.sheet.side))
        }
        _stop_fighting(draft, before, combatant, reconciled)
        if target := combatant.declaration.target:
            spell = combatant.sheet.spell(combatant.declaration.spell)
            if spell and targeting.helps(fight.rules, spell):
                was_friend = targeting.friends(before[combatant.id], before[target])
                lost = was_friend and not targeting.friends(combatant, fight[target])
            else:
                lost = target in reconciled
            if lost:
                draft.apply(Set(combatant.id, declaration=evolve(combatant.declaration, target="")))
                draft.set_turn(combatant.id, lost_target=True)


def _stop_fighting(draft: Draft, before: Fight, combatant: Combatant, reconciled: set[str]) -> None:
    """Take away the combatant's parries and free strikes against these former foes."""
    remaining = tuple(
        parry
        for parry in combatant.parries
        if parries.parried_foe(before, before[combatant.id], parry) not in reconciled
    )
    if remaining != combatant.parries:
        draft.apply(Set(combatant.id, parries=remaining))
    turn = combatant.turn
    draft.set_turn(
        combatant.id,
        free_strikes=tuple(strike for strike in turn.free_strikes if strike.target not in reconciled),
        parry_foe="" if turn.parry_foe in reconciled else turn.parry_foe,
    )


def remember_position(draft: Draft, attacker_id: str, position: AttackPosition) -> None:
    """Keep the position for the next attack on the same target. The default one is not stored.

    Between two who stand apart no range is kept, since it changes as they move.
    """
    attacker = draft.fight[attacker_id]
    if places.distance(attacker, draft.fight[position.target]):
        position = evolve(position, feet=0, range=0)
    if position == attacker.position_against(position.target):
        return
    positions = [other for other in attacker.positions if other.target != position.target]
    if position != default_position(position.target):
        positions.append(position)
    draft.apply(Set(attacker_id, positions=tuple(positions)))


def face_target(draft: Draft, combatant: Combatant) -> None:
    """Turn a combatant on its target, if it has declared a melee attack."""
    declaration = combatant.declaration
    if declaration.action == "melee" and declaration.target:
        turn_on(draft, combatant.id, declaration.target)


def turn_on(draft: Draft, who: str, foe_id: str) -> None:
    """Let a combatant face a foe, who loses a remembered flank or rear. Cover and range stay."""
    if (position := draft.fight[foe_id].position_against(who)).position != "front":
        remember_position(draft, foe_id, evolve(position, position="front"))
