"""The resolver's rows: how each number came about, which key overrules it, and which rules explain it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from tracker.base.errors import Refusal
from tracker.base.language import _
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.commands.parser import Option, Verb
from tracker.engine import morale
from tracker.engine.attack import command as attacking
from tracker.engine.attack.into_melee import ShotIntoMelee, shot_into_melee
from tracker.engine.dice import Die
from tracker.fight import order, side_morale
from tracker.fight.events import AttackResult, Critical, Record, attacks_of, criticals_of, rolls_of
from tracker.rules import closing_in, shooting
from tracker.rules.dice import Roll
from tracker.rules.overrolls import totals_to_read
from tracker.rules.ruleset import Ruleset
from tracker.rules.sums import Sum, total
from tracker.tables.cells import format_cell
from tracker.text import attacks as blows
from tracker.text import sums, words
from tracker.text.conditions import change_in
from tracker.text.records import describe_record, remarks_on
from tracker.text.words import number, signed, term
from tracker.ui.dialogs.resolution import Resolution

_TOPICS = {"flee": "flight", "attack": "roll", "volley": "roll"}
_D100 = range(1, 101)
_MANY_HITS = 60

# The options that show in no other row.
_UNSEEN: tuple[Option[Any], ...] = (k.AMBUSH, k.SHARE, k.UNSEEN, k.PARTNER_DB, k.CENTRE, k.FORCE)
_UNSEEN += (k.CORNERED, k.OUTPACED, k.QUARTER, k.OUTCOME)


class Handle(NamedTuple):
    """A key that overrules a row. Where it has several values, `values` are those up to the row's own."""

    key: Option[Any]
    values: tuple[str, ...] = ()


class Row(NamedTuple):
    label: str
    text: str
    value: str = ""
    topics: tuple[str, ...] = ()
    handles: tuple[Handle, ...] = ()
    tone: str = ""


def topic_of(verb: Verb) -> str:
    return _TOPICS.get(verb.name, verb.name)


def rows_of(resolution: Resolution) -> list[Row]:
    keys = resolution.command.verb.keys
    rows = _Working(resolution).rows()
    return [row._replace(handles=tuple(each for each in row.handles if each.key in keys)) for row in rows]


