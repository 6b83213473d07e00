"""Correcting the fight as it is now for an earlier record that is voided or amended.

The records after the wrong one are not replayed: they were played at the table, and they stand. Only
the consequences of the wrong record are exchanged, by new changes, in three steps:

1. `take_back` removes what the record did. Injuries, effects and delayed spells carry the number of
   their record, so they are simply dropped. What the record healed is put back. Its other changes are
   found by comparing the states before and after it, and are reversed by a three-way merge.
2. `bring_forward` is for an amendment only. The new command has been decided in the state of that
   time; its consequences are now aged by the rounds that have passed, and applied to the present.
3. `finish` gives healing that was spent on a removed wound to the other wounds, and updates health.
   Health comes last so that nobody wakes up, or starts a new death count, halfway through.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from attrs import evolve, fields_dict

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.engine import wounds
from tracker.core.engine.draft import Draft
from tracker.core.fight.changes import SETTABLE, Drop, Put, Set
from tracker.core.fight.events import Cure, Event, Record, cures_of
from tracker.core.fight.order import FREE
from tracker.core.fight.sheet import Item, Sheet, Spell, Weapon
from tracker.core.fight.state import SHOCK, Combatant, Effect, Fight, Injury, MoraleState, Turn
from tracker.core.fight.upkeep import after_a_round, after_upkeep, worst_condition
from tracker.core.rules.healing import taken_off, without
from tracker.core.rules.wound_dice import wound_or_all
from tracker.core.rules.wounds import Wound

T = TypeVar("T")
Entry = TypeVar("Entry", Weapon, Spell, Item)


class _PastCure(NamedTuple):
    cure: Cure
    round: int
    record: int  # the number of the record whose event holds it


class _Healing(NamedTuple):
    """Healing that an amendment has yet to apply."""

    who: str
    amount: Wound | None  # None heals everything
    by: str
    injury: str = ""


class Revision:
    """The correction of one record. It adds its changes to the draft."""

    def __init__(self, draft: Draft, record: Record) -> None:
        self._draft, self._history, self._record = draft, draft.history, record
        self._present = draft.fight  # as it is before the correction
        self._voided = draft.history.voided()
        self._versions = draft.history.entries(record)  # newest first, if it was amended before
        round_then, step_then = draft.history.clock_at(self._versions[-1].n)
        self._same_round = round_then == self._present.round and not self._present.ended
        self._same_step = self._same_round and step_then == self._present.step
        self._cures = self._valid_cures()
        # By combatant: the injuries that were taken back and not replaced, and the hits
        # that had been healed on a replaced injury but are more than its replacement has.
        self._dropped: dict[str, list[Injury]] = {}
        self._spare_healing = Counter[str]()

    def _valid_cures(self) -> defaultdict[tuple[str, str], list[_PastCure]]:
        """Return all healing that is not void, by the ids of the patient and the injury."""
        cures = defaultdict(list)
        for record in self._history.in_force:
            for cure in cures_of(record.event):
                if not self._is_void(cure.record or record.n, cure.who, cure.by):
                    original = self._history.entries(record)[-1]
                    round_, _step = self._history.clock_at(original.n - 1)
                    cures[cure.who, cure.injury].append(_PastCure(cure, round_, record.n))
        return cures

    def old_cures(self) -> list[Cure]:
        """Return what the record has healed, at once or at the end of its round."""
        return [evolve(past.cure, record=0) for past in self._own_cures()]

    def _own_cures(self) -> list[_PastCure]:
        every = (past for cures in self._cures.values() for past in cures)
        return [past for past in every if self._record.n in (past.record, past.cure.record)]

    def _is_void(self, n: int, *ids: str) -> bool:
        """Return whether record n is already void, as a whole or for one of these combatants."""
        return bool(self._voided.get(n, set()) & {"", *ids})

    # Step 1

    def take_back(self, only: str = "") -> None:
        """Remove what the record did, or just what it did to or through the combatant `only`."""
        n = self._record.n
        for combatant in self._present.roster.values():
            self._drop_consequences(combatant, only)
        for past in self._own_cures():
            if only in ("", past.cure.who, past.cure.by):
                self._reverse_cure(past.cure, past.round)
        # Reversing an amendment brings back the version before it, so that is reversed in turn.
        for version in self._versions:
            before, after = self._history.at(version.n - 1), self._history.at(version.n)
            for who in _changed_ids(before, after):
                if only in ("", who) and not self._is_void(n, who):
                    self._reverse_change(before.roster.get(who), after[who], before.round)

    def _drop_consequences(self, combatant: Combatant, only: str) -> None:
        """Drop the combatant's injuries, effects and delayed spells that came from the record."""
        who = combatant.id

        def is_affected(record: int, by: str = "") -> bool:
            return record == self._record.n and only in ("", who, by)

        injuries = [injury for injury in combatant.injuries if is_affected(injury.record, injury.by)]
        self._dropped[who] = injuries
        drops = [Drop(who, injury=injury.id) for injury in injuries]
        drops += [Drop(who, effect=effect.id) for effect in combatant.effects if is_affected(effect.record)]
        drops += [
            Drop(who, delivery=spell.id)
            for spell in combatant.deliveries
            if is_affected(spell.record, spell.by)
        ]
        if drops:
            self._draft.apply(*drops)

    def _reverse_cure(self, cure: Cure, cured_in: int) -> None:
        """Put back what a cure took off.

        Conditions that would have worn off by now stay gone. Bleeding and a death count go on from now.
        """
        conditions, hits_left = evolve(cure.wound, hits=0), cure.wound.hits
        for _round in range(cured_in, self._present.round):
            conditions = _one_round_later(conditions)
        injuries = self._draft.fight[cure.who].injuries
        for injury in sorted(injuries, key=lambda injury: injury.id != cure.injury):
            if injury.id == cure.injury:
                hits, wound = min(hits_left, injury.healed), injury.wound + conditions
            else:
                # If the cured injury was voided since, its healing went to the others. On those, it
                # is whatever their own cures do not account for.
                accounted_for = sum(past.cure.wound.hits for past in self._cures[cure.who, injury.id])
                hits, wound = min(hits_left, max(0, injury.healed - accounted_for)), injury.wound
            hits_left -= hits
            reopened = evolve(injury, wound=wound + Wound(hits=hits), healed=injury.healed - hits)
            if reopened != injury:
                self._draft.apply(Put(cure.who, injury=reopened))

    def _reverse_change(self, before: Combatant | None, after: Combatant, round_: int) -> None:
        """Reverse the change from `before` to `after`, and restore the effects that it ended."""
        who = after.id
        if before is None:
            self._draft.apply(Set(who, removed=True))
            return
        self._merge(after, before, round_)
        current_ids = {effect.id for effect in self._draft.fight[who].effects}
        for effect in before.effects:
            ended = effect not in after.effects and effect.id not in current_ids
            if ended and not self._is_void(effect.record, who):
                self._put_unless_expired(who, effect)

    # Step 2

    def bring_forward(self, before: Fight, after: Fight, event: Event) -> tuple[Cure, ...]:
        """Apply to the present what an amended command did in the past, and return what that heals now.

        `before` and `after` are the past states around the command, and `event` is its event.
        """
        healings = [_Healing(cure.who, cure.wound, cure.by, cure.injury) for cure in cures_of(event)]
        for who in _changed_ids(before, after):
            self._merge(before[who], after[who], before.round)
            healings += self._add_consequences(after[who], before.round)
            self._end_effects(who, [old for old in before[who].effects if old not in after[who].effects])
        cures: list[Cure] = []
        for healing in healings:
            healed, _surplus = wounds.heal_injuries(self._draft, healing.who, healing.amount, healing.injury)
            cures += [evolve(cure, by=healing.by) for cure in healed]
        return tuple(cures)

    def _add_consequences(self, then: Combatant, round_then: int) -> list[_Healing]:
        """Add the injuries, effects and delayed spells that the amended command gave this combatant.

        A delayed spell whose round is over takes effect at once. Its healing is returned, to be applied last.
        """
        who, n = then.id, self._draft.n
        injuries = [injury for injury in then.injuries if injury.record == n and injury.id != SHOCK]
        effects = [(effect, round_then) for effect in then.effects if effect.record == n]
        healings = []
        for spell in then.deliveries:
            if spell.record != n:
                continue
            if self._same_round:
                self._draft.apply(Put(who, delivery=spell))
                continue
            if spell.injury:
                injuries.append(spell.injury)
            if spell.effect:
                effects.append((spell.effect, round_then + 1))
            if spell.heal:
                healings.append(_Healing(who, wound_or_all(spell.heal), spell.by))
        for injury in injuries:
            self._add_aged_injury(who, injury)
        for effect, first_round in effects:
            self._add_aged_effect(who, effect, first_round)
        return healings

    def _add_aged_injury(self, who: str, injury: Injury) -> None:
        """Add an injury as it would be by now.

        If it replaces one that was taken back, it takes over that one's id, and with it its healing.
        """
        cures: list[_PastCure] = []
        healed_before = 0
        if self._dropped[who]:
            replaced = self._dropped[who].pop(0)
            injury = evolve(injury, id=replaced.id)
            cures, healed_before = self._cures[who, replaced.id], replaced.healed
        wound = self._aged_wound(who, injury, cures)
        healed = min(healed_before, wound.hits)
        self._spare_healing[who] += healed_before - healed
        wound, pending = evolve(wound, hits=wound.hits - healed), injury.pending and self._same_step
        self._draft.apply(Put(who, injury=evolve(injury, wound=wound, healed=healed, pending=pending)))

    def _aged_wound(self, who: str, injury: Injury, cures: list[_PastCure]) -> Wound:
        """Return the injury's wound after the upkeeps and cures since, but with no hits healed.

        Only one condition wears off at an upkeep, so it is aged among the other injuries of that time.
        """
        for round_ in range(injury.round, self._present.round + 1):
            for past in cures:
                if past.round == round_:
                    amount = evolve(past.cure.wound, hits=0)
                    cured, _left = taken_off(injury.wound, amount, amount)
                    injury = evolve(injury, wound=without(injury.wound, cured))
            if round_ < self._present.round:
                then = self._history.at_end_of(round_)[who].injuries
                injuries = _in_its_place(injury, then, {version.n for version in self._versions})
                if not any(other.wound.dead for other in injuries):
                    injury = after_upkeep(injuries, round_)[injuries.index(injury)]
        return injury.wound

    def _add_aged_effect(self, who: str, effect: Effect, first_round: int) -> None:
        """Add an effect, with the hits that it would have cost since its first round."""
        self._put_unless_expired(who, effect)
        now = self._present.round
        upkeeps = min(now, (effect.until or now) + 1) - first_round
        if effect.influence.hits < 0 and upkeeps > 0:
            lost = Wound(hits=-effect.influence.hits * upkeeps)
            self._draft.apply(Put(who, injury=Injury(effect.toll, lost, effect.record, first_round)))

    def _end_effects(self, who: str, effects: Iterable[Effect]) -> None:
        """End these effects, unless a later record has renewed them."""
        ended = {(effect.id, effect.record) for effect in effects}
        for effect in self._draft.fight[who].effects:
            if (effect.id, effect.record) in ended:
                self._draft.apply(Drop(who, effect=effect.id))

    # Step 3

    def finish(self) -> None:
        """Pass spare healing on to other wounds, update health, and refuse a name that is now there twice."""
        draft = self._draft
        for who in _changed_ids(self._present, draft.fight):
            spare = self._spare_healing[who] + sum(injury.healed for injury in self._dropped[who])
            wounds.heal_injuries(draft, who, Wound(hits=spare))
            may_revive = bool(self._dropped[who]) or self._present[who].sheet != draft.fight[who].sheet
            wounds.update_health(draft, who, revive=may_revive)
        names = draft.fight.names
        counts = Counter(map(folded, names))
        for name in names:
            if counts[folded(name)] > 1:
                raise Invalid(_("Another combatant is already called “{name}”.", name=name))

    # Used by steps 1 and 2

    def _merge(self, old: Combatant, new: Combatant, round_then: int) -> None:
        current = self._draft.fight[old.id]
        if change := _merge_change(current, old, new, same_round=round_then == self._present.round):
            self._draft.apply(change)

    def _put_unless_expired(self, who: str, effect: Effect) -> None:
        if effect.until is None or effect.until >= self._present.round:
            self._draft.apply(Put(who, effect=evolve(effect, pending=effect.pending and self._same_step)))


