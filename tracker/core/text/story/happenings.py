"""What a seat has seen happen in each round, sorted for telling but not yet in words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from attrs import Factory, define

from tracker.core.engine.wounds import after_immunities
from tracker.core.experience.credit import credits_for_fallen
from tracker.core.experience.effective_log import EffectiveRecord, effective_log
from tracker.core.fight import events
from tracker.core.fight.changes import Join, Set, touched_by
from tracker.core.fight.history import History
from tracker.core.fight.seats import TABLE, Seat
from tracker.core.fight.visibility import facts
from tracker.core.fight.visibility.facts import Fact, SeenStatus
from tracker.core.fight.visibility.log import status_changes
from tracker.core.fight.visibility.review import seen_names
from tracker.core.rules.wounds import Wound

FALLEN = ("unconscious", "dead")


@define(eq=False)
class Blow:
    """An attack or another cause of harm. An empty id is nobody or someone unseen.

    `wound` is None where it is secret. After a fumble, the attacker is its own `target`.
    """

    place: int
    by: str
    target: str
    outcome: str | None
    wound: Wound | None = None
    criticals: tuple[events.Critical, ...] = ()
    kind: str = ""  # of the attack, and empty for a wound that came without one
    hazard: str = ""
    spell: facts.Spell | None = None


@define(eq=False)
class Casting:
    """A spell, with the ids of those who resisted it."""

    place: int
    spell: facts.Spell
    resisted: list[str] = Factory(list)


@define(eq=False)
class Change:
    """A change of status. For a fall, `by` is who has the credit, and `blow` its cause in the same round."""

    round: int
    place: int
    who: str
    was: SeenStatus
    now: SeenStatus
    by: str = ""
    blow: Blow | None = None


class Incident(NamedTuple):
    """A fact that is neither a blow, a spell nor a change of status."""

    place: int
    fact: Fact


@define
class Round:
    """One round. `names` has everyone's name by id, in the order of the roster.

    `healed` has the hits that were healed, by the ids of the healer and the patient.
    """

    number: int
    names: Mapping[str, str]
    blows: list[Blow] = Factory(list)
    castings: list[Casting] = Factory(list)
    changes: list[Change] = Factory(list)
    incidents: list[Incident] = Factory(list)
    healed: Counter[tuple[str, str]] = Factory(Counter)

    def names_of(self, ids: Iterable[str]) -> list[str]:
        wanted = set(ids)
        return [name for who, name in self.names.items() if who in wanted]


def happenings(history: History, seat: Seat) -> list[Round]:
    """Return the rounds in order. A combatant who was renamed has its last name throughout."""
    seen = seen_names(history.fight, seat)
    names = dict(seen)
    rounds: dict[int, Round] = {}
    changes: dict[str, list[Change]] = {}

    def round_(number: int) -> Round:
        return rounds.setdefault(number, Round(number, names))

    for entry in effective_log(history, seat):
        if learned := entry.facts(seat):
            _note_facts(round_(entry.round), entry, learned)
            if len(seen) < len(history.fight.roster):
                names |= _names_seen_earlier(entry, seat, seen)
        _note_status_changes(changes, entry, seat)
    credits = credits_for_fallen(history)
    for who in seen:
        for change in changes.get(who, ()):
            of_round = round_(change.round)
            of_round.changes.append(change)
            if change.now in FALLEN and change.was != "absent":
                final = change is changes[who][-1] and change.now == history.fight[who].health
                credit = credits.get(who, "") if final else None
                _find_cause(change, of_round.blows, credit if credit is None or credit in seen else "")
    return [rounds[number] for number in sorted(rounds)]


def _names_seen_earlier(entry: EffectiveRecord, seat: Seat, seen: Mapping[str, str]) -> dict[str, str]:
    """Return the names of those whom the seat saw after this record, but who have been hidden since."""
    return {
        who: TABLE.name_of(combatant)
        for who, combatant in entry.after.roster.items()
        if who not in seen and seat.sees(entry.after, combatant)
    }


def _note_facts(round_: Round, entry: EffectiveRecord, learned: list[Fact]) -> None:
    casting: Casting | None = None

    def blow(by: str, outcome: str | None, hurt: facts.Hurt, kind: str = "") -> Blow:
        wound = hurt.wound and after_immunities(entry.after[hurt.who], hurt.wound)
        spell = casting.spell if casting else None
        return Blow(entry.place, by, hurt.who, outcome, wound, hurt.criticals, kind, hurt.hazard, spell)

    for fact in learned:
        match fact:
            case facts.Spell():
                round_.castings.append(casting := Casting(entry.place, fact))
            case facts.Attack(result=result, hurt=None):
                round_.blows.append(Blow(entry.place, result.attacker, "", None, kind=result.kind))
            case facts.Attack(result=result, hurt=facts.Hurt() as hurt):
                round_.blows.append(blow(result.attacker, result.outcome, hurt, result.kind))
            case facts.Hurt():
                round_.blows.append(blow(fact.by, "hit", fact))
            case facts.Resistance(who, resisted) if casting:
                casting.resisted += [who] if resisted else []
            case facts.Healing(cures):
                for cure in cures:
                    round_.healed[cure.by, cure.who] += cure.wound.hits
            case _:
                round_.incidents.append(Incident(entry.place, fact))


def _note_status_changes(changes: dict[str, list[Change]], entry: EffectiveRecord, seat: Seat) -> None:
    """Add a record's changes of status. A correction takes back a fall, instead of raising the dead."""
    record = entry.record
    corrects = bool(record.corrects) or isinstance(record.event, events.Voided)
    if entry.before.round == entry.after.round:
        touched = touched_by(change for change in record.changes if isinstance(change, Join | Set))
    else:
        touched = list(entry.after.roster)
    for change in status_changes(touched, entry.before, entry.after, seat):
        was, now, earlier = change.was, change.now, changes.setdefault(change.who, [])
        while corrects and earlier and was not in (now, "active") and earlier[-1].was != "absent":
            was = earlier.pop().was
        if now == "absent" and corrects:
            earlier.clear()
        elif now not in (was, "absent"):
            # Reinforcements come with the new round, and all else belongs to the one that ends.
            round_ = entry.after.round if was == "absent" and not corrects else entry.round
            earlier.append(Change(round_, entry.place, change.who, was, now))


def _find_cause(fall: Change, blows: list[Blow], credit: str | None) -> None:
    """Note who felled someone, and how. `credit` is None for a fall that was not the victim's last."""
    if fall.was == "dead":
        return
    suffered = [
        blow
        for blow in blows
        if blow.target == fall.who and blow.outcome == "hit" and blow.place <= fall.place
        if credit is None or blow.by in (credit, "")
    ]
    if suffered:
        fall.blow = max(suffered, key=lambda blow: (blow.by == credit, _is_decisive(blow), blow.place))
    fall.by = credit if credit is not None else fall.blow.by if fall.blow else ""


def _is_decisive(blow: Blow) -> bool:
    return bool(blow.wound and (blow.wound.dead or blow.wound.out))
