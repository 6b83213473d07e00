"""Where a fight stands, in a sentence."""

from collections.abc import Sequence
from operator import attrgetter

from tracker.base.language import _
from tracker.fight.order import Slot
from tracker.fight.side_morale import SideMorale
from tracker.fight.state import Fight
from tracker.rules.steps import DECLARATION
from tracker.text import descriptions, words


def moment(fight: Fight) -> str:
    step = _("ended") if fight.ended else words.step_name(fight.step)
    return f"{_('Round {n}', n=fight.round)} · {step}"


def public_moment(fight: Fight) -> str:
    """Without the group, which would tell what the foes have declared."""
    return (
        f"{_('Round {n}', n=fight.round)} · {_('Combat')}"
        if fight.step and not fight.ended
        else moment(fight)
    )


def waiting_sentence(fight: Fight, waiting: Sequence[Slot]) -> str:
    if fight.ended:
        return _("The fight is over.")
    if who := words.names(list(dict.fromkeys(map(attrgetter("one.sheet.name"), waiting)))):
        if fight.step == DECLARATION:  # striking one ends the declaration
            return _("Declare first; then come free strikes: {who}.", who=who)
        return _("Waiting: {who}.", who=who)
    return _("Everyone declares.") if fight.step == DECLARATION else _("Nobody is left in this step.")


def due_notice(spirit: SideMorale) -> str:
    reasons = ", ".join(map(descriptions.alarm, spirit.due))
    return _("Morale check due for {side}: {reasons}.", side=spirit.side, reasons=reasons)
