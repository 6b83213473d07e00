"""The state of a fight as a player or the table's display may see it."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from attrs import evolve

from tracker.core.fight import order, places
from tracker.core.fight.history import History
from tracker.core.fight.names import fresh_id
from tracker.core.fight.seats import Seat
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import (
    Combatant,
    Declaration,
    Effect,
    Fight,
    Intent,
    MoraleState,
    Setup,
    health_with,
)
from tracker.core.fight.visibility.sight import Sight
from tracker.core.rules.steps import DECLARATION, MOVEMENT

# How a foe looks: by the share of its hits that it has lost, and by what anyone can see it suffer.
Look = Literal[
    "unhurt", "scratched", "wounded", "badly-wounded", "near-collapse", "falling",
    "stunned", "down", "prone", "bleeding",
]  # fmt: skip
_LOOK_BY_QUARTER: tuple[Look, ...] = ("scratched", "wounded", "badly-wounded", "near-collapse")

_CHARACTER_SHEET_FIELDS = (
    "name", "side", "hits", "at", "db", "db_melee", "db_missile", "db_elemental", "shield", "constitution",
    "move", "size", "level", "ambush", "haste", "resistance", "power_points", "immune_stun", "immune_bleed",
    "player", "arrives", "weapons", "spells", "skills", "rank", "away", "items", "resistances",
    "crit_reduction", "gear",
)  # fmt: skip


class View(NamedTuple):
    """A fight without its secrets.

    `veiled` tells by id how those combatants look whose numbers are secret. In `fight` they have only a
    name, a side, a place and a status.
    """

    fight: Fight
    veiled: dict[str, tuple[Look, ...]]


def view_of(fight: Fight, seat: Seat, history: History | None = None) -> View:
    """Return a state from this history as a player or the table's display may see it."""
    sight, ids = Sight(fight, seat), ids_in_view(fight, seat)
    roster, veiled = {}, {}
    for who, seen_id in ids.items():
        if sight.knows(who):
            roster[seen_id] = _with_numbers(fight[who], sight, ids, history)
        else:
            roster[seen_id] = _without_numbers(fight[who], sight, seen_id)
            veiled[seen_id] = _looks(fight[who])
    setup = Setup(fight.setup.title, width=fight.setup.width)
    visible = Fight(setup, fight.rules, roster, fight.round, fight.step, fight.ended)
    return View(evolve(visible, step=_visible_step(visible)), veiled)


def ids_in_view(fight: Fight, seat: Seat) -> dict[str, str]:
    """Map the ids of all whom the seat sees to those in its view. An id is made from a name, or an alias."""
    seen = [combatant for combatant in fight.combatants if seat.sees(fight, combatant)]
    ids = {combatant.id: "" if seat.is_deceived_by(combatant) else combatant.id for combatant in seen}
    for combatant in filter(seat.is_deceived_by, seen):
        ids[combatant.id] = fresh_id(combatant.sheet.alias, 0, ids.values())
    return ids


def character_sheet(sheet: Sheet) -> Sheet:
    """Return the part of a party member's sheet that its players may read."""
    return Sheet(**{name: getattr(sheet, name) for name in _CHARACTER_SHEET_FIELDS})


def seen_declaration(declaration: Declaration, seen_id: Callable[[str], str]) -> Declaration:
    return evolve(declaration, target=seen_id(declaration.target))


def seen_intent(combatant: Combatant, sight: Sight) -> Intent:
    targets = tuple(filter(sight.sees, combatant.turn.intent.targets))
    return evolve(combatant.turn.intent, targets=targets if len(targets) > 1 else ())


def is_falling(combatant: Combatant) -> bool:
    """Tell whether the combatant has had a blow that will fell it when the step ends."""
    return combatant.health == "conscious" and health_with(combatant, combatant.wounds) != "conscious"


