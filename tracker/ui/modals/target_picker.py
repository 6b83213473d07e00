"""Choosing a target."""

from collections.abc import Callable, Sequence
from functools import partial

from tracker.core.base.language import _
from tracker.core.fight.state import Combatant
from tracker.core.fight.targeting import Purpose, possible_targets
from tracker.core.session.overview import Overview
from tracker.core.text.conditions import tags
from tracker.core.text.words import number
from tracker.ui.modals.picker import Choice, Picker


def target_picker(
    overview: Overview,
    combatant: Combatant,
    choose: Callable[[str], None],
    *,
    purpose: Purpose = "attack",
    also: Sequence[Choice] = (),
) -> Picker:
    """List the combatant's possible targets, the likeliest first, and then `also`. `choose` gets the name."""
    choices = [
        Choice(target.name, partial(choose, target.name), _detail(overview, combatant, target))
        for target in possible_targets(overview.fight, combatant, purpose)
    ]
    return Picker(_("{who}'s target", who=combatant.name), [*choices, *also])


def _detail(overview: Overview, combatant: Combatant, target: Combatant) -> str:
    hits = f"{number(target.hits_left)}/{target.sheet.hits}"
    details = [overview.veiled.get(target.id, hits)]
    if target.fighting and target.declaration.target == combatant.id:
        details.append(_("attacks {who}", who=combatant.name))
    details += [tag.text for tag in tags(overview.fight, target)]
    return " · ".join(filter(None, details))
