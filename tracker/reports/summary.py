"""A fight's state as plain text."""

from tracker.base.language import _
from tracker.fight import guard, order, spirits
from tracker.fight.state import Combatant, Fight
from tracker.text import plans, words
from tracker.text.conditions import tags
from tracker.text.status import due_notice, moment, waiting_sentence


def summary(fight: Fight) -> list[str]:
    lines = [" · ".join(filter(None, [fight.setup.title, fight.rules.name, moment(fight)]))]
    lines += [waiting_sentence(fight, order.waiting(fight))]
    lines += [due_notice(spirit) for spirit in spirits.spirits(fight).values() if spirit.due]
    width = max((len(one.name) for one in fight.combatants), default=0)
    for side in fight.sides:
        lines += ["", side]
        lines += [_row(fight, one, width) for one in fight.combatants if one.sheet.side == side]
    return lines


def _row(fight: Fight, one: Combatant, width: int) -> str:
    left = f"{words.number(one.sheet.hits - one.wounds.hits)}/{one.sheet.hits}"
    cells = [
        f"  {one.name:{width}}",
        f"{left:>9}",
        f"{_('AT')} {one.sheet.at:<2}",
        f"{_('DB')} {one.sheet.db:<3}",
    ]
    if one.fighting:
        target = one.declaration.target and fight[one.declaration.target].name
        cells.append(plans.declaration(one.declaration, one.sheet, target))
        cells += [_("parry {n}", n=points)] if (points := guard.all_points(fight, one)) else []
    return "  ".join([*cells, ", ".join(tag.text for tag in tags(fight, one))]).rstrip()
