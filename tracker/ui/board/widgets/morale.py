"""The morale pane: a gauge for each side."""

from typing import NamedTuple

from textual.content import Content

from tracker.core.base.language import _
from tracker.core.fight import side_morale
from tracker.core.rules import morale
from tracker.core.rules.morale import Chances
from tracker.core.rules.sums import Sum, total
from tracker.core.session.overview import Overview
from tracker.core.text import descriptions
from tracker.core.text.sums import part_name
from tracker.core.text.words import signed, term
from tracker.ui.board.widgets.pane import Move, Pane, distance
from tracker.ui.widgets.gauges import MORALE_BANDS, morale_bar
from tracker.ui.widgets.lines import MUTED, flowed, spread, wrapped


class SideGauge(NamedTuple):
    """A side's morale. `chances` are those of the member with the middle score, or None if nobody checks."""

    side: str
    party: bool
    standing: int
    members: int
    checks: int
    most_checks: int
    chances: Chances | None
    modifiers: Sum
    due: tuple[str, ...]


def side_gauges(overview: Overview) -> list[SideGauge]:
    """Return a gauge for each side that has morale, those with a check due first."""
    fight, rules = overview.fight, overview.fight.rules.morale
    gauges = [
        SideGauge(
            side=name,
            party=name in overview.party_sides,
            standing=side.strength.standing,
            members=side.strength.standing + side.strength.out,
            checks=side.checks,
            most_checks=rules.checks,
            chances=morale.chances(rules, side.score, total(side.parts)) if side.checkers else None,
            modifiers=side.parts,
            due=side.due,
        )
        for name, side in overview.morale.items()
        if side.checkers
        or any(member.sheet.side == name and side_morale.has_morale(member) for member in fight.combatants)
    ]
    return sorted(gauges, key=lambda gauge: (not gauge.due, gauge.chances is None))


class MoralePane(Pane):
    """Shows how a check would go for each side, why, and whether one is due."""

    def __init__(self) -> None:
        super().__init__(_("Morale"))
        self._gauges: list[SideGauge] | None = None
        self._top = 0

    def show(self, gauges: list[SideGauge]) -> None:
        if gauges != self._gauges:
            self._gauges = gauges
            self.draw()

    def move(self, move: Move) -> None:
        self._top += distance(move, self.size.height - 1, len(self._all_lines()))
        self.draw()

    def draw(self) -> None:
        if not (height := self.size.height):
            return
        lines = self._all_lines()
        self.styles.height = len(lines) + self.styles.gutter.height
        self._top = max(0, min(self._top, len(lines) - height))
        more = len(lines) - self._top - height
        self.border_subtitle = _("↓ {n} more", n=more) if more > 0 else None
        self.show_lines(lines[self._top :])

    def _all_lines(self) -> list[Content]:
        width = self.size.width
        lines = [line for gauge in self._gauges or () for line in (Content(), *_side_lines(gauge, width))]
        return lines[1:] or wrapped(Content.styled(_("Nobody here checks morale."), MUTED), width)


def _side_lines(gauge: SideGauge, width: int) -> list[Content]:
    strength = Content.styled(_("{n} of {all}", n=gauge.standing, all=gauge.members), MUTED)
    lines = [
        spread(Content.styled(gauge.side, "bold $party" if gauge.party else "bold $foe"), strength, width)
    ]
    if gauge.chances is None:
        return lines + wrapped(Content.styled(_("Nobody can check."), MUTED), width)
    lines.append(morale_bar(gauge.chances, width))
    if gauge.due:
        due = _("Check due: {reasons}", reasons=", ".join(map(descriptions.morale_reason, gauge.due)))
        lines += wrapped(Content.styled(due, "bold $warning"), width)
    for (outcome, band), chance in zip(MORALE_BANDS.items(), gauge.chances, strict=True):
        if chance or outcome == "holds":
            lines.append(spread(Content.assemble(band, " ", term(outcome)), Content(f"{chance}%"), width))
    notes = [f"{signed(part.value)} {part_name(part)}" for part in gauge.modifiers]
    notes.append(_("checks {used}/{most}", used=gauge.checks, most=gauge.most_checks))
    return lines + flowed((Content.styled(note, MUTED) for note in notes), width)
