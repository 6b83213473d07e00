"""The line under the cards, with what the chosen card has no room for."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from textual.content import Content

from tracker.core.base.language import _
from tracker.core.session.sliders import SliderOdds
from tracker.core.text.odds import percent
from tracker.ui.board.models.cards import CardData
from tracker.ui.board.widgets.badges import badges_in_brief
from tracker.ui.widgets.lines import MUTED, Lines, short_name, spread

_BARS = "▁▂▃▄▅▆▇█"
_LEAST_FOR_BADGES = 12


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
        name = Content.styled(short_name(card.name, width // 2), "bold")
        room = width - name.cell_length - 3
        odds = self._odds_within(room, badges_in_brief(card.badges, room).cell_length)
        badges = badges_in_brief(card.badges, room - odds.cell_length)
        facts = ""
        for fact in _facts(card, self._slider):
            if cell_len(f"{facts} · {fact}") <= room - odds.cell_length - badges.cell_length:
                facts += f" · {fact}"
        self.show_lines([spread(Content.assemble(name, (facts, MUTED), " ", badges), odds, width)])

    def _odds_within(self, room: int, for_badges: int) -> Content:
        """Return the odds with their charts if the badges leave room, or else the numbers alone."""
        if self._odds is None:
            return Content()
        charts, numbers = _odds_text(self._odds, charts=True), _odds_text(self._odds, charts=False)
        if charts.cell_length + for_badges <= room:
            return charts
        return numbers if numbers.cell_length + min(for_badges, _LEAST_FOR_BADGES) <= room else Content()


def _facts(card: CardData, slider: int) -> Iterator[str]:
    if card.alias:
        yield _("known as {alias}", alias=card.alias)
    if card.place:
        yield card.place
    yield from (tag.text for tag in card.supplies)
    if card.plan:
        yield card.plan
    if card.sliders and card.sliders[slider].points:
        yield _("parry {points}", points=card.sliders[slider].points)
    if card.at is not None:
        yield f"{_('AT')} {card.at}"
    if card.weapon:
        yield card.weapon


def _odds_text(odds: SliderOdds, *, charts: bool) -> Content:
    """Return the chances to deal and to take a critical, each with a chart along the slider if wanted."""
    parts = []
    for label, chances, colour in ((_("deals"), odds.deals, "$success"), (_("takes"), odds.takes, "$error")):
        if (chance := chances[odds.here]) is not None:
            chart = _chart(chances, odds.here, colour) if charts else ""
            parts.append(Content.assemble((f" {label} ", MUTED), chart, (f"{percent(chance):>4}", "bold")))
    return Content.assemble((f"{_('Critical')}:", MUTED), *parts) if parts else Content()


def _chart(chances: Sequence[float | None], here: int, colour: str) -> Content:
    bars = "".join(_BARS[round((chance or 0) * (len(_BARS) - 1))] for chance in chances)
    return Content.styled(bars + " ", colour).stylize("$accent", here, here + 1)
