"""The resolver's rows: how each number came about, which option overrules it, and which rules explain it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, Literal, NamedTuple

from tracker.core.base.errors import Refusal
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Option, Options, Verb
from tracker.core.engine import morale
from tracker.core.engine.attack.command import plan_attack
from tracker.core.engine.attack.into_melee import ShotIntoMelee, shot_into_melee
from tracker.core.engine.dice import Die
from tracker.core.fight import order, side_morale
from tracker.core.fight.events import AttackResult, Critical, Record, Stray, rolls_of
from tracker.core.rules import movement
from tracker.core.rules.attacks import diverted, picked_partner, totals_to_read
from tracker.core.rules.dice import Roll
from tracker.core.rules.ruleset import Ruleset
from tracker.core.rules.sums import Sum, total
from tracker.core.rules.wound_dice import AmountRoll
from tracker.core.session.resolver.resolution import Resolution
from tracker.core.tables.cells import format_cell
from tracker.core.text import attacks, sums, words
from tracker.core.text.conditions import describe_change
from tracker.core.text.records import describe_record, remarks_on
from tracker.core.text.records.round import manoeuvre_in_words
from tracker.core.text.sentence import Sentence
from tracker.core.text.words import number, signed, term

Emphasis = Literal["", "dim", "result", "change", "notice", "warn", "harm"]

_D100 = range(1, 101)
_SUSPICIOUS_HITS = 60
# These options leave no trace in any sum, so they get a row of their own.
_WITHOUT_A_ROW: Options = (
    *(options.AMBUSH, options.SHARE, options.UNSEEN, options.PARTNER_DB, options.CENTRE, options.FORCE),
    *(options.REVEAL, options.FROM_HIDING),
    *(options.CORNERED, options.OUTPACED, options.QUARTER, options.OUTCOME),
)
_DECLARED: Options = (options.AIM, options.SUBDUE, options.PUSH, options.TUMULT)


class RowValue(NamedTuple):
    """An option that overrules a row. If it takes several values, `texts` are those up to the row's own."""

    option: Option[Any]
    texts: tuple[str, ...] = ()


class WorkRow(NamedTuple):
    """One line of the work. `total` is its sum, if it has one, and `topics` name the rules behind it."""

    label: str
    text: str
    total: str = ""
    topics: tuple[str, ...] = ()
    values: tuple[RowValue, ...] = ()
    emphasis: Emphasis = ""
    hits_left: tuple[float, ...] = ()  # the share of its hits that a combatant has before and after


def topic_of(verb: Verb) -> str:
    return verb.topic or verb.name


def rows_of(resolution: Resolution) -> list[WorkRow]:
    known = resolution.command.verb.options
    return [
        row._replace(values=tuple(value for value in row.values if value.option in known))
        for row in _RowWriter(resolution).rows()
    ]


class _ValueCounter:
    """Hands out the values of options that take several, in the order in which the rules use them."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._texts = defaultdict[Option[Any], tuple[str, ...]](tuple)

    def next(self, option: Option[Any], text: str) -> RowValue:
        self._texts[option] += (text,)
        return RowValue(option, self._texts[option])

    def restart(self, option: Option[Any]) -> None:
        self._texts.pop(option, None)

    def dice(self, option: Option[Any], roll: Roll) -> RowValue:
        return self.next(option, ",".join(map(str, roll.dice)))

    def cells(self, result: AttackResult) -> list[RowValue]:
        """Return a value for each reading. A miss before a stray shot or after overrolls counts too."""
        if result.stray and result.stray.strayed and result.stray.method == "position":
            self.next(options.RESULT, "0")
        cells = [self.next(options.RESULT, format_cell(reading.cell)) for reading in result.readings]
        if result.roll and result.outcome == "hit":
            totals = totals_to_read(self._rules, result.total, result.roll.open_ended)
            if len(totals) > len(cells):
                self.next(options.RESULT, "0")
        return cells

    def ob_and_db(self, result: AttackResult) -> tuple[RowValue, ...]:
        """Return the values for an attack's OB and DB. Earlier places stay empty, so as not to be set."""
        values = []
        for option, parts in ((options.OBS, result.ob), (options.DBS, result.db)):
            values.append(RowValue(option, (*self._texts[option], str(total(parts)))))
            self.next(option, "")
        return tuple(values)

    def critical_roll(self, critical: Critical) -> RowValue:
        if critical.shared:
            return RowValue(options.CRIT, self._texts[options.CRIT])
        return self.dice(options.CRIT, critical.roll)

    def effect(self, critical: Critical) -> tuple[RowValue, ...]:
        return (self.next(options.EFFECT, str(critical.entry.wound) or "-"),) if critical.entry else ()


