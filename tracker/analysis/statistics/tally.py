"""What each combatant did and suffered that earns experience, in one fight or several."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from attrs import Factory, define

from tracker.analysis.statistics.credit import credits_for_fallen
from tracker.analysis.statistics.ledger import LedgerLine, ledger
from tracker.base.strings import folded
from tracker.fight.history import History
from tracker.fight.seats import GAME_MASTER, Seat
from tracker.fight.visibility.review import SeenCombatant, seen_roster
from tracker.fight.visibility.sight import knows_secrets


class Victim(NamedTuple):
    """Someone who was killed or knocked out. The level is None where it is secret."""

    name: str
    level: int | None


@define
class Exchange:
    """All that a combatant gave, or all that it took. `bled` counts the hits lost later, on top of `hits`."""

    hits: int = 0
    bled: int = 0
    healing: int = 0
    criticals: Counter[str] = Factory(Counter)


@define
class Score:
    """One combatant's line in the tally. `spells` counts the spells that it cast, by level."""

    name: str
    side: str = ""
    player: bool = False
    fights: int = 0
    given: Exchange = Factory(Exchange)
    taken: Exchange = Factory(Exchange)
    kills: list[Victim] = Factory(list)
    knockouts: list[Victim] = Factory(list)
    spells: Counter[int] = Factory(Counter)
    fumbles: int = 0


class Tally(NamedTuple):
    """The scores, player characters first. Only a `complete` tally can say how many hits were given."""

    scores: list[Score]
    fights: int
    complete: bool


def tally(histories: Iterable[History], seat: Seat = GAME_MASTER) -> Tally:
    """Add up these fights. Combatants of the same name count as one, whatever the letter case."""
    scores: dict[str, Score] = {}
    fights = 0
    for history in histories:
        fights += 1
        lines, roster = ledger(history, seat), seen_roster(history.fight, seat)
        scores_by_id = _add_combatants(scores, roster, lines)
        for line in lines:
            _add_line(line, scores_by_id)
        _add_bleeding(history, lines, scores_by_id)
        _add_victims(history, roster, scores_by_id)
    return Tally(sorted(scores.values(), key=lambda score: not score.player), fights, knows_secrets(seat))


def _add_combatants(
    scores: dict[str, Score], roster: dict[str, SeenCombatant], lines: list[LedgerLine]
) -> dict[str, Score]:
    """Count this fight for all whose numbers are known, and return their scores by their ids in it."""
    involved = {who for line in lines for who in (line.actor, line.target)}
    scores_by_id = {}
    for who, combatant in roster.items():
        if combatant.numbers and (who in involved or not combatant.removed):
            score = scores_by_id[who] = scores.setdefault(folded(combatant.name), Score(combatant.name))
            score.side = combatant.side
            score.player |= combatant.numbers.player
    for name in {folded(score.name) for score in scores_by_id.values()}:
        scores[name].fights += 1
    return scores_by_id


def _add_line(line: LedgerLine, scores: dict[str, Score]) -> None:
    actor, target = scores.get(line.actor), scores.get(line.target)
    if actor and line.outcome == "fumble":
        actor.fumbles += 1
    elif actor and line.level is not None:
        actor.spells[line.level] += 1
    exchanges = [target.taken] if target else []
    if actor and (line.kind == "heal" or line.actor != line.target):
        exchanges.append(actor.given)
    for exchange in exchanges:
        if line.kind == "heal":
            exchange.healing += line.hits or 0
        else:
            exchange.hits += line.hits or 0
            exchange.criticals.update(line.criticals)


def _add_bleeding(history: History, lines: list[LedgerLine], scores: dict[str, Score]) -> None:
    """Add what each wound has cost beyond its first hits.

    This is read from the injuries, because the log has only each round's sum, which includes void wounds.
    """
    dealt = Counter[tuple[int, str, str]]()
    for line in lines:
        if line.kind != "heal":
            dealt[line.record, line.target, line.actor] += line.hits or 0
    for who, score in scores.items():
        at_start = history.opening.roster.get(who)
        old_injuries = {injury.id for injury in at_start.injuries} if at_start else set()
        for injury in history.fight[who].injuries:
            if not injury.record or injury.id in old_injuries:
                continue
            key = (injury.record, who, injury.by)  # a volley has several dealers in one record
            if key not in dealt:
                key = (injury.record, who, "")
            cost = injury.wound.hits + injury.healed
            at_once = min(cost, dealt[key])
            dealt[key] -= at_once
            score.taken.bled += cost - at_once
            if injury.by != who and (dealer := scores.get(injury.by)):
                dealer.given.bled += cost - at_once


def _add_victims(history: History, roster: dict[str, SeenCombatant], scores: dict[str, Score]) -> None:
    for who, by in credits_for_fallen(history).items():
        if (fallen := roster.get(who)) and (score := scores.get(by)):
            victims = score.kills if fallen.status == "dead" else score.knockouts
            victims.append(Victim(fallen.name, fallen.numbers.level if fallen.numbers else None))
