"""Chances in words."""

from tracker.core.base.language import _
from tracker.core.odds.attack import Odds
from tracker.core.tables.cases import LIGHTEST_ARMOUR
from tracker.core.text.words import hits


def percent(chance: float) -> str:
    """Round a chance to a percentage, keeping 0% for the impossible and 100% for the certain."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{int(chance * 100 + 0.5)}%"


def odds_sentence(odds: Odds | None) -> str:
    """Give an attack's odds in one line of at most 66 columns."""
    if odds is None:
        return _("A printed table has no odds.")
    return _(
        "Fumble {fumble} · hit {hit} · critical {critical} · out {out} · ~{hits}",
        fumble=percent(odds.fumble),
        hit=percent(odds.hit),
        critical=percent(odds.critical),
        out=percent(odds.out),
        hits=hits(round(odds.mean_hits)),
    )


def unconfirmed_sentence() -> str:
    return _("This rests on unconfirmed criticals.")


def assumed_sentence() -> str:
    return _(
        "Where the gear is not known, AT {at} and above is taken to wear a helmet and all armour.",
        at=LIGHTEST_ARMOUR,
    )
