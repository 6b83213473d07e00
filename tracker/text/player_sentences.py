"""The log as a player may read it. Only the events listed here say anything, and only their open facts.

Of the unseen there is no word, not even as someone: only the wounds that they deal are told.
"""

from collections.abc import Iterator

from attrs import evolve

from tracker.base.language import _
from tracker.fight import events as e
from tracker.fight.changes import Clock, touched_by
from tracker.fight.effect_names import preset_label
from tracker.fight.state import Fight
from tracker.fight.views import Sight
from tracker.rules.steps import DECLARATION
from tracker.rules.sums import total
from tracker.rules.wounds import UNHURT
from tracker.tables.critical_text import describe
from tracker.text import descriptions, sums, words
from tracker.text.attacks import headline
from tracker.text.records import cure_sentences, flight_sentence, health_sentence, tick_sentence
from tracker.text.words import term, wound_in_words


class Witness:
    """Of one record, between the states before and after it."""

    def __init__(self, record: e.Record, before: Sight, after: Sight) -> None:
        self.record, self.before, self.sight = record, before, after
        self.fight: Fight = after.fight

    def sentences(self) -> list[str]:
        """None for a record that the seat is not even to know of."""
        return [*self._event(self.record.event), *self._consequences()]

    def name(self, who: str) -> str:
        return self.fight[who].name if self.sight.sees(who) else _("someone")

    def _known(self, whos: tuple[str, ...]) -> list[str]:
        return [self.name(who) for who in whos if self.sight.knows(who)]

    def _event(self, event: e.Event) -> Iterator[str]:
        match event:
            case e.Attacked(blows):
                yield from (line for blow in blows for line in self._blow(blow))
            case e.Cast():
                yield from self._cast(event)
            case e.Wounded(harms):
                yield from (line for harm in harms for line in self._harm(harm))
            case e.Healed():
                yield from self._cures(event.cures)
            case e.Resisted(resistances):
                yield from self._resistances(resistances)
            case e.Declared(whos):
                yield from (self._declared(who) for who in whos if self.sight.knows(who))
            case e.Parried():
                yield from (
                    _("{who} parries with {points}.", who=name, points=event.points)
                    for name in self._known(event.who)
                )
            case e.Passed(whos):
                yield from (_("{who} passes.", who=name) for name in self._known(whos))
            case e.Offered(who, dice) if self.sight.knows(who):
                yield _("{who}'s player has rolled {dice}.", who=self.name(who), dice=sums.offered(dice))
            case e.Moved(who) if self.sight.sees(who):
                yield _("{who} moves.", who=self.name(who))
            case e.Fled(who) if self.sight.sees(who):
                yield flight_sentence(event, self.name(who))
            case e.Clashed():
                yield from self._clash(event)
            case e.Affected(whos, label, ended) if self._known(whos):
                sentence = _("{label} ends for {who}.") if ended else _("{label} begins for {who}.")
                yield sentence.format(label=preset_label(label), who=words.names(self._known(whos)))
            case e.Advanced() if event.step == DECLARATION:
                yield _("Round {n} begins.", n=event.round)
                ticks = filter(self._felt, event.ticks)
                yield from (tick_sentence(each, self.name(each.who)) for each in ticks)
                yield from self._cures(event.cures)
            case e.Ended():
                yield _("The fight is over.")
                yield from self._cures(event.cures)

    def _felt(self, tick: e.UpkeepResult) -> bool:
        if tick.what == "arrived" or not self.sight.knows(tick.who):
            return False
        return tick.what != "lost-target" or self.before.sees(self.before.fight[tick.who].declaration.target)

    def _clash(self, event: e.Clashed) -> Iterator[str]:
        if all(map(self.sight.sees, event.who)):
            who = words.names([*map(self.name, event.who)])
            result = _("{who} wins", who=self.name(event.winner)) if event.winner else _("a tie")
            yield _("Conflict between {who}: {result}.", who=who, result=result)
        yield from (line for harm in event.stress for line in self._harm(harm))

    def _blow(self, blow: e.AttackResult) -> Iterator[str]:
        """No total, since with the OB it gives away the DB, and no hits dealt to a foe."""
        sight, own = self.sight, self.sight.knows(blow.attacker)
        victim = e.victim_of(blow)
        harm = e.WoundTaken(
            victim, evolve(blow.wound, bonus=0), (*blow.criticals, *filter(None, [blow.fumble]))
        )
        if not (sight.sees(blow.attacker) and (own or sight.sees(blow.target))):
            yield from self._harm(harm) if harm.wound else ()
            return
        first = headline(blow if sight.sees(victim) else evolve(blow, outcome=None), self.name)
        if own and blow.roll and sight.sees(blow.target):
            first += ": " + _(
                "{dice} with OB {ob}", dice=sums.dice(blow.roll), ob=words.number(total(blow.ob))
            )
        yield first + "."
        if not sight.sees(victim):
            return
        yield from self._criticals(harm.criticals)
        if blow.push and blow.push.pushed:
            yield _("{who} is driven back.", who=self.name(victim))
        if sight.knows(victim) and harm.wound:
            yield _("{who} suffers: {wound}.", who=self.name(victim), wound=wound_in_words(harm.wound))

    def _criticals(self, criticals: tuple[e.Critical, ...]) -> Iterator[str]:
        for each in criticals:
            prose = describe(each.entry) if each.entry else ""
            yield f"{sums.critical_name(each)}: {prose}" if prose else f"{sums.critical_name(each)}."

    def _casting(self, event: e.Cast) -> Iterator[str]:
        targets = [self.name(who) for who in event.targets if self.sight.sees(who)]
        spell = event.spell if self.sight.knows(event.who) else _("a spell")
        first = _("{who} casts {spell}", who=self.name(event.who), spell=spell)
        yield (
            _("{casting} on {targets}", casting=first, targets=words.names(targets)) if targets else first
        ) + "."
        if event.failure:
            yield _("The spell fails") + "."

    def _cast(self, event: e.Cast) -> Iterator[str]:
        if seen := self.sight.sees(event.who):
            yield from self._casting(event)
        yield from (line for blow in event.blows if self.sight.sees(blow.target) for line in self._blow(blow))
        yield from self._resistances(event.resistances if seen else ())
        if event.effect and (affected := self._known(event.affected)):
            yield _("{label} begins for {who}.", label=preset_label(event.effect), who=words.names(affected))
        yield from (line for harm in event.harms for line in self._harm(harm))
        yield from self._cures(event.cures)

    def _resistances(self, resistances: tuple[e.Resistance, ...]) -> Iterator[str]:
        for each in (each for each in resistances if self.sight.sees(each.who)):
            yield (_("{who} resists.") if each.resisted else _("{who} fails to resist.")).format(
                who=self.name(each.who)
            )

    def _harm(self, harm: e.WoundTaken) -> Iterator[str]:
        if self.sight.knows(harm.who):
            yield _("{who} suffers: {wound}.", who=self.name(harm.who), wound=wound_in_words(harm.wound))
        elif self.sight.sees(harm.who):
            yield _("{who} is hurt.", who=self.name(harm.who))
        if self.sight.sees(harm.who):
            yield from self._criticals(harm.criticals)

    def _cures(self, cures: tuple[e.Cure, ...]) -> Iterator[str]:
        for who in filter(self.sight.knows, dict.fromkeys(each.who for each in cures)):
            healed = sum((each.wound for each in cures if each.who == who), UNHURT)
            yield from cure_sentences(healed, self.name(who))

    def _declared(self, who: str) -> str:
        one = self.fight[who]
        target = self.sight.seen(one.declaration.target)
        plan = descriptions.declaration(one.declaration, one.sheet, target and self.name(target))
        return _("{who} declares {plan}.", who=one.name, plan=plan)

    def _consequences(self) -> Iterator[str]:
        """Whatever the cause: who appears, vanishes, falls or runs."""
        changes = self.record.changes
        if any(isinstance(each, Clock) and each.round != self.before.fight.round for each in changes):
            touched = list(self.fight.roster)
        else:
            touched = touched_by(changes)
        for who in dict.fromkeys(touched):
            if self.sight.sees(who) and not self.before.sees(who):
                yield _("{who} arrives.", who=self.name(who))
            elif self.before.sees(who) and not self.sight.sees(who):
                yield _("{who} is gone.", who=self.before.fight[who].name)
            elif self.sight.sees(who):
                was, now = self.before.fight[who], self.fight[who]
                if was.health != now.health:
                    yield health_sentence(now.health, now.name)
                elif was.status != now.status:
                    yield f"{now.name}: {term(now.status)}."
