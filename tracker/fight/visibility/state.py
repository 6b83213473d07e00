"""The state of a fight as a player or the table's display may see it."""

from typing import Literal, NamedTuple

from attrs import evolve

from tracker.fight import order
from tracker.fight.seats import Seat
from tracker.fight.sheet import Sheet
from tracker.fight.state import Combatant, Fight, Intent, MoraleState, Setup
from tracker.fight.visibility.sight import Sight
from tracker.rules.steps import DECLARATION, MOVEMENT

# How a foe looks: by the share of its hits that it has lost, and by what anyone can see it suffer.
Look = Literal[
    "unhurt", "scratched", "wounded", "badly-wounded", "near-collapse", "stunned", "down", "prone", "bleeding"
]
_LOOK_BY_QUARTER: tuple[Look, ...] = ("scratched", "wounded", "badly-wounded", "near-collapse")

_CHARACTER_SHEET_FIELDS = (
    "name", "side", "hits", "at", "db", "db_melee", "db_missile", "db_elemental", "shield", "constitution",
    "move", "size", "level", "ambush", "haste", "resistance", "power_points", "immune_stun", "immune_bleed",
    "player", "arrives", "weapons", "spells",
)  # fmt: skip


class View(NamedTuple):
    """A fight without its secrets.

    `veiled` tells by id how those combatants look whose numbers are secret. In `fight` they have only a
    name, a side and a status.
    """

    fight: Fight
    veiled: dict[str, tuple[Look, ...]]


def view_of(fight: Fight, seat: Seat) -> View:
    """Return the fight as a player or the table's display may see it."""
    fight = seat.with_known_names(fight)
    sight = Sight(fight, seat)
    roster, veiled = {}, {}
    for combatant in fight.combatants:
        if sight.knows(combatant.id):
            roster[combatant.id] = _with_numbers(combatant, sight)
        elif sight.sees(combatant.id):
            roster[combatant.id] = _without_numbers(combatant)
            veiled[combatant.id] = _looks(combatant)
    visible = Fight(Setup(fight.setup.title), fight.rules, roster, fight.round, fight.step, fight.ended)
    return View(evolve(visible, step=_visible_step(visible)), veiled)


def character_sheet(sheet: Sheet) -> Sheet:
    """Return the part of a party member's sheet that its players may read."""
    return Sheet(**{name: getattr(sheet, name) for name in _CHARACTER_SHEET_FIELDS})


def seen_intent(combatant: Combatant, sight: Sight) -> Intent:
    targets = tuple(filter(sight.sees, combatant.turn.intent.targets))
    return evolve(combatant.turn.intent, targets=targets if len(targets) > 1 else ())


def _looks(combatant: Combatant) -> tuple[Look, ...]:
    if combatant.health != "conscious" or combatant.status == "fled":
        return ()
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
    """Make all steps in which only foes act look alike, since they would give their declarations away."""
    if visible.step == DECLARATION:
        return DECLARATION
    steps = {slot.step for slot in order.order(visible)}
    if visible.step < MOVEMENT:
        return visible.step if MOVEMENT in steps else MOVEMENT
    earlier = (step for step in steps if step <= visible.step)
    return min(visible.step, max(earlier, default=MOVEMENT - 1) + 1)


def _without_numbers(combatant: Combatant) -> Combatant:
    # The declaration stays secret even after it has acted, because it carries over to the next round.
    return Combatant(
        combatant.id,
        Sheet(combatant.name, combatant.sheet.side, hits=1),
        health=combatant.health,
        nerve=MoraleState(combatant.nerve.standing),
    )


def _with_numbers(combatant: Combatant, sight: Sight) -> Combatant:
    """Return a party member without the GM's notes, and without any mention of the unseen."""
    turn, declaration = combatant.turn, combatant.declaration
    return Combatant(
        combatant.id,
        character_sheet(combatant.sheet),
        declaration=evolve(declaration, target=sight.id_if_seen(declaration.target)),
        parries=tuple(parry for parry in combatant.parries if not parry.against or sight.sees(parry.against)),
        initiative=combatant.initiative,
        injuries=tuple(evolve(injury, by=sight.id_if_seen(injury.by)) for injury in combatant.injuries),
        health=combatant.health,
        effects=tuple(
            evolve(effect, until_action=sight.id_if_seen(effect.until_action), caster="")
            for effect in combatant.effects
        ),
        nerve=MoraleState(combatant.nerve.standing),
        bearings=tuple(position for position in combatant.bearings if sight.sees(position.target)),
        loaded_in=combatant.loaded_in,
        bonus=combatant.bonus,
        power_spent=combatant.power_spent,
        prepared=combatant.prepared,
        turn=evolve(
            turn,
            deeds=tuple(evolve(action, target=sight.id_if_seen(action.target)) for action in turn.deeds),
            free_strikes=tuple(strike for strike in turn.free_strikes if sight.sees(strike.target)),
            keeps_parry=False,
            intent=seen_intent(combatant, sight),
            parry_foe=sight.id_if_seen(turn.parry_foe),
        ),
    )
