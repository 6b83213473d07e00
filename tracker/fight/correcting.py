"""Taking things back: the last command by `undo`, and an earlier one by `void` or `amend`."""

from collections.abc import Callable

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.fight import harm, verbs
from tracker.fight import keys as k
from tracker.fight.changes import SETTABLE, Drop, Put, Set
from tracker.fight.commands import Command, words_of
from tracker.fight.draft import Draft
from tracker.fight.events import (
    Advanced,
    Configured,
    Cure,
    Ended,
    Event,
    Record,
    Redone,
    Undone,
    Voided,
    cures_of,
)
from tracker.fight.history import History
from tracker.fight.state import SHOCK, Combatant, Fight, Injury
from tracker.rules.upkeep import after_a_round, worst_condition
from tracker.rules.wounds import Wound

AMENDABLE = (
    "attack",
    "cast",
    "wound",
    "heal",
    "hazard",
    "effect",
    "morale",
    "resist",
    "conflict",
    "flee",
    "note",
)


def undo(draft: Draft) -> Undone:
    if not (records := draft.history.undoable):
        raise Invalid(_("There is nothing to undo."))
    return Undone(records)


def redo(draft: Draft) -> Redone:
    if not (records := draft.history.redoable):
        raise Invalid(_("There is nothing to redo."))
    return Redone(records)


def correctable(history: History, n: int, only: str = "") -> Record:
    record = history[n]
    if isinstance(record.event, Advanced | Configured | Ended | Voided | Undone | Redone):
        raise Invalid(_("Record {n} is a “{verb}”, which only undo takes back.", n=n, verb=record.event.kind))
    if not any(each is record for each in history.in_force):
        raise Invalid(_("Record {n} has been undone.", n=n))
    if history.voided().get(n, set()) & {"", only}:
        raise Invalid(_("Record {n} is void already.", n=n))
    return record


def void(draft: Draft) -> Voided:
    only = draft.id_of(k.ONLY)
    record = correctable(draft.history, draft.command[k.RECORD], only)
    _take_back(draft, record, only)
    if only and not draft.changes:
        raise Invalid(
            _("Record {n} did nothing to or through {who}.", n=record.n, who=draft.fight[only].name)
        )
    return Voided(record.n, only)


def amend(draft: Draft, carry_out: Callable[[Draft], Event]) -> Event:
    """Decide the command as it would have gone then, with the dice that stand, and apply the difference."""
    record = correctable(draft.history, draft.command[k.RECORD])
    command = amended(record, draft.command[k.ANEW])
    then = redraft(draft, record, command.but(force="yes") if draft.command.get(k.FORCE) else command)
    before = then.fight
    event = carry_out(then)
    _take_back(draft, record, "")
    for who in _touched(before, then.fight):
        _bring_forward(draft, before[who], then.fight[who], before.round)
    for cure in cures_of(event):
        harm.heal(draft, cure.who, cure.wound, cure.injury)
    draft.command, draft.remarks, draft.forced, draft.corrects = (
        then.command,
        then.remarks,
        then.forced,
        record.n,
    )
    return event


def redraft(draft: Draft, record: Record, command: Command) -> Draft:
    """A draft of the command at the moment when the record was first entered."""
    first = _first_entry(draft.history, record)
    then = Draft(draft.history, command, draft.desk, draft.sources)
    then.fight, then.earlier, then.blows = draft.history.at(first.n - 1), record.event, draft.blows
    return then


def _first_entry(history: History, record: Record) -> Record:
    while record.corrects:
        record = history[record.corrects]
    return record


def amended(record: Record, text: str) -> Command:
    """A whole new command, or only the keys that change in the record's."""
    words = words_of(text)
    if record.command and all(word.key for word in words):
        command = verbs.parse_command(record.command).but(**{word.key: word.value or None for word in words})
    else:
        command = verbs.parse_command(text)
    if not record.command or command.verb.name not in AMENDABLE:
        raise Invalid(_("That cannot be entered anew. Void the record, and give a new command."))
    return command


def _touched(before: Fight, after: Fight) -> list[str]:
    return [who for who, one in after.roster.items() if before.roster.get(who) is not one]


