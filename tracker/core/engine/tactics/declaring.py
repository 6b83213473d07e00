"""The command `auto`, and what the tracker declares by itself as the fight goes on."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine import opponents
from tracker.core.engine.draft import Draft, handles
from tracker.core.engine.round.declarations import first_declaration
from tracker.core.engine.tactics import plans, spells
from tracker.core.engine.tactics.field import Field
from tracker.core.engine.tactics.kinds import declared_weapons_reach, tactics_of
from tracker.core.fight import order, parries, targeting
from tracker.core.fight.changes import Set
from tracker.core.fight.events import Declared
from tracker.core.fight.melee import last_opponent
from tracker.core.fight.state import NO_INTENT, Combatant, Fight
from tracker.core.fight.targeting import CASTING
from tracker.core.rules.steps import DECLARATION


@handles(verbs.AUTO)
def auto(draft: Draft) -> Declared:
    """Declare by tactics for those named, or for all but the characters that players play."""
    fight, anew = draft.fight, draft.command.value(options.ANEW, False)
    if name := draft.command.get(options.SIDE_OR_NAME):
        named = draft.find_side_or_combatants(name)
    else:
        named = [one for one in fight.combatants if not one.sheet.player or fight.plays_itself(one)]
    if not named:
        raise Invalid(_("There are only player characters here. Name those to declare for."))
    if anew and fight.step != DECLARATION:
        raise Invalid(_("The declaration is over, so tactics can only choose new targets."))
    for combatant in named if anew else ():
        draft.apply(Set(combatant.id, parries=(), reason="idle"))
        draft.set_turn(combatant.id, declared=False, keeps_parry=False, intent=NO_INTENT)
    declare_for(draft, [draft.fight[combatant.id] for combatant in named])
    return Declared(tuple(combatant.id for combatant in named if fight.engaged(combatant)), auto=True)


def keep_up(draft: Draft, before: Fight) -> None:
    """Bring the plans of those who play themselves up to date with what a command has just done."""
    fight = draft.fight
    if fight.ended or draft.command.verb.replans == "never":
        return
    if fight.step == DECLARATION:
        played = [one for one in fight.combatants if fight.plays_itself(one)]
    elif draft.command.verb.replans == "always" or opponents.someone_left(before, fight):
        played = [one for one in fight.combatants if one.reason or fight.plays_itself(one)]
    else:
        return
    declare_for(draft, played)


def declare_for(draft: Draft, combatants: Sequence[Combatant]) -> None:
    """Plan the round for these combatants. Once it has begun, only give them the targets that they lack."""
    fight = draft.fight
    able = [combatant for combatant in combatants if fight.engaged(combatant)]
    changes = _new_plans(fight, able) if fight.step == DECLARATION else _new_targets(fight, able)
    if able and (found := list(changes)):
        draft.apply(*found)
        for change in found if any(other.positions for other in fight.combatants) else ():
            planned = draft.fight[change.who]
            if change.declaration:
                opponents.face_target(draft, planned)
            for parry in planned.parries if change.parries or change.declaration else ():
                if foe_id := parries.parried_foe(draft.fight, planned, parry):
                    opponents.turn_on(draft, planned.id, foe_id)


def _new_plans(fight: Fight, combatants: list[Combatant]) -> Iterator[Set]:
    free = {combatant.id for combatant in combatants if not _has_orders(fight, combatant)}
    field = Field(fight, free)
    # Those who are in melee have their places before others crowd in.
    for old in sorted(combatants, key=lambda combatant: not last_opponent(combatant)):
        tactics, new, reason = tactics_of(fight.rules, old.sheet), old, old.reason
        if old.id in free:
            declaration, reason = plans.plan_for(field, old, tactics)
            if declaration != old.declaration:
                prepared = old.prepared if declaration.spell == old.declaration.spell else 0
                new = evolve(old, declaration=declaration, prepared=prepared)
        elif _lacks_target(fight, old) and (change := _new_target(field, old)):
            new = evolve(old, declaration=change.declaration or old.declaration)
        declaration, chosen = new.declaration, old.parries
        if not (old.turn.declared or declaration.split) or order.hindrance(fight, old):
            chosen = plans.parries_for(field, new, tactics)
        if old.id in free:
            declaration = plans.with_attacks(field, new, chosen)
        auto_parry = old.auto_parry or chosen != old.parries
        if new is not old or (declaration, reason, chosen) != (old.declaration, old.reason, old.parries):
            values = _differing(
                old,
                declaration=declaration,
                reason=reason,
                parries=chosen,
                auto_parry=auto_parry,
                prepared=new.prepared,
            )
            if old.turn.lost_target:
                values["turn"] = evolve(old.turn, lost_target=False)
            if values:
                yield Set(old.id, **values)


def _differing(combatant: Combatant, **values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value != getattr(combatant, name)}


def _has_orders(fight: Fight, combatant: Combatant) -> bool:
    """Tell whether the declaration is one of the GM's or a player's that can still be carried out."""
    declaration = combatant.declaration
    if combatant.reason:
        return False
    if not spells.can_cast_as_declared(combatant):
        return False
    if combatant.turn.declared:
        return True
    if combatant.status == "withdrawing" or combatant.turn.lost_target:
        return False
    if declaration.action in ("move", "hold"):
        return declaration != first_declaration(combatant.sheet)
    return bool(order.current_target(fight, combatant))


def _lacks_target(fight: Fight, combatant: Combatant) -> bool:
    return combatant.declaration.action not in ("move", "hold") and not order.current_target(fight, combatant)


def _new_targets(fight: Fight, combatants: list[Combatant]) -> Iterator[Set]:
    """Choosing another target is no change of action, so the rest of the declaration stays."""
    lacking = [
        combatant
        for combatant in combatants
        if _lacks_target(fight, combatant)
        and any(slot.open and slot.step >= fight.step for slot in order.slots_of(fight, combatant))
    ]
    if lacking:
        field = Field(fight, {combatant.id for combatant in lacking})
        yield from filter(None, (_new_target(field, combatant) for combatant in lacking))


def _new_target(field: Field, combatant: Combatant) -> Set | None:
    fight, declaration = field.fight, combatant.declaration
    spell = combatant.sheet.spell(declaration.spell) if declaration.action in CASTING else None
    if spell and targeting.helps(fight.rules, spell):
        return None
    melee = declaration.action == "melee"
    chosen = field.target_for(combatant, tactics_of(fight.rules, combatant.sheet).chooses, melee=melee)
    if not chosen or not declared_weapons_reach(combatant, chosen[0]):
        return None
    foe, reason = chosen
    if melee:
        field.close_with(foe)
    return Set(
        combatant.id,
        declaration=evolve(declaration, target=foe.id),
        reason=reason if combatant.reason else None,
    )
