"""What a player may do: listed commands and keys, for their own characters, at the right moment."""

from tracker.base.errors import Invalid, listing
from tracker.base.language import _
from tracker.fight import keys as k
from tracker.fight import order
from tracker.fight.draft import Draft
from tracker.fight.events import Offered
from tracker.rules.steps import DECLARATION

ALLOWED = {
    "declare": (k.NAME, k.ACTION, k.TARGET, k.WEAPON, k.ATTACKS, k.SPLIT, k.SPELL, k.STARS),
    "parry": (k.NAME, k.POINTS, k.AGAINST, k.SLIDE),
    "dice": (k.NAME, k.ROLL, k.CRIT),
}


def check_allowed(draft: Draft) -> None:
    command, seat = draft.command, draft.seat
    if seat.role == "gm":
        return
    if seat.role != "player" or command.verb.name not in ALLOWED:
        raise Invalid(_("That is for the GM. A player can: {verbs}.", verbs=listing(ALLOWED)))
    if barred := set(command.texts) - {key.name for key in ALLOWED[command.verb.name]}:
        raise Invalid(_("Only the GM can give {keys}.", keys=listing(sorted(barred))))
    for one in draft.several(command[k.NAME]):
        if one.id not in seat.characters:
            raise Invalid(_("{who} is not your character.", who=one.name))
    if command.verb.name != "dice" and draft.fight.step != DECLARATION:
        raise Invalid(_("The declaration is over. Ask the GM for a change."))


def offer_dice(draft: Draft) -> Offered:
    one = draft.one(draft.command[k.NAME])
    if not any(slot.one.id == one.id for slot in order.waiting(draft.fight)):
        raise Invalid(_("It is not {who}'s turn.", who=one.name))
    if not (dice := {key.name: draft.command[key] for key in (k.ROLL, k.CRIT) if key in draft.command}):
        raise Invalid(_("Give the dice, as in: roll=87 crit=42"))
    draft.set_turn(one.id, offered=one.turn.offered | dice)
    return Offered(one.id, dice)
