"""What each combatant did and suffered that earns experience, in one fight or several."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from attrs import Factory, define

from tracker.core.base.strings import folded
from tracker.core.experience.credit import credits_for_fallen
from tracker.core.experience.effective_log import as_they_joined
from tracker.core.experience.points import KINDS, ExperienceLine, Kind, experience_lines, points_of
from tracker.core.fight.history import History
from tracker.core.fight.seats import GAME_MASTER, Seat
from tracker.core.fight.visibility.review import SeenCombatant, seen_roster
from tracker.core.fight.visibility.sight import knows_secrets
from tracker.features.review.ledger import LedgerLine, ledger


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

    def add(self, other: "Exchange") -> None:
        self.hits += other.hits
        self.bled += other.bled
        self.healing += other.healing
        self.criticals += other.criticals

    def subtract(self, other: "Exchange") -> None:
        self.hits = max(0, self.hits - other.hits)
        self.bled = max(0, self.bled - other.bled)
        self.healing = max(0, self.healing - other.healing)
        self.criticals -= other.criticals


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
    experience: list[ExperienceLine] = Factory(list)

    @property
    def experience_parts(self) -> dict[Kind, int]:
        """The points for each kind of line."""
        return {kind: points_of(line for line in self.experience if line.kind == kind) for kind in KINDS}

    def add(self, later: "Score") -> None:
        self.side = later.side
        self.player |= later.player
        self.given.add(later.given)
        self.taken.add(later.taken)
        self.kills += later.kills
        self.knockouts += later.knockouts
        self.spells += later.spells
        self.fumbles += later.fumbles
        self.experience += later.experience

    def subtract(self, twice: "Score") -> None:
        """Take back what has been added twice."""
        self.given.subtract(twice.given)
        self.taken.subtract(twice.taken)
        self.kills = list((Counter(self.kills) - Counter(twice.kills)).elements())
        self.knockouts = list((Counter(self.knockouts) - Counter(twice.knockouts)).elements())
        self.spells -= twice.spells
        self.fumbles = max(0, self.fumbles - twice.fumbles)
        for line in twice.experience:
            _subtract_line(self.experience, line)


class Tally(NamedTuple):
    """The scores, player characters first. Only a `complete` tally has the hits given and the experience."""

    scores: list[Score]
    fights: int
    complete: bool


def tally(histories: Iterable[History], seat: Seat = GAME_MASTER) -> Tally:
    """Add up these fights. Combatants of the same name count as one, whatever the letter case.

    So does a player character under its old and its new name, if one of these fights renamed it.
    What a fight shares with a branch or a copy of it counts once.
    """
    by_fight: list[list[tuple[Score, Score | None]]] = []
    new_names: dict[str, str] = {}
    versions = _Versions()
    for history in histories:
        shared = versions.add(history)
        counted = {} if shared is None else _scores_of(shared, seat)
        by_fight.append([(score, counted.get(who)) for who, score in _scores_of(history, seat).items()])
        if knows_secrets(seat):
            _note_renamings(history, new_names)
    totals: dict[str, Score] = {}
    for scores in by_fight:
        present = set()
        for score, counted_before in scores:
            name = new_names.get(folded(score.name), score.name) if score.player else score.name
            totals.setdefault(folded(name), Score(name)).add(score)
            if counted_before:
                totals[folded(name)].subtract(counted_before)
            else:
                present.add(folded(name))
        for name in present:
            totals[name].fights += 1
    return Tally(
        sorted(totals.values(), key=lambda score: not score.player), len(by_fight), knows_secrets(seat)
    )


class _Versions:
    """The fights so far. It keeps only a hash of each record, since a campaign need not fit in memory."""

    def __init__(self) -> None:
        self._hashes: dict[tuple[datetime, int], list[list[int]]] = {}

    def add(self, history: History) -> History | None:
        """Note a fight, and return the part of it that an earlier one has too, if they began as one."""
        if history.began is None:
            return None
        own = [hash(repr(record)) for record in history.in_force]
        earlier = self._hashes.setdefault((history.began, hash(repr(history.opening.roster))), [])
        lengths = [len(list(takewhile(bool, map(eq, own, other)))) for other in earlier]
        earlier.append(own)
        if not lengths:
            return None
        return history.up_to(history.in_force[max(lengths) - 1].n if max(lengths) else 0)


def _subtract_line(lines: list[ExperienceLine], twice: ExperienceLine) -> None:
    """Remove a line, or take it out of one that has grown since, as that for the hits taken does."""
    places = [place for place, line in enumerate(lines) if line.key == twice.key]
    if same := [place for place in places if lines[place].points == twice.points]:
        del lines[same[-1]]
    elif places:
        line = lines[places[-1]]
        lines[places[-1]] = line._replace(
            worked_out=line.worked_out - twice.worked_out,
            overruled=None
            if (line.overruled, twice.overruled) == (None, None)
            else line.points - twice.points,
            hits=line.hits - twice.hits,
            subtotal=line.subtotal - twice.subtotal,
        )


def _scores_of(history: History, seat: Seat) -> dict[str, Score]:
    """Return one fight's score by the id of each combatant whose numbers are known."""
    lines, roster = ledger(history, seat), seen_roster(history.fight, seat)
    # The points would give away a foe's level, and whatever the GM has awarded in private.
    earned = experience_lines(history) if knows_secrets(seat) else {}
    involved = {who for line in lines for who in (line.actor, line.target)} | earned.keys()
    scores = {
        who: Score(combatant.name, combatant.side, combatant.numbers.player, experience=earned.get(who, []))
        for who, combatant in roster.items()
        if combatant.numbers and (who in involved or not combatant.removed)
    }
    for line in lines:
        _add_line(line, scores)
    _add_bleeding(history, lines, scores)
    _add_victims(history, roster, scores)
    return scores


def _note_renamings(history: History, new_names: dict[str, str]) -> None:
    """Map each name that a player character has had to its latest, unless someone else has taken it."""
    fight = history.fight
    in_use = set(map(folded, fight.names))
    for who, newcomer in as_they_joined(history).items():
        old, new = folded(newcomer.name), fight[who].name
        if fight[who].sheet.player and old != folded(new) and old not in in_use:
            latest = new_names.get(folded(new), new)
            latest = new if folded(latest) == old else latest  # it was renamed back
            former = {old, folded(new_names.get(old, old))}
            former |= {name for name, now in new_names.items() if folded(now) in former}
            new_names |= dict.fromkeys(former, latest)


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
