"""Choosing a target."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tracker.base.language import _
from tracker.fight.state import Combatant, Fight
from tracker.session.targets import rank_targets
from tracker.text.conditions import tags
from tracker.text.words import number
from tracker.ui.kit.picker import Choice, Picker
from tracker.ui.kit.stage import Stage


def pick_target(
    stage: Stage,
    fight: Fight,
    one: Combatant,
    choose: Callable[[str], None],
    *,
    itself: bool = False,
    also: Sequence[Choice] = (),
    veiled: Mapping[str, str] | None = None,
) -> None:
    """`choose` gets the name. `itself` offers the chooser too, as for a spell. `veiled` is an Outlook's."""

    def detail(other: Combatant) -> str:
        left = f"{number(other.sheet.hits - other.wounds.hits)}/{other.sheet.hits}"
        attacks = [_("attacks {who}", who=one.name)] * (other.fighting and other.declaration.target == one.id)
        health = (veiled or {}).get(other.id, left)
        return " · ".join(filter(None, [health, *attacks, *(tag.text for tag in tags(fight, other))]))

    there = (
        each for each in rank_targets(fight, one) if fight.arrived(each) and (itself or each.id != one.id)
    )
    choices = [Choice(each.name, partial(choose, each.name), detail(each)) for each in there]
    stage.open(Picker(stage, _("{who}'s target", who=one.name), [*choices, *also]))
