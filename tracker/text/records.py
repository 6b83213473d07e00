"""A record in sentences. The first says what was done; the others show the work and the consequences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import assert_never

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.language import N_, _, ngettext
from tracker.base.values import truth
from tracker.commands import options
from tracker.commands.verbs import FIGHT, SET, SPELL, WEAPON
from tracker.fight import events as e
from tracker.fight.changes import Drop, Join, Put, Set
from tracker.fight.effect_names import preset_label
from tracker.fight.history import History
from tracker.fight.sheet import Sheet
from tracker.fight.state import SHOCK, Fight
from tracker.rules.steps import DECLARATION
from tracker.rules.terms import Outcome
from tracker.rules.wounds import UNHURT, Wound
from tracker.text import descriptions, sums, words
from tracker.text.attacks import tell_blow
from tracker.text.words import term, wound_in_words

_REMARKS = {
    "out-of-order": N_("Out of order."),
    "beyond-declared": N_("Beyond what was declared."),
    "other-weapon": N_("Not with the declared weapon."),
    "walked": N_("That distance is walked, whatever the pace."),
    "late": N_("A change of action."),
    "correction": N_("A correction, at no penalty."),
    "immune": N_("An immunity wards off the stun or the bleeding."),
}
_LABELS = {key.name: key.label for verb in (SPELL, WEAPON, SET, FIGHT) for key in verb.keys} | {
    key.name: key.label for key in (options.WEAPON, options.SPELL)
}
_HEALING = re.compile(rf' {options.HEALS.name}=(?!"")')
_HEALTH = {
    "dead": N_("{who} dies."),
    "unconscious": N_("{who} falls unconscious."),
    "conscious": N_("{who} comes to."),
}
_TICKS = {
    "bled": N_("{who} bleeds: {hits}."),
    "lost": N_("{who} loses {hits} to {label}."),
    "regained": N_("{who} regains {hits} by {label}."),
    "expired": N_("{label} ends for {who}."),
    "delivered": N_("A spell takes effect on {who}."),
    "arrived": N_("{who} arrives."),
    "lost-target": N_("{who} has lost the target."),
}


def describe_record(history: History, record: e.Record) -> list[str]:
    return Teller(history, record).sentences()


def health_sentence(health: str, name: str) -> str:
    return _(_HEALTH[health], who=name)


def flight_sentence(flight: e.Fled, name: str) -> str:
    """Without the roll."""
    if flight.attempt is None:
        return _("{who} turns and runs.", who=name)
    return (_("{who} breaks away.") if flight.escaped else _("{who} tries in vain to break away.")).format(
        who=name
    )


def tick_sentence(tick: e.UpkeepResult, name: str) -> str:
    return _(_TICKS[tick.what], who=name, hits=words.hits(tick.hits), label=preset_label(tick.label))


def cure_sentences(healed: Wound, who: str, by: str = "") -> list[str]:
    """Death and unconsciousness have sentences of their own: in the list they would read as the outcome."""
    sentences = []
    if rest := evolve(healed, dead=False, out=False):
        sentences.append(_("{by} heals {who}: {wound}.") if by else _("{who} is healed: {wound}."))
    if healed.dead:
        sentences.append(_("{by} brings {who} back to life.") if by else _("{who} is brought back to life."))
    elif healed.out:
        sentences.append(_("{by} rouses {who}.") if by else _("{who} is roused."))
    return [each.format(by=by, who=who, wound=wound_in_words(rest)) for each in sentences]


def remarks_on(record: e.Record) -> list[str]:
    return [_(_REMARKS[each]) for each in record.remarks] + [_("The GM overrules a rule.")] * record.forced


class Teller:
    def __init__(self, history: History, record: e.Record) -> None:
        self.history = history
        self.record = record

    def sheet(self, who: str) -> Sheet:
        """As it is now, so that a new name is used throughout. One whose arrival was undone is looked up."""
        one = self.history.fight.roster.get(who) or self.history.at(self.record.n).roster.get(who)
        return one.sheet if one else Sheet(who, "?", 1)

    def name(self, who: str) -> str:
        return self.sheet(who).name

    def names(self, whos: Iterable[str]) -> str:
        return words.names([self.name(who) for who in whos])

    def sentences(self) -> list[str]:
        record = self.record
        first, *rest = self._event(record.event) or [record.event.kind]
        if record.corrects:
            first = _("Correction of record {n}: {sentence}", n=record.corrects, sentence=first)
        return [" ".join([first, *remarks_on(record)]), *rest, *self._consequences()]

    def _consequences(self) -> Iterator[str]:
        changes = self.record.changes
        health = {each.who: each.health for each in changes if isinstance(each, Set) and each.health}
        yield from (health_sentence(now, self.name(who)) for who, now in health.items())
        for change in changes:
            if isinstance(change, Put) and (shock := change.injury) and shock.id == SHOCK:
                fresh = shock.round == self.history.clock_at(self.record.n - 1)[0]
                if fresh and (count := shock.wound.dies_in):
                    yield _(
                        "{who} has taken too many hits, and dies in {rounds}.",
                        who=self.name(change.who),
                        rounds=descriptions.rounds(count),
                    )
            elif isinstance(change, Set) and change.nerve and change.nerve.standing == "fled":
                yield _("{who} has fled.", who=self.name(change.who))

    def _event(self, event: e.Event) -> list[str]:
        match event:
            case e.Attacked(blows):
                return [line for blow in blows for line in tell_blow(blow, self.name)]
            case e.Cast():
                return self._cast(event)
            case e.Declared():
                return self._declared()
            case e.Parried():
                return [self._parried(event)]
            case e.Clashed():
                return self._clashed(event)
            case e.Checked(checks):
                return self._checked(checks)
            case e.Advanced():
                return self._advanced(event)
            case e.Wounded():
                return self._wounded(event)
            case e.Healed():
                surplus = [_("{who}: that was more than there was to heal.", who=self.names(event.surplus))]
                return self._cures(event.cures) + (surplus if event.surplus else [])
            case e.Resisted(resistances):
                return [self._resistance(each) for each in resistances]
            case e.Fled():
                return self._fled(event)
            case e.Affected(who, label, ended):
                return (
                    [_("{label} ends for {who}.", label=preset_label(label), who=self.names(who))]
                    if ended
                    else self._effects()
                )
            case e.Joined(who):
                return [self._joined(who)]
            case e.Removed(who):
                return [ngettext("{who} is removed.", "{who} are removed.", len(who), who=self.names(who))]
            case e.Edited(who, values):
                return self._edited(who, values)
            case e.InitiativeSet(who, has):
                return [
                    (_("Initiative for {who}.") if has else _("No initiative for {who}.")).format(
                        who=self.names(who)
                    )
                ]
            case e.Delayed(who, group):
                later = (
                    _("{who}: put off to group {group} this round.")
                    if group
                    else _("{who}: no initiative this round.")
                )
                return [later.format(who=self.names(who), group=group)]
            case e.Passed(who):
                return [ngettext("{who} passes.", "{who} pass.", len(who), who=self.names(who))]
            case e.Moved(who, attempt):
                if attempt is None:
                    return [_("{who} moves.", who=self.name(who))]
                return [_("{who} manoeuvres: {roll}.", who=self.name(who), roll=sums.attempt(attempt))]
            case e.Offered(who, dice):
                return [_("{who}'s player has rolled {dice}.", who=self.name(who), dice=sums.offered(dice))]
            case e.Noted(text):
                return [_("Note: {text}", text=text)]
            case e.Configured(values):
                return [_("The fight's settings: {values}.", values=_values(values))]
            case e.Ended():
                return [_("The fight is over."), *self._delivered(event.cures)]
            case e.Voided(n, only):
                which = (
                    _("Record {n} is void for {who}: {sentence}")
                    if only
                    else _("Record {n} is void: {sentence}")
                )
                return [which.format(n=n, who=only and self.name(only), sentence=self._first_sentence(n))]
            case e.Undone(records):
                return [_("Undone: {sentence}", sentence=self._first_sentence(records[-1]))]
            case e.Redone(records):
                return [_("Redone: {sentence}", sentence=self._first_sentence(records[-1]))]
            case _:
                assert_never(event)

    def _first_sentence(self, n: int) -> str:
        return describe_record(self.history, self.history[n])[0] if 0 < n < self.record.n else "?"

    def _declared(self) -> list[str]:
        said: dict[str, list[str]] = {}
        for change in self.record.changes:
            if isinstance(change, Set) and (plan := change.declaration):
                target = plan.target and self.name(plan.target)
                said.setdefault(descriptions.declaration(plan, self.sheet(change.who), target), []).append(
                    change.who
                )
        return [
            ngettext(
                "{who} declares {plan}.", "{who} declare {plan}.", len(who), who=self.names(who), plan=plan
            )
            for plan, who in said.items()
        ]

    def _parried(self, event: e.Parried) -> str:
        points = str(event.points)
        if event.against:
            weapon = self.sheet(event.against).weapon(event.weapon)
            foe = self.name(event.against) + (f" ({weapon.name})" if weapon else "")
            points = _("{action} against {target}", action=points, target=foe)
        who = self.names(event.who)
        return ngettext(
            "{who} parries with {points}.",
            "{who} parry with {points}.",
            len(event.who),
            who=who,
            points=points,
        )

    def _cast(self, event: e.Cast) -> list[str]:
        first = _("{who} casts {spell}", who=self.name(event.who), spell=event.spell)
        if event.targets:
            first = _("{casting} on {targets}", casting=first, targets=self.names(event.targets))
        if event.points:
            first += " " + ngettext("for {n} power point", "for {n} power points", event.points)
        lines = [first + "."]
        if event.failure:
            natural = f" ({_('natural {dice}', dice=sums.dice(event.roll))})" if event.roll else ""
            lines += [_("The spell fails") + natural + ".", sums.critical_in_full(event.failure)]
        lines += [line for blow in event.blows for line in tell_blow(blow, self.name)]
        lines += [*map(self._resistance, event.resistances), *self._effects()]
        lines += [line for harm in event.harms for line in self._harm(harm)] + self._cures(event.cures)
        lines += self._in_vain(self._patients(event), event.cures)
        return lines + [_("It takes effect at the end of the round.")] * (event.deferred and not event.blows)

    def _effects(self) -> list[str]:
        bearers: dict[str, list[str]] = {}
        for put in (each for each in self.record.changes if isinstance(each, Put)):
            effect = put.effect or (put.delivery and put.delivery.effect)
            if effect and effect.record == self.record.n:
                bearers.setdefault(descriptions.effect_in_full(effect), []).append(put.who)
        return [
            _("{effect} on {who}.", effect=effect, who=self.names(who)) for effect, who in bearers.items()
        ]

    def _resistance(self, made: e.Resistance) -> str:
        sentence = (
            _("{who} resists: {roll}, needing {needs}.")
            if made.resisted
            else _("{who} fails to resist: {roll}, needing {needs}.")
        )
        return sentence.format(
            who=self.name(made.who), roll=sums.rolled(made.roll, made.parts), needs=made.needs
        )

    def _harm(self, harm: e.WoundTaken, cause: str = "") -> list[str]:
        wound = wound_in_words(harm.wound) + (f" ({cause})" if cause else "")
        first = _("{who} suffers: {wound}.", who=self.name(harm.who), wound=wound)
        return [first, *map(sums.critical_in_full, harm.criticals)]

    def _wounded(self, event: e.Wounded) -> list[str]:
        cause = (
            _("by {who}", who=self.name(event.by))
            if event.by
            else _("a hazard")
            if event.hazard == "?"
            else event.hazard
        )
        return [line for harm in event.harms for line in self._harm(harm, cause)]

    def _cures(self, cures: Sequence[e.Cure]) -> list[str]:
        lines = []
        for (who, by), each in groupby(cures, lambda cure: (cure.who, cure.by)):
            healed = sum((cure.wound for cure in each), UNHURT)
            lines += cure_sentences(healed, self.name(who), by and self.name(by))
        return lines

    def _in_vain(self, patients: Iterable[str], cures: Sequence[e.Cure]) -> list[str]:
        cured = {each.who for each in cures}
        unhurt = [who for who in patients if who not in cured]
        return [_("The spell finds nothing to heal in {who}.", who=self.names(unhurt))] if unhurt else []

    def _patients(self, event: e.Cast) -> list[str]:
        """Whom a spell was to heal at once. Only the command or the sheet tells that it heals."""
        if event.failure or event.deferred or not event.targets:
            return []
        if not _HEALING.search(self.record.command):
            caster = self._before().roster.get(event.who)
            if not caster or not any(each.name == event.spell and each.heal for each in caster.sheet.spells):
                return []
        resisting = {each.who for each in event.resistances if each.resisted}
        return [who for who in event.targets if who not in resisting]

    def _delivered(self, cures: Sequence[e.Cure]) -> list[str]:
        """What came of the healing spells that waited."""
        if not any(isinstance(each, Drop) and each.delivery for each in self.record.changes):
            return self._cures(cures)
        patients = (one.id for one in self._before().combatants if any(each.heal for each in one.deliveries))
        return self._cures(cures) + self._in_vain(patients, cures)

    def _before(self) -> Fight:
        return self.history.at(self.record.n - 1)

    def _joined(self, who: Sequence[str]) -> str:
        told = ngettext("{who} joins the fight.", "{who} join the fight.", len(who), who=self.names(who))
        side = next((each.combatant.sheet.side for each in self.record.changes if isinstance(each, Join)), "")
        return f"{told} {_('The side is “{side}”.', side=side)}" if side else told

    def _edited(self, who: Sequence[str], values: dict[str, str]) -> list[str]:
        names, count, lines = self.names(who), len(who), []
        spell, weapon = values.get(SPELL.name), values.get(WEAPON.name)
        if _says_yes(values.get(options.REMOVE.name, "no")):
            if spell:
                return [
                    ngettext(
                        "{who} loses the spell {spell}.",
                        "{who} lose the spell {spell}.",
                        count,
                        who=names,
                        spell=spell,
                    )
                ]
            return [
                ngettext(
                    "{who} loses the {weapon}.", "{who} lose the {weapon}.", count, who=names, weapon=weapon
                )
            ]
        if options.RENAME.name in values and not (spell or weapon):
            values, before = dict(values), self._before().roster
            old = words.names([before[each].name for each in who if each in before])
            lines.append(_("{old} is now called {new}.", old=old, new=values.pop(options.RENAME.name)))
        return lines + [_("{who}: changed {values}.", who=names, values=_values(values))] * bool(values)

    def _clashed(self, event: e.Clashed) -> list[str]:
        result = _("{who} wins", who=self.name(event.winner)) if event.winner else _("a tie")
        lines = [_("Conflict between {who}: {result}.", who=self.names(event.who), result=result)]
        lines += [f"{self.name(each.who)}: {sums.attempt(each)}." for each in event.attempts]
        losers = [each for each in event.who if each != event.winner and event.stopped]
        lines += [_("{who} has lost this round's actions.", who=self.name(each)) for each in losers]
        return lines + [line for harm in event.stress for line in self._harm(harm, _("stress"))]

    def _fled(self, event: e.Fled) -> list[str]:
        if event.attempt is None:
            sentence = _("{who} turns and runs.")
        elif event.escaped:
            sentence = _("{who} gets {feet}' away: {roll}.")
        else:
            sentence = _("{who} fails to get away: {roll}.")
        first = sentence.format(
            who=self.name(event.who), feet=event.feet, roll=event.attempt and sums.attempt(event.attempt)
        )
        strike = (
            _("A free strike for {who}.") if event.escaped else _("A free strike from the rear for {who}.")
        )
        return [first, strike.format(who=self.names(event.foes))] if event.foes else [first]

    def _checked(self, checks: Sequence[e.Check]) -> list[str]:
        lines = []
        for (roll, parts), alike in groupby(checks, lambda check: (check.roll, check.parts)):
            lines.append(_("Morale check: {roll}.", roll=sums.rolled(roll, parts)))
            results: dict[tuple[int, Outcome, bool], list[str]] = {}
            for check in alike:
                results.setdefault((check.score, check.outcome, check.overruled), []).append(check.who)
            for (score, outcome, overruled), who in results.items():
                told = words.morale_outcome(outcome, len(who))
                told += sums.source_mark("overruled" if overruled else "table")
                lines.append(
                    _("{who} (score {score}): {outcome}.", who=self.names(who), score=score, outcome=told)
                )
        turns = {each.who: each.turn for each in self.record.changes if isinstance(each, Set) and each.turn}
        routed = {check.who for check in checks if check.outcome == "flees"}
        owed = [
            who for who, turn in turns.items() if any(each.target in routed for each in turn.free_strikes)
        ]
        return lines + ([_("A free strike from the rear for {who}.", who=self.names(owed))] if owed else [])

    def _advanced(self, event: e.Advanced) -> list[str]:
        first = (
            _("Round {n} begins.", n=event.round)
            if event.step == DECLARATION
            else f"{words.step_name(event.step)}."
        )
        ticks = [tick_sentence(each, self.name(each.who)) for each in event.ticks]
        return [first, *ticks, *self._delivered(event.cures)]


def _says_yes(text: str) -> bool:
    try:
        return truth(text)
    except Invalid:  # in a save that was edited by hand
        return False


def _values(values: dict[str, str]) -> str:
    return ", ".join(f"{_(_LABELS.get(key, key))} = {term(value) or '–'}" for key, value in values.items())
