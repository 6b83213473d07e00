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
from tracker.core.engine.tactics import parrying, plans, spells, weapons
from tracker.core.engine.tactics.field import Field
from tracker.core.engine.tactics.harm import Gauge, gauge_for
from tracker.core.engine.tactics.kinds import declared_weapons_reach
from tracker.core.engine.tactics.weapons import Plan
from tracker.core.fight import order, parries, targeting
from tracker.core.fight.changes import Set
from tracker.core.fight.events import Declared
from tracker.core.fight.state import NO_INTENT, Combatant, Fight
from tracker.core.fight.targeting import CASTING
from tracker.core.rules.steps import DECLARATION

_NEED_NO_FOE = ("move", "hold", "use", "pickup")
_MUCH_STRONGER = 1.25  # times the worth of a friend, whose place in melee one then takes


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
    if not able:
        return
    gauge = gauge_for(fight.rules, draft.sources.tables(fight.setup))
    if found := list((_new_plans if fight.step == DECLARATION else _new_targets)(fight, gauge, able)):
        draft.apply(*found)
        for change in found if any(other.positions for other in fight.combatants) else ():
            planned = draft.fight[change.who]
            if change.declaration:
                opponents.face_target(draft, planned)
            for parry in planned.parries if change.parries or change.declaration else ():
                if foe_id := parries.parried_foe(draft.fight, planned, parry):
                    opponents.turn_on(draft, planned.id, foe_id)


def _new_plans(fight: Fight, gauge: Gauge, combatants: list[Combatant]) -> Iterator[Set]:
    free = {combatant.id for combatant in combatants if not _has_orders(fight, combatant)}
    # The strongest choose first. But those who are in melee have their places before others crowd in,
    # unless that leaves no room for one who is much stronger.
    field = Field(fight, gauge, free)
    strongest = sorted(combatants, key=field.worth, reverse=True)
    planned = _plans(field, sorted(strongest, key=lambda combatant: not field.opponent(combatant)))
    if _crowds_out_the_strong(field, planned):
        planned = _plans(field := Field(fight, gauge, free), strongest)
    for old in combatants:
        (declaration, reason, _value), chosen = planned[old.id], old.parries
        if not (old.turn.declared or declaration.split) or order.hindrance(fight, old):
            chosen = parrying.parries_for(field, old, declaration)
        if old.id in free and declaration.action == "melee":
            attacks = parrying.attacks_for(field, old, declaration, chosen)
            declaration = weapons.declaration("melee", declaration.target, declaration.weapons, attacks)
        if (declaration, reason, chosen) != (old.declaration, old.reason, old.parries):
            values = _differing(
                old,
                declaration=declaration,
                reason=reason,
                parries=chosen,
                auto_parry=old.auto_parry or chosen != old.parries,
                prepared=old.prepared if declaration.spell == old.declaration.spell else 0,
            )
            if old.turn.lost_target:
                values["turn"] = evolve(old.turn, lost_target=False)
            yield Set(old.id, **values)


def _plans(field: Field, combatants: list[Combatant]) -> dict[str, Plan]:
    """Return each one's plan by its id. One who has orders keeps them, and gets a target if it lacks one."""
    planned = {}
    for combatant in combatants:
        if combatant.id in field.declaring:
            planned[combatant.id] = plans.plan_for(field, combatant)
        else:
            change = _new_target(field, combatant) if _lacks_target(field.fight, combatant) else None
            planned[combatant.id] = Plan((change and change.declaration) or combatant.declaration, "")
    return planned


def _crowds_out_the_strong(field: Field, planned: dict[str, Plan]) -> bool:
    """Tell whether one who wants to be in melee finds no room, while a much weaker friend has a place."""
    weakest: dict[str, float] = {}
    for who, plan in planned.items():
        combatant, figure = field.fight[who], field.stances[who].figure
        least = weakest.get(combatant.sheet.side, figure.worth)
        if plan.declaration.action == "melee":
            weakest[combatant.sheet.side] = min(figure.worth, least)
        elif (
            figure.worth > _MUCH_STRONGER * least
            and figure.tactics.prefers == "melee"
            and plan.reason not in ("", "unable", "prone", "withdraws")
            and not field.target_for(combatant, figure.tactics.chooses, melee=True)
        ):
            return True
    return False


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
    if not all(weapon.usable for weapon in combatant.declared_weapons):
        return False
    if combatant.status == "withdrawing" or combatant.turn.lost_target:
        return False
    if declaration.action == "move" and _has_arrived(fight, combatant):
        return False
    if declaration.action in ("move", "hold"):
        return declaration != first_declaration(combatant.sheet)
    return bool(order.current_target(fight, combatant))


def _has_arrived(fight: Fight, combatant: Combatant) -> bool:
    """Tell whether one who was told to go to someone, or to a place, is there."""
    declaration = combatant.declaration
    goal = fight[declaration.target].away if declaration.target else None
    return combatant.away == (goal if declaration.place is None else declaration.place)


def _lacks_target(fight: Fight, combatant: Combatant) -> bool:
    return combatant.declaration.action not in _NEED_NO_FOE and not order.current_target(fight, combatant)


def _new_targets(fight: Fight, gauge: Gauge, combatants: list[Combatant]) -> Iterator[Set]:
    """Choosing another target is no change of action, so the rest of the declaration stays."""
    lacking = [
        combatant
        for combatant in combatants
        if _lacks_target(fight, combatant)
        and any(slot.open and slot.step >= fight.step for slot in order.slots_of(fight, combatant))
    ]
    if lacking:
        field = Field(fight, gauge, {combatant.id for combatant in lacking})
        yield from filter(None, (_new_target(field, combatant) for combatant in lacking))


def _new_target(field: Field, combatant: Combatant) -> Set | None:
    fight, declaration = field.fight, combatant.declaration
    spell = combatant.sheet.spell(declaration.spell) if declaration.action in CASTING else None
    if spell and targeting.helps(fight.rules, spell):
        return None
    melee = declaration.action == "melee"
    chosen = field.target_for(combatant, field.stances[combatant.id].figure.tactics.chooses, melee=melee)
    if not (chosen and (melee or declared_weapons_reach(fight, combatant, chosen[0]))):
        return None
    foe, reason = chosen
    if melee:
        field.close_with(combatant, foe)
    return Set(
        combatant.id,
        declaration=evolve(declaration, target=foe.id),
        reason=reason if combatant.reason else None,
    )