def _in_its_place(new: Injury, injuries: Sequence[Injury], records: Collection[int]) -> list[Injury]:
    """Return the injuries with the new one in place of these records' own. The oldest wears off first."""
    place = next((index for index, old in enumerate(injuries) if old.id == new.id), None)
    if place is not None:
        return [*injuries[:place], new, *injuries[place + 1 :]]
    return [*(old for old in injuries if old.record not in records), new]


def _one_round_later(wound: Wound) -> Wound:
    _index, condition = worst_condition([wound])
    return after_a_round(wound, condition, fresh=True)


def _changed_ids(before: Fight, after: Fight) -> list[str]:
    """Return the ids of the combatants who differ between two states."""
    return [who for who, combatant in after.roster.items() if before.roster.get(who) != combatant]


# The three-way merge applies a past change to the present, and keeps what has changed since. The past change
# went from `old` to `new`, and `now` is the present. Swapping `old` and `new` reverses a change.


def _merge_change(now: Combatant, old: Combatant, new: Combatant, *, same_round: bool) -> Set | None:
    """Return the change that merges the past one into `now`, or None if nothing would change.

    Health is left alone, since it follows from the wounds. The turn is merged only within the same round.
    """
    values: dict[str, Any] = _new_where_unchanged(now, old, new, SETTABLE) | {
        "health": now.health,
        "sheet": _merge_sheet(now.sheet, old.sheet, new.sheet),
        "morale": _merge_morale(now.morale, old.morale, new.morale),
        "power_spent": now.power_spent + new.power_spent - old.power_spent,
        "turn": _merge_turn(now.turn, old.turn, new.turn) if same_round else now.turn,
    }
    values = {name: value for name, value in values.items() if value != getattr(now, name)}
    return Set(now.id, **values) if values else None


