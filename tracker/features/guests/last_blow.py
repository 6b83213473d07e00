"""The blow that the table's display shows in large letters, worded from what its seat has learned."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from attrs import evolve

from tracker.core.base.language import _
from tracker.core.fight.visibility import facts
from tracker.core.text import sums, words
from tracker.core.text.player_sentences import fact_sentences
from tracker.core.text.words import Namer

Weight = Literal["miss", "fumble", "hit", "critical", "fall"]  # the gravest last


class Blow(NamedTuple):
    """`verdicts` say what came of it in a word or two, the fullest first. `sentences` tell all of it.

    `names` are those of the attacker, if one was seen, and of the target.
    """

    weight: Weight
    verdicts: tuple[str, ...]
    sentences: tuple[str, ...]
    names: tuple[str, ...]


def gravest_blow(seen: Sequence[facts.Fact], name: Namer) -> Blow | None:
    """Return the gravest blow among one record's facts, and of equal ones the last."""
    blows = list(_blows(seen, name))
    return max(reversed(blows), key=lambda blow: get_args(Weight).index(blow.weight), default=None)


def _blows(seen: Sequence[facts.Fact], name: Namer) -> Iterator[Blow]:
    last_suffered: dict[str, Blow] = {}
    for fact in seen:
        if blow := _blow(fact, name):
            yield blow
            if blow.weight in ("hit", "critical"):
                last_suffered[blow.names[-1]] = blow
        elif isinstance(fact, facts.StatusChange) and _is_fall(fact):
            (fall,) = fact_sentences(fact, name)
            verdicts = (_("{who} falls", who=fact.name), words.term(fact.now))
            cause = last_suffered.get(fact.name, Blow("fall", (), (), ()))
            yield Blow("fall", verdicts, (fall, *cause.sentences), cause.names)


def _blow(fact: facts.Fact, name: Namer) -> Blow | None:
    if isinstance(fact, facts.Attack) and fact.hurt:
        verdict, involved = (
            _verdict(fact.result.outcome, fact.hurt),
            [fact.result.attacker, fact.result.target],
        )
    elif isinstance(fact, facts.Hurt):
        verdict, involved = _verdict("hit", fact), [fact.who]
    else:
        return None
    return Blow(*verdict, tuple(fact_sentences(fact, name)), tuple(map(name, involved)))


def _is_fall(change: facts.StatusChange) -> bool:
    return change.was != "absent" and change.now in ("unconscious", "dead")


def _verdict(outcome: str | None, hurt: facts.Hurt) -> tuple[Weight, tuple[str, ...]]:
    if outcome == "miss":
        return "miss", (_("Miss"),)
    if outcome == "fumble":
        return "fumble", (_("Fumble"),)
    if criticals := [critical for critical in hurt.criticals if critical.severity]:
        critical = criticals[0]
        return "critical", (sums.critical_name(evolve(critical, column="")), critical.severity)
    hits = (words.hits(hurt.wound.hits),) if hurt.wound and hurt.wound.hits else ()
    return "hit", (*hits, _("Hit"))
