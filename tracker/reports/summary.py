"""A fight's state as plain text."""

from collections.abc import Mapping, Sequence

from tracker.base.language import _
from tracker.fight import order, parries, side_morale
from tracker.fight.state import Combatant, Fight
from tracker.fight.views import View
from tracker.text import descriptions, words
from tracker.text.conditions import looks_in_words, tags
from tracker.text.status import due_notice, moment, public_moment, waiting_sentence


def summary(fight: Fight) -> list[str]:
    lines = [" · ".join(filter(None, [fight.setup.title, fight.rules.name, moment(fight)]))]
    lines += [waiting_sentence(fight, order.waiting(fight))]
    lines += [due_notice(spirit) for spirit in side_morale.morale_by_side(fight).values() if spirit.due]
    return lines + _sides(fight, {})


def view_summary(view: View) -> list[str]:
    """For a player."""
    fight = view.fight
    lines = [" · ".join(filter(None, [fight.setup.title, public_moment(fight)]))]
    if (waiting := order.waiting(fight)) or fight.ended or not fight.step:
        lines.append(waiting_sentence(fight, waiting))
    return lines + _sides(fight, view.veiled)


def _sides(fight: Fight, veiled: Mapping[str, Sequence[str]]) -> list[str]:
    width, lines = max((len(one.name) for one in fight.combatants), default=0), []
    for side in fight.sides:
        lines += ["", side]
        for one in (one for one in fight.combatants if one.sheet.side == side):
            if one.id in veiled:
                looks = looks_in_words([one.status] * (one.status != "active") + [*veiled[one.id]])
                lines.append(f"  {one.name:{width}}  {looks}")
            else:
                lines.append(_row(fight, one, width))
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
        cells.append(descriptions.declaration(one.declaration, one.sheet, target))
        cells += [_("parry {n}", n=points)] if (points := parries.parry_points(fight, one)) else []
    return "  ".join([*cells, ", ".join(tag.text for tag in tags(fight, one))]).rstrip()