def _new_where_unchanged(now: object, old: object, new: object, names: Iterable[str]) -> dict[str, Any]:
    """Return the new values of those fields that still have their old ones."""
    return {name: getattr(new, name) for name in names if getattr(now, name) == getattr(old, name)}


def _merge_sheet(now: Sheet, old: Sheet, new: Sheet) -> Sheet:
    values = _new_where_unchanged(now, old, new, fields_dict(Sheet))
    for field in {"weapons", "spells", "items"} - values.keys():
        values[field] = _merge_entries(*(getattr(sheet, field) for sheet in (now, old, new)))
    return evolve(now, **values)


def _merge_entries(now: Sequence[Entry], old: Sequence[Entry], new: Sequence[Entry]) -> tuple[Entry, ...]:
    """Merge weapons, spells or items one by one. What is spent of shots and counts adds up."""
    merged: list[Entry] = []
    for entry in now:
        before, after = _counterpart(entry, old), _counterpart(entry, new)
        if before and after:
            values = _new_where_unchanged(entry, before, after, fields_dict(type(entry)))
            for field in ("shots", "count"):
                counts = [getattr(version, field, None) for version in (entry, before, after)]
                match counts:
                    case [int(left), int(was), int(became)]:
                        values[field] = max(0, left + became - was)
            merged.append(evolve(entry, **values))
        elif not before:
            merged.append(entry)
    merged += [entry for entry in new if not (_counterpart(entry, old) or _counterpart(entry, now))]
    return tuple(merged)


