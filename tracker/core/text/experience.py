"""The lines of a character's experience in words, and the sum behind each."""

from typing import assert_never

from tracker.core.base.language import N_, _, ngettext
from tracker.core.experience.points import ExperienceLine
from tracker.core.rules import experience
from tracker.core.text.words import term

_FATES = {
    "dead": N_("Killed {foe}, level {level}"),
    "unconscious": N_("Knocked out {foe}, level {level}"),
    "helpless": N_("Left {foe} helpless, level {level}"),
    "fleeing": N_("{foe} is fleeing, level {level}"),
    "fled": N_("{foe} has fled, level {level}"),
    "surrendered": N_("{foe} has surrendered, level {level}"),
}
_STATES = {"stunned": N_("stunned"), "down": N_("down"), "dying": N_("dying")}


def describe(line: ExperienceLine) -> str:
    """Say what the line is for, as in `C critical on Orc 2, level 3, stunned`."""
    return f"{_deed(line)}: {line.reason}" if line.reason else _deed(line)


def _deed(line: ExperienceLine) -> str:
    match line.kind:
        case "hits_taken":
            return ngettext("{n} hit taken", "{n} hits taken", line.hits)
        case "critical_taken":
            text = _("{severity} critical from {foe}") if line.foe else _("{severity} critical taken")
            return text.format(severity=line.severity, foe=line.foe)
        case "critical_given":
            text = _("{severity} critical on {foe}, level {level}")
            text = text.format(severity=line.severity, foe=line.foe, level=line.foe_level)
            state = _(_STATES[line.state]) if line.state in _STATES else term(line.state)
            return text if line.state == "able" else f"{text}, {state}"
        case "kill" | "rout":
            return _(_FATES[line.fate], foe=line.foe, level=line.foe_level)
        case "spell":
            return _("Cast {spell}, level {level}", spell=line.spell, level=line.spell_level)
        case "award":
            return _("Award")
        case "scale":
            return _("Scaled to {percent}%", percent=line.percent)
        case _:
            assert_never(line.kind)


def line_sum(line: ExperienceLine) -> str:
    """Return the sum that gives `worked_out`, as in `5 × 3 × 3 ÷ 2`. An award has none."""
    rules = line.rules.experience
    match line.kind:
        case "hits_taken":
            return f"{rules.hit_taken} × {line.hits}"
        case "critical_taken":
            return f"{rules.critical_taken} × {experience.severity_number(line.severity)}"
        case "critical_given":
            level = experience.counted_level(line.foe_level, line.rules)
            whole = f"{rules.critical_given} × {experience.severity_number(line.severity)} × {level}"
            return whole + _share(experience.critical_share(line.state, line.rules))
        case "kill":
            return _kill_sum(line)
        case "rout":
            kill = experience.for_kill(line.level, line.foe_level, line.rules)
            return f"{kill}{_share(rules.rout_share)} ÷ {line.shared_by}"
        case "spell":
            whole = f"{rules.spell} − {rules.spell_per_level} × ({line.level} − {line.spell_level})"
            return _bounded(whole, line, rules.spell_most)
        case "award":
            return ""
        case "scale":
            return f"{line.subtotal} × {line.percent}% − {line.subtotal}"
        case _:
            assert_never(line.kind)


def _share(percent: int) -> str:
    if percent == 100:
        return ""
    if not percent:
        return " × 0"
    return f" × {percent}%" if 100 % percent else f" ÷ {100 // percent}"


def _kill_sum(line: ExperienceLine) -> str:
    base, per_level, levels = experience.kill_terms(line.level, line.foe_level, line.rules)
    if not levels:
        return str(base)
    return _bounded(f"{base} {'−' if per_level < 0 else '+'} {abs(per_level)} × {levels}", line)


def _bounded(text: str, line: ExperienceLine, most: int | None = None) -> str:
    """Name the bound that a sum has reached, since it then does not add up as written."""
    if line.worked_out == most:
        return _("{sum}, at most {most}", sum=text, most=most)
    return text if line.worked_out else _("{sum}, at least 0", sum=text)
