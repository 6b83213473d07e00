"""An attack in sentences."""

from tracker.core.base.language import _
from tracker.core.fight.events import AttackResult, Push, Stray
from tracker.core.rules.sums import total
from tracker.core.text import sums, words
from tracker.core.text.sentence import Sentence, highlight, joined
from tracker.core.text.words import Namer


def headline(result: AttackResult, name: Namer) -> str:
    """Say who attacked whom with what, and whether it hit. A secret weapon is left out."""
    sentences = {
        "hit": _("{who} hits {target} ({weapon})"),
        "miss": _("{who} misses {target} ({weapon})"),
        "fumble": _("{who} fumbles against {target} ({weapon})"),
        None: _("{who} attacks {target} ({weapon})"),
    }
    sentence = (
        sentences[result.outcome] if result.weapon else sentences[result.outcome].replace(" ({weapon})", "")
    )
    weapon = _("{weapon}, free strike", weapon=result.weapon) if result.free_strike else result.weapon
    return sentence.format(who=name(result.attacker), target=name(result.target), weapon=weapon)


def describe_attack(result: AttackResult, name: Namer) -> list[str]:
    """Return the attack's sentences, the most important first, since a small log pane shows only a few."""
    first = headline(result, name)
    if result.roll and result.outcome == "fumble":
        first += ": " + _("natural {dice}", dice=sums.dice(result.roll))
    elif result.roll:
        first += ": " + sums.attack_sum(result, result.roll)
    if result.readings and (result.outcome == "hit" or result.readings[0].source != "table"):
        readings = sums.readings(result)
        first = joined(first, " → ", highlight(readings, "hit") if result.outcome == "hit" else readings)
    lines: list[str] = [Sentence(joined(first, "."), result)]
    if result.stray:
        lines.append(stray_sentence(result.stray, name))
    if too_large := too_large_sentence(result):
        lines.append(too_large)
    if result.push:
        lines.append(push_sentence(result.push, name(result.target)))
    lines += [sums.critical_in_full(critical) for critical in (*result.criticals, result.fumble) if critical]
    if "wound" in result.overruled:
        lines.append(_("The GM overrules the wound: {wound}.", wound=words.wound_in_words(result.wound)))
    if "fumble" in result.overruled:
        lines.append(_("The GM overrules the fumble range."))
    if result.deferred and result.wound and result.outcome == "hit":
        lines.append(_("It takes effect at the end of the round."))
    breakdowns = [
        f"{label} {words.number(total(parts))}: {sums.parts_of(parts)}."
        for label, parts in ((_("OB"), result.ob), (_("DB"), result.db))
        if len(parts) > 1
    ]
    if breakdowns:
        lines.append(" ".join(breakdowns))
    return lines


def too_large_sentence(result: AttackResult) -> str:
    """Say that the target's size cancelled the table's critical, or return "" if it did not."""
    table_gave_critical = any(reading.cell.severity for reading in result.readings)
    if result.larger_by and table_gave_critical and not result.criticals and not result.push:
        return _("The target is too large for that critical.")
    return ""


def stray_sentence(shot: Stray, name: Namer) -> str:
    """Say whether a shot into melee went astray."""
    rolls = ", ".join(sums.dice(roll) for roll in (shot.roll, shot.pick) if roll)
    if shot.strayed:
        sentence = _("Into melee: the shot at {target} goes astray", target=name(shot.aimed_at))
    else:
        sentence = _("Into melee: the shot stays with {target}", target=name(shot.aimed_at))
    return f"{sentence} ({rolls})." if rolls else f"{sentence}."


def push_sentence(attempt: Push, target: str) -> str:
    """Say whether the target was pushed back."""
    if attempt.pushed:
        sentence = _(
            "The critical is lowered to push: {who} is driven back {feet}'", who=target, feet=attempt.feet
        )
    else:
        sentence = _("The critical is lowered to push: {who} stands firm", who=target)
    if attempt.roll is None:
        return sentence + "."
    roll = sums.dice(attempt.roll)
    if attempt.insight:
        roll += f" {words.signed(attempt.insight)}"
    return f"{sentence} ({_('{roll} against {needs}', roll=roll, needs=words.number(attempt.needs))})."
