"""An attack's exact chances: every roll, through the functions that resolve one."""

from typing import NamedTuple

from tracker.analysis.odds.cache import TableGap
from tracker.analysis.odds.column import Column, Result, column_of
from tracker.analysis.odds.knockout import KnockoutOdds, hits_to_knock_out
from tracker.analysis.odds.rolls import FACES, RollChance
from tracker.commands import options
from tracker.engine.attack import command
from tracker.engine.attack.into_melee import ShotIntoMelee, shot_into_melee
from tracker.engine.attack.setup import AttackSetup, db_sum, ob_sum
from tracker.engine.draft import Draft
from tracker.fight.state import Fight
from tracker.rules import shooting
from tracker.rules.sums import total
from tracker.tables.table_set import TableSet

# Rounding to this many places makes what is certain 1, and what cannot happen 0.
PLACES = 13


class Odds(NamedTuple):
    """All but the fumble are about the intended target. `mean_hits` are the attack table's alone."""

    fumble: float
    hit: float
    critical: float
    out: float
    mean_hits: float


def attack_odds(draft: Draft) -> Odds | None:
    """For a fresh draft of an `attack`, whose dice are ignored. None if it needs the printed book."""
    stroke = command.plan_attack(draft).stroke
    tumult = shot_into_melee(draft, stroke)
    fight, shelf = draft.fight, draft.sources.tables(draft.fight.setup)
    try:
        odds = _odds(fight, shelf, tumult.stroke if tumult else stroke, tumult, options.PUSH in draft.command)
    except TableGap:
        return None
    return Odds(*(abs(round(each, PLACES)) for each in odds))


def edge_of(fight: Fight, stroke: AttackSetup) -> int:
    """What is added to the roll."""
    return total(ob_sum(fight, stroke)) - total(db_sum(fight, stroke))


def _odds(
    fight: Fight, shelf: TableSet, stroke: AttackSetup, tumult: ShotIntoMelee | None, push: bool
) -> Odds:
    column, edge = column_of(fight, shelf, stroke, push), edge_of(fight, stroke)
    felling = KnockoutOdds(fight.rules, shelf, stroke)
    astray = _Astray(fight, shelf, tumult) if tumult else None
    fumble = hit = critical = out = hits = 0.0
    for throw in column.throws(stroke, tumult.widened if tumult else 0):
        chance = throw.chance
        if throw.natural <= stroke.weapon.fumble:
            fumble += chance
            continue
        result = column.result(throw, edge)
        if astray and (strays := astray.chance(throw, result)):
            fumble += chance * strays * astray.fumble(throw)
            chance *= 1 - strays
        if result.fumble:
            fumble += chance
        elif result.hit and chance:
            hit += chance
            hits += chance * result.hits
            critical += chance * bool(result.due)
            out += chance * felling.chance(result, throw.total + edge)
    return Odds(fumble, hit, critical, out if hits_to_knock_out(stroke.target) else 1.0, hits)


class _Astray:
    """A shot into melee that goes at a partner. Of that only a fumble counts, which a table can give."""

    def __init__(self, fight: Fight, shelf: TableSet, tumult: ShotIntoMelee) -> None:
        self._tumult = tumult
        rules = fight.rules.shooting_into_melee
        self._diverted = sum(shooting.diverted(rules, tumult.amount, face) for face in FACES) / len(FACES)
        columns = [column_of(fight, shelf, each) for each in tumult.astray]
        self._partners: list[tuple[Column, int, float]] = []
        self._second = 0.0
        if any(cell.fumble for column in columns for cell in column.naturals.values()):
            picks = [shooting.picked_partner(tumult.weights, face) for face in FACES]
            for place, (column, stroke) in enumerate(zip(columns, tumult.astray, strict=True)):
                edge, share = edge_of(fight, stroke), picks.count(place) / len(FACES)
                self._partners.append((column, edge, share))
                self._second += share * sum(
                    throw.chance
                    for throw in column.throws(stroke, tumult.widened)
                    if throw.natural > tumult.widened and _fumbles(column, throw, edge)
                )

    def chance(self, throw: RollChance, at_target: Result) -> float:
        match self._tumult.method:
            case "stray":
                return throw.natural <= self._tumult.widened
            case "percent":
                return self._diverted
            case "position":
                return not at_target.hit

    def fumble(self, throw: RollChance) -> float:
        if self._tumult.method == "stray":
            return self._second
        return sum(share for column, edge, share in self._partners if _fumbles(column, throw, edge))


def _fumbles(column: Column, throw: RollChance, edge: int) -> bool:
    cell = column.naturals.get(throw.natural)
    return cell is not None and cell.fumble and column.result(throw, edge).fumble
