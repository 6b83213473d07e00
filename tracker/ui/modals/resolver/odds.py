"""An attack's odds as small bars."""

from textual.content import Content
from textual.widgets import Static

from tracker.analysis.odds.attack import Odds
from tracker.base.language import _
from tracker.text.odds import odds_sentence, percent
from tracker.text.words import hits

_BAR_WIDTH = 13
_GAP = "  "


class OddsBars(Static):
    """Two lines: each chance in words, and its bar below."""

    def show(self, odds: Odds | None) -> None:
        if odds is None:
            self.update(Content.styled(odds_sentence(odds), "$text-muted"), layout=False)
            return
        chances = [
            (_("Fumble"), odds.fumble, "$error"),
            (_("Hit"), odds.hit, "$success"),
            (_("Critical"), odds.critical, "$warning"),
            (_("Out"), odds.out, "$accent"),
        ]
        labels = [_label(name, chance) for name, chance, _colour in chances]
        labels.append(Content.styled(f"~{hits(round(odds.mean_hits))}", "$text-muted"))
        bars = [_bar(chance, colour) for _name, chance, colour in chances]
        self.update(
            Content.assemble(Content(_GAP).join(labels), "\n", Content(_GAP).join(bars)), layout=False
        )

    def clear(self) -> None:
        self.update(layout=False)


def _label(name: str, chance: float) -> Content:
    return Content.assemble((name, "$text-muted"), " ", percent(chance)).truncate(_BAR_WIDTH, pad=True)


def _bar(chance: float, colour: str) -> Content:
    """Whatever can happen at all has at least one cell."""
    filled = max(1, round(chance * _BAR_WIDTH)) if chance else 0
    return Content.assemble(("━" * filled, colour), ("─" * (_BAR_WIDTH - filled), "$foreground 20%"))
