"""An attack's odds as small bars."""

from collections.abc import Mapping

from textual.content import Content
from textual.widgets import Static

from tracker.core.base.language import _
from tracker.core.odds.attack import Odds
from tracker.core.text.odds import odds_sentence, percent
from tracker.core.text.words import hits, names

_BAR_WIDTH = 13
_GAP = "  "
_NAME_WIDTH = 18
_MOST_LINES = 5


class OddsBars(Static):
    """Each chance in words, and its bar below. Several targets get a line each instead, or share one."""

    def show(self, by_target: Mapping[str, Odds | None]) -> None:
        if len(by_target) > 1:
            self.update(_target_lines(by_target))
        else:
            self._show_bars(*by_target.values())

    def _show_bars(self, odds: Odds | None) -> None:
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
        labels.append(_mean_hits(odds))
        bars = [_bar(chance, colour) for _name, chance, colour in chances]
        self.update(
            Content.assemble(Content(_GAP).join(labels), "\n", Content(_GAP).join(bars)), layout=False
        )

    def clear(self, *, several: bool) -> None:
        self.set_class(several, "-several")
        self.update(layout=False)


def _target_lines(by_target: Mapping[str, Odds | None]) -> Content:
    """Return the chance of a fumble, which all share, and a line for each set of targets with equal odds."""
    alike: dict[Odds | None, list[str]] = {}
    for name, odds in by_target.items():
        alike.setdefault(odds, []).append(name)
    lines = [_label(_("Fumble"), odds.fumble) for odds in alike if odds][:1]
    for odds, targets in list(alike.items())[:_MOST_LINES]:
        cells = [Content(names(targets, most=2)).truncate(_NAME_WIDTH, ellipsis=True, pad=True)]
        if odds:
            chances = ((_("Hit"), odds.hit), (_("Critical"), odds.critical), (_("Out"), odds.out))
            cells += [*(_label(name, chance) for name, chance in chances), _mean_hits(odds)]
        else:
            cells.append(Content.styled(odds_sentence(odds), "$text-muted"))
        lines.append(Content(" ").join(cells))
    if left_out := [name for targets in list(alike.values())[_MOST_LINES:] for name in targets]:
        lines.append(Content.styled(f"… {names(left_out, most=3)}", "$text-muted"))
    return Content("\n").join(lines)


def _mean_hits(odds: Odds) -> Content:
    return Content.styled(f"~{hits(round(odds.mean_hits))}", "$text-muted")


def _label(name: str, chance: float) -> Content:
    return Content.assemble((name, "$text-muted"), " ", percent(chance)).truncate(_BAR_WIDTH, pad=True)


def _bar(chance: float, colour: str) -> Content:
    """Whatever can happen at all has at least one cell."""
    filled = max(1, round(chance * _BAR_WIDTH)) if chance else 0
    return Content.assemble(("━" * filled, colour), ("─" * (_BAR_WIDTH - filled), "$foreground 20%"))