class _RowWriter:
    def __init__(self, resolution: Resolution) -> None:
        self.resolution, self.fight, self.verb = resolution, resolution.before, resolution.command.verb
        self.results = resolution.draft.results
        self.topics = (topic_of(self.verb),)
        self.values = _ValueCounter(self.fight.rules)

    def rows(self) -> Iterator[WorkRow]:
        record, verb, results = self.resolution.record, self.verb, self.results
        yield from self._declared_options()
        yield from self._chosen_options()
        yield from self._runs()
        if verb is verbs.ATTACK or (verb is verbs.CAST and len(results) == 1 and not record):
            yield from (row for result in results for row in self._attack_in_full(result))
        elif verb is verbs.VOLLEY or (results and not record):
            yield from (row for result in results for row in self._attack_in_brief(result))
        elif record:
            yield from self._as_in_the_log(record)
        else:
            yield from self._morale()
            yield from self._answers()
        if record and verb in (verbs.ATTACK, verbs.VOLLEY):
            yield from (WorkRow("", remark, emphasis="notice") for remark in remarks_on(record))
        if record and verb is verbs.VOLLEY and not self.resolution.corrects:
            yield from self._not_rolled()
        if record:
            yield from self._before_and_after()

    def _name(self, who: str) -> str:
        return self.fight[who].name

    # An attack

    def _runs(self) -> Iterator[WorkRow]:
        """Show the manoeuvre of each run at a target, and where one that fell short has ended."""
        for run in self.resolution.draft.moves:
            roll = run.attempt.roll if run.attempt else None
            values = tuple([self.values.dice(options.MOVE_ROLL, roll)] if roll else [])
            if self.verb is verbs.ATTACK:
                values += _values(options.DIFFICULTY, options.MANOEUVRE)
            label = _("Run") if self.verb is verbs.ATTACK else self._name(run.who)
            if roll:
                yield WorkRow(label, f"×{run.pace:g}, {manoeuvre_in_words(run)}", "", ("move",), values)
            if run.short_by:
                text = _(
                    "Still {feet}' from {target}, so there is no attack.",
                    feet=run.short_by,
                    target=self._name(run.toward),
                )
                yield WorkRow("" if roll else label, text, "", ("closing",), emphasis="notice")

    def _attack_in_full(self, result: AttackResult) -> Iterator[WorkRow]:
        ob, db = (
            _values(options.OB, options.DB) if self.verb is verbs.ATTACK else self.values.ob_and_db(result)
        )
        yield _sum_row(_("OB"), result.ob, ob)
        yield from self._paces(result)
        yield _sum_row(_("DB"), result.db, db)
        yield from self._into_melee(result)
        yield from self._roll(result)
        yield from self._readings(result)
        yield from self._limits(result)
        yield from self._push(result)
        for critical in filter(None, (*result.criticals, result.fumble)):
            yield from self._critical(result, critical)
        if self.resolution.record and (result.outcome != "miss" or result.wound):
            mark = sums.source_mark("overruled" if options.WOUND.name in result.overruled else "table")
            yield WorkRow(
                _("Wound"), words.wound_in_words(result.wound) + mark, "", ("wound",), _values(options.WOUND)
            )
            if result.deferred and result.outcome == "hit":
                yield WorkRow(
                    "", _("It takes effect at the end of the round."), "", ("deferred",), (), "notice"
                )

    def _push(self, result: AttackResult) -> Iterator[WorkRow]:
        if result.push:
            values = _values(options.PUSH, options.INSIGHT)
            if result.push.roll:
                values += (self.values.dice(options.RESIST, result.push.roll),)
            yield WorkRow(
                _("Push"),
                attacks.push_sentence(result.push, self._name(result.target)),
                "",
                ("push",),
                values,
            )

    def _roll(self, result: AttackResult) -> Iterator[WorkRow]:
        if result.roll:
            dice = self.values.dice(_roll_option(result), result.roll)
            yield WorkRow(_("Roll"), sums.dice(result.roll), "", ("roll",), (dice,))
        if result.outcome == "fumble":
            sentence = _("{who} fumbles!", who=self._name(result.attacker))
            yield WorkRow("", sentence, "", ("fumble",), _values(options.FUMBLE), "harm")
        elif result.roll:
            addends = f"{result.roll.total} {signed(total(result.ob))} {signed(-total(result.db))}"
            yield WorkRow(_("Total"), addends, number(result.total), ("roll",), _values(options.TOTAL))

    def _readings(self, result: AttackResult) -> Iterator[WorkRow]:
        topics = ("table", "overroll") if result.total > self.fight.rules.attack.top else ("table",)
        for place, (reading, cell) in enumerate(zip(result.readings, self.values.cells(result), strict=True)):
            label = _("Overroll") if place else f"{_('AT')} {result.at}"
            yield WorkRow(
                label, f"{number(reading.total)}: {sums.reading(reading)}", "", topics, (cell,), "result"
            )

    def _paces(self, result: AttackResult) -> Iterator[WorkRow]:
        """Show the penalty at each pace that covers the distance, with the one taken in brackets."""
        command, rules = self.resolution.draft.command, self.fight.rules.closing_in
        feet = next((part.basis for part in result.ob if part.key == "closing"), 0)
        feet, move = command.value(options.DISTANCE, feet), self.fight[result.attacker].sheet.move
        if not feet or movement.walk_penalty(rules, move, feet) is not None:
            return
        manoeuvre = command.value(options.MANOEUVRE, movement.FULL_MANOEUVRE)
        taken = command.get(options.PACE) or movement.cheapest_pace(rules, move, manoeuvre, feet).pace
        for run in self.resolution.draft.moves:
            manoeuvre, taken = run.percent or 0, run.pace or taken
        paces = []
        for pace in rules.paces:
            if feet <= movement.reach(pace, move, manoeuvre):
                text = f"×{pace.pace:g}\u00a0{signed(movement.pace_penalty(pace, move, manoeuvre, feet))}"
                paces.append(f"[{text}]" if pace.pace == taken else text)
        text = _(
            "{feet}' at {manoeuvre}%: {paces}", feet=feet, manoeuvre=manoeuvre, paces="  ".join(paces) or "–"
        )
        yield WorkRow(
            _("Paces"), text, "", ("closing",), _values(options.PACE, options.MANOEUVRE, options.DISTANCE)
        )

    def _into_melee(self, result: AttackResult) -> Iterator[WorkRow]:
        if (stray := result.stray) is None:
            return
        draft, topics = self.resolution.session.draft(self.resolution.command), (f"by-{stray.method}",)
        with suppress(Refusal):  # an earlier shot that is being edited may have become impossible since
            if shot := shot_into_melee(draft, plan_attack(draft).attack):
                values = _values(options.TUMULT, options.PARTNERS, options.PARTNER_DB)
                yield WorkRow(_("Astray"), _when_it_strays(self.fight.rules, shot), "", topics, values)
        if stray.strayed or result.outcome:
            yield self._stray(stray)

    def _stray(self, stray: Stray) -> WorkRow:
        first = options.ROLL if stray.method == "stray" else options.DIVERT
        rolls = ((first, stray.roll), (options.PICK, stray.pick))
        values = tuple(self.values.dice(option, roll) for option, roll in rolls if roll)
        return WorkRow(
            "", attacks.stray_sentence(stray, self._name), "", (f"by-{stray.method}",), values, "notice"
        )

    def _limits(self, result: AttackResult) -> Iterator[WorkRow]:
        """Say why less comes of the attack than the table says."""
        if any(
            reading.source != "table" and reading.cell.hits >= _SUSPICIOUS_HITS for reading in result.readings
        ):
            yield WorkRow("", _("That is very many hits for a cell. Was it a die?"), emphasis="notice")
        # Until the record is complete, a critical that is missing may only be waiting for its roll.
        if self.resolution.record and (too_large := attacks.too_large_sentence(result)):
            yield WorkRow(_("Size"), too_large, topics=("size",))
        if result.hits != sum(reading.cell.hits for reading in result.readings):
            yield WorkRow(_("Size"), _("Only {hits} count.", hits=words.hits(result.hits)), topics=("size",))
        count = next((part.basis for part in result.ob if part.key in ("attacks", "split")), 0)
        if count and result.outcome == "hit" and self.fight.rules.several_attacks.cap_criticals:
            yield WorkRow(_("Cap"), _("With {n} attacks the result is capped.", n=count), topics=("attacks",))

    def _critical(self, result: AttackResult, critical: Critical) -> Iterator[WorkRow]:
        rule = "fumble" if not critical.severity else "size" if result.larger_by else "critical"
        topics = (rule, *(part.key for part in critical.parts), *(["subdue"] if critical.softened else []))
        label = _("Critical") if critical.severity else _("Fumble")
        text = f"{sums.critical_name(critical)}: {sums.critical_line(critical)}"
        yield WorkRow(label, text, "", topics, (self.values.critical_roll(critical),))
        if critical.entry:
            yield WorkRow(
                "", sums.critical_result(critical), "", topics, self.values.effect(critical), "warn"
            )

    def _attack_in_brief(self, result: AttackResult) -> Iterator[WorkRow]:
        if result.stray and (result.stray.strayed or result.stray.roll):
            yield self._stray(result.stray)
        values = (*self.values.cells(result)[:1], *self.values.ob_and_db(result))
        if result.roll:
            outcome = _("fumble") if result.outcome == "fumble" else sums.readings(result)
            text = f"{sums.attack_sum(result, result.roll)} → {outcome}"
            if self.verb is not verbs.VOLLEY:
                self.values.restart(options.ROLL)  # a ball has one roll for all its targets
            values = (self.values.dice(_roll_option(result), result.roll), *values)
        else:
            text = _("OB {ob} − DB {db}", ob=number(total(result.ob)), db=number(total(result.db)))
        yield WorkRow(
            self._name(result.attacker),
            f"→ {self._name(result.target)}: {text}",
            topics=(*self.topics, *(part.key for part in (*result.ob, *result.db))),
            values=values,
            emphasis="dim" if result.outcome == "miss" else "",
        )
        yield from self._push(result)
        for critical in filter(None, (*result.criticals, result.fumble)):
            values = (self.values.critical_roll(critical), *self.values.effect(critical))
            topics = ("critical" if critical.severity else "fumble",)
            yield WorkRow("", sums.critical_in_full(critical), "", topics, values, "warn")

    def _not_rolled(self) -> Iterator[WorkRow]:
        waiting = order.waiting(self.resolution.draft.fight)
        if names := [slot.combatant.name for slot in waiting if not slot.combatant.sheet.player]:
            yield WorkRow(
                "", _("Not rolled, and still to act: {who}.", who=words.names(names)), emphasis="notice"
            )

    # The other commands

    def _morale(self) -> Iterator[WorkRow]:
        """Show each side's modifiers and each score, before the roll."""
        if self.verb is not verbs.MORALE or self.resolution.refusal or self.resolution.corrects:
            return
        checkers = morale.checkers(self.resolution.session.draft(self.resolution.command))
        sides = side_morale.morale_by_side(self.fight)
        for side, members in groupby(checkers, lambda checker: checker.sheet.side):
            parts = sides[side].parts if side in sides else ()
            yield WorkRow(
                side, sums.modifiers(parts) or "–", signed(total(parts)), self.topics, _values(options.MOD)
            )
            names_by_score: dict[int, list[str]] = {}
            for member in members:
                names_by_score.setdefault(side_morale.score_of(self.fight, member), []).append(member.name)
            for score, names in names_by_score.items():
                yield WorkRow(_("Score"), words.names(names), str(score), self.topics)

    def _answers(self) -> Iterator[WorkRow]:
        used = self.resolution.answers.used
        for (option, _place), group in groupby(used, lambda pair: (pair[0].key, pair[0].place)):
            questions, answers = zip(*group, strict=True)
            text = ",".join(str(answer.face) if isinstance(answer, Die) else answer for answer in answers)
            value = self.values.next(option, text)
            yield WorkRow("", f"{questions[0].prompt}: {text}", "", self.topics, (value,), "dim")

    def _as_in_the_log(self, record: Record) -> Iterator[WorkRow]:
        """Show the log's own sentences. One about an attack or a critical has the values that overrule it."""
        event = record.event
        rolls = [recorded for recorded in rolls_of(event) if recorded.key != options.CRIT.name]
        if rolls:
            values = tuple(
                self.values.dice(self.verb.option(recorded.key), recorded.roll) for recorded in rolls
            )
            yield WorkRow(
                _("Dice"), " · ".join(sums.dice(recorded.roll) for recorded in rolls), "", self.topics, values
            )
        resisted = any(recorded.key == options.RESIST.name for recorded in rolls)
        topics = (*self.topics, "resist") if resisted else self.topics
        for sentence in describe_record(self.resolution.session.history, record):
            match sentence:
                case Sentence(subject=AttackResult() as result):
                    values = (*self.values.cells(result)[:1], *self.values.ob_and_db(result))
                    yield WorkRow("", sentence, "", topics, values)
                case Sentence(subject=Critical() as critical):
                    values = (self.values.critical_roll(critical), *self.values.effect(critical))
                    yield WorkRow("", sentence, "", topics, values, "warn" if critical.entry else "")
                case Sentence(subject=AmountRoll() as roll):
                    value = self.values.next(options.DICE, ",".join(map(str, roll.shown)))
                    yield WorkRow("", sentence, "", ("amount",), (value,), "result")
                case _:
                    yield WorkRow("", sentence, "", topics)

    def _before_and_after(self) -> Iterator[WorkRow]:
        after = self.resolution.draft.fight
        values = _values(options.WOUND) if self.verb is verbs.ATTACK else ()
        topics = ("wound",) if self.results else self.topics
        for before in self.fight.combatants:
            if before is not after[before.id] and (change := describe_change(before, after[before.id])):
                hits_left = tuple(
                    min(1, max(0, state.hits_left / state.sheet.hits)) for state in (before, after[before.id])
                )
                yield WorkRow(before.name, change, "", topics, values, "change", hits_left)

    def _declared_options(self) -> Iterator[WorkRow]:
        """Show what the declaration adds to the attack, as far as the GM has not changed it."""
        declared, command = self.resolution.draft.declared, self.resolution.command
        kept = [option for option in _DECLARED if option.name in declared and option not in command]
        if kept:
            texts = (f"{_(option.label)}: {term(declared[option.name])}" for option in kept)
            topics = tuple(option.name for option in kept)
            yield WorkRow(_("Declared"), " · ".join(texts), "", topics, _values(*kept), "notice")

    def _chosen_options(self) -> Iterator[WorkRow]:
        """Show the options that were given, as long as no other row shows their effect."""
        resolution, command = self.resolution, self.resolution.command
        in_the_sums = resolution.record or (self.verb is verbs.ATTACK and not resolution.refusal)
        chosen = [
            option
            for option in self.verb.options
            if option in command and (option in _WITHOUT_A_ROW or not in_the_sums)
        ]
        if chosen:
            texts = (f"{_(option.label)}: {term(command.texts[option.name])}" for option in chosen)
            topics = (*(option.name for option in chosen), *self.topics)
            yield WorkRow(_("Options"), " · ".join(texts), "", topics, _values(*chosen), "dim")


