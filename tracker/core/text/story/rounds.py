"""Tells a round in a few sentences: its spells, falls, routs and gravest blows, and the rest in brief."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from tracker.core.base.language import _, ngettext
from tracker.core.fight import events
from tracker.core.fight.visibility import facts
from tracker.core.text import words
from tracker.core.text.player_sentences import (
    effect_sentence,
    fact_sentences,
    lost_weapon_sentence,
    resistance_sentence,
)
from tracker.core.text.records import flight_sentence
from tracker.core.text.records.round import surprise_sentence
from tracker.core.text.story import sentences
from tracker.core.text.story.happenings import Blow, Casting, Round
from tracker.core.text.story.sentences import ARRIVES, Consequence, group_sentence, groups_of, listed

# Blows are told until the round has this many sentences. Falls, spells and mortal wounds always are.
_SENTENCES = 4
_FEWEST_BLOWS = 1
_QUIET_ROUND = 2  # blows
_LONG_PARAGRAPH = 320  # characters


class Phrase(NamedTuple):
    """A piece of a paragraph. A `grave` one, such as a death, is set in bold."""

    text: str
    grave: bool = False


class Chapter(NamedTuple):
    round: int
    paragraphs: list[list[Phrase]]


def _paragraphs(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """Group phrases so that a long paragraph ends, but never before a fall or its last phrase."""
    grouped: list[list[Phrase]] = []
    length = 0
    for phrase in phrases:
        if not grouped or (length > _LONG_PARAGRAPH and not phrase.grave):
            grouped.append([])
            length = 0
        grouped[-1].append(phrase)
        length += len(phrase.text)
    if len(grouped) > 1 and len(grouped[-1]) == 1:
        grouped[-2:] = [grouped[-2] + grouped[-1]]
    return grouped


def chapter_of(round_: Round) -> Chapter:
    return Chapter(round_.number, _paragraphs(_RoundTeller(round_).phrases()))


def _are_alike(one: Blow, other: Blow) -> bool:
    same_pair = (one.by, one.target) == (other.by, other.target)
    return same_pair or sentences.consequence_of(one) == sentences.consequence_of(other) == Consequence.BLEEDS


class _RoundTeller:
    def __init__(self, round_: Round) -> None:
        self._round = round_
        self._healed = round_.healed.copy()  # what a spell's sentence has not told yet
        self._felled = {change.who for change in round_.changes if change.blow}
        felling = [change.blow for change in round_.changes]
        self._blows = [blow for blow in round_.blows if blow not in felling]

    def phrases(self) -> Iterator[Phrase]:
        round_ = self._round
        placed = [(casting.place, Phrase(self._spell(casting))) for casting in round_.castings]
        placed += [(place, Phrase(self._incident(fact))) for place, fact in round_.incidents]
        placed += [(place, Phrase(sentence)) for place, sentence in self._approaches()]
        placed += [
            (group.place, Phrase(group_sentence(group, round_), grave=group.status != ARRIVES))
            for group in groups_of(round_.changes)
        ]
        placed = [(place, phrase) for place, phrase in placed if phrase.text]
        hits = [blow for blow in self._blows if blow.outcome == "hit" and not blow.spell]
        told = self._worth_telling(hits, room=max(_FEWEST_BLOWS, _SENTENCES - len(placed)))
        placed[:0] = [(blow.place, Phrase(sentences.blow_sentence(blow, round_.names))) for blow in told]
        yield from (phrase for _place, phrase in sorted(placed, key=lambda pair: pair[0]))
        yield from map(Phrase, chain(self._lesser_hits(hits, told), self._fumbles(), self._healing()))
        if all(blow.outcome != "hit" for blow in round_.blows):
            yield from map(Phrase, self._misses())

    def _name(self, who: str) -> str:
        return self._round.names.get(who) or _("someone")

    def _listed(self, ids: Iterable[str]) -> str:
        return listed(self._round.names_of(ids))

    def _worth_telling(self, hits: list[Blow], room: int) -> list[Blow]:
        """Choose the gravest blows, and no two that are alike. A quiet round has room for all."""
        if len(hits) <= min(room, _QUIET_ROUND) and not self._round.changes:
            return hits
        told: list[Blow] = []
        for blow in sorted(hits, key=sentences.gravity, reverse=True):
            repeats = any(_are_alike(blow, other) for other in told)
            worth = (
                not (sentences.is_slight(blow) or repeats or blow.target in self._felled) and len(told) < room
            )
            if worth or sentences.consequence_of(blow) == Consequence.MORTAL:
                told.append(blow)
        return told if told or self._felled or not hits else [max(hits, key=sentences.gravity)]

    def _lesser_hits(self, hits: list[Blow], told: list[Blow]) -> Iterator[str]:
        """Name those whom the untold blows hit, each with the severities of its criticals."""
        by_spells = [blow for blow in self._blows if blow.spell and blow.outcome == "hit"]
        named = self._felled | {blow.target for blow in (*told, *by_spells)}
        letters: dict[str, list[str]] = {}
        for blow in hits:
            severities = sentences.severities(blow)
            if blow not in told and blow.target not in (self._felled if severities else named):
                letters.setdefault(blow.target, []).extend(severities)
        victims = [
            f"{name} ({', '.join(letters[who])})" if letters[who] else name
            for who, name in self._round.names.items()
            if who in letters
        ]
        if not victims:
            return
        n, who = len(victims), listed(victims)
        if self._round.number % 2:  # the same words in every round would be tiresome
            yield _("Other blows land on {who}.", who=who)
        else:
            yield ngettext("{who} is hit as well.", "{who} are hit as well.", n, who=who)

    def _has_fumbled(self, who: str) -> bool:
        return any(blow.outcome == "fumble" and blow.by == who for blow in self._blows)

    def _fumbles(self) -> Iterator[str]:
        fumbles = [blow for blow in self._blows if blow.outcome == "fumble"]
        disarmed = (fact for _place, fact in self._round.incidents if isinstance(fact, facts.Disarmed))
        lost = [lost_weapon_sentence(fact, self._name) for fact in disarmed if self._has_fumbled(fact.who)]
        if len(fumbles) == 1 and not lost and (harm := sentences.harm_of(fumbles[0])):
            yield _("{who} fumbles: {harm}.", who=self._name(fumbles[0].by), harm=harm)
        elif fumblers := {blow.by for blow in fumbles}:
            yield ngettext("{who} fumbles.", "{who} fumble.", len(fumblers), who=self._listed(fumblers))
            yield from sentences.own_texts(fumbles[0].criticals) if len(fumbles) == 1 else ()
        yield from lost
        yield from self._consequences(fumbles, least=Consequence.MORTAL)

    def _misses(self) -> Iterator[str]:
        """Tell the attacks of a round in which nobody was seen to be hit."""
        attacks = [blow for blow in self._blows if blow.outcome != "fumble" and not blow.spell]
        if missed := {blow.by for blow in attacks if blow.outcome}:
            who = self._listed(missed)
            yield ngettext("{who} attacks in vain.", "{who} attack in vain.", len(missed), who=who)
        if blind := {blow.by for blow in attacks if not blow.outcome}:
            who = self._listed(blind)
            yield ngettext(
                "{who} attacks someone unseen.", "{who} attack someone unseen.", len(blind), who=who
            )

    def _consequences(self, hits: list[Blow], least: Consequence) -> Iterator[str]:
        for consequence in reversed(Consequence):
            victims = [blow.target for blow in hits if sentences.consequence_of(blow) == consequence]
            if victims and consequence >= least:
                yield sentences.consequence_sentence(consequence, self._round.names_of(victims))

    def _spell(self, casting: Casting) -> str:
        """Tell a spell and what came of it, unless the falls that it caused say it all."""
        spell = casting.spell
        attacks = [blow for blow in self._round.blows if blow.spell is spell]
        hits = [blow for blow in attacks if blow.outcome == "hit"]
        survived = [blow for blow in hits if blow in self._blows]
        felled = {fall.who for fall in self._round.changes if fall.blow in hits and fall.by == spell.who}
        if felled and felled >= set(spell.targets) and not survived:
            return ""
        who, name, targets = self._name(spell.who), spell.name or _("a spell"), self._listed(spell.targets)
        if spell.failed:
            texts = sentences.own_texts((spell.failure,) if spell.failure else ())
            failure = _("{who} casts {spell}, but it goes wrong.", who=who, spell=name)
            return " ".join([failure, *texts, *self._consequences(survived, least=Consequence.STUNS)])
        resisted = set(casting.resisted)
        if len(hits) == 1 == len(survived) and set(spell.targets) == {hits[0].target} and hits[0].by:
            return sentences.blow_sentence(hits[0], self._round.names)
        if hits:
            sentence, targets = (
                _("{who} casts {spell} and hits {targets}."),
                self._listed(blow.target for blow in hits),
            )
        elif not targets:
            sentence = _("{who} casts {spell}.")
        elif attacks or resisted >= set(spell.targets):
            sentence, resisted = _("{who} casts {spell} on {targets}, to no effect."), set()
        elif set(spell.targets) == {spell.who}:
            sentence = _("{who} casts {spell}.")
        else:
            sentence = _("{who} casts {spell} on {targets}.")
        sentence = sentence.format(who=who, spell=name, targets=targets)
        sentence = self._with_healing(sentence, spell.who, spell.targets)
        after = list(self._consequences(survived, least=Consequence.STUNS))
        if resisted:
            after.append(
                ngettext(
                    "{who} shrugs it off.", "{who} shrug it off.", len(resisted), who=self._listed(resisted)
                )
            )
        return " ".join([sentence, *after])

    def _with_healing(self, sentence: str, by: str, targets: Iterable[str]) -> str:
        if healed := sum(self._healed.pop((by, target), 0) for target in targets):
            casting = sentence.removesuffix(".")
            return _("{casting}, which heals {hits}.", casting=casting, hits=words.hits(healed))
        return sentence

    def _approaches(self) -> Iterator[tuple[int, str]]:
        """Tell in one sentence who came at someone and struck no blow, and in another who went elsewhere."""
        strikers = {blow.by for blow in self._round.blows}
        moves = [
            (place, fact)
            for place, fact in self._round.incidents
            if isinstance(fact, events.Moved) and fact.feet and fact.who not in strikers
        ]
        for closes in (True, False):
            if movers := {move.who: place for place, move in moves if bool(move.toward) == closes}:
                n, who = len(movers), self._listed(movers)
                closing = ngettext("{who} closes in.", "{who} close in.", n, who=who)
                shifting = ngettext("{who} changes position.", "{who} change position.", n, who=who)
                yield min(movers.values()), closing if closes else shifting

    def _healing(self) -> Iterator[str]:
        for by in dict.fromkeys(by for by, _who in self._healed):
            patients = [who for healer, who in self._healed if healer == by]
            if by and patients != [by]:
                yield _("{by} tends to {who}.", by=self._name(by), who=self._listed(patients))
            else:
                who = self._listed(patients)
                yield ngettext("{who} recovers a little.", "{who} recover a little.", len(patients), who=who)

    def _incident(self, fact: facts.Fact) -> str:
        match fact:
            case events.Noted(text):
                return _("Note: {text}", text=text if text.endswith((".", "!", "?")) else f"{text}.")
            case events.Surprised(ids):
                return surprise_sentence(self._round.names_of(ids))
            case events.Fled(who) if all(change.who != who for change in self._round.changes):
                return flight_sentence(fact, self._name(who))
            case events.Checked(checks):
                if fanatics := [check.who for check in checks if check.outcome == "fanatic"]:
                    n, who = len(fanatics), self._listed(fanatics)
                    return ngettext("{who} vows to fight on.", "{who} vow to fight on.", n, who=who)
            case events.Moved(fell=True) | events.PickedUp():
                return " ".join(fact_sentences(fact, self._name))
            case facts.ItemUsed(who, targets):
                return self._with_healing(" ".join(fact_sentences(fact, self._name)), who, targets)
            case facts.Disarmed(who) if who not in self._felled and not self._has_fumbled(who):
                return lost_weapon_sentence(fact, self._name)
            case facts.Resistance():
                return resistance_sentence(fact, self._name)
            case facts.Effect(from_spell=False):
                return effect_sentence(fact, self._name)
            case facts.Conflict(opponents, winner) if winner:
                others = self._listed(who for who in opponents if who != winner)
                return _("{who} gets the better of {others}.", who=self._name(winner), others=others)
        return ""
