"""What a seat learns from a record. Only the events listed here tell it anything.

The unseen are left out, and only the wounds that they deal are told. Of one with an alias, nothing is named
that could tell who it is. Who comes, goes or is unmasked before the first round is not told either, since
that is how the GM prepares a fight behind the curtain.
"""

from collections.abc import Iterable, Iterator

from attrs import evolve

from tracker.core.fight import events
from tracker.core.fight.changes import Clock, touched_by
from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.core.fight.state import Fight
from tracker.core.fight.visibility import facts
from tracker.core.fight.visibility.facts import Fact, SeenStatus
from tracker.core.fight.visibility.sight import Sight, knows_secrets, sight_of
from tracker.core.fight.visibility.state import character_sheet, seen_declaration, seen_intent
from tracker.core.rules.dice import Roll
from tracker.core.rules.steps import DECLARATION
from tracker.core.rules.sums import total

_SECRET_ROLL = Roll(())


def record_facts(
    record: events.Record, before: Fight, after: Fight, seat: Seat, history: History
) -> list[Fact]:
    """Return the facts of a record's event and its consequences. A secret record has none."""
    new_round = any(isinstance(change, Clock) and change.round != before.round for change in record.changes)
    touched = after.roster if new_round else touched_by(record.changes)
    return [
        *event_facts(record.event, before, after, seat, history, history.corrected_state(record)),
        *status_changes(touched, before, after, seat),
    ]


def event_facts(
    event: events.Event, before: Fight, after: Fight, seat: Seat, history: History, then: Fight | None = None
) -> Iterator[Fact]:
    """Yield what the seat learns from an event that led from one state to the other.

    For a correction, `then` is the state in which the record was first entered.
    """
    sight = sight_of(after, seat, then)

    def label(who: str, name: str) -> str:
        """Return what the seat calls the effect of this name, which the combatant has or has just lost."""
        bearers = [fight[who] for fight in (after, before) if who in fight.roster]
        effect = next(
            (effect for bearer in bearers for effect in bearer.effects if effect.label == name), None
        )
        return sight.label_of(effect, history) if effect else name

    yield from (_move(move, sight) for move in events.moves_of(event) if sight.sees(move.who))
    match event:
        case events.Attacked():
            yield from _attacks(event.blows, sight)
        case events.Cast():
            yield from _spell(event, sight)
        case events.Resisted():
            yield from _resistances(event.resistances, sight)
        case events.Declared():
            yield from (_declared(who, sight) for who in event.who if sight.knows(who))
        case events.Edited() if not _is_preparation(after, seat):
            for who in filter(sight_of(before, seat).sees, filter(sight.sees, event.who)):
                if (alias := before[who].sheet.alias) and not after[who].sheet.alias:
                    yield facts.Revealed(alias, after[who].name)
        case events.Surprised() if seen := tuple(filter(sight.sees, event.who)):
            yield events.Surprised(seen)
        case events.Parried():
            yield from (facts.Parried(who, event.points) for who in event.who if sight.knows(who))
        case events.Passed():
            yield from (facts.Passed(who) for who in event.who if sight.knows(who))
        case events.Offered() if sight.knows(event.who):
            yield events.Offered(event.who, event.dice)
        case events.PickedUp() if sight.sees(event.who):
            yield events.PickedUp(event.who, event.weapon if sight.recognises(event.who) else "")
        case events.Fled() if sight.sees(event.who):
            attempt = events.Attempt(event.who, total=0) if event.attempt else None
            yield events.Fled(event.who, foes=(), attempt=attempt, escaped=event.escaped)
        case events.Clashed() if all(map(sight.sees, event.who)):
            yield facts.Conflict(event.who, event.winner)
        case events.Affected() if known := tuple(filter(sight.knows, event.who)):
            yield facts.Effect(known, label(known[0], event.label), event.ended)
        case events.Advanced() if event.step == DECLARATION:
            yield facts.RoundBegan(event.round)
            yield _upkeep(
                (
                    evolve(result, label=label(result.who, result.label)) if result.label else result
                    for result in event.upkeep
                ),
                sight_of(before, seat),
                sight,
            )
        case events.Ended():
            yield events.Ended()
        case events.Checked() | events.Noted() if knows_secrets(seat):
            yield event
    yield from _wounds(event, sight)
    yield from _lost_weapons(event, before, sight)
    yield from _healing(event, sight)