class _Working:
    def __init__(self, resolution: Resolution) -> None:
        self.resolution, self.fight, self.verb = resolution, resolution.before, resolution.command.verb
        self.blows = resolution.draft.blows
        self.topic = (topic_of(self.verb),)
        self._values = defaultdict[Option[Any], tuple[str, ...]](tuple)

    def rows(self) -> Iterator[Row]:
        record = self.resolution.record
        yield from self._options()
        if self.verb is verbs.ATTACK or (self.verb is verbs.CAST and len(self.blows) == 1 and not record):
            yield from (row for blow in self.blows for row in self._in_full(blow))
        elif self.verb is verbs.VOLLEY or (self.blows and not record):
            yield from (row for blow in self.blows for row in self._in_brief(blow))
        elif record:
            yield from self._as_told(record)
        else:
            yield from self._morale() if self.verb is verbs.MORALE else ()
            yield from self._answers()
        if record and self.verb in (verbs.ATTACK, verbs.VOLLEY):
            yield from (Row("", each, tone="notice") for each in remarks_on(record))
        if record and self.verb is verbs.VOLLEY and not self.resolution.corrects:
            yield from self._left_out()
        if record:
            yield from self._victims()

    def _left_out(self) -> Iterator[Row]:
        waiting = order.waiting(self.resolution.draft.fight)
        if names := [slot.one.name for slot in waiting if not slot.one.sheet.player]:
            yield Row("", _("Not rolled, and still to act: {who}.", who=words.names(names)), tone="notice")

    def _name(self, who: str) -> str:
        return self.fight[who].name

    # Handles, taken in the order in which the rules use their values

    def _next(self, key: Option[Any], value: str) -> Handle:
        self._values[key] += (value,)
        return Handle(key, self._values[key])

    def _dice(self, key: Option[Any], roll: Roll) -> Handle:
        return self._next(key, ",".join(map(str, roll.dice)))

    def _cells(self, blow: AttackResult) -> list[Handle]:
        """A miss that the blow does not keep has its place too: before a stray shot, or after overrolls."""
        if blow.stray and blow.stray.strayed and blow.stray.method == "position":
            self._next(k.RESULT, "0")
        handles = [self._next(k.RESULT, format_cell(each.cell)) for each in blow.readings]
        if blow.roll and blow.outcome == "hit":
            totals = totals_to_read(self.fight.rules, blow.total, blow.roll.open_ended)
            if len(totals) > len(handles):
                self._next(k.RESULT, "0")
        return handles

    def _sums(self, blow: AttackResult) -> tuple[Handle, ...]:
        """The earlier blows' places stay empty, so that their sums are still worked out."""
        handles = tuple(
            Handle(key, (*self._values[key], str(total(parts))))
            for key, parts in ((k.OBS, blow.ob), (k.DBS, blow.db))
        )
        for each in handles:
            self._next(each.key, "")
        return handles

    def _critical_roll(self, critical: Critical) -> Handle:
        return Handle(k.CRIT, self._values[k.CRIT]) if critical.shared else self._dice(k.CRIT, critical.roll)

    def _effect(self, critical: Critical) -> tuple[Handle, ...]:
        return (self._next(k.EFFECT, str(critical.entry.wound) or "-"),) if critical.entry else ()

    # An attack

    def _in_full(self, blow: AttackResult) -> Iterator[Row]:
        ob, db = _handles(k.OB, k.DB) if self.verb is verbs.ATTACK else self._sums(blow)
        yield _sum(_("OB"), blow.ob, ob)
        yield from self._paces(blow)
        yield _sum(_("DB"), blow.db, db)
        yield from self._into_melee(blow)
        if blow.roll:
            key = k.SECOND if blow.stray and blow.stray.strayed and blow.stray.method == "stray" else k.ROLL
            yield Row(_("Roll"), sums.dice(blow.roll), "", ("roll",), (self._dice(key, blow.roll),))
        if blow.outcome == "fumble":
            fumbles = _("{who} fumbles!", who=self._name(blow.attacker))
            yield Row("", fumbles, "", ("fumble",), (Handle(k.FUMBLE),), "harm")
        elif blow.roll:
            sum_ = f"{blow.roll.total} {signed(total(blow.ob))} {signed(-total(blow.db))}"
            yield Row(_("Total"), sum_, number(blow.total), ("roll",), (Handle(k.TOTAL),))
        topics = ("table", "overroll") if blow.total > self.fight.rules.attack.top else ("table",)
        for place, (reading, cell) in enumerate(zip(blow.readings, self._cells(blow), strict=True)):
            label = _("Overroll") if place else f"{_('AT')} {blow.at}"
            yield Row(
                label, f"{number(reading.total)}: {sums.reading(reading)}", "", topics, (cell,), "strong"
            )
        yield from self._limits(blow)
        if blow.push:
            handles = _handles(k.PUSH, k.INSIGHT)
            handles += (self._dice(k.RESIST, blow.push.roll),) if blow.push.roll else ()
            yield Row(_("Push"), blows.push(blow.push, self._name(blow.target)), "", ("push",), handles)
        for critical in filter(None, (*blow.criticals, blow.fumble)):
            yield from self._critical(blow, critical)
        if self.resolution.record and (blow.outcome != "miss" or blow.wound):
            overruled = sums.source_mark("overruled" if k.WOUND.name in blow.overruled else "table")
            wound = words.wound_in_words(blow.wound) + overruled
            yield Row(_("Wound"), wound, "", ("wound",), (Handle(k.WOUND),))
            if blow.deferred and blow.outcome == "hit":
                yield Row("", _("It takes effect at the end of the round."), "", ("deferred",), tone="notice")

    def _paces(self, blow: AttackResult) -> Iterator[Row]:
        command, rules = self.resolution.draft.command, self.fight.rules.closing_in
        feet, move = command.get(k.DISTANCE), self.fight[blow.attacker].sheet.move
        if not feet or closing_in.walk_penalty(rules, move, feet) is not None:
            return
        manoeuvre = command.value(k.MANOEUVRE, closing_in.FULL_MANOEUVRE)
        taken = command.get(k.PACE) or closing_in.cheapest_pace(rules, move, manoeuvre, feet).pace
        paces = [
            ("[{}]" if pace.pace == taken else "{}").format(
                f"×{pace.pace:g}\u00a0{signed(closing_in.pace_penalty(pace, move, manoeuvre, feet))}"
            )
            for pace in rules.paces
            if feet <= closing_in.reach(pace, move, manoeuvre)
        ]
        text = _(
            "{feet}' at {manoeuvre}%: {paces}", feet=feet, manoeuvre=manoeuvre, paces="  ".join(paces) or "–"
        )
        yield Row(_("Paces"), text, "", ("closing",), _handles(k.PACE, k.MANOEUVRE, k.DISTANCE))

    def _into_melee(self, blow: AttackResult) -> Iterator[Row]:
        if not blow.stray:
            return
        draft, topic = self.resolution.session.draft(self.resolution.command), (f"by-{blow.stray.method}",)
        with suppress(Refusal):  # one that is entered anew may have become impossible since
            if tumult := shot_into_melee(draft, attacking.plan_attack(draft).stroke):
                handles = _handles(k.TUMULT, k.PARTNERS, k.PARTNER_DB)
                yield Row(_("Astray"), _risk(self.fight.rules, tumult), "", topic, handles)
        if blow.stray.strayed or blow.outcome:
            first = k.ROLL if blow.stray.method == "stray" else k.DIVERT
            rolls = ((first, blow.stray.roll), (k.PICK, blow.stray.pick))
            handles = tuple(self._dice(key, roll) for key, roll in rolls if roll)
            yield Row("", blows.stray(blow.stray, self._name), "", topic, handles, "notice")

    def _limits(self, blow: AttackResult) -> Iterator[Row]:
        """Why less comes of the blow than the table says."""
        if any(each.source != "table" and each.cell.hits >= _MANY_HITS for each in blow.readings):
            yield Row("", _("That is very many hits for a cell. Was it a die?"), tone="notice")
        if too_large := blows.size(blow):
            yield Row(_("Size"), too_large, topics=("size",))
        if blow.hits != sum(each.cell.hits for each in blow.readings):
            yield Row(_("Size"), _("Only {hits} count.", hits=words.hits(blow.hits)), topics=("size",))
        attacks = next((part.basis for part in blow.ob if part.key in ("attacks", "split")), 0)
        if attacks and blow.outcome == "hit" and self.fight.rules.several_attacks.cap_criticals:
            yield Row(_("Cap"), _("With {n} attacks the result is capped.", n=attacks), topics=("attacks",))

    def _critical(self, blow: AttackResult, critical: Critical) -> Iterator[Row]:
        rule = "fumble" if not critical.severity else "size" if blow.larger_by else "critical"
        topics = (rule, *(part.key for part in critical.parts), *(["subdue"] * critical.softened))
        label = _("Critical") if critical.severity else _("Fumble")
        text = f"{sums.critical_name(critical)}: {sums.critical_line(critical)}"
        yield Row(label, text, "", topics, (self._critical_roll(critical),))
        if critical.entry:
            yield Row("", sums.critical_result(critical), "", topics, self._effect(critical), "warn")

    def _in_brief(self, blow: AttackResult) -> Iterator[Row]:
        handles = (*self._cells(blow)[:1], *self._sums(blow))
        if blow.roll:
            result = _("fumble") if blow.outcome == "fumble" else sums.readings(blow)
            text = f"{sums.attack_sum(blow, blow.roll)} → {result}"
            if self.verb is not verbs.VOLLEY:
                self._values.pop(k.ROLL, None)  # a ball has one roll for all
            handles = (self._dice(k.ROLL, blow.roll), *handles)
        else:
            text = _("OB {ob} − DB {db}", ob=number(total(blow.ob)), db=number(total(blow.db)))
        topics = (*self.topic, *(part.key for part in (*blow.ob, *blow.db)))
        text, tone = f"→ {self._name(blow.target)}: {text}", "dim" * (blow.outcome == "miss")
        yield Row(self._name(blow.attacker), text, "", topics, handles, tone)
        for critical in filter(None, (*blow.criticals, blow.fumble)):
            handles = (self._critical_roll(critical), *self._effect(critical))
            topics = ("critical" if critical.severity else "fumble",)
            yield Row("", sums.critical_in_full(critical), "", topics, handles, "warn")

    # The others

    def _morale(self) -> Iterator[Row]:
        if self.resolution.refusal or self.resolution.corrects:
            return
        draft = self.resolution.session.draft(self.resolution.command)
        sides, checkers = side_morale.morale_by_side(self.fight), morale.checkers(draft)
        for side, members in groupby(checkers, lambda one: one.sheet.side):
            parts = sides[side].parts if side in sides else ()
            yield Row(side, sums.modifiers(parts) or "–", signed(total(parts)), self.topic, (Handle(k.MOD),))
            scores: dict[int, list[str]] = {}
            for one in members:
                scores.setdefault(side_morale.score_of(self.fight, one), []).append(one.name)
            for score, names in scores.items():
                yield Row(_("Score"), words.names(names), str(score), self.topic)

    def _answers(self) -> Iterator[Row]:
        asked = self.resolution.answers.asked
        for (key, _place), each in groupby(asked, lambda pair: (pair[0].key, pair[0].place)):
            questions, answers = zip(*each, strict=True)
            shown = ",".join(str(one.face) if isinstance(one, Die) else one for one in answers)
            yield Row("", f"{questions[0].prompt}: {shown}", "", self.topic, (self._next(key, shown),), "dim")

    def _as_told(self, record: Record) -> Iterator[Row]:
        """The log's own sentences. One that holds a roll or a result has the handle for it."""
        event, marks = record.event, []
        for blow in attacks_of(event):
            handles = (*self._cells(blow)[:1], *self._sums(blow))
            marks += [(blows.headline(blow, self._name), each) for each in handles]
        for _who, critical in criticals_of(event):
            handles = (self._critical_roll(critical), *self._effect(critical))
            marks += [(sums.critical_in_full(critical), each) for each in handles]
        throws = [each for each in rolls_of(event) if each.key != k.CRIT.name]
        if throws:
            handles = tuple(self._dice(self.verb.key(each.key), each.roll) for each in throws)
            yield Row(_("Dice"), " · ".join(sums.dice(each.roll) for each in throws), "", self.topic, handles)
        topics = (*self.topic, *(["resist"] * any(each.key == k.RESIST.name for each in throws)))
        for sentence in describe_record(self.resolution.session.history, record):
            found = {handle.key: (mark, handle) for mark, handle in reversed(marks) if mark in sentence}
            marks = [each for each in marks if each not in found.values()]
            handles = tuple(handle for _mark, handle in reversed(found.values()))
            yield Row("", sentence, "", topics, handles, "warn" * (k.EFFECT in found))

    def _victims(self) -> Iterator[Row]:
        after = self.resolution.draft.fight
        handles = (Handle(k.WOUND),) * (self.verb is verbs.ATTACK)
        for one in self.fight.combatants:
            if one is not after[one.id] and (change := change_in(one, after[one.id])):
                yield Row(one.name, change, "", ("wound",) if self.blows else self.topic, handles, "strong")

    def _options(self) -> Iterator[Row]:
        """What was chosen, as long as the other rows do not show it."""
        command = self.resolution.command
        worked = self.resolution.record or (self.verb is verbs.ATTACK and not self.resolution.refusal)
        keys = [key for key in command.verb.keys if key in command and (key in _UNSEEN or not worked)]
        if keys:
            chosen = (f"{_(key.label).partition(',')[0]}: {term(command.texts[key.name])}" for key in keys)
            topics = (*(key.name for key in keys), *self.topic)
            yield Row(_("Options"), " · ".join(chosen), "", topics, _handles(*keys), "dim")


