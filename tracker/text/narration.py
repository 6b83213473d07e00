"""An event as a storyteller gives it: what was done and what came of it, without the sums.

Only the events listed here say anything, and only what the reader's sight allows.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tracker.base.language import N_, _, ngettext
from tracker.engine.wounds import after_immunities
from tracker.fight import events as e
from tracker.fight.effect_names import preset_label
from tracker.fight.views import Sight
from tracker.rules.wounds import Wound
from tracker.tables.critical_text import describe, table_name
from tracker.text import words
from tracker.text.records import flight_sentence, tick_sentence

_BY_CRITICAL = {
    "slash": N_("{who}'s {weapon} cuts into {target}."),
    "puncture": N_("{who}'s {weapon} pierces {target}."),
    "crush": N_("{who}'s {weapon} crashes into {target}."),
    "heat": N_("{who}'s {weapon} sears {target}."),
    "cold": N_("{who}'s {weapon} chills {target}."),
    "grapple": N_("{who} gets hold of {target}."),
    "unbalance": N_("{who}'s {weapon} staggers {target}."),
}


class Narrator:
    """Who falls, runs or arrives is left to the story. `names` are the latest, to be used throughout."""

    def __init__(self, sight: Sight, names: Mapping[str, str]) -> None:
        self._sight, self._latest = sight, names
        self._sees, self._knows = sight.sees, sight.knows

    def passage(self, event: e.Event) -> str:
        unknown = _("someone")
        return " ".join(
            each[0].upper() + each[1:] if each.startswith(unknown) else each
            for each in self._sentences(event)
        )

    def _name(self, who: str) -> str:
        return self._latest.get(who, self._sight.fight[who].name) if self._sees(who) else _("someone")

    def _names(self, whos: Iterable[str]) -> str:
        return words.names([self._name(who) for who in whos])

    def _sentences(self, event: e.Event) -> Iterator[str]:
        secrets = self._sight.seat.role == "gm"
        match event:
            case e.Attacked(blows):
                for blow in blows:
                    yield from (
                        self._blow(blow) if self._sees(blow.attacker) or self._sees(blow.target) else ()
                    )
            case e.Cast():
                yield from self._cast(event)
            case e.Clashed(whos, winner) if winner and any(map(self._sees, whos)):
                others = self._names(who for who in whos if who != winner)
                yield _("{who} gets the better of {others}.", who=self._name(winner), others=others)
            case e.Fled(who) if self._sees(who):
                yield flight_sentence(event, self._name(who))
            case e.Affected(whos, label, ended) if known := [who for who in whos if self._knows(who)]:
                sentence = _("{label} ends for {who}.") if ended else _("{label} begins for {who}.")
                yield sentence.format(label=preset_label(label), who=self._names(known))
            case e.Resisted(resistances):
                yield from self._resistances(resistances)
            case e.Advanced(ticks=ticks):
                yield from self._ticks([each for each in ticks if self._knows(each.who)])
            case e.Checked(checks) if secrets:
                yield from self._checks(checks)
            case e.Noted(text) if secrets:
                yield _("Note: {text}", text=text)
        for harm in e.wounds_of(event):
            yield from self._harm(harm, event) if self._sees(harm.who) else ()
        yield from self._cures(each for each in e.cures_of(event) if self._knows(each.who))

    def _blow(self, blow: e.AttackResult) -> Iterator[str]:
        victim = e.victim_of(blow)
        criticals = (*blow.criticals, *filter(None, [blow.fumble])) if self._sees(victim) else ()
        sentence = _deed(blow, criticals) if self._sees(blow.attacker) else _unseen_deed(blow)
        deed = sentence.format(
            who=self._name(blow.attacker), target=self._name(blow.target), weapon=blow.weapon
        )
        yield _with_figures(deed, blow.wound.hits * self._knows(victim), criticals)
        yield from _prose(criticals)
        if blow.push and blow.push.pushed:
            yield _("{who} is driven back.", who=self._name(blow.target))
        yield from self._aftermath(victim, blow.wound)

    def _aftermath(self, who: str, wound: Wound) -> Iterator[str]:
        """Only the worst of it."""
        if not self._knows(who) or wound.dead or wound.out:
            return
        wound = after_immunities(self._sight.fight[who], wound)
        signs = (
            (wound.dies_in, _("{who} is mortally wounded.")),
            (wound.down or wound.prone, _("{who} goes down.")),
            (wound.stunned or wound.no_parry, _("{who} reels, stunned.")),
            (wound.bleed, _("{who} is bleeding.")),
            (wound.must_parry, _("{who} is forced to parry.")),
        )
        if worst := next((sentence for shows, sentence in signs if shows), ""):
            yield worst.format(who=self._name(who))

    def _cast(self, cast: e.Cast) -> Iterator[str]:
        targets = [who for who in cast.targets if self._sees(who)]
        if not targets and not self._sees(cast.who):
            return
        sentence = _("{who} casts {spell} on {targets}.") if targets else _("{who} casts {spell}.")
        spell = cast.spell if self._knows(cast.who) else _("a spell")
        yield sentence.format(who=self._name(cast.who), spell=spell, targets=self._names(targets))
        if cast.failure:
            yield _("The spell goes wrong.")
            yield from _prose([cast.failure]) if self._knows(cast.who) else ()
        yield from (line for blow in cast.blows if self._sees(blow.target) for line in self._blow(blow))
        yield from self._resistances(cast.resistances)

    def _resistances(self, resistances: Iterable[e.Resistance]) -> Iterator[str]:
        for made in (each for each in resistances if self._sees(each.who)):
            sentence = _("{who} resists.") if made.resisted else _("{who} fails to resist.")
            yield sentence.format(who=self._name(made.who))

    def _harm(self, harm: e.WoundTaken, event: e.Event) -> Iterator[str]:
        """What the GM calls a hazard can give a secret away."""
        known = self._knows(harm.who)
        by, hazard = (event.by, event.hazard) if isinstance(event, e.Wounded) else ("", "")
        if known and self._sees(by):
            deed = _("{who} wounds {target}.", who=self._name(by), target=self._name(harm.who))
        elif hazard not in ("", "?") and self._sight.seat.role == "gm":
            deed = _("{who} is hurt: {hazard}.", who=self._name(harm.who), hazard=hazard)
        else:
            deed = _("{who} is hurt.", who=self._name(harm.who))
        yield _with_figures(deed, harm.wound.hits * known, harm.criticals)
        yield from _prose(harm.criticals)
        yield from self._aftermath(harm.who, harm.wound)

    def _cures(self, cures: Iterable[e.Cure]) -> Iterator[str]:
        healed = Counter[tuple[str, str]]()
        for cure in cures:
            healed[cure.who, self._sight.seen(cure.by)] += cure.wound.hits
        for (who, by), hits in healed.items():
            sentence = _("{by} heals {who}.") if by else _("{who} is healed.")
            yield _with_figures(sentence.format(by=self._name(by), who=self._name(who)), hits, ())

    def _checks(self, checks: tuple[e.Check, ...]) -> Iterator[str]:
        if firm := [each.who for each in checks if each.outcome == "holds"]:
            yield ngettext("{who} stands firm.", "{who} stand firm.", len(firm), who=self._names(firm))
        if grim := [each.who for each in checks if each.outcome == "fanatic"]:
            who = self._names(grim)
            yield ngettext("{who} vows to fight on.", "{who} vow to fight on.", len(grim), who=who)

    def _ticks(self, ticks: list[e.UpkeepResult]) -> Iterator[str]:
        if bled := [each.who for each in ticks if each.what == "bled"]:
            yield ngettext("{who} loses blood.", "{who} lose blood.", len(bled), who=self._names(bled))
        told = (each for each in ticks if each.what in ("lost", "regained", "expired"))
        yield from (tick_sentence(each, self._name(each.who)) for each in told)


def _deed(blow: e.AttackResult, criticals: tuple[e.Critical, ...]) -> str:
    if blow.outcome == "fumble":
        return _("{who} goes for {target}, and fumbles.")
    if blow.outcome == "miss":
        melee = blow.kind == "melee"
        return _("{who} strikes at {target} in vain.") if melee else _("{who}'s {weapon} misses {target}.")
    if blow.free_strike:
        return _("{who}'s {weapon} catches {target} on the run.")
    if not criticals:
        return _("{who} hits {target}.")
    return _(_BY_CRITICAL.get(criticals[0].table, N_("{who}'s {weapon} strikes home on {target}.")))


def _unseen_deed(blow: e.AttackResult) -> str:
    return _("{who} hits {target}.") if blow.outcome == "hit" else _("{who} misses {target}.")


def _with_figures(sentence: str, hits: int, criticals: Iterable[e.Critical]) -> str:
    """`Bera hits the orc (15 hits, C slash).`"""
    figures = [words.hits(hits)] if hits else []
    figures += [f"{each.severity} {table_name(each.table)}" for each in criticals if each.severity]
    return f"{sentence.removesuffix('.')} ({', '.join(figures)})." if figures else sentence


def _prose(criticals: Iterable[e.Critical]) -> Iterator[str]:
    for text in filter(None, (describe(each.entry) for each in criticals if each.entry)):
        yield text if text.endswith((".", "!", "?")) else f"{text}."
