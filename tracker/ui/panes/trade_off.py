"""What each position of the chosen slider does to the chances of a critical."""

from collections.abc import Sequence

from tracker.analysis.odds.slider import slider_odds
from tracker.base.language import _
from tracker.fight import parries
from tracker.fight.state import Combatant, Fight
from tracker.tables.table_set import TableSet
from tracker.text.odds import percent
from tracker.ui.kit.ink import Line, Span
from tracker.ui.panes.gauges import column_of, points_at

_BARS = "▁▂▃▄▅▆▇█"
_POSITIONS = 7


def trade_off(fight: Fight, shelf: TableSet, one: Combatant, slider: int) -> Line:
    """Two small charts that run as the slider does, with its own position marked."""
    parry = parries.sliders(fight, one)[slider]
    points, most = parries.effective_points(fight, one, parry), parries.max_points(fight, one, parry)
    positions = [points_at(column, _POSITIONS, most) for column in range(_POSITIONS)]
    here = column_of(points, _POSITIONS, most)
    positions[here] = points
    deals, takes = zip(*slider_odds(fight, shelf, one, parry, positions), strict=True)
    charts = [*_chart(_("deals"), deals, here, "good"), *_chart(_("takes"), takes, here, "harm")]
    return [Span(f" {_('Critical')}: ", "dim"), *charts] if charts else []


def _chart(label: str, chances: Sequence[float | None], here: int, tone: str) -> Line:
    if (now := chances[here]) is None:
        return []
    bars = "".join(_BARS[round((each or 0) * (len(_BARS) - 1))] for each in chances)
    return [
        Span(f"{label} ", "dim"),
        Span(bars[:here], tone),
        Span(bars[here], "key"),
        Span(bars[here + 1 :], tone),
        Span(f" {percent(now):>4} ", "strong"),
    ]
