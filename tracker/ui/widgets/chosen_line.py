"""The line under the cards, with what the chosen card has no room for."""

from collections.abc import Sequence

from textual.content import Content

from tracker.base.language import _
from tracker.session.cards import CardData
from tracker.session.sliders import SliderOdds
from tracker.text.odds import percent
from tracker.ui.widgets.badges import badges_in_brief
from tracker.ui.widgets.lines import MUTED, Lines, spread

_BARS = "▁▂▃▄▅▆▇█"


class ChosenLine(Lines):
    """Names the chosen combatant, its parry and its conditions, and shows the odds along its slider."""

    def __init__(self) -> None:
        super().__init__()
        self._card: CardData | None = None
        self._slider = 0
        self._odds: SliderOdds | None = None

    def show(self, card: CardData | None, slider: int, odds: SliderOdds | None) -> None:
        self._card, self._slider, self._odds = card, slider, odds
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        card, width = self._card, self.size.width
        if not (card and width):
            self.show_lines([])
            return
        facts = [card.name]
        if card.sliders and (slider := card.sliders[self._slider]).points:
            facts.append(_("parry {points}", points=slider.points))
        left = Content.assemble((facts[0], "bold"), *((f" · {fact}", MUTED) for fact in facts[1:]))
        badges = badges_in_brief(card.badges, max(1, width - left.cell_length - 1))
        room = width - left.cell_length - badges.cell_length - 3
        forms = (_odds_text(self._odds, charts=charts) for charts in (True, False)) if self._odds else ()
        odds = next((form for form in forms if form.cell_length <= room), Content())
        self.show_lines([spread(Content.assemble(left, " ", badges), odds, width)])


def _odds_text(odds: SliderOdds, *, charts: bool) -> Content:
    """Two small charts that run as the slider does, with its own position marked."""
    parts = []
    for label, chances, colour in ((_("deals"), odds.deals, "$success"), (_("takes"), odds.takes, "$error")):
        if (chance := chances[odds.here]) is not None:
            chart = _chart(chances, odds.here, colour) if charts else ""
            parts.append(Content.assemble((f" {label} ", MUTED), chart, (f"{percent(chance):>4}", "bold")))
    return Content.assemble((f"{_('Critical')}:", MUTED), *parts) if parts else Content()


def _chart(chances: Sequence[float | None], here: int, colour: str) -> Content:
    bars = "".join(_BARS[round((chance or 0) * (len(_BARS) - 1))] for chance in chances)
    return Content.styled(bars + " ", colour).stylize("$accent", here, here + 1)
