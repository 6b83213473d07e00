"""The resolver's rows: how each number came about, which key overrules it, and which rules explain it."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from tracker.base.language import _
from tracker.fight import checking, spirits, verbs
from tracker.fight import keys as k
from tracker.fight.commands import Key
from tracker.fight.desk import Die
from tracker.fight.events import Blow, Critical
from tracker.rules import closing_in
from tracker.rules.sums import Sum, total
from tracker.text import blows, sums, words
from tracker.text.conditions import change_in
from tracker.text.log import remarks_on, tell
from tracker.text.words import number, signed, term
from tracker.ui.dialogs.resolution import Resolution

_TOPICS = {"flee": "flight", "volley": "roll"}


class Row(NamedTuple):
    """`keys` overrule it. Where a key has several values, this row has the one at `place`."""

    label: str
    text: str
    value: str = ""
    topics: tuple[str, ...] = ()
    keys: tuple[Key[Any], ...] = ()
    place: int = 0
    tone: str = ""


def rows_of(resolution: Resolution) -> list[Row]:
    return list(_Working(resolution).rows())


class _Working:
    def __init__(self, resolution: Resolution) -> None:
        self.resolution, self.fight, self.verb = resolution, resolution.before, resolution.command.verb
        self.blows = resolution.draft.blows
        self._places = Counter[str]()

    def rows(self) -> Iterator[Row]:
        record = self.resolution.record
        if self.verb is verbs.ATTACK:
            yield from (row for blow in self.blows for row in self._in_full(blow))
        elif self.verb is verbs.VOLLEY or (self.blows and not record):
            yield from (row for blow in self.blows for row in self._in_brief(blow))
        else:
            yield from self._morale() if self.verb is verbs.MORALE else ()
            yield from self._answers()
        if record is None:
            return
        if self.verb in (verbs.ATTACK, verbs.VOLLEY):
            yield from (Row("", each, tone="notice") for each in remarks_on(record))
        else:
            topic = (_TOPICS.get(self.verb.name, self.verb.name),)
            yield from (Row("", each, topics=topic) for each in tell(self.resolution.session.history, record))
        yield from self._victims()

    def _place(self, key: Key[Any]) -> int:
        self._places[key.name] += 1
        return self._places[key.name] - 1

    def _name(self, who: str) -> str:
        return self.fight[who].name

    # An attack

    def _in_full(self, blow: Blow) -> Iterator[Row]:
        yield _sum(_("OB"), blow.ob, k.OB)
        yield from self._paces(blow)
        yield _sum(_("DB"), blow.db, k.DB)
        if blow.stray and (blow.stray.strayed or blow.outcome):
            yield Row("", blows.stray(blow.stray, self._name), topics=("tumult",), tone="notice")
        if blow.roll:
            key = k.SECOND if blow.stray and blow.stray.strayed and blow.stray.method == "stray" else k.ROLL
            yield Row(_("Roll"), sums.dice(blow.roll), topics=("roll",), keys=(key,))
        if blow.outcome == "fumble":
            yield Row(
                _("Fumble"), blows.headline(blow, self._name), "", ("fumble",), (k.FUMBLE,), tone="harm"
            )
        elif blow.roll:
            sum_ = f"{blow.roll.total} {signed(total(blow.ob))} {signed(-total(blow.db))}"
            yield Row(_("Total"), sum_, number(blow.total), ("roll",), (k.TOTAL,))
        for place, reading in enumerate(blow.readings):
            label = _("Overroll") if place else f"{_('AT')} {blow.at}"
            text = f"{reading.total}: {sums.reading(reading)}"
            yield Row(label, text, "", ("table", "overroll"), (k.RESULT,), self._place(k.RESULT), "strong")
        if too_large := blows.size(blow):
            yield Row("", too_large, topics=("size",))
        if blow.push:
            yield Row("", blows.push(blow.push, self._name(blow.target)), "", ("push",), (k.PUSH, k.INSIGHT))
        for critical in filter(None, (*blow.criticals, blow.fumble)):
            yield from self._critical(blow, critical)
        if self.resolution.record and blow.outcome != "miss":
            yield Row(_("Wound"), words.wound_in_words(blow.wound), "", ("wound",), (k.WOUND,))

    def _paces(self, blow: Blow) -> Iterator[Row]:
        command, rules = self.resolution.draft.command, self.fight.rules.closing_in
        feet, move = command.get(k.DISTANCE), self.fight[blow.attacker].sheet.move
        if not feet or closing_in.walk_penalty(rules, move, feet) is not None:
            return
        manoeuvre = command.value(k.MANOEUVRE, closing_in.FULL_MANOEUVRE)
        paces = [
            f"×{pace.pace:g}\u00a0{signed(closing_in.pace_penalty(pace, move, manoeuvre, feet))}"
            for pace in rules.paces
            if feet <= closing_in.reach(pace, move, manoeuvre)
        ]
        text = _(
            "{feet}' at {manoeuvre}%: {paces}", feet=feet, manoeuvre=manoeuvre, paces="  ".join(paces) or "–"
        )
        yield Row(_("Paces"), text, "", ("closing",), (k.PACE, k.MANOEUVRE, k.DISTANCE), tone="dim")

    def _critical(self, blow: Blow, critical: Critical) -> Iterator[Row]:
        rule = "fumble" if not critical.severity else "size" if blow.larger_by else "critical"
        topics = (rule, *(part.key for part in critical.parts), *(["subdue"] * critical.softened))
        label = _("Critical") if critical.severity else _("Fumble")
        text = f"{sums.critical_name(critical)}: {sums.critical_line(critical)}"
        yield Row(
            label,
            text,
            "",
            topics,
            (k.CRIT,),
            self._places["crit"] - 1 if critical.shared else self._place(k.CRIT),
        )
        if critical.entry:
            yield Row(
                "", sums.critical_result(critical), "", topics, (k.EFFECT,), self._place(k.EFFECT), "warn"
            )

    def _in_brief(self, blow: Blow) -> Iterator[Row]:
        text = f"→ {self._name(blow.target)}"
        if blow.roll:
            result = _("fumble") if blow.outcome == "fumble" else sums.readings(blow)
            text += f": {sums.attack_sum(blow, blow.roll)} → {result}"
        topics = tuple(part.key for part in (*blow.ob, *blow.db))
        place = self._place(k.ROLL) if self.verb is verbs.VOLLEY else 0
        yield Row(
            self._name(blow.attacker), text, "", topics, (k.ROLL,), place, "dim" * (blow.outcome == "miss")
        )
        for critical in filter(None, (*blow.criticals, blow.fumble)):
            yield Row(
                "",
                sums.critical_in_full(critical),
                "",
                ("critical",),
                (k.EFFECT,),
                self._place(k.EFFECT),
                "warn",
            )

    # The others

    def _morale(self) -> Iterator[Row]:
        if self.resolution.record or self.resolution.refusal or self.resolution.corrects:
            return
        draft = self.resolution.session.draft(self.resolution.command)
        sides, checkers = spirits.spirits(self.fight), checking.checkers(draft)
        for side, members in groupby(checkers, lambda one: one.sheet.side):
            parts = sides[side].parts if side in sides else ()
            yield Row(side, sums.modifiers(parts) or "–", signed(total(parts)), ("morale",), (k.MOD,))
            scores: dict[int, list[str]] = {}
            for one in members:
                scores.setdefault(spirits.score_of(self.fight, one), []).append(one.name)
            for score, names in scores.items():
                yield Row(_("Score"), words.names(names), str(score), ("morale",))

    def _answers(self) -> Iterator[Row]:
        asked = self.resolution.answers.asked
        for (key, place), each in groupby(asked, lambda pair: (pair[0].key, pair[0].place)):
            questions, answers = zip(*each, strict=True)
            shown = ", ".join(str(one.face) if isinstance(one, Die) else one for one in answers)
            topic = _TOPICS.get(self.verb.name, self.verb.name)
            yield Row("", f"{questions[0].prompt}: {shown}", "", (topic,), (key,), place, "dim")

    def _victims(self) -> Iterator[Row]:
        after = self.resolution.draft.fight
        for one in self.fight.combatants:
            if one is not after[one.id] and (change := change_in(one, after[one.id])):
                yield Row(one.name, change, topics=("wound",), tone="strong")


def _sum(label: str, parts: Sum, key: Key[int]) -> Row:
    return Row(label, sums.parts_of(parts), number(total(parts)), tuple(each.key for each in parts), (key,))


def options_row(resolution: Resolution) -> list[Row]:
    """What was chosen, since not all of it shows in a sum."""
    command = resolution.command
    told = (key for key in command.verb.keys if key in command and key not in (k.WEAPON, k.TARGETS))
    chosen = ", ".join(f"{_(key.label)}: {term(command.texts[key.name])}" for key in told)
    return [Row(_("Options"), chosen, tone="dim")] if chosen else []
