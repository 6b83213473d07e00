"""Every attack, spell, wound and healing that stands, a line each, with no more than a seat may know."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tracker.analysis.secrecy import sight_of
from tracker.analysis.statistics.effective_log import EffectiveRecord, effective_log
from tracker.fight import events as e
from tracker.fight.history import History
from tracker.fight.seats import Seat


class LedgerLine(NamedTuple):
    """Ids are empty for nobody and for the unseen. A number is None where it is secret, or there is none."""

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
    placed = [
        (each.place, posting._replace(record=each.record.n))
        for each in effective_log(history)
        if each.event
        for posting in _Clerk(each, seat).postings(each.event)
    ]
    return [posting for _place, posting in sorted(placed, key=lambda each: each[0])]


class _Clerk:
    def __init__(self, happening: EffectiveRecord, seat: Seat) -> None:
        self.round, self.sight = happening.round, sight_of(happening.after, seat)

    def postings(self, event: e.Event) -> Iterator[LedgerLine]:
        if isinstance(event, e.Cast):
            yield from self._spell(event)
        for blow in e.attacks_of(event):
            if self.sight.sees(blow.target) or isinstance(event, e.Attacked):
                yield from self._blow(blow)
        dealer = event.by if isinstance(event, e.Wounded) else event.who if isinstance(event, e.Cast) else ""
        for harm in e.wounds_of(event):
            yield from self._wound(harm, dealer)
        for (who, by), hits in self._healing(event).items():
            if self.sight.knows(who):
                yield LedgerLine(self.round, "heal", self.sight.seen(by), who, hits=hits)

    def _spell(self, cast: e.Cast) -> Iterator[LedgerLine]:
        if self.sight.sees(cast.who):
            posting = LedgerLine(
                self.round, "spell", cast.who, "", outcome="fumble" if cast.failure else "cast"
            )
            yield (
                posting._replace(means=cast.spell, level=cast.level)
                if self.sight.knows(cast.who)
                else posting
            )
        if cast.failure and cast.failure.entry:
            yield from self._backlash(e.WoundTaken(cast.who, cast.failure.entry.wound))

    def _blow(self, blow: e.AttackResult) -> Iterator[LedgerLine]:
        actor, target = self.sight.seen(blow.attacker), self.sight.seen(blow.target)
        if not actor and not target:
            return
        posting = LedgerLine(self.round, "attack", actor, target, actor and blow.weapon, blow.outcome or "")
        if blow.outcome == "fumble":
            yield posting
            yield from self._backlash(e.WoundTaken(blow.attacker, blow.wound))
        else:
            yield self._suffered(posting, e.WoundTaken(blow.target, blow.wound, blow.criticals))

    def _backlash(self, harm: e.WoundTaken) -> Iterator[LedgerLine]:
        if harm.wound.hits and self.sight.knows(harm.who):
            yield from self._wound(harm, "")

    def _wound(self, harm: e.WoundTaken, by: str) -> Iterator[LedgerLine]:
        if self.sight.sees(harm.who):
            dealer = self.sight.seen(by) if self.sight.knows(harm.who) else ""
            yield self._suffered(LedgerLine(self.round, "wound", dealer, harm.who), harm)

    def _suffered(self, posting: LedgerLine, harm: e.WoundTaken) -> LedgerLine:
        return posting._replace(
            hits=harm.wound.hits if self.sight.knows(harm.who) else None,
            criticals=tuple(each.severity for each in harm.criticals if self.sight.sees(harm.who)),
        )

    def _healing(self, event: e.Event) -> Counter[tuple[str, str]]:
        """Hits, by patient and healer."""
        healed = Counter[tuple[str, str]]()
        for cure in e.cures_of(event):
            healed[cure.who, cure.by] += cure.wound.hits
        if isinstance(event, e.Advanced):
            for tick in (each for each in event.ticks if each.what == "regained"):
                healed[tick.who, ""] += tick.hits
        return healed