def _take_back(draft: Draft, record: Record, only: str) -> None:
    before, after = draft.history.at(record.n - 1), draft.history.at(record.n)
    for who in list(draft.fight.roster):
        _drop_marks(draft, draft.fight[who], record.n, only)
    already = draft.history.voided().get(record.n, set())
    for cure in _cures_from(draft.history, record):
        if only in ("", cure.who) and cure.who not in already:
            _reopen(draft, cure)
    for who in _touched(before, after):
        if only not in ("", who) or who in already:
            continue
        if who not in before.roster:
            draft.apply(Set(who, removed=True))
            continue
        _carry_over(draft, after[who], before[who], before.round)
        for effect in before[who].effects if not record.corrects else ():
            running = effect.until is None or effect.until >= draft.fight.round
            if effect not in after[who].effects and running and effect.record not in draft.history.voided():
                draft.apply(Put(who, effect=effect))


def _cures_from(history: History, record: Record) -> list[Cure]:
    later = (cure for each in history.in_force for cure in cures_of(each.event) if cure.record == record.n)
    return [*cures_of(record.event), *later]


def _drop_marks(draft: Draft, one: Combatant, n: int, only: str) -> None:
    """Its injuries, effects and deliveries from that record. Healing spent on them goes to other wounds."""
    injuries = [each for each in one.injuries if each.record == n and only in ("", one.id, each.by)]
    drops = [
        *(Drop(one.id, injury=each.id) for each in injuries),
        *(Drop(one.id, effect=each.id) for each in one.effects if each.record == n and only in ("", one.id)),
        *(
            Drop(one.id, delivery=each.id)
            for each in one.deliveries
            if each.record == n and only in ("", one.id)
        ),
    ]
    if drops:
        draft.apply(*drops)
        harm.heal(draft, one.id, Wound(hits=sum(each.healed for each in injuries)))
        harm.settle(draft, one.id, revive=True)


def _reopen(draft: Draft, cure: Cure) -> None:
    for injury in draft.fight[cure.who].injuries:
        if injury.id == cure.injury:
            healed = max(0, injury.healed - cure.wound.hits)
            draft.apply(Put(cure.who, injury=evolve(injury, wound=injury.wound + cure.wound, healed=healed)))
    harm.settle(draft, cure.who)


def _carry_over(draft: Draft, old: Combatant, new: Combatant, round_then: int) -> None:
    """Make the same change now, except in what has changed again since."""
    now = draft.fight[old.id]
    skipped = {"health", "power_spent"} | ({"turn"} if round_then != draft.fight.round else set())
    values = {
        name: getattr(new, name)
        for name in SETTABLE
        if name not in skipped and getattr(now, name) == getattr(old, name) != getattr(new, name)
    }
    if new.nerve != old.nerve and now.nerve == evolve(old.nerve, standing="fled"):
        values["nerve"] = new.nerve  # having got away only followed from fleeing
    if spent := new.power_spent - old.power_spent:
        values["power_spent"] = now.power_spent + spent
    if values:
        draft.apply(Set(old.id, **values))
        harm.settle(draft, old.id, revive="sheet" in values)


def _bring_forward(draft: Draft, old: Combatant, new: Combatant, round_then: int) -> None:
    _carry_over(draft, old, new, round_then)
    same_round = round_then == draft.fight.round
    injuries = [each for each in new.injuries if each.record == draft.n and each.id != SHOCK]
    effects = [each for each in new.effects if each.record == draft.n]
    for delivery in (each for each in new.deliveries if each.record == draft.n):
        if same_round:
            draft.apply(Put(new.id, delivery=delivery))
        else:
            injuries += filter(None, [delivery.injury])
            effects += filter(None, [delivery.effect])
    for injury in injuries:
        harm.add_injury(draft, new.id, _aged(draft, injury))
    for effect in effects:
        if effect.until is None or effect.until >= draft.fight.round:
            draft.apply(Put(new.id, effect=effect))


def _aged(draft: Draft, injury: Injury) -> Injury:
    """The wound as it would be by now, had it been entered rightly."""
    wound = injury.wound
    for each in range(injury.round + injury.spares_round, draft.fight.round):
        wound = after_a_round(wound, worst_condition([wound])[1], fresh=each == injury.round)
    first = _first_entry(draft.history, draft.history[draft.command[k.RECORD]])
    same_step = draft.history.clock_at(first.n) == (draft.fight.round, draft.fight.step)
    return evolve(injury, wound=wound, pending=injury.pending and same_step)
