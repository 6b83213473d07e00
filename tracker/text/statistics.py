"""The tally and the statistics in words, for the screen and for documents alike."""

from collections import Counter
from typing import NamedTuple

from tracker.analysis.statistics.dice import ENOUGH, DiceStatistics
from tracker.analysis.statistics.progress import Series, SideProgress
from tracker.analysis.statistics.tally import Exchange, Score, Tally, Victim
from tracker.base.language import N_, _

NOTHING = "–"

_ROLLERS = {"table": N_("table"), "tracker": N_("tracker")}
_VERDICTS = {
    "too-few": N_("too few to tell"),
    "ordinary": N_("nothing unusual"),
    "high": N_("unusually high"),
    "low": N_("unusually low"),
    "uneven": N_("unusually uneven"),
}


class Table(NamedTuple):
    """`numeric` has the places of the columns that are set flush right."""

    head: list[str]
    rows: list[list[str]]
    numeric: tuple[int, ...] = ()


def earners(tally: Tally) -> list[Score]:
    """Across fights, foes of one name are not one creature, so only the player characters are listed."""
    players = [each for each in tally.scores if each.player]
    return players if players and tally.fights > 1 else tally.scores


def tally_table(tally: Tally) -> Table:
    head = [
        *(_("Name"), _("Hits given"), _("Hits taken"), _("Criticals given"), _("Criticals taken")),
        *(_("Spells"), _("Fumbles"), _("Healing given"), _("Healing received")),
    ]
    rows = [
        [
            *(each.name, _hits(each.given) if tally.complete else "?", _hits(each.taken)),
            *(_severities(each.given.criticals), _severities(each.taken.criticals), _spells(each.spells)),
            *(str(count or NOTHING) for count in (each.fumbles, each.given.healing, each.taken.healing)),
        ]
        for each in earners(tally)
    ]
    return Table(head, rows, numeric=(1, 2, 6, 7, 8))


def victims_table(tally: Tally) -> Table:
    rows = [
        [each.name, _victims(each.kills), _victims(each.knockouts)]
        for each in earners(tally)
        if each.kills or each.knockouts
    ]
    return Table([_("Name"), _("Killed"), _("Left unconscious")], rows)


def tally_legend() -> str:
    return _("Hits after a plus sign were lost later, to bleeding or poison. 2×L3 is two spells of level 3.")


def _hits(exchange: Exchange) -> str:
    return f"{exchange.hits} +{exchange.bled}" if exchange.bled else str(exchange.hits or NOTHING)


def _severities(criticals: Counter[str]) -> str:
    return " ".join(f"{count}×{severity}" for severity, count in sorted(criticals.items())) or NOTHING


def _spells(spells: Counter[int]) -> str:
    return (
        " ".join(_("{n}×L{level}", n=count, level=level) for level, count in sorted(spells.items()))
        or NOTHING
    )


def _victims(victims: list[Victim]) -> str:
    named = (
        each.name if each.level is None else _("{name} (level {level})", name=each.name, level=each.level)
        for each in victims
    )
    return ", ".join(named) or NOTHING


def dice_table(lucks: list[DiceStatistics]) -> Table:
    head = [_("Name"), _("Rolled by"), _("Dice"), _("Mean"), _("Fair mean"), _("Verdict")]
    rows = [
        [
            *(
                each.name or _("(everyone)"),
                _(_ROLLERS[each.roller]),
                str(len(each.faces)),
                f"{each.mean:.0f}",
            ),
            *("{:.0f}–{:.0f}".format(*each.fair_range), _(_VERDICTS[each.verdict])),
        ]
        for each in lucks
    ]
    return Table(head, rows, numeric=(2, 3, 4))


def dice_legend() -> str:
    return _(
        "The mean of so many fair dice lies in the range shown 99 times in 100. Fewer than {n} dice tell "
        "nothing, and fair dice look unusual up to one time in 50.",
        n=ENOUGH,
    )


def course_legend() -> str:
    return _(
        "Strength is the share of a side's hits that is still in the fight. "
        "Morale is the mean chance to hold, of those who would have to check."
    )


def first_and_last(series: Series, unit: str = "") -> str:
    """`96 → 40`."""
    values = [each for each in series if each is not None]
    return f"{values[0]}{unit} → {values[-1]}{unit}" if values else NOTHING


class Measure(NamedTuple):
    caption: str
    series: Series
    top: int


def measures(fortune: SideProgress) -> list[Measure]:
    """Those of a side for which there is anything to show."""
    fighting, strength, morale = fortune.fighting, fortune.strength, fortune.morale
    found = [
        Measure(
            _("Fighting: {change}", change=first_and_last(fighting)),
            fighting,
            max(filter(None, fighting), default=1),
        ),
        Measure(_("Strength: {change}", change=first_and_last(strength, "%")), strength, 100),
        Measure(_("Morale: {change}", change=first_and_last(morale, "%")), morale, 100),
    ]
    return [each for each in found if any(value is not None for value in each.series)]
