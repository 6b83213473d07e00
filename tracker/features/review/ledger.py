"""A line for every attack, spell, wound and healing that stands, as far as a seat has seen them."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tracker.core.experience.effective_log import effective_log
from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.core.fight.visibility import facts


class LedgerLine(NamedTuple):
    """One thing that `actor` did to `target`, with the weapon or spell in `means`.

    An id is empty for nobody and for the unseen. A number is None where it is secret or does not apply.
    """

    round: int
    kind: Literal["attack", "spell", "wound", "heal"]
    actor: str
    target: str
    means: str = ""
    outcome: str = ""
    hits: int | None = None
    criticals: tuple[str, ...] = ()
    level: int | None = None
    record: int = 0


def ledger(history: History, seat: Seat) -> list[LedgerLine]:
    """Return the lines in the order of the fight, with a correction in the place of what it corrects."""
    placed = [
        (entry.place, line._replace(record=entry.record.n))
        for entry in effective_log(history, seat)
        for line in _lines(entry.round, entry.facts(seat))
    ]
    placed.sort(key=lambda pair: pair[0])
    return [line for _place, line in placed]


def _lines(round_: int, seen: list[facts.Fact]) -> Iterator[LedgerLine]:
    for fact in seen:
        match fact:
            case facts.Spell():
                yield from _spell_lines(round_, fact)
            case facts.Attack():
                yield from _attack_lines(round_, fact)
            case facts.Hurt():
                yield _with_damage(LedgerLine(round_, "wound", fact.by, fact.who), fact)
    for (who, by), hits in _hits_healed(seen).items():
        yield LedgerLine(round_, "heal", by, who, hits=hits)


def _spell_lines(round_: int, spell: facts.Spell) -> Iterator[LedgerLine]:
    outcome = "fumble" if spell.failed else "cast"
    yield LedgerLine(round_, "spell", spell.who, "", spell.name or "", outcome, level=spell.level)
    if spell.failure and spell.failure.entry and (hits := spell.failure.entry.wound.hits):
        yield LedgerLine(round_, "wound", "", spell.who, hits=hits)


def _attack_lines(round_: int, attack: facts.Attack) -> Iterator[LedgerLine]:
    result, hurt = attack.result, attack.hurt
    line = LedgerLine(round_, "attack", result.attacker, result.target, result.weapon, result.outcome or "")
    if hurt and result.outcome != "fumble":
        yield _with_damage(line, hurt)
        return
    yield line
    if hurt and hurt.wound and hurt.wound.hits:  # a fumble hurts the attacker
        yield LedgerLine(round_, "wound", "", hurt.who, hits=hurt.wound.hits)


def _with_damage(line: LedgerLine, hurt: facts.Hurt) -> LedgerLine:
    return line._replace(
        hits=None if hurt.wound is None else hurt.wound.hits,
        criticals=tuple(critical.severity for critical in hurt.criticals if critical.severity),
    )


def _hits_healed(seen: list[facts.Fact]) -> Counter[tuple[str, str]]:
    """Add up the hits that were healed or regained, by patient and healer."""
    cured, regained = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for fact in seen:
        if isinstance(fact, facts.Healing):
            for cure in fact.cures:
                cured[cure.who, cure.by] += cure.wound.hits
        elif isinstance(fact, facts.Upkeep):
            for result in fact.results:
                if result.what == "regained":
                    regained[result.who, ""] += result.hits
    cured.update(regained)
    return cured
