"""What each combatant did and suffered that earns experience, in one fight or several."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import Factory, define

from tracker.analysis.secrecy import open_names, sight_of
from tracker.analysis.statistics.credit import fallen
from tracker.analysis.statistics.ledger import LedgerLine, ledger
from tracker.base.strings import folded
from tracker.fight.history import History
from tracker.fight.seats import GAME_MASTER, Seat


class Victim(NamedTuple):
    name: str
    level: int | None


@define
class Exchange:
    """Given, or taken. `bled` are the hits that came later, on top of `hits`."""

    hits: int = 0
    bled: int = 0
    healing: int = 0
    criticals: Counter[str] = Factory(Counter)


@define
class Score:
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
    """The player characters come first. One that is not `complete` cannot say how many hits were given."""

    scores: list[Score]
    fights: int
    complete: bool


def tally(histories: Iterable[History], seat: Seat = GAME_MASTER) -> Tally:
    """Those of the same name are one, whatever the letter case."""
    scores: dict[str, Score] = {}
    fights = 0
    for history in histories:
        fights += 1
        postings = ledger(history, seat)
        by_id = _enrol(scores, history, seat, {who for each in postings for who in (each.actor, each.target)})
        for posting in postings:
            _post(posting, by_id)
        _add_bleeding(history, postings, by_id)
        for by, victim, dead in _victims(history, seat):
            if score := by_id.get(by):
                (score.kills if dead else score.knockouts).append(victim)
    return Tally(sorted(scores.values(), key=lambda each: not each.player), fights, seat.role == "gm")


def _enrol(scores: dict[str, Score], history: History, seat: Seat, involved: set[str]) -> dict[str, Score]:
    """The scores of those whose numbers the seat knows, by their ids in this fight."""
    sight, by_id = sight_of(history.fight, seat), {}
    for one in history.fight.roster.values():
        if sight.knows(one.id) and (one.id in involved or not one.removed):
            score = by_id[one.id] = scores.setdefault(folded(one.name), Score(one.name))
            score.side, score.player = one.sheet.side, score.player or one.sheet.player
    for name in {folded(each.name) for each in by_id.values()}:
        scores[name].fights += 1
    return by_id


def _post(posting: LedgerLine, by_id: dict[str, Score]) -> None:
    actor, target = by_id.get(posting.actor), by_id.get(posting.target)
    if actor and posting.outcome == "fumble":
        actor.fumbles += 1
    elif actor and posting.level is not None:
        actor.spells[posting.level] += 1
    sides = [target.taken] if target else []
    if actor and (posting.kind == "heal" or posting.actor != posting.target):
        sides.append(actor.given)
    for side in sides:
        if posting.kind == "heal":
            side.healing += posting.hits or 0
        else:
            side.hits += posting.hits or 0
            side.criticals.update(posting.criticals)


def _add_bleeding(history: History, postings: list[LedgerLine], by_id: dict[str, Score]) -> None:
    """What each wound has cost beyond its first hits. The log has only a round's sum, void wounds and all."""
    dealt = Counter[tuple[int, str, str]]()
    for posting in postings:
        if posting.kind != "heal":
            dealt[posting.record, posting.target, posting.actor] += posting.hits or 0
    for who, score in by_id.items():
        brought = (
            {each.id for each in history.opening[who].injuries} if who in history.opening.roster else set()
        )
        for injury in history.fight[who].injuries:
            if injury.record and injury.id not in brought:
                cost = injury.wound.hits + injury.healed
                seen = (injury.record, who, injury.by)  # a volley has several dealers in one record
                blow = seen if seen in dealt else (injury.record, who, "")
                at_once = min(cost, dealt[blow])
                dealt[blow] -= at_once
                score.taken.bled += cost - at_once
                if injury.by != who and (dealer := by_id.get(injury.by)):
                    dealer.given.bled += cost - at_once


def _victims(history: History, seat: Seat) -> Iterator[tuple[str, Victim, bool]]:
    """Each with who felled it, and whether it is dead."""
    fight = history.fight
    names, sight = open_names(fight, seat), sight_of(fight, seat)
    for who, by in fallen(history).items():
        if who in names:
            level = fight[who].sheet.level if sight.knows(who) else None
            yield by, Victim(names[who], level), fight[who].health == "dead"
