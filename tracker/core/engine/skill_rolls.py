"""Skill rolls, for manoeuvres, flights and conflicts."""

from tracker.core.base.language import _
from tracker.core.commands import options
from tracker.core.engine.draft import Draft, RollsOption
from tracker.core.fight.events import Attempt
from tracker.core.fight.modifiers import skill_modifiers
from tracker.core.fight.names import find
from tracker.core.fight.state import Combatant
from tracker.core.rules.sums import Part, Sum, change_penalty, nonzero, total


def skill_attempt(
    draft: Draft, combatant: Combatant, parts: Sum, prompt: str, key: RollsOption = options.ROLL
) -> Attempt:
    """Make an open-ended skill roll with these modifiers, and those for the roller's wounds."""
    parts += skill_modifiers(draft.fight, combatant)
    roll = draft.roll(key, "open", combatant, prompt)
    return Attempt(combatant.id, roll.total + total(parts), roll, nonzero(parts))


def skill_bonus(combatant: Combatant, skill: int | str) -> int:
    """Return the bonus of a skill that is given as a number, or by its name on the sheet."""
    if isinstance(skill, int):
        return skill
    missing = _("{who} has no skill called “{name}”.", who=combatant.name, name="{name}")
    return find(skill, combatant.sheet.skills, lambda known: known.name, missing).bonus if skill else 0


def skill_roll(
    draft: Draft,
    combatant: Combatant,
    skill: int,
    mod: int = 0,
    key: RollsOption = options.ROLL,
    terms: str = "",
) -> Attempt:
    """Roll for a manoeuvre, with any penalty for a late change. The question for it names its `terms`."""
    penalty = 0
    if old_action := combatant.turn.changed_from:
        penalty = change_penalty(
            draft.fight.rules.change_of_action, old_action, combatant.declaration.action, manoeuvre=True
        )
    parts = (Part("skill", skill), Part("change", penalty), Part("gm", mod))
    prompt = _("{who}'s manoeuvre", who=combatant.name)
    return skill_attempt(draft, combatant, parts, f"{prompt} ({terms})" if terms else prompt, key)
