"""The morale gauge of each side."""

from tracker.base.language import _
from tracker.fight import side_morale
from tracker.fight.side_morale import SideMorale
from tracker.rules import morale
from tracker.rules.morale import Chances
from tracker.rules.sums import total
from tracker.session.overview import Overview
from tracker.text import descriptions
from tracker.text.sums import part_name
from tracker.text.words import signed, term
from tracker.ui.kit.ink import Line, Span, clipped, fit, flowed, paragraph, width_of
from tracker.ui.panes.gauges import MORALE_BANDS, morale_bar


def checking_sides(outlook: Overview) -> list[SideMorale]:
    """Those with a check due first."""
    everyone = outlook.fight.roster.values()
    found = [
        spirit
        for side, spirit in outlook.morale.items()
        if spirit.checkers
        or any(one.sheet.side == side and not one.removed and side_morale.has_morale(one) for one in everyone)
    ]
    return sorted(found, key=lambda each: (not each.due, not each.checkers))


def _typical(outlook: Overview, spirit: SideMorale) -> Chances:
    """Of the member with the middle score; the cards have each one's own."""
    return morale.chances(outlook.fight.rules.morale, spirit.score, total(spirit.parts))


def _strength(outlook: Overview, spirit: SideMorale) -> str:
    standing, used, most = spirit.strength.standing, spirit.checks, outlook.fight.rules.morale.checks
    strength = _("{n} of {all}", n=standing, all=standing + spirit.strength.out)
    return f"{strength} · " + _("checks {used}/{most}", used=used, most=most) if spirit.checkers else strength


def morale_lines(outlook: Overview, width: int) -> list[Line]:
    lines: list[Line] = []
    for spirit in checking_sides(outlook):
        lines += flowed(
            [[Span(clipped(spirit.side, width), "foe")], [Span(_strength(outlook, spirit), "dim")]],
            width,
            " ",
        )
        if not spirit.checkers:
            lines.append([Span(_("Nobody can check."), "dim")])
            continue
        chances = _typical(outlook, spirit)
        lines.append(morale_bar(chances, width))
        outcomes = ("holds", "withdraws", "flees", "surrenders")
        bands = zip(MORALE_BANDS, outcomes, chances, strict=True)
        lines += flowed(
            [
                [Span(glyph, tone), Span(f" {term(name)} {n}%")]
                for (glyph, tone), name, n in bands
                if n or name == "holds"
            ],
            width,
        )
        lines += flowed(
            [[Span(f"{signed(each.value)} {part_name(each)}", "dim")] for each in spirit.parts], width
        )
        if spirit.due:
            lines += paragraph(
                _("Check due: {reasons}", reasons=", ".join(map(descriptions.morale_reason, spirit.due))),
                width,
                "key",
            )
    return lines or paragraph(_("Nobody here checks morale."), width, "dim")


def morale_brief(outlook: Overview, width: int) -> Line:
    """The side that matters most, in one line for a small screen."""
    spirit = next(iter(checking_sides(outlook)), None)
    if spirit is None or not spirit.checkers:
        return []
    chances = _typical(outlook, spirit)
    line = [
        Span(f" {_('Morale')} ", "title"),
        Span(clipped(spirit.side, 14) + " ", "foe"),
        *morale_bar(chances, 12),
        Span(f" {term('holds')} {chances.holds}% "),
        Span(f"· {_strength(outlook, spirit)} ", "dim"),
    ]
    return fit(line, min(width, width_of(line)))