def _roll_option(result: AttackResult) -> Option[Any]:
    """Return the option that gives the attack roll. A shot that strayed on its first roll has a second."""
    stray = result.stray
    return options.SECOND if stray and stray.strayed and stray.method == "stray" else options.ROLL


def _values(*overruling: Option[Any]) -> tuple[RowValue, ...]:
    return tuple(map(RowValue, overruling))


def _sum_row(label: str, parts: Sum, value: RowValue) -> WorkRow:
    return WorkRow(
        label, sums.parts_of(parts), number(total(parts)), tuple(part.key for part in parts), (value,)
    )


def _when_it_strays(rules: Ruleset, shot: ShotIntoMelee) -> str:
    """Say on which rolls the shot goes astray, and which numbers pick which partner."""
    names = [attack.target.name for attack in shot.astray]
    picks = groupby(_D100, lambda roll: picked_partner(shot.weights, roll))
    partners = ", ".join(f"{names[place]} {_span(list(rolls))}" for place, rolls in picks)
    partners = partners if len(names) > 1 else names[0]
    match shot.method:
        case "stray":
            rolls = list(range(shot.attack.weapon.fumble + 1, shot.widened + 1))
            return _("on a natural {rolls}, at {partners}", rolls=_span(rolls), partners=partners)
        case "percent":
            rolls = [roll for roll in _D100 if diverted(rules.shooting_into_melee, shot.amount, roll)]
            return _("on a second d100 of {rolls}, at {partners}", rolls=_span(rolls), partners=partners)
        case "position":
            return _("if it misses, at {partners}", partners=partners)


def _span(rolls: list[int]) -> str:
    return f"{rolls[0]}–{rolls[-1]}" if rolls else "0"
