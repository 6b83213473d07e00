"""Tactics and their reasons in words."""

from tracker.core.base.language import N_, _
from tracker.core.fight.state import Reason
from tracker.core.rules.tactics import Tactics

_REASONS: dict[Reason, str] = {
    "engaged": N_("keeps its foe"),
    "attacked": N_("strikes back"),
    "free": N_("the fewest attackers"),
    "weakest": N_("the weakest"),
    "soft": N_("a caster or light armour"),
    "dangerous": N_("the most dangerous"),
    "patient": N_("needs help"),
    "unable": N_("cannot attack"),
    "withdraws": N_("a fighting withdrawal"),
    "no-room": N_("no room to attack"),
    "prone": N_("gets up"),
    "idle": N_("nothing to attack"),
}


def reason_in_words(reason: Reason) -> str:
    return _(_REASONS[reason]) if reason else ""


def tactics_in_brief(tactics: Tactics) -> str:
    prefers = {"melee": _("melee"), "missiles": _("Missiles"), "spells": _("Spells")}[tactics.prefers]
    chooses = _("its attacker") if tactics.chooses == "attacker" else reason_in_words(tactics.chooses)
    parry = (
        _("parry {points}", points=f"{tactics.parry}–{tactics.parry_pressed}%")
        if tactics.parry_pressed
        else ""
    )
    return " · ".join(filter(None, (prefers[:1].upper() + prefers[1:], chooses, parry)))
