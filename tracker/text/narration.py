"""The facts of an event as a storyteller tells them: what was done and what came of it, without the sums."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tracker.base.language import N_, _, ngettext
from tracker.engine.wounds import after_immunities
from tracker.fight import events
from tracker.fight.seats import TABLE
from tracker.fight.state import Fight
from tracker.fight.visibility import facts
from tracker.rules.wounds import Wound
from tracker.tables.critical_text import critical_table_label, describe_entry
from tracker.text import words
from tracker.text.player_sentences import effect_sentence, resistance_sentence
from tracker.text.records import flight_sentence, upkeep_sentence

_HIT_BY_CRITICAL_TABLE = {
    "slash": N_("{who}'s {weapon} cuts into {target}."),
    "puncture": N_("{who}'s {weapon} pierces {target}."),
    "crush": N_("{who}'s {weapon} crashes into {target}."),
    "heat": N_("{who}'s {weapon} sears {target}."),
    "cold": N_("{who}'s {weapon} chills {target}."),
    "grapple": N_("{who} gets hold of {target}."),
    "unbalance": N_("{who}'s {weapon} staggers {target}."),
}


class Narrator:
    """Words the facts of one event. Who falls, runs or arrives is left to the story.

    `fight` is the state after the event, in which those whom the facts name are looked up. The
    `latest_names` take precedence, so that a renamed combatant has one name throughout.
    """

    def __init__(self, fight: Fight, latest_names: Mapping[str, str]) -> None:
        self._fight, self._latest_names = fight, latest_names

    def passage(self, seen: Iterable[facts.Fact]) -> str:
        return " ".join(sentence for fact in seen for sentence in self._sentences(fact))

    def _name(self, who: str) -> str:
        if not who:
            return _("someone")
        return self._latest_names.get(who) or TABLE.name_of(self._fight[who])  # it has been hidden since

    def _names(self, ids: Iterable[str]) -> str:
        return words.names([self._name(who) for who in ids])

    def _sentences(self, fact: facts.Fact) -> Iterator[str]:
        match fact:
            case facts.Attack():
                yield from self._attack(fact)
            case facts.Hurt():
                yield from self._hurt(self._cause(fact), fact)
            case facts.Spell():
                yield from self._spell(fact)
            case facts.Resistance():
                yield resistance_sentence(fact, self._name)
            case facts.Effect(from_spell=False):
                yield effect_sentence(fact, self._name)
            case facts.Healing(cures):
                yield from self._cures(cures)
            case facts.Conflict(opponents, winner) if winner:
                others = self._names(who for who in opponents if who != winner)
                yield _("{who} gets the better of {others}.", who=self._name(winner), others=others)
            case facts.Upkeep(results):
                yield from self._upkeep(results)
            case events.Fled(who):
                yield flight_sentence(fact, self._name(who))
            case events.Checked(checks):
                yield from self._morale_checks(checks)
            case events.Noted(text):
                yield _("Note: {text}", text=text)

    def _attack(self, attack: facts.Attack) -> Iterator[str]:
        result = attack.result
        sentence = _attack_sentence(attack).format(
            who=self._name(result.attacker), target=self._name(result.target), weapon=result.weapon
        )
        if attack.hurt:
            yield from self._hurt(sentence, attack.hurt, pushed=attack.pushed)
        else:
            yield sentence

    def _cause(self, hurt: facts.Hurt) -> str:
        name = self._name(hurt.who)
        if hurt.by and not hurt.from_spell:  # a caster has just been named
            return _("{who} wounds {target}.", who=self._name(hurt.by), target=name)
        if hurt.hazard not in ("", "?"):
            return _("{who} is hurt: {hazard}.", who=name, hazard=hurt.hazard)
        return _("{who} is hurt.", who=name)

    def _hurt(self, cause: str, hurt: facts.Hurt, *, pushed: bool = False) -> Iterator[str]:
        """Yield the sentence that gives the cause, and then what came of it."""
        yield _with_figures(cause, hurt.wound.hits if hurt.wound else 0, hurt.criticals)
        yield from _descriptions(hurt.criticals)
        if pushed:
            yield _("{who} is driven back.", who=self._name(hurt.who))
        if hurt.wound and (sentence := _worst_effect(after_immunities(self._fight[hurt.who], hurt.wound))):
            yield sentence.format(who=self._name(hurt.who))

    def _spell(self, spell: facts.Spell) -> Iterator[str]:
        sentence = _("{who} casts {spell} on {targets}.") if spell.targets else _("{who} casts {spell}.")
        yield sentence.format(
            who=self._name(spell.who), spell=spell.name or _("a spell"), targets=self._names(spell.targets)
        )
        if spell.failed:
            yield _("The spell goes wrong.")
        if spell.failure:
            yield from _descriptions([spell.failure])

    def _cures(self, cures: Iterable[events.Cure]) -> Iterator[str]:
        healed = Counter[tuple[str, str]]()
        for cure in cures:
            healed[cure.who, cure.by] += cure.wound.hits
        for (who, by), hits in healed.items():
            sentence = _("{by} heals {who}.") if by else _("{who} is healed.")
            yield _with_figures(sentence.format(by=self._name(by), who=self._name(who)), hits, ())

    def _morale_checks(self, checks: Sequence[events.Check]) -> Iterator[str]:
        if firm := [check.who for check in checks if check.outcome == "holds"]:
            yield ngettext("{who} stands firm.", "{who} stand firm.", len(firm), who=self._names(firm))
        if fanatics := [check.who for check in checks if check.outcome == "fanatic"]:
            names = self._names(fanatics)
            yield ngettext("{who} vows to fight on.", "{who} vow to fight on.", len(fanatics), who=names)

    def _upkeep(self, results: Sequence[events.UpkeepResult]) -> Iterator[str]:
        if bled := [result.who for result in results if result.what == "bled"]:
            yield ngettext("{who} loses blood.", "{who} lose blood.", len(bled), who=self._names(bled))
        for result in results:
            if result.what in ("lost", "regained", "expired"):
                yield upkeep_sentence(result, self._name(result.who))


def _attack_sentence(attack: facts.Attack) -> str:
    """Return the sentence for an attack, with its placeholders still to be filled."""
    result = attack.result
    if attack.hurt is None:
        return _("{who} attacks {target}.")
    if result.outcome == "fumble":
        return _("{who} goes for {target}, and fumbles.")
    if result.outcome == "miss":
        melee = result.kind == "melee"
        return _("{who} strikes at {target} in vain.") if melee else _("{who}'s {weapon} misses {target}.")
    if result.free_strike:
        return _("{who}'s {weapon} catches {target} on the run.")
    if not attack.hurt.criticals:
        return _("{who} hits {target}.")
    table = attack.hurt.criticals[0].table
    return _(_HIT_BY_CRITICAL_TABLE.get(table, N_("{who}'s {weapon} strikes home on {target}.")))


def _worst_effect(wound: Wound) -> str:
    """Return the sentence for the worst that a wound does, if it does not fell its victim at once."""
    if wound.dead or wound.out:
        return ""
    effects = (
        (wound.dies_in, _("{who} is mortally wounded.")),
        (wound.down or wound.prone, _("{who} goes down.")),
        (wound.stunned or wound.no_parry, _("{who} reels, stunned.")),
        (wound.bleed, _("{who} is bleeding.")),
        (wound.must_parry, _("{who} is forced to parry.")),
    )
    return next((sentence for present, sentence in effects if present), "")


def _with_figures(sentence: str, hits: int, criticals: Iterable[events.Critical]) -> str:
    """Add the hits and criticals to a sentence, as in `Bera hits the orc (15 hits, C slash).`"""
    figures = [words.hits(hits)] if hits else []
    figures += [
        f"{critical.severity} {critical_table_label(critical.table)}"
        for critical in criticals
        if critical.severity
    ]
    return f"{sentence.removesuffix('.')} ({', '.join(figures)})." if figures else sentence


def _descriptions(criticals: Iterable[events.Critical]) -> Iterator[str]:
    for critical in criticals:
        if critical.entry and (text := describe_entry(critical.entry)):
            yield text if text.endswith((".", "!", "?")) else f"{text}."
