"""The sentences of a player's log, worded from the facts that the seat has learned."""

from collections.abc import Iterable, Iterator

from tracker.core.base.language import _, ngettext
from tracker.core.fight import events
from tracker.core.fight.effect_names import effect_label
from tracker.core.fight.visibility import facts
from tracker.core.rules.wounds import Wound, summed
from tracker.core.tables.critical_text import describe_entry
from tracker.core.text import descriptions, sums, words
from tracker.core.text.attacks import headline
from tracker.core.text.places import feet
from tracker.core.text.records import (
    flight_sentence,
    healing_sentence,
    health_sentence,
    upkeep_sentence,
)
from tracker.core.text.records.round import surprise_sentence
from tracker.core.text.sentence import filled, highlight, joined
from tracker.core.text.words import Namer


def fact_sentences(fact: facts.Fact, name: Namer) -> Iterator[str]:
    """Yield the log's sentences for a fact. `name` gives the name that belongs to an id."""
    match fact:
        case facts.Attack():
            yield from _attack(fact, name)
        case facts.Hurt(who, wound, criticals):
            yield _("{who} is hurt.", who=name(who)) if wound is None else _suffers(name(who), wound)
            yield from _criticals(criticals)
        case facts.Spell():
            yield from _spell(fact, name)
        case facts.Resistance():
            yield resistance_sentence(fact, name)
        case facts.Effect():
            yield effect_sentence(fact, name)
        case facts.Healing(cures, left):
            for who in left:
                healed = summed([cure.wound for cure in cures if cure.who == who])
                yield healing_sentence(healed, left[who], name(who))
        case facts.Conflict(who=opponents, winner=winner):
            result = _("{who} wins", who=name(winner)) if winner else _("a tie")
            names = words.names([name(who) for who in opponents])
            yield _("Conflict between {who}: {result}.", who=names, result=result)
        case facts.Declared(who, declaration, sheet, intent):
            plan = descriptions.plan_in_words(declaration, sheet, name, intent)
            yield ngettext("{who} declares {plan}.", "{who} declare {plan}.", 1, who=name(who), plan=plan)
        case facts.Parried(who, points):
            yield ngettext(
                "{who} parries with {points}.", "{who} parry with {points}.", 1, who=name(who), points=points
            )
        case facts.Passed(who):
            yield ngettext("{who} passes.", "{who} pass.", 1, who=name(who))
        case facts.RoundBegan():
            yield _("Round {n} begins.", n=fact.round)
        case facts.Upkeep(results):
            yield from (upkeep_sentence(result, name(result.who)) for result in results)
        case facts.StatusChange():
            yield _status_change(fact)
        case facts.Revealed():
            yield _("{alias} turns out to be {name}.", alias=fact.alias, name=fact.name)
        case events.Surprised(ids):
            yield surprise_sentence([name(who) for who in ids])
        case events.Offered(who, dice):
            yield _("{who}'s player has rolled {dice}.", who=name(who), dice=sums.offered(dice))
        case facts.ItemUsed():
            yield _item_used(fact, name)
        case facts.Disarmed(weapon=None):  # the party's wounds say it themselves
            yield lost_weapon_sentence(fact, name)
        case events.Moved(who):
            if fact.cures:
                yield _("{who} gets up.", who=name(who))
            if fact.feet or fact.fell or not fact.cures:
                yield _move(fact, name)
        case events.PickedUp(who, weapon) if weapon:
            yield _("{who} picks up the {weapon}.", who=name(who), weapon=weapon)
        case events.PickedUp(who):
            yield _("{who} picks up a weapon.", who=name(who))
        case events.Fled(who):
            yield flight_sentence(fact, name(who))
        case events.Ended():
            yield _("The fight is over.")


def resistance_sentence(resistance: facts.Resistance, name: Namer) -> str:
    sentence = _("{who} resists.") if resistance.resisted else _("{who} fails to resist.")
    return sentence.format(who=name(resistance.who))


def effect_sentence(effect: facts.Effect, name: Namer) -> str:
    sentence = _("{label} ends for {who}.") if effect.ended else _("{label} begins for {who}.")
    return sentence.format(
        label=effect_label(effect.label), who=words.names([name(who) for who in effect.who])
    )


def lost_weapon_sentence(lost: facts.Disarmed, name: Namer) -> str:
    if lost.weapon is None:
        sentence = _("{who}'s weapon breaks.") if lost.broken else _("{who} drops a weapon.")
    else:
        sentence = _("{who}'s {weapon} breaks.") if lost.broken else _("{who} drops the {weapon}.")
    return sentence.format(who=name(lost.who), weapon=lost.weapon)


def _attack(attack: facts.Attack, name: Namer) -> Iterator[str]:
    sentence = headline(attack.result, name)
    if attack.roll and attack.ob is not None:
        sentence += ": " + _("{dice} with OB {ob}", dice=sums.dice(attack.roll), ob=words.number(attack.ob))
    yield sentence + "."
    if hurt := attack.hurt:
        yield from _criticals(hurt.criticals)
        if attack.pushed:
            yield _("{who} is driven back.", who=name(hurt.who))
        if hurt.wound:
            yield _suffers(name(hurt.who), hurt.wound)


def _suffers(name: str, wound: Wound) -> str:
    return filled(_("{who} suffers: {wound}."), who=name, wound=highlight(words.wound_in_words(wound), "hit"))


def _criticals(criticals: Iterable[events.Critical]) -> Iterator[str]:
    for critical in criticals:
        title = highlight(sums.critical_name(critical), "critical")
        description = describe_entry(critical.entry) if critical.entry else ""
        yield joined(title, f": {description}" if description else ".")


def _spell(spell: facts.Spell, name: Namer) -> Iterator[str]:
    sentence = _("{who} casts {spell}", who=name(spell.who), spell=spell.name or _("a spell"))
    if spell.targets:
        targets = words.names([name(who) for who in spell.targets])
        sentence = _("{casting} on {targets}", casting=sentence, targets=targets)
    yield sentence + "."
    if spell.failed:
        yield _("The spell fails") + "."


def _item_used(used: facts.ItemUsed, name: Namer) -> str:
    others = words.names([name(who) for who in used.targets if who != used.who])
    sentence = _("{who} uses {item} on {target}.") if others else _("{who} uses {item}.")
    return sentence.format(who=name(used.who), item=used.name or _("something"), target=others)


def _move(move: events.Moved, name: Namer) -> str:
    if move.fell:
        sentence = _("{who} stumbles and falls.")
    elif not move.feet:
        sentence = _("{who} makes for {target}.") if move.toward else _("{who} moves.")
    elif not move.toward:
        sentence = _("{who} moves {distance}.")
    elif move.short_by:
        sentence = _("{who} moves {distance}, and is still {left} from {target}.")
    else:
        sentence = _("{who} moves {distance}, and reaches {target}.")
    target = name(move.toward) if move.toward else ""
    return sentence.format(
        who=name(move.who), distance=feet(move.feet), left=feet(move.short_by), target=target
    )


def _status_change(change: facts.StatusChange) -> str:
    if change.was == "absent":
        return ngettext("{who} arrives.", "{who} arrive.", 1, who=change.name)
    if change.now == "absent":
        return _("{who} is gone.", who=change.name)
    if change.now in ("unconscious", "dead"):
        return health_sentence(change.now, change.name)
    if change.was in ("unconscious", "dead"):
        return health_sentence("conscious", change.name)
    return f"{change.name}: {words.term(change.now)}."
