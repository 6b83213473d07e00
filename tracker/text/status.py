"""Where a fight stands, in a sentence."""

from collections.abc import Sequence

from tracker.base.language import _
from tracker.fight.order import Slot
from tracker.fight.side_morale import SideMorale
from tracker.fight.state import Fight
from tracker.rules.steps import DECLARATION
from tracker.text import descriptions, words


def round_and_step(fight: Fight) -> str:
    """Return the round and the step, as the GM sees them."""
    step = _("ended") if fight.ended else words.step_name(fight.step)
    return f"{_('Round {n}', n=fight.round)} · {step}"


def round_and_phase(fight: Fight) -> str:
    """Return the round and the phase for a player. The group would tell what the foes have declared."""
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


def morale_due_sentence(morale: SideMorale) -> str:
    reasons = ", ".join(map(descriptions.morale_reason, morale.due))
    return _("Morale check due for {side}: {reasons}.", side=morale.side, reasons=reasons)