def status_changes(
    ids: Iterable[str], before: Fight, after: Fight, seat: Seat
) -> Iterator[facts.StatusChange]:
    """Yield the changes that the seat sees in the status of these combatants, whatever the cause."""
    sight_before, sight_after = sight_of(before, seat), sight_of(after, seat)
    is_preparation = _is_preparation(after, seat)
    for who in dict.fromkeys(ids):
        was, now = _status(who, sight_before), _status(who, sight_after)
        if was != now and not (is_preparation and "absent" in (was, now)):
            last_seen = before if now == "absent" else after
            yield facts.StatusChange(who, seat.name_of(last_seen[who]), was, now)


def changes_who_starts(record: events.Record, before: Fight, after: Fight, seat: Seat) -> bool:
    """Tell whether the record changes, before the first round, whom the seat sees or as whom."""

    def guise(who: str, fight: Fight) -> tuple[str, str] | None:
        sight = sight_of(fight, seat)
        return (seat.name_of(fight[who]), sight.side_of(fight[who])) if sight.sees(who) else None

    if not _is_preparation(after, seat):
        return False
    is_undo = isinstance(record.event, events.Undone | events.Redone)
    touched = before.roster | after.roster if is_undo else touched_by(record.changes)
    return any(guise(who, before) != guise(who, after) for who in touched)


def _is_preparation(fight: Fight, seat: Seat) -> bool:
    return (fight.round, fight.step) == (1, DECLARATION) and not fight.ended and not knows_secrets(seat)


def _status(who: str, sight: Sight) -> SeenStatus:
    if not sight.sees(who):
        return "absent"
    combatant = sight.fight[who]
    return combatant.status if sight.fight.arrived(combatant) and not combatant.removed else "absent"


def _move(move: events.Moved, sight: Sight) -> events.Moved:
    """Return what anyone can see of a move. Its pace and its manoeuvre would tell a foe's numbers."""
    toward = sight.id_if_seen(move.toward)
    cures = tuple(events.Cure(cure.who, "", cure.wound) for cure in move.cures if sight.knows(move.who))
    return events.Moved(
        move.who,
        cures=cures,
        toward=toward,
        fell=move.fell,
        feet=move.feet,
        short_by=move.short_by if toward else 0,
    )


def _attacks(results: Iterable[events.AttackResult], sight: Sight) -> Iterator[facts.Attack | facts.Hurt]:
    for result in results:
        victim, wound = events.victim_of(result), evolve(result.wound, bonus=0)
        criticals = (*result.criticals, result.fumble) if result.fumble else result.criticals
        taken = events.WoundTaken(victim, wound, criticals)
        hurt = _hurt(taken, result.attacker, sight) if sight.sees(victim) else None
        if sight.knows(result.attacker) or (sight.sees(result.attacker) and sight.sees(result.target)):
            yield _attack(result, hurt, sight)
        elif hurt and wound:
            yield hurt


def _attack(result: events.AttackResult, hurt: facts.Hurt | None, sight: Sight) -> facts.Attack:
    # The total stays secret, since together with the OB it would give the DB away.
    by_party = sight.knows(result.attacker)
    return facts.Attack(
        events.AttackResult(
            result.attacker,
            sight.id_if_seen(result.target),
            result.weapon if sight.recognises(result.attacker) else "",
            table="",
            kind=result.kind,
            at=0,
            ob=(),
            db=(),
            outcome=result.outcome if hurt else None,
            free_strike=result.free_strike,
        ),
        roll=result.roll if by_party else None,
        ob=total(result.ob) if by_party and sight.sees(result.target) else None,
        hurt=hurt,
        pushed=bool(hurt and result.push and result.push.pushed),
    )


def _hurt(taken: events.WoundTaken, by: str, sight: Sight) -> facts.Hurt:
    wound = taken.wound if sight.knows(taken.who) else None
    tell = _critical if all(map(sight.recognises, filter(None, (by, taken.who)))) else _nameless_critical
    return facts.Hurt(taken.who, wound, tuple(map(tell, taken.criticals)))


def _nameless_critical(critical: events.Critical) -> events.Critical:
    """Return the critical without its table, column and words, which give the weapon and the size away."""
    entry = critical.entry and evolve(critical.entry, text="", cases=())
    return events.Critical(critical.severity, "", _SECRET_ROLL, line=0, entry=entry)


