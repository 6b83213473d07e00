"""Sentences for spells, things in hand, resistance rolls and timed effects."""

import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from tracker.core.base.language import _, ngettext
from tracker.core.commands import options
from tracker.core.fight.changes import Drop, Put, Set
from tracker.core.fight.effect_names import effect_label
from tracker.core.fight.events import Advanced, Affected, Cast, Cure, Resistance, Used
from tracker.core.text import descriptions, sums
from tracker.core.text.attacks import describe_attack
from tracker.core.text.records.context import RecordContext
from tracker.core.text.records.wounds import amounts_rolled, cured, wounds_taken

_HEAL_OPTION = re.compile(rf' {options.HEALS.name}=(?!"")')


def cast(context: RecordContext, event: Cast) -> Iterator[str]:
    yield _using(context, event) if isinstance(event, Used) else _casting(context, event)
    if event.failure:
        natural = f" ({_('natural {dice}', dice=sums.dice(event.roll))})" if event.roll else ""
        yield _("The spell fails") + natural + "."
        yield sums.critical_in_full(event.failure)
    for result in event.blows:
        yield from describe_attack(result, context.name)
    yield from resistance_rolls(context, event.resistances)
    yield from effects_begun(context)
    yield from amounts_rolled(event.amounts)
    yield from wounds_taken(context, event.wounds)
    yield from _healing(context, _healed_at_once(context, event), event.cures)
    if event.deferred and not event.blows:
        yield _("It takes effect at the end of the round.")


def _casting(context: RecordContext, event: Cast) -> str:
    casting = _("{who} casts {spell}", who=context.name(event.who), spell=event.spell)
    if event.targets:
        casting = _("{casting} on {targets}", casting=casting, targets=context.names(event.targets))
    if event.points:
        casting += " " + ngettext("for {n} power point", "for {n} power points", event.points)
    return casting + "."


def _using(context: RecordContext, event: Used) -> str:
    sentence = (
        _("{who} uses {item}.") if event.targets == (event.who,) else _("{who} uses {item} on {target}.")
    )
    return sentence.format(who=context.name(event.who), item=event.spell, target=context.names(event.targets))


def things_in_hand(context: RecordContext) -> Iterator[str]:
    """Say which weapons the record drops or breaks, and what it leaves of shots and items."""
    sheets = {change.who: change.sheet for change in context.changes(Set) if change.sheet}
    for who, sheet in sheets.items():
        if who not in context.fight_before.roster:
            continue
        name, before = context.name(who), context.fight_before[who].sheet
        for weapon in sheet.weapons:
            old = before.weapon(weapon.id) or weapon
            if weapon.broken and not old.broken:
                yield _("{who}'s {weapon} breaks.", who=name, weapon=weapon.name)
            if weapon.dropped and not old.dropped:
                yield _("{who} drops the {weapon}.", who=name, weapon=weapon.name)
            if weapon.shots is not None and weapon.shots != old.shots:
                yield _(
                    "{who}'s {thing}: {left}.",
                    who=name,
                    thing=weapon.name,
                    left=descriptions.shots_left(weapon.shots),
                )
        for item in sheet.items:
            if item.count != (before.item(item.name) or item).count:
                yield _(
                    "{who}'s {thing}: {left}.", who=name, thing=item.name, left=descriptions.left(item.count)
                )


def resistance_rolls(context: RecordContext, resistances: Sequence[Resistance]) -> Iterator[str]:
    for resistance in resistances:
        if resistance.resisted:
            sentence = _("{who} resists: {roll}, needing {needs}.")
        else:
            sentence = _("{who} fails to resist: {roll}, needing {needs}.")
        roll = sums.rolled(resistance.roll, resistance.parts)
        yield sentence.format(who=context.name(resistance.who), roll=roll, needs=resistance.needs)


def effects_begun(context: RecordContext) -> Iterator[str]:
    """Name each effect that the record begins, with everyone that it is on."""
    affected: dict[str, list[str]] = {}
    for change in context.changes(Put):
        effect = change.effect or (change.delivery and change.delivery.effect)
        if effect and effect.record == context.record.n:
            affected.setdefault(descriptions.effect_in_full(effect, context.name), []).append(change.who)
    for description, ids in affected.items():
        yield _("{effect} on {who}.", effect=description, who=context.names(ids))


def effects_ended(context: RecordContext) -> Iterator[str]:
    """Name the effects that an action or a fall has ended, and the summoned who leave with theirs."""
    event = context.record.event
    drops = [drop for drop in context.changes(Drop) if drop.effect]
    expired = (
        {result.who for result in event.upkeep if result.what == "expired"}
        if isinstance(event, Advanced)
        else ()
    )
    before = context.fight_before.roster if drops else {}
    for drop in drops:
        effects = before[drop.who].effects if drop.who in before else ()
        for effect in (effect for effect in effects if effect.id == drop.effect):
            if effect.summoned:
                yield _("{who} is gone.", who=context.name(drop.who))
            elif not (isinstance(event, Affected) or drop.who in expired):
                yield _(
                    "{label} ends for {who}.", label=effect_label(effect.label), who=context.name(drop.who)
                )


def deferred_healing(context: RecordContext, cures: Sequence[Cure]) -> Iterator[str]:
    """Say what came of the healing spells that waited for the end of the round."""
    targets = []
    if any(change.delivery for change in context.changes(Drop)):
        targets = [
            combatant.id
            for combatant in context.fight_before.combatants
            if any(delivery.heal for delivery in combatant.deliveries)
        ]
    return _healing(context, targets, cures)


def _healing(context: RecordContext, targets: Iterable[str], cures: Sequence[Cure]) -> Iterator[str]:
    yield from cured(context, [evolve(cure, by="") if cure.by == cure.who else cure for cure in cures])
    healed = {cure.who for cure in cures}
    if unhurt := [who for who in targets if who not in healed]:
        if isinstance(context.record.event, Used):
            yield _("There is nothing that it heals in {who}.", who=context.names(unhurt))
        else:
            yield _("The spell finds nothing to heal in {who}.", who=context.names(unhurt))


def _healed_at_once(context: RecordContext, event: Cast) -> list[str]:
    """Return the targets that the spell was meant to heal immediately."""
    if event.failure or event.deferred or not event.targets or not _is_healing_spell(context, event):
        return []
    resisting = {resistance.who for resistance in event.resistances if resistance.resisted}
    return [who for who in event.targets if who not in resisting]


def _is_healing_spell(context: RecordContext, event: Cast) -> bool:
    # The event does not say so. Only the command or the caster's sheet does.
    if _HEAL_OPTION.search(context.record.command):
        return True
    caster = context.fight_before.roster.get(event.who)
    if caster is None:
        return False
    power = caster.sheet.item(event.spell) if isinstance(event, Used) else caster.sheet.spell(event.spell)
    return bool(power and power.heal)
