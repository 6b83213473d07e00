"""Choosing the sentences for each kind of event."""

from collections.abc import Iterable
from typing import assert_never

from tracker.core.base.language import N_, _, ngettext
from tracker.core.commands import verbs
from tracker.core.fight import events
from tracker.core.fight.effect_names import effect_label
from tracker.core.fight.history import History
from tracker.core.text import sums
from tracker.core.text.attacks import describe_attack
from tracker.core.text.records import roster, spells, wounds
from tracker.core.text.records.context import RecordContext
from tracker.core.text.records.round import (
    advanced,
    conflict,
    declared,
    fled,
    morale_checks,
    moved,
    parried,
    planned,
    surprise_sentence,
)
from tracker.core.text.sentence import filled, joined

_REMARKS = {
    "out-of-order": N_("Out of order."),
    "beyond-declared": N_("Beyond what was declared."),
    "other-weapon": N_("Not with the declared weapon."),
    "walked": N_("That distance is walked, whatever the pace."),
    "past-front": N_("Past a front rank that would hold the attacker."),
    "no-room": N_("More fight abreast than there is room for."),
    "revealed": N_("The attacker is no longer hidden."),
    "late": N_("A change of action."),
    "correction": N_("A correction, at no penalty."),
    "surplus-rolls": N_("More rolls were given than needed; the rest are not used."),
    "reduced": N_("The target's criticals are reduced."),
    "above-level": N_("The spell is above its caster's level."),
    "immune": N_("An immunity wards off the stun or the bleeding."),
}


def describe_record(history: History, record: events.Record) -> list[str]:
    """Return the record's sentences for the GM.

    There is always a first, which says what was done. The others show the sums and the consequences.
    """
    context = RecordContext(history, record)
    first, *rest = list(_describe_event(context)) or [record.event.kind]
    if record.corrects:
        first = filled(_("Correction of record {n}: {sentence}"), n=str(record.corrects), sentence=first)
    return [
        joined(first, *(f" {remark}" for remark in remarks_on(record))),
        *rest,
        *(() if isinstance(record.event, events.Edited) else spells.things_in_hand(context)),
        *wounds.consequences(context),
        *_aftereffects(context),
    ]


def _aftereffects(context: RecordContext) -> Iterable[str]:
    """Yield what the tracker has done by itself once the command was carried out."""
    if not (context.record.corrects or isinstance(context.record.event, events.Voided)):
        yield from spells.effects_ended(context)
    if not isinstance(context.record.event, events.Parried | events.Voided) and not context.record.corrects:
        yield from planned(context)


def remarks_on(record: events.Record) -> list[str]:
    """Return a sentence for each thing that was unusual about the command."""
    remarks = [_(_REMARKS[remark]) for remark in record.remarks]
    if record.forced:
        remarks.append(_("The GM overrules a rule."))
    return remarks


def _describe_event(context: RecordContext) -> Iterable[str]:
    name, names, event = context.name, context.names, context.record.event
    match event:
        case events.Attacked():
            return _attacks(context, event)
        case events.Cast():
            return spells.cast(context, event)
        case events.PickedUp(who, weapon):
            return [_("{who} picks up the {weapon}.", who=name(who), weapon=weapon)]
        case events.Resisted(resistances):
            return spells.resistance_rolls(context, resistances)
        case events.Affected(who, label, ended):
            if ended:
                return [_("{label} ends for {who}.", label=effect_label(label), who=names(who))]
            return spells.effects_begun(context)
        case events.Wounded():
            return wounds.wounded(context, event)
        case events.Healed():
            return wounds.healed(context, event)
        case events.Declared(auto=True):
            return [_("The tracker declares by tactics.")]
        case events.Surprised(who):
            return [surprise_sentence([name(each) for each in who])]
        case events.Declared():
            return declared(context)
        case events.Parried():
            return [parried(context, event)]
        case events.Clashed():
            return conflict(context, event)
        case events.Fled():
            return fled(context, event)
        case events.Checked(checks):
            return morale_checks(context, checks)
        case events.Advanced():
            return advanced(context, event)
        case events.InitiativeSet(who, has):
            sentence = _("Initiative for {who}.") if has else _("No initiative for {who}.")
            return [sentence.format(who=names(who))]
        case events.Delayed(who, group):
            if group:
                return [
                    ngettext(
                        "{who} waits until group {group} this round.",
                        "{who} wait until group {group} this round.",
                        len(who),
                        who=names(who),
                        group=group,
                    )
                ]
            return [
                ngettext(
                    "{who} gives up the initiative this round.",
                    "{who} give up the initiative this round.",
                    len(who),
                    who=names(who),
                )
            ]
        case events.Passed(who):
            return [ngettext("{who} passes.", "{who} pass.", len(who), who=names(who))]
        case events.Moved():
            return moved(context, event)
        case events.Offered(who, dice):
            return [_("{who}'s player has rolled {dice}.", who=name(who), dice=sums.offered(dice))]
        case events.Joined():
            return [roster.joined(context, event)]
        case events.CaughtUp(who):
            return [_("Wounds and power points are now as in the party: {who}.", who=names(who))]
        case events.Removed(who):
            return [ngettext("{who} is removed.", "{who} are removed.", len(who), who=names(who))]
        case events.Edited():
            return roster.edited(context, event)
        case events.Configured(values):
            return [_("New settings for the fight: {values}.", values=roster.labelled(values, verbs.FIGHT))]
        case events.Noted(text):
            return [_("Note: {text}", text=text)]
        case events.Awarded():
            return [_award_sentence(context, event)]
        case events.Ended():
            return [_("The fight is over."), *spells.deferred_healing(context, event.cures)]
        case events.Voided(n, only):
            sentence = _first_sentence(context, n)
            if only:
                return [_("Record {n} is void for {who}: {sentence}", n=n, who=name(only), sentence=sentence)]
            return [_("Record {n} is void: {sentence}", n=n, sentence=sentence)]
        case events.Undone(numbers):
            return [_("Undone: {sentence}", sentence=_first_sentence(context, numbers[-1]))]
        case events.Redone(numbers):
            return [_("Redone: {sentence}", sentence=_first_sentence(context, numbers[-1]))]
        case _:
            assert_never(event)


def _attacks(context: RecordContext, event: events.Attacked) -> Iterable[str]:
    """Tell of the blows, and then of the runs that led up to them or fell short."""
    for result in event.blows:
        yield from describe_attack(result, context.name)
    for run in event.moves:
        yield from moved(context, run)


def _award_sentence(context: RecordContext, award: events.Awarded) -> str:
    if award.line:
        sentence = _("Experience for {who}: {points} in place of the line {line}")
    else:
        sentence = _("Experience for {who}: {points}")
    sentence = sentence.format(who=context.names(award.who), points=award.points, line=award.line)
    return f"{sentence} ({award.reason})." if award.reason else f"{sentence}."


def _first_sentence(context: RecordContext, n: int) -> str:
    """Return the first sentence of an earlier record. A save edited by hand may name one that is not."""
    if not 0 < n < context.record.n:
        return "?"
    return describe_record(context.history, context.history[n])[0]
