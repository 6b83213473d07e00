"""Choosing a target."""

from collections.abc import Callable, Sequence
from functools import partial

from tracker.core.base.language import _
from tracker.core.fight.places import distance, obstacle_for
from tracker.core.fight.sheet import Weapon
from tracker.core.fight.state import Combatant
from tracker.core.fight.targeting import Purpose, friends, possible_targets
from tracker.core.session.overview import Overview
from tracker.core.text.conditions import tags
from tracker.core.text.places import reach_in_words
from tracker.core.text.words import number
from tracker.ui.modals.picker import Choice, Picker


def target_picker(
    overview: Overview,
    combatant: Combatant,
    choose: Callable[[str], None],
    *,
    purpose: Purpose = "attack",
    weapon: Weapon | None = None,
    also: Sequence[Choice] = (),
) -> Picker:
    """List the combatant's possible targets, and then `also`. `choose` gets the name.

    Foes in sight and within reach come first, and among equals the likeliest.
    `weapon` is the one in hand unless given.
    """
    fight = overview.fight
    if weapon is None and purpose == "attack":
        weapon = combatant.weapon
    elif weapon is None and (spell := combatant.sheet.spell(combatant.declaration.spell)):
        weapon = combatant.sheet.weapon(spell.weapon)

    def is_foe(target: Combatant) -> bool:
        return fight.engaged(target) and not friends(combatant, target)

    def remoteness(target: Combatant) -> tuple[int, ...]:
        if not is_foe(target):
            return (2,)
        is_barred = bool(weapon and obstacle_for(fight, combatant, target, weapon))
        return target.sheet.hidden, is_barred, distance(combatant, target)

    def choice(target: Combatant) -> Choice:
        reach = reach_in_words(fight, combatant, target, weapon if is_foe(target) else None)
        return Choice(target.name, partial(choose, target.name), _detail(overview, combatant, target, reach))

    targets = possible_targets(fight, combatant, purpose)
    if purpose != "heal":
        targets.sort(key=remoteness)
    return Picker(_("{who}'s target", who=combatant.name), [*map(choice, targets), *also])


def _detail(overview: Overview, combatant: Combatant, target: Combatant, reach: str) -> str:
    hits = f"{number(target.hits_left)}/{target.sheet.hits}"
    details = [overview.veiled.get(target.id, hits), reach]
    if target.fighting and target.declaration.target == combatant.id:
        details.append(_("attacks {who}", who=combatant.name))
    details += [tag.text for tag in tags(overview.fight, target)]
    return " · ".join(filter(None, details))
