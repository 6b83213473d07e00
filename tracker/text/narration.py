"""An event as a storyteller gives it: what was done and what came of it, without the sums."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tracker.base.language import _, ngettext
from tracker.fight import events as e
from tracker.rules.wounds import Wound
from tracker.tables.prose import describe
from tracker.text import sums, words
from tracker.text.log import tick_sentence


class Narrator:
    """For the GM. Who falls, runs or arrives is left to the story."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.name = names

    def names(self, whos: Iterable[str]) -> str:
        return words.names([self.name[who] for who in whos])

    def sentences(self, event: e.Event) -> Iterator[str]:
        match event:
            case e.Cast():
                yield from self._cast(event)
            case e.Clashed(winner=winner) if winner:
                losers = self.names(who for who in event.who if who != winner)
                yield _("{who} gets the better of {others}.", who=self.name[winner], others=losers)
            case e.Fled(who, escaped=escaped):
                sentence = _("{who} breaks away.") if escaped else _("{who} turns to run.")
                yield sentence.format(who=self.name[who])
            case e.Affected(whos, label, ended):
                sentence = _("{label} ends for {who}.") if ended else _("{label} begins for {who}.")
                yield sentence.format(label=label, who=self.names(whos))
            case e.Resisted(resistances):
                yield from map(self._resistance, resistances)
            case e.Checked(checks):
                yield from self._checks(checks)
            case e.Advanced(ticks=ticks):
                yield from self._ticks(ticks)
            case e.Noted(text):
                yield _("Note: {text}", text=text)
        for blow in e.blows_of(event):
            yield from self._blow(blow)
        for harm in e.harms_of(event):
            yield from self._harm(harm, event)
        yield from self._cures(e.cures_of(event))

    def _blow(self, blow: e.Blow) -> Iterator[str]:
        if blow.stray and blow.stray.strayed:
            yield _("A shot at {target} goes astray.", target=self.name[blow.stray.aimed_at])
        yield _opening(blow).format(
            who=self.name[blow.attacker],
            target=self.name[blow.target],
            weapon=blow.weapon,
            hits=words.hits(blow.wound.hits),
        )
        yield from _criticals((*blow.criticals, *filter(None, [blow.fumble])))
        if blow.push and blow.push.pushed:
            yield _("{who} is driven back.", who=self.name[blow.target])
        yield from self._aftermath(blow.attacker if blow.fumble else blow.target, blow.wound)

    def _aftermath(self, who: str, wound: Wound) -> Iterator[str]:
        """Only the worst of it."""
        signs = (
            (wound.dies_in, _("{who} is mortally wounded.")),
            (wound.down or wound.prone, _("{who} goes down.")),
            (wound.stunned or wound.no_parry, _("{who} reels, stunned.")),
            (wound.bleed, _("{who} begins to bleed.")),
            (wound.must_parry, _("{who} is forced to parry.")),
        )
        if not (wound.dead or wound.out) and (worst := next((text for shows, text in signs if shows), "")):
            yield worst.format(who=self.name[who])

    def _cast(self, cast: e.Cast) -> Iterator[str]:
        sentence = _("{who} casts {spell} on {targets}.") if cast.targets else _("{who} casts {spell}.")
        yield sentence.format(who=self.name[cast.who], spell=cast.spell, targets=self.names(cast.targets))
        if cast.failure:
            yield _("The spell goes wrong.")
            yield from _criticals([cast.failure])
        yield from map(self._resistance, cast.resistances)

    def _resistance(self, made: e.Resistance) -> str:
        sentence = _("{who} resists.") if made.resisted else _("{who} fails to resist.")
        return sentence.format(who=self.name[made.who])

    def _harm(self, harm: e.Harm, event: e.Event) -> Iterator[str]:
        by, hazard = (event.by, event.hazard.strip("?")) if isinstance(event, e.Wounded) else ("", "")
        if by:
            sentence = _("{by} wounds {who}: {wound}.")
        else:
            sentence = _("{who} is hurt by {hazard}: {wound}.") if hazard else _("{who} suffers: {wound}.")
        yield sentence.format(
            by=by and self.name[by],
            who=self.name[harm.who],
            hazard=hazard,
            wound=words.wound_in_words(harm.wound),
        )
        yield from _criticals(harm.criticals)

    def _cures(self, cures: Iterable[e.Cure]) -> Iterator[str]:
        healed = Counter[tuple[str, str]]()
        for cure in cures:
            healed[cure.who, cure.by] += cure.wound.hits
        for (who, by), hits in healed.items():
            if hits:
                sentence = _("{by} heals {who} of {hits}.") if by else _("{who} recovers {hits}.")
            else:
                sentence = _("{by} tends to {who}.") if by else _("{who} is tended to.")
            yield sentence.format(by=by and self.name[by], who=self.name[who], hits=words.hits(hits))

    def _checks(self, checks: tuple[e.Check, ...]) -> Iterator[str]:
        if firm := [each.who for each in checks if each.outcome == "holds"]:
            yield ngettext("{who} stands firm.", "{who} stand firm.", len(firm), who=self.names(firm))
        if grim := [each.who for each in checks if each.outcome == "fanatic"]:
            yield ngettext(
                "{who} vows to fight to the death.",
                "{who} vow to fight to the death.",
                len(grim),
                who=self.names(grim),
            )

    def _ticks(self, ticks: tuple[e.Tick, ...]) -> Iterator[str]:
        if bled := [each.who for each in ticks if each.what == "bled"]:
            yield ngettext("{who} loses blood.", "{who} lose blood.", len(bled), who=self.names(bled))
        told = (each for each in ticks if each.what in ("lost", "regained", "expired"))
        yield from (tick_sentence(each, self.name[each.who]) for each in told)


def _opening(blow: e.Blow) -> str:
    if blow.outcome == "fumble":
        return _("{who} goes for {target} with the {weapon}, and fumbles.")
    shot = blow.kind != "melee"
    if not blow.wound and not blow.criticals:
        return _("{who}'s {weapon} misses {target}.") if shot else _("{who} strikes at {target} in vain.")
    if blow.free_strike:
        return _("{who} catches the fleeing {target} with the {weapon} for {hits}.")
    if shot:
        return _("{who}'s {weapon} finds {target} for {hits}.")
    if blow.criticals:
        return _("{who} lands a telling blow on {target} with the {weapon}, for {hits}.")
    return _("{who} hits {target} with the {weapon} for {hits}.")


def _criticals(criticals: Iterable[e.Critical]) -> Iterator[str]:
    for each in criticals:
        prose = describe(each.entry).rstrip(".") if each.entry else ""
        if not each.severity:
            yield from [f"{prose}."] * bool(prose)
        elif prose:
            yield f"{prose} ({sums.critical_name(each)})."
        else:
            yield _("It is a critical: {name}.", name=sums.critical_name(each))
