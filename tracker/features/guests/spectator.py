"""Who fights whom, and the last blow, as the table's display may know them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple, get_args

from attrs import evolve

from tracker.core.base.language import _
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.sides import fighting_sides, is_party_beaten, party_sides
from tracker.core.fight.state import Combatant
from tracker.core.fight.visibility import facts
from tracker.core.session.session import Session
from tracker.core.text import sums, words
from tracker.core.text.player_log import PlayerLog
from tracker.core.text.player_sentences import fact_sentences
from tracker.core.text.story import Story, whole_story
from tracker.core.text.words import Namer

Weight = Literal["miss", "fumble", "hit", "critical", "fall"]  # the gravest last


class Blow(NamedTuple):
    """An attack or a wound, as the display tells it.

    `verdicts` say what came of it in a word or two, the fullest first, and `sentences` tell all of it.
    `names` are those of the attacker, if one was seen, and of the target. `force` orders blows of one weight:
    by the severity of the gravest critical, and then by the hits.
    """

    weight: Weight
    verdicts: tuple[str, ...]
    sentences: tuple[str, ...]
    names: tuple[str, ...]
    force: tuple[str, int] = ("", 0)


def gravest_blow(seen: Sequence[facts.Fact], name: Namer) -> Blow | None:
    """Return the gravest blow among one record's facts, and of equal ones the last."""
    blows = list(_blows(seen, name))
    return max(reversed(blows), key=_gravity, default=None)


def _gravity(blow: Blow) -> tuple[int, tuple[str, int]]:
    return get_args(Weight).index(blow.weight), blow.force


def _blows(seen: Sequence[facts.Fact], name: Namer) -> Iterator[Blow]:
    worst_suffered: dict[str, Blow] = {}
    for fact in seen:
        if blow := _blow(fact, name):
            yield blow
            if blow.weight in ("hit", "critical"):
                victim = blow.names[-1]
                worst_suffered[victim] = max(blow, worst_suffered.get(victim, blow), key=_gravity)
        elif isinstance(fact, facts.StatusChange) and _is_fall(fact):
            (fall,) = fact_sentences(fact, name)
            verdicts = (_("{who} falls", who=fact.name), words.term(fact.now))
            cause = worst_suffered.get(fact.name, Blow("fall", (), (), ()))
            yield Blow("fall", verdicts, (fall, *cause.sentences), cause.names, cause.force)


def _blow(fact: facts.Fact, name: Namer) -> Blow | None:
    if isinstance(fact, facts.Attack) and fact.hurt:
        hurt, outcome, involved = fact.hurt, fact.result.outcome, [fact.result.attacker, fact.result.target]
    elif isinstance(fact, facts.Hurt):
        hurt, outcome, involved = fact, "hit", [fact.who]
    else:
        return None
    severity = max((critical.severity for critical in hurt.criticals), default="")
    force = severity, hurt.wound.hits if hurt.wound else 0
    return Blow(
        *_verdict(outcome, hurt), tuple(fact_sentences(fact, name)), tuple(map(name, involved)), force
    )


def _is_fall(change: facts.StatusChange) -> bool:
    return change.was != "absent" and change.now in ("unconscious", "dead")


def _verdict(outcome: str | None, hurt: facts.Hurt) -> tuple[Weight, tuple[str, ...]]:
    if outcome == "miss":
        return "miss", (_("Miss"),)
    if outcome == "fumble":
        return "fumble", (_("Fumble"),)
    if criticals := [critical for critical in hurt.criticals if critical.severity]:
        critical = max(criticals, key=lambda critical: critical.severity)
        return "critical", (sums.critical_name(evolve(critical, column="")), critical.severity)
    hits = (words.hits(hurt.wound.hits),) if hurt.wound and hurt.wound.hits else ()
    return "hit", (*hits, _("Hit"))


class Opponent(NamedTuple):
    """One whom a member of the party is fighting: as its target, as its attacker, or both."""

    combatant: Combatant
    is_target: bool
    is_attacker: bool


class Pairing(NamedTuple):
    member: Combatant
    opponents: list[Opponent]


class Spectator:
    """Follows a fight from nothing but the seat's view and the facts of its log.

    What a foe has declared is secret, so it counts as fighting whom it was last seen to attack, in this round
    or the one before.
    """

    def __init__(self, session: Session) -> None:
        self._session = session

    def pairings(self) -> tuple[list[Pairing], list[Combatant]]:
        """Return each member of the party with its opponents, and the others, who fight none of them."""
        overview = self._session.overview()
        party, others = overview.camps
        targets, fight = self._targets(), overview.fight
        attackers = defaultdict[str, list[str]](list)
        for who, target in targets.items():
            attackers[target].append(who)

        def opponents(who: str) -> list[Opponent]:
            ids = dict.fromkeys(filter(None, (targets.get(who), *attackers[who])))
            return [
                Opponent(fight[other], targets.get(who) == other, targets.get(other) == who) for other in ids
            ]

        pairings = [Pairing(member, opponents(member.id)) for member in party]
        paired = {opponent.combatant.id for pairing in pairings for opponent in pairing.opponents}
        return pairings, [other for other in others if other.id not in paired]

    def outcome(self) -> str:
        """Say in a word how the fight has ended, by those whom the table sees."""
        fight = self._session.overview().fight
        party = party_sides(fight)
        if is_party_beaten(fight):
            return _("Defeat")
        has_won = set(fight.sides) - party - {NEUTRAL} and fighting_sides(fight) <= party
        return _("Victory") if has_won else _("The end")

    def story(self) -> Story | None:
        """Return the story of a fight that has ended."""
        session = self._session
        return whole_story(session.history, session.seat) if session.overview().fight.ended else None

    def last_blow(self) -> Blow | None:
        return next(filter(None, map(self._blow_of, reversed(self._log.in_force))), None)

    def _blow_of(self, n: int) -> Blow | None:
        log = self._log
        return gravest_blow(log.facts[n], partial(log.name_at, n))

    def _targets(self) -> dict[str, str]:
        """Return by id whom each is fighting. Both are still in the fight, and on different sides."""
        overview, seen = self._session.overview(), self._log.seen_targets()
        fight = overview.fight
        fighting = (
            {}
            if fight.ended
            else {combatant.id: combatant for combatant in fight.combatants if combatant.fighting}
        )
        targets = {}
        for who, combatant in fighting.items():
            target = seen.get(who, "") if who in overview.veiled else overview.target_of(combatant)
            if target in fighting and fighting[target].sheet.side != combatant.sheet.side:
                targets[who] = target
        return targets

    @property
    def _log(self) -> PlayerLog:
        log = self._session.log()
        assert isinstance(log, PlayerLog)
        return log