def _looks(combatant: Combatant) -> tuple[Look, ...]:
    if combatant.health != "conscious" or combatant.status == "fled":
        return ()
    if is_falling(combatant):
        return ("falling",)
    wounds = combatant.wounds
    health = _LOOK_BY_QUARTER[min(3, wounds.hits * 4 // combatant.sheet.hits)] if wounds.hits else "unhurt"
    signs: dict[Look, int] = {
        "down": combatant.helpless,
        "stunned": wounds.stunned or wounds.no_parry,
        "prone": wounds.prone,
        "bleeding": wounds.bleed,
    }
    return (health, *(look for look, present in signs.items() if present))


def _visible_step(visible: Fight) -> int:
    """Return the step to show. Those in which only foes act look alike, to keep their declarations secret."""
    if visible.step == DECLARATION:
        return DECLARATION
    steps = {slot.step for slot in order.order(visible)}
    if visible.step < MOVEMENT:
        return visible.step if MOVEMENT in steps else MOVEMENT
    earlier = (step for step in steps if step <= visible.step)
    return min(visible.step, max(earlier, default=MOVEMENT - 1) + 1)


def _without_numbers(combatant: Combatant, sight: Sight, seen_id: str) -> Combatant:
    name, side = sight.seat.name_of(combatant), sight.side_of(combatant)
    # The declaration stays secret even after it has acted, because it carries over to the next round.
    return Combatant(
        seen_id,
        Sheet(name, side=side, hits=1, rank=places.rank(combatant), away=combatant.away),
        health=combatant.health,
        morale=MoraleState(combatant.morale.standing),
    )


def _with_numbers(
    combatant: Combatant, sight: Sight, ids: Mapping[str, str], history: History | None
) -> Combatant:
    """Return a party member without the GM's notes, and without any mention of the unseen."""
    turn, declaration, intent = combatant.turn, combatant.declaration, seen_intent(combatant, sight)
    return Combatant(
        combatant.id,
        character_sheet(combatant.sheet),
        declaration=seen_declaration(declaration, lambda who: ids.get(who, "")),
        parries=tuple(
            evolve(parry, against=ids.get(parry.against, ""))
            for parry in combatant.parries
            if not parry.against or parry.against in ids
        ),
        initiative=combatant.initiative,
        injuries=tuple(
            evolve(injury, id=str(place), by=ids.get(injury.by, ""))
            for place, injury in enumerate(combatant.injuries)
        ),
        health=combatant.health,
        effects=tuple(
            _seen_effect(effect, sight.label_of(effect, history), ids) for effect in combatant.effects
        ),
        morale=MoraleState(combatant.morale.standing),
        positions=tuple(
            evolve(position, target=ids[position.target])
            for position in combatant.positions
            if position.target in ids
        ),
        loaded_in=combatant.loaded_in,
        bonus=combatant.bonus,
        power_spent=combatant.power_spent,
        prepared=combatant.prepared,
        turn=evolve(
            turn,
            actions=tuple(evolve(action, target=ids.get(action.target, "")) for action in turn.actions),
            free_strikes=tuple(
                evolve(strike, target=ids[strike.target])
                for strike in turn.free_strikes
                if strike.target in ids
            ),
            keeps_parry=False,
            resumes=None,
            running=turn.running and not _runs_from_the_unseen(combatant, sight),
            intent=evolve(intent, targets=tuple(ids[who] for who in intent.targets)),
            parry_foe=ids.get(turn.parry_foe, ""),
        ),
    )


def _runs_from_the_unseen(runner: Combatant, sight: Sight) -> bool:
    """Tell whether a plain move has become a flight only because of foes whom the seat does not see."""
    foes = [
        foe
        for foe in sight.fight.combatants
        if foe.declaration.action == "melee" and foe.declaration.target == runner.id
    ]
    return bool(foes) and not runner.turn.intent.flee and not any(sight.sees(foe.id) for foe in foes)


def _seen_effect(effect: Effect, label: str, ids: Mapping[str, str]) -> Effect:
    # An effect's id is made from its label, and so is that of the injury which it causes.
    seen_id = effect.id if label == effect.label else ""
    return evolve(effect, id=seen_id, label=label, until_action=ids.get(effect.until_action, ""), caster="")
