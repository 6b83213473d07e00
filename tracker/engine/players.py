"""What a player may do: listed commands and keys, for their own characters, at the right moment."""

from tracker.base.errors import Invalid, OpenEnded, listing
from tracker.base.language import _
from tracker.commands import options
from tracker.commands.parser import Command, parse
from tracker.commands.verbs import VERBS
from tracker.engine.draft import Draft
from tracker.fight import order
from tracker.fight.events import Offered
from tracker.rules.dice import Openness, needs_another
from tracker.rules.several_attacks import may_open
from tracker.rules.steps import DECLARATION, MOVEMENT

ALLOWED = {
    "declare": (
        options.NAME,
        options.ACTION,
        options.TARGET,
        options.WEAPON,
        options.ATTACKS,
        options.SPLIT,
        options.SPELL,
        options.STARS,
    ),
    "parry": (options.NAME, options.POINTS, options.AGAINST, options.SLIDE),
    "dice": (options.NAME, options.ROLL, options.CRIT),
}


def parse_for_player(line: str) -> Command:
    """A mistake is answered with only those commands and keys that a player has."""
    if (name := "".join(line.split()[:1]).lower()) in VERBS and name not in ALLOWED:
        raise _for_the_gm()
    verbs = {
        name: VERBS[name]._replace(keys=tuple(key for key in VERBS[name].keys if key in keys))
        for name, keys in ALLOWED.items()
    }
    return parse(line, verbs)


def _for_the_gm() -> Invalid:
    return Invalid(_("That is for the GM. A player can: {verbs}.", verbs=listing(ALLOWED)))


def check_allowed(draft: Draft) -> None:
    command, seat = draft.command, draft.seat
    if seat.role == "gm":
        return
    if seat.role != "player" or command.verb.name not in ALLOWED:
        raise _for_the_gm()
    if draft.fight.ended:
        raise Invalid(_("The fight is over."))
    if barred := set(command.texts) - {key.name for key in ALLOWED[command.verb.name]}:
        raise Invalid(_("Only the GM can give {keys}.", keys=listing(sorted(barred))))
    for one in draft.find_all(command[options.NAME]):
        if one.id not in seat.characters:
            raise Invalid(_("{who} is not your character.", who=one.name))
        if not draft.fight.engaged(one):
            raise Invalid(order.away_because(one))
    if command.verb.name != "dice" and draft.fight.step != DECLARATION:
        raise Invalid(_("The declaration is over. Ask the GM for a change."))


def takes_dice(slot: order.Slot) -> bool:
    """A manoeuvre is rolled at the GM's terminal."""
    return slot.name == order.FREE or slot.step != MOVEMENT


def offer_dice(draft: Draft) -> Offered:
    one = draft.find_combatant(draft.command[options.NAME])
    slot = next((each for each in order.waiting(draft.fight) if each.one.id == one.id), None)
    if slot is None:
        raise Invalid(_("It is not {who}'s turn.", who=one.name))
    if not takes_dice(slot):
        raise Invalid(_("Tell the GM how {who} moves. That takes no dice here.", who=one.name))
    if not (
        dice := {key.name: draft.command[key] for key in (options.ROLL, options.CRIT) if key in draft.command}
    ):
        raise Invalid(_("Give a roll, such as 87."))
    if dice.get(options.ROLL.name, ())[1:]:
        raise Invalid(_("Give one attack's roll at a time."))
    for name, rolls in dice.items():
        for roll in rolls:
            _check_roll(draft, roll, _attack_openness(draft, slot) if name == options.ROLL.name else None)
    draft.set_turn(one.id, offered=one.turn.offered | dice)
    return Offered(one.id, dice)


def _attack_openness(draft: Draft, slot: order.Slot) -> Openness | None:
    if slot.name != order.FREE and not slot.left[0]:
        return None
    attacks = slot.one.declaration.attacks if slot.name == order.MAIN else 1
    place = sum(deed.weapon == slot.left[0] for deed in slot.deeds)
    return "high" if may_open(draft.fight.rules.several_attacks, attacks, place) else "flat"


def _check_roll(draft: Draft, dice: tuple[int, ...], openness: Openness | None) -> None:
    """None where it may or may not go on: a critical's depends on the foe, which no refusal may give away."""
    rules = draft.fight.rules.dice
    for count in range(1, len(dice)):
        if not needs_another(rules, openness or "high", dice[:count]):
            raise Invalid(_("That is too many dice: this roll ends with the {die}.", die=dice[count - 1]))
    if openness and needs_another(rules, openness, dice):
        written = ",".join(map(str, dice))
        raise OpenEnded(_("{roll} is open-ended. Give the next die too, as in {roll},43.", roll=written))
