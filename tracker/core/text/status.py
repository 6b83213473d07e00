"""Where a fight stands, in a sentence."""

from collections.abc import Sequence

from tracker.core.base.language import _
from tracker.core.fight.order import Hindrance, Slot, hindrance_reason
from tracker.core.fight.side_morale import SideMorale
from tracker.core.fight.state import Fight
from tracker.core.rules.steps import DECLARATION
from tracker.core.text import descriptions, words


def round_and_step(fight: Fight) -> str:
    """Return the round and the step, as the GM sees them."""
    step = _("ended") if fight.ended else words.step_name(fight.step)
    return f"{_('Round {n}', n=fight.round)} · {step}"


def round_and_phase(fight: Fight) -> str:
    """Return the round and the phase for a player, without the action group, which would betray the foes."""
    if fight.step == DECLARATION or fight.ended:
        return round_and_step(fight)
    return f"{_('Round {n}', n=fight.round)} · {_('Combat')}"


def waiting_names(waiting: Sequence[Slot]) -> list[str]:
    """Return each name once, for the slots that `order.waiting` gives."""
    return list(dict.fromkeys(slot.combatant.name for slot in waiting))


def waiting_sentence(fight: Fight, waiting: Sequence[Slot]) -> str:
    """Say who has yet to act, for the slots that `order.waiting` gives."""
    if fight.ended:
        return _("The fight is over.")
    if who := words.names(waiting_names(waiting)):
        if fight.step == DECLARATION:  # a free strike ends the declaration
            return _("Declare first; then come free strikes: {who}.", who=who)
        return _("Waiting: {who}.", who=who)
    return _("Everyone declares.") if fight.step == DECLARATION else _("Nobody is left in this step.")


def curtain_sentence(*, down: bool) -> str:
    if down:
        return _("The curtain is down: the seats see nothing of the fight.")
    return _("The curtain is up: all seats see the fight.")


def morale_due_sentence(morale: SideMorale) -> str:
    reasons = ", ".join(map(descriptions.morale_reason, morale.due))
    return _("Morale check due for {side}: {reasons}.", side=morale.side, reasons=reasons)


def lost_action_sentences(lost: Sequence[Slot]) -> list[str]:
    """Say who has lost an action and why, with one sentence for all who share a hindrance."""
    by_hindrance: dict[Hindrance, list[Slot]] = {}
    for slot in lost:
        if slot.hindrance:
            by_hindrance.setdefault(slot.hindrance, []).append(slot)
    return [_lost_actions(hindrance, slots) for hindrance, slots in by_hindrance.items()]


def _lost_actions(hindrance: Hindrance, slots: Sequence[Slot]) -> str:
    names, combatant = waiting_names(slots), slots[0].combatant
    if len(names) > 1:
        return _("{who} lose their actions ({why}).", who=words.names(names), why=words.term(hindrance))
    if hindrance == "lost":  # this reason says it all
        return hindrance_reason(combatant, hindrance)
    reason = hindrance_reason(combatant, hindrance).removesuffix(".")
    match combatant.declaration.action:
        case "melee" | "missile":
            return _("{reason}: the attack is lost.", reason=reason)
        case "move":
            return _("{reason}: the move is lost.", reason=reason)
        case _:
            return _("{reason}: the spell is lost.", reason=reason)