def _critical(critical: events.Critical) -> events.Critical:
    return events.Critical(
        critical.severity, critical.table, _SECRET_ROLL, line=0, column=critical.column, entry=critical.entry
    )


def _spell(cast: events.Cast, sight: Sight) -> Iterator[Fact]:
    targets, failed = tuple(filter(sight.sees, cast.targets)), cast.failure is not None
    is_spell = not isinstance(cast, events.Used)
    if not is_spell:
        if sight.sees(cast.who):
            yield facts.ItemUsed(cast.who, targets, cast.spell if sight.knows(cast.who) else None)
    elif sight.knows(cast.who):
        failure = _critical(cast.failure) if cast.failure else None
        yield facts.Spell(cast.who, targets, failed, cast.spell, cast.level, failure)
    elif sight.sees(cast.who):
        yield facts.Spell(cast.who, targets, failed)
    yield from _attacks((result for result in cast.blows if sight.sees(result.target)), sight)
    if sight.sees(cast.who):
        yield from _resistances(cast.resistances, sight)
    if cast.effect and (affected := tuple(filter(sight.knows, cast.affected))):
        yield facts.Effect(affected, sight.label_from(cast.who, cast.effect), from_spell=is_spell)


def _resistances(resistances: Iterable[events.Resistance], sight: Sight) -> Iterator[facts.Resistance]:
    for resistance in resistances:
        if sight.sees(resistance.who):
            yield facts.Resistance(resistance.who, resistance.resisted)


def _wounds(event: events.Event, sight: Sight) -> Iterator[facts.Hurt]:
    """Yield the wounds that came without an attack."""
    by = hazard = ""
    if isinstance(event, events.Cast):
        by = event.who
    elif isinstance(event, events.Wounded):
        by = event.by
        if knows_secrets(sight.seat):  # what the GM calls a hazard can give a secret away
            hazard = event.hazard
    for taken in events.wounds_of(event):
        if sight.sees(taken.who):
            yield evolve(
                _hurt(taken, by, sight),
                by=sight.id_if_seen(by) if sight.knows(taken.who) else "",
                hazard=hazard,
                from_spell=type(event) is events.Cast,
            )


def _lost_weapons(event: events.Event, before: Fight, sight: Sight) -> Iterator[facts.Disarmed]:
    """Yield the weapons that the event's wounds have cost. The sheets tell, since claws cannot be lost."""
    wounds = [(events.victim_of(blow), blow.wound) for blow in events.attacks_of(event)]
    wounds += [(taken.who, taken.wound) for taken in events.wounds_of(event)]
    victims = dict.fromkeys(who for who, wound in wounds if wound.drops or wound.breaks)
    for who in filter(sight.sees, victims):
        for weapon in sight.fight[who].sheet.weapons:
            old = before[who].sheet.weapon(weapon.id)
            if old and (weapon.broken > old.broken or weapon.dropped > old.dropped):
                yield facts.Disarmed(who, weapon.broken, weapon.name if sight.knows(who) else None)


def _healing(event: events.Event, sight: Sight) -> Iterator[facts.Healing]:
    cures = tuple(
        events.Cure(cure.who, injury="", wound=cure.wound, by=sight.id_if_seen(cure.by))
        for cure in events.cures_of(event)
        if sight.knows(cure.who)
    )
    if cures and not isinstance(event, events.Moved):  # getting up is no healing
        yield facts.Healing(cures, {cure.who: sight.fight[cure.who].wounds for cure in cures})


def _declared(who: str, sight: Sight) -> facts.Declared:
    combatant = sight.fight[who]
    declaration = seen_declaration(combatant.declaration, sight.id_if_seen)
    return facts.Declared(who, declaration, character_sheet(combatant.sheet), seen_intent(combatant, sight))


def _upkeep(results: Iterable[events.UpkeepResult], before: Sight, after: Sight) -> facts.Upkeep:
    def is_told(result: events.UpkeepResult) -> bool:
        if result.what == "arrived" or not after.knows(result.who):  # an arrival is a change of status
            return False
        return result.what != "lost-target" or before.sees(before.fight[result.who].declaration.target)

    return facts.Upkeep(tuple(filter(is_told, results)))
