"""The round's steps, and the action group in which each action falls."""

from typing import Literal

from tracker.core.rules.ruleset import RoundRules
from tracker.core.rules.terms import Action, SpellKind

Phase = Literal["declaration", "conflict", "movement", "combat"]

# Steps are numbered through the round. Each action group has two: with the initiative, and without.
DECLARATION, CONFLICT, MOVEMENT = 0, 1, 2
LAST_STEP = 10


def step_of(group: int, initiative: bool) -> int:
    """Return the step in which an action group acts. Group 0 is the movement phase."""
    if group == 0:
        return MOVEMENT
    later_step = MOVEMENT + 2 * group
    return later_step - 1 if initiative else later_step


def group_of(step: int) -> int:
    """Return the action group of a step, or 0 before the combat phase."""
    return max(0, (step - 1) // 2)


def with_initiative(step: int) -> bool:
    """Return whether the side with the initiative acts in this step."""
    return step > MOVEMENT and step % 2 == 1


def phase_of(step: int) -> Phase:
    early: tuple[Phase, ...] = ("declaration", "conflict", "movement")
    return early[step] if step <= MOVEMENT else "combat"


def action_group(rules: RoundRules, action: Action, stars: int, kind: SpellKind) -> int | None:
    """Return the action group of an action: 0 for moving, and None for holding."""
    match action:
        case "hold":
            return None
        case "move":
            return 0
        case "use" | "pickup":
            return group_of(LAST_STEP)
        case "melee":
            return rules.melee
        case "missile":
            return rules.missile
        case "power-word":
            return rules.power_word
        case "spell":
            if kind == "support":
                return rules.support_spell
            return rules.quick_spell if stars >= rules.quick_stars else rules.spell


def haste_groups(rules: RoundRules, haste: int) -> tuple[int, ...]:
    """Return the action groups in which a hasted combatant acts. Without haste there are none."""
    if haste < 2:
        return ()
    return rules.double_haste if haste == 2 else rules.triple_haste