def _handles(*keys: Option[Any]) -> tuple[Handle, ...]:
    return tuple(map(Handle, keys))


def _sum(label: str, parts: Sum, handle: Handle) -> Row:
    topics = tuple(each.key for each in parts)
    return Row(label, sums.parts_of(parts), number(total(parts)), topics, (handle,))


def _risk(rules: Ruleset, tumult: ShotIntoMelee) -> str:
    """When the shot goes astray, and which numbers pick which partner."""
    picks = groupby(_D100, lambda roll: shooting.picked_partner(tumult.weights, roll))
    names = [each.target.name for each in tumult.astray]
    partners = ", ".join(f"{names[place]} {_span(list(rolls))}" for place, rolls in picks)
    diverting = [each for each in _D100 if shooting.diverted(rules.shooting_into_melee, tumult.amount, each)]
    sentence, rolls = {
        "stray": (
            _("on a natural {rolls}, at {partners}"),
            list(range(tumult.stroke.weapon.fumble + 1, tumult.widened + 1)),
        ),
        "percent": (_("on a second d100 of {rolls}, at {partners}"), diverting),
        "position": (_("if it misses, at {partners}"), []),
    }[tumult.method]
    return sentence.format(rolls=_span(rolls), partners=partners if names[1:] else names[0])


def _span(rolls: list[int]) -> str:
    return f"{rolls[0]}–{rolls[-1]}" if rolls else "0"
