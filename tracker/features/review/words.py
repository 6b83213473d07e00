"""The tally and the statistics in words, for the screen and for documents alike."""

from collections import Counter
from typing import NamedTuple

from tracker.core.base.language import N_, _
from tracker.core.documents.table import NOTHING, Table
from tracker.core.experience.points import KINDS, ExperienceLine, Kind
from tracker.core.text.experience import describe, line_sum
from tracker.features.review.dice_statistics import ENOUGH_DICE, DiceStatistics
from tracker.features.review.progress import Series, SideProgress
from tracker.features.review.tally import Exchange, Score, Tally, Victim

_NARROW = 6  # the columns of experience that fit into a small window beside the names

_ROLLERS = {"table": N_("table"), "tracker": N_("tracker")}
_EXPERIENCE_PARTS: dict[Kind, str] = {
    "hits_taken": N_("Hits"),
    "critical_taken": N_("Crits taken"),
    "critical_given": N_("Crits given"),
    "kill": N_("Kills"),
    "rout": N_("Routs"),
    "spell": N_("Spells"),
    "award": N_("Awards"),
    "scale": N_("Scale"),
}
_VERDICTS = {
    "too-few": N_("too few to tell"),
    "ordinary": N_("nothing unusual"),
    "high": N_("unusually high"),
    "low": N_("unusually low"),
    "uneven": N_("unusually uneven"),
}


def _listed_scores(tally: Tally) -> list[Score]:
    """Return the scores to list. Across fights these are the players' only, since foes share names."""
    players = [score for score in tally.scores if score.player]
    return players if players and tally.fights > 1 else tally.scores


def tally_table(tally: Tally) -> Table:
    head = [
        _("Name"), _("Hits given"), _("Hits taken"), _("Criticals given"), _("Criticals taken"),
        _("Spells"), _("Fumbles"), _("Healing given"), _("Healing received"),
    ]  # fmt: skip
    rows = [
        [
            score.name,
            _hits(score.given) if tally.complete else "?",
            _hits(score.taken),
            _severities(score.given.criticals),
            _severities(score.taken.criticals),
            _spells(score.spells),
            *(str(count or NOTHING) for count in (score.fumbles, score.given.healing, score.taken.healing)),
        ]
        for score in _listed_scores(tally)
    ]
    return Table(head, rows, numeric=(1, 2, 6, 7, 8))


def narrow_tally_tables(tally: Tally) -> list[Table]:
    """Return the tally's table in two narrower ones: hits and criticals, and the rest."""
    whole = tally_table(tally)
    return [_with_columns(whole, (0, 1, 2, 3, 4)), _with_columns(whole, (0, 5, 6, 7, 8))]


def _with_columns(table: Table, indexes: tuple[int, ...]) -> Table:
    """Return these columns of the table, without the rows that have nothing in them."""
    head, *rows = ([row[index] for index in indexes] for row in (table.head, *table.rows))
    numeric = tuple(new for new, old in enumerate(indexes) if old in table.numeric)
    return Table(head, [row for row in rows if set(row[1:]) != {NOTHING}], numeric)


def victims_table(tally: Tally) -> Table:
    rows = [
        [score.name, _victims(score.kills), _victims(score.knockouts)]
        for score in _listed_scores(tally)
        if score.kills or score.knockouts
    ]
    return Table([_("Name"), _("Killed"), _("Left unconscious")], rows)


def experience_table(tally: Tally) -> Table:
    """Return each character's points, with a column for each kind that anyone has. Players get no rows."""
    parts = [
        (score.name, score.experience_parts) for score in tally.scores if score.player and tally.complete
    ]
    kinds = [kind for kind in KINDS if any(points[kind] for _name, points in parts)]
    head = [_("Name"), _("Experience"), *(_(_EXPERIENCE_PARTS[kind]) for kind in kinds)]
    rows = [
        [name, str(sum(points.values())), *(str(points[kind] or NOTHING) for kind in kinds)]
        for name, points in parts
    ]
    return Table(head, rows, numeric=tuple(range(1, len(head))))


def narrow_experience_tables(tally: Tally) -> list[Table]:
    """Return the table of experience in narrower ones, if it has too many columns for a small window."""
    whole = experience_table(tally)
    first, *columns = range(len(whole.head))
    return [_with_columns(whole, (first, *part)) for part in (columns[:_NARROW], columns[_NARROW:]) if part]


def experience_lines_table(tally: Tally) -> Table:
    """Return the lines behind the points. Over several fights they would be too many, and get no rows."""
    rows = [
        [score.name if index == 0 else "", describe(line), _sum_as_counted(line), str(line.points)]
        for score in (tally.scores if tally.fights == 1 else ())
        for index, line in enumerate(score.experience)
    ]
    return Table([_("Name"), _("What for"), _("Sum"), _("Points")], rows, numeric=(3,))


def _sum_as_counted(line: ExperienceLine) -> str:
    return line_sum(line) if line.overruled is None else _("the GM, for {n}", n=line.worked_out)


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
        victim.name
        if victim.level is None
        else _("{name} (level {level})", name=victim.name, level=victim.level)
        for victim in victims
    )
    return ", ".join(named) or NOTHING


def dice_owner(dice: DiceStatistics) -> str:
    return dice.name or _("(everyone)")


def dice_roller(dice: DiceStatistics) -> str:
    return _(_ROLLERS[dice.roller])


def dice_table(statistics: list[DiceStatistics]) -> Table:
    head = [_("Name"), _("Rolled by"), _("Dice"), _("Mean"), _("Fair mean"), _("Verdict")]
    rows = [
        [
            dice_owner(dice),
            dice_roller(dice),
            str(len(dice.faces)),
            f"{dice.mean:.0f}",
            "{:.0f}–{:.0f}".format(*dice.fair_range),
            _(_VERDICTS[dice.verdict]),
        ]
        for dice in statistics
    ]
    return Table(head, rows, numeric=(2, 3, 4))


def dice_legend() -> str:
    return _(
        "The mean of so many fair dice lies in the range shown 99 times in 100. Fewer than {n} dice tell "
        "nothing, and fair dice look unusual up to one time in 50.",
        n=ENOUGH_DICE,
    )


def progress_legend() -> str:
    return _(
        "Strength is the share of a side's hits that is still in the fight. "
        "Morale is the mean chance to hold, of those who would have to check."
    )


def first_and_last(series: Series, unit: str = "") -> str:
    """Return the first and the last value of a series, as in `96 → 40`."""
    values = [value for value in series if value is not None]
    return f"{values[0]}{unit} → {values[-1]}{unit}" if values else NOTHING


class Measure(NamedTuple):
    """A series to chart, on a scale from 0 to `top`."""

    caption: str
    series: Series
    top: int


def measures(side: SideProgress) -> list[Measure]:
    """Return those measures of a side that have any value to show."""
    fighting, strength, morale = side.fighting, side.strength, side.morale
    found = [
        Measure(
            _("Fighting: {change}", change=first_and_last(fighting)),
            fighting,
            max(filter(None, fighting), default=1),
        ),
        Measure(_("Strength: {change}", change=first_and_last(strength, "%")), strength, 100),
        Measure(_("Morale: {change}", change=first_and_last(morale, "%")), morale, 100),
    ]
    return [measure for measure in found if any(value is not None for value in measure.series)]