def _counterpart(entry: Entry, among: Sequence[Entry]) -> Entry | None:
    """Return the entry with the same id, which only a weapon has, or else with the same name."""
    same_id = (other for other in among if isinstance(other, Weapon) and other.id == getattr(entry, "id", ""))
    same_name = (other for other in among if folded(other.name) == folded(entry.name))
    return next(same_id, None) or next(same_name, None)


def _merge_morale(now: MoraleState, old: MoraleState, new: MoraleState) -> MoraleState:
    """Take the new morale, unless a later check has changed it. Then correct only the count of checks."""
    got_away = old.standing == "fleeing" and now == evolve(old, standing="fled")
    if new != old and (now == old or got_away):
        return new
    return evolve(now, checks=max(0, now.checks + new.checks - old.checks))


def _merge_turn(now: Turn, old: Turn, new: Turn) -> Turn:
    """Merge the turn, without giving back a free strike that has been made since."""
    actions = _merge_items(now.actions, old.actions, new.actions)
    struck = {action.target for action in actions if action.slot == FREE}
    strikes = _merge_items(now.free_strikes, old.free_strikes, new.free_strikes)
    return evolve(
        evolve(now, **_new_where_unchanged(now, old, new, fields_dict(Turn))),
        actions=actions,
        passed=_merge_items(now.passed, old.passed, new.passed),
        free_strikes=tuple(
            strike for strike in strikes if strike in now.free_strikes or strike.target not in struck
        ),
    )


def _merge_items(now: tuple[T, ...], old: tuple[T, ...], new: tuple[T, ...]) -> tuple[T, ...]:
    """Return the present items, less those that the change removed, plus those that it added."""
    remaining, added = list(now), list(new)
    for item in old:
        if item in added:
            added.remove(item)
        elif item in remaining:
            remaining.remove(item)
    return (*remaining, *added)
