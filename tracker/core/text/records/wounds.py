"""Sentences for wounds, healing and their consequences."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from tracker.core.base.language import _, ngettext
from tracker.core.fight.changes import Put, Set
from tracker.core.fight.events import Cure, Healed, Wounded, WoundTaken
from tracker.core.fight.state import SHOCK
from tracker.core.rules.wound_dice import AmountRoll
from tracker.core.rules.wounds import UNHURT, Wound
from tracker.core.text import descriptions, sums, words
from tracker.core.text.records.context import RecordContext
from tracker.core.text.sentence import Sentence, highlight
from tracker.core.text.words import wound_in_words


def health_sentence(health: str, name: str) -> str:
    """Say that someone dies, falls unconscious or comes to."""
    if health == "dead":
        return highlight(ngettext("{who} dies.", "{who} die.", 1, who=name), "fall")
    if health == "unconscious":
        return highlight(ngettext("{who} falls unconscious.", "{who} fall unconscious.", 1, who=name), "fall")
    return _("{who} comes to.", who=name)


def healing_sentence(healed: Wound, left: Wound, who: str, by: str = "") -> str:
    """Say what a healing has done for someone. `left` is the sum of their wounds afterwards."""
    sentences = []
    if healed.dead:
        sentences.append(_("{by} brings {who} back to life.") if by else _("{who} is brought back to life."))
    elif healed.out:
        sentences.append(_("{by} rouses {who}.") if by else _("{who} is roused."))
    if healed.hits:
        sentences.append(_("{by} heals {who}: {hits}.") if by else _("{who} regains {hits}."))
    if by and not sentences:
        sentences.append(_("{by} treats {who}."))
    told = [sentence.format(by=by, who=who, hits=words.hits(healed.hits)) for sentence in sentences]
    return " ".join([*told, *_conditions_eased(healed, left, who)])


def _conditions_eased(healed: Wound, left: Wound, who: str) -> Iterator[str]:
    def eased(wholly: str, in_part: str, remains: int, in_words: Callable[[int], str]) -> str:
        return (in_part if remains else wholly).format(who=who, left=in_words(remains))

    if healed.dies_in:
        in_part = _("{who} still dies of another wound in {left}.")
        yield eased(_("{who} is no longer dying."), in_part, left.dies_in, descriptions.rounds)
    if healed.bleed:
        in_part = _("{who}'s bleeding slows to {left} a round.")
        yield eased(_("{who}'s bleeding stops."), in_part, left.bleed, words.hits)
    if healed.down:
        in_part = _("{who} is now down for only {left}.")
        yield eased(_("{who} is no longer down."), in_part, left.down, descriptions.rounds)
    if healed.stunned or healed.no_parry:
        in_part, stun = _("{who} is now stunned for only {left}."), left.stunned + left.no_parry
        yield eased(_("{who} is no longer stunned."), in_part, stun, descriptions.rounds)
    if healed.must_parry:
        in_part = _("{who} now has to parry for only {left}.")
        yield eased(_("{who} no longer has to parry."), in_part, left.must_parry, descriptions.rounds)
    if healed.penalties:
        in_part = _("{who}'s penalty eases to {left}.")
        yield eased(_("{who}'s penalty is gone."), in_part, left.penalties, words.signed)
    if healed.prone:
        yield _("{who} gets up.", who=who)


def amounts_rolled(rolls: Sequence[AmountRoll]) -> Iterator[str]:
    return (Sentence(f"{sums.amount(roll)}.", roll) for roll in rolls)


def wounds_taken(context: RecordContext, taken: Sequence[WoundTaken], cause: str = "") -> Iterator[str]:
    for victim in taken:
        wound = wound_in_words(victim.wound) + (f" ({cause})" if cause else "")
        yield _("{who} suffers: {wound}.", who=context.name(victim.who), wound=wound)
        yield from map(sums.critical_in_full, victim.criticals)


def wounded(context: RecordContext, event: Wounded) -> Iterator[str]:
    if event.by:
        cause = _("by {who}", who=context.name(event.by))
    else:
        cause = _("a hazard") if event.hazard == "?" else event.hazard
    yield from wounds_taken(context, event.wounds, cause)
    yield from amounts_rolled(event.amounts)


def cured(context: RecordContext, cures: Sequence[Cure]) -> Iterator[str]:
    for (who, by), group in groupby(cures, lambda cure: (cure.who, cure.by)):
        total = sum((cure.wound for cure in group), UNHURT)
        left = context.fight_after[who].wounds
        yield healing_sentence(total, left, context.name(who), context.name(by) if by else "")


def healed(context: RecordContext, event: Healed) -> Iterator[str]:
    yield from cured(context, event.cures)
    if event.surplus:
        yield _("That was more than there was to heal in {who}.", who=context.names(event.surplus))
    yield from amounts_rolled(event.amounts)


def consequences(context: RecordContext) -> Iterator[str]:
    """Say who dies, falls, comes to, starts dying or has fled as a result of the record."""
    final_health = {change.who: change.health for change in context.changes(Set) if change.health}
    for who, health in final_health.items():
        yield health_sentence(health, context.name(who))
    for change in context.record.changes:
        if isinstance(change, Put) and (injury := change.injury) and injury.id == SHOCK:
            current_round, _step = context.history.clock_at(context.record.n - 1)
            if injury.round == current_round and injury.wound.dies_in:
                yield _(
                    "{who} has taken too many hits, and dies in {rounds}.",
                    who=context.name(change.who),
                    rounds=descriptions.rounds(injury.wound.dies_in),
                )
        elif isinstance(change, Set) and change.morale and change.morale.standing == "fled":
            yield _("{who} has fled.", who=context.name(change.who))
