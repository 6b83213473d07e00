"""A fight's state as plain text."""

from collections.abc import Mapping, Sequence

from tracker.core.base.language import _
from tracker.core.fight import order, parries, side_morale
from tracker.core.fight.state import Combatant, Fight
from tracker.core.fight.visibility.state import View
from tracker.core.rules.steps import DECLARATION
from tracker.core.text import descriptions, words
from tracker.core.text.conditions import looks_in_words, tags
from tracker.core.text.status import morale_due_sentence, round_and_phase, round_and_step, waiting_sentence


def summary(fight: Fight) -> list[str]:
    """Return the lines that `show` prints for the GM."""
    lines = [" · ".join(filter(None, [fight.setup.title, fight.rules.name, round_and_step(fight)]))]
    lines += [waiting_sentence(fight, order.waiting(fight))]
    if not fight.ended:
        sides = side_morale.morale_by_side(fight).values()
        lines += [morale_due_sentence(morale) for morale in sides if morale.due]
    return lines + _sides(fight, {})


def view_summary(view: View) -> list[str]:
    """Return the lines that `show` prints for a player."""
    fight = view.fight
    lines = [" · ".join(filter(None, [fight.setup.title, round_and_phase(fight)]))]
    if (waiting := order.waiting(fight)) or fight.ended or fight.step == DECLARATION:
        lines.append(waiting_sentence(fight, waiting))
    return lines + _sides(fight, view.veiled)


def _sides(fight: Fight, veiled: Mapping[str, Sequence[str]]) -> list[str]:
    width, lines = max((len(combatant.name) for combatant in fight.combatants), default=0), []
    for side in fight.sides:
        lines += ["", side]
        for combatant in fight.combatants:
            if combatant.sheet.side != side:
                continue
            if combatant.id in veiled:
                looks = (
                    veiled[combatant.id]
                    if combatant.status == "active"
                    else [combatant.status, *veiled[combatant.id]]
                )
                lines.append(f"  {combatant.name:{width}}  {looks_in_words(looks)}")
            else:
                lines.append(_row(fight, combatant, width))
    return lines


def _row(fight: Fight, combatant: Combatant, width: int) -> str:
    left = f"{words.number(combatant.hits_left)}/{combatant.sheet.hits}"
    cells = [
        f"  {combatant.name:{width}}",
        f"{left:>9}",
        f"{_('AT')} {combatant.sheet.at:<2}",
        f"{_('DB')} {combatant.sheet.db:<3}",
    ]
    if combatant.fighting:
        plan, intent = combatant.declaration, combatant.turn.intent
        cells.append(descriptions.plan_in_words(plan, combatant.sheet, lambda who: fight[who].name, intent))
        if points := parries.parry_points(fight, combatant):
            cells.append(_("parry {n}", n=points))
    return "  ".join([*cells, ", ".join(tag.text for tag in tags(fight, combatant))]).rstrip()
