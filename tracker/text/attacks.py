"""An attack in sentences."""

from collections.abc import Callable

from tracker.base.language import _
from tracker.fight.events import AttackResult, Push, Stray
from tracker.rules.sums import total
from tracker.text import sums, words

Namer = Callable[[str], str]


def headline(blow: AttackResult, name: Namer) -> str:
    """Who struck at whom, and how it went."""
    sentences = {
        "hit": _("{who} hits {target} ({weapon})"),
        "miss": _("{who} misses {target} ({weapon})"),
        "fumble": _("{who} fumbles against {target} ({weapon})"),
        None: _("{who} attacks {target} ({weapon})"),
    }
    weapon = _("{weapon}, free strike", weapon=blow.weapon) if blow.free_strike else blow.weapon
    return sentences[blow.outcome].format(who=name(blow.attacker), target=name(blow.target), weapon=weapon)


def tell_blow(blow: AttackResult, name: Namer) -> list[str]:
    first = headline(blow, name)
    if blow.roll and blow.outcome == "fumble":
        first += ": " + _("natural {dice}", dice=sums.dice(blow.roll))
    elif blow.roll:
        first += ": " + sums.attack_sum(blow, blow.roll)
    if blow.readings and (blow.outcome == "hit" or blow.readings[0].source != "table"):
        first += f" → {sums.readings(blow)}"
    sides = ((_("OB"), blow.ob), (_("DB"), blow.db))
    worked = [
        f"{label} {words.number(total(parts))}: {sums.parts_of(parts)}."
        for label, parts in sides
        if parts[1:]
    ]
    lines = [first + "."]
    lines += [stray(blow.stray, name)] if blow.stray else []
    lines += [size(blow)]
    lines += [push(blow.push, name(blow.target))] if blow.push else []
    lines += [sums.critical_in_full(each) for each in (*blow.criticals, blow.fumble) if each]
    if "wound" in blow.overruled:
        lines.append(_("The GM overrules the wound: {wound}.", wound=words.wound_in_words(blow.wound)))
    if "fumble" in blow.overruled:
        lines.append(_("The GM overrules the fumble range."))
    if blow.deferred and blow.wound and blow.outcome == "hit":
        lines.append(_("It takes effect at the end of the round."))
    return [line for line in (*lines, " ".join(worked)) if line]  # a small log pane shows the first lines


def size(blow: AttackResult) -> str:
    """Why a critical on the table did not count."""
    if (
        blow.larger_by
        and not blow.criticals
        and not blow.push
        and any(each.cell.severity for each in blow.readings)
    ):
        return _("The target is too large for that critical.")
    return ""


def stray(shot: Stray, name: Namer) -> str:
    rolls = ", ".join(sums.dice(each) for each in (shot.roll, shot.pick) if each)
    if shot.strayed:
        sentence = _("Into melee: the shot at {target} goes astray", target=name(shot.aimed_at))
    else:
        sentence = _("Into melee: the shot stays with {target}", target=name(shot.aimed_at))
    return f"{sentence} ({rolls})." if rolls else f"{sentence}."


def push(made: Push, target: str) -> str:
    if made.pushed:
        sentence = _(
            "The critical is lowered to push: {who} is driven back {feet}'", who=target, feet=made.feet
        )
    else:
        sentence = _("The critical is lowered to push: {who} stands firm", who=target)
    if made.roll is None:
        return sentence + "."
    roll = f"{sums.dice(made.roll)} {words.signed(made.insight)}" if made.insight else sums.dice(made.roll)
    return f"{sentence} ({_('{roll} against {needs}', roll=roll, needs=words.number(made.needs))})."
