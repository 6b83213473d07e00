"""Applying now the difference that it makes if an earlier record is void, or was another."""

from collections import Counter
from functools import cached_property

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.base.strings import folded
from tracker.commands.readers import wound_or_all
from tracker.engine import wounds
from tracker.engine.corrections.merging import carried
from tracker.engine.draft import Draft
from tracker.fight.changes import Drop, Put, Set
from tracker.fight.events import Cure, Event, Record, cures_of
from tracker.fight.state import SHOCK, Combatant, Effect, Fight, Injury
from tracker.rules.healing import taken_off, without
from tracker.rules.upkeep import after_a_round, worst_condition
from tracker.rules.wounds import Wound


class Revision:
    """Health is settled only at the end, so that nobody comes to, or begins to die anew, halfway."""

    def __init__(self, draft: Draft, record: Record) -> None:
        self.draft, self.history, self.record = draft, draft.history, record
        self.start = draft.fight
        self.voided = draft.history.voided()
        self.entries = draft.history.entries(record)
        self.dropped: dict[str, list[Injury]] = {}
        self.spare = Counter[str]()  # healed hits that a new wound is too small for
        round_then, step_then = draft.history.clock_at(self.entries[-1].n)
        self.same_round = round_then == self.start.round and not self.start.ended
        self.same_step = self.same_round and step_then == self.start.step

    @cached_property
    def cures(self) -> dict[tuple[str, str], list[tuple[int, Cure]]]:
        """The healing that stands, by patient and injury, each with its round."""
        found: dict[tuple[str, str], list[tuple[int, Cure]]] = {}
        for record in self.history.in_force:
            for cure in cures_of(record.event):
                if not self._void(cure.record or record.n, cure.who, cure.by):
                    round_ = self.history.clock_at(self.history.entries(record)[-1].n - 1)[0]
                    found.setdefault((cure.who, cure.injury), []).append((round_, cure))
        return found

    def _void(self, n: int, *whos: str) -> bool:
        return bool(self.voided.get(n, set()) & {"", *whos})

    # Taking back

    def take_back(self, only: str = "") -> None:
        n = self.record.n
        for one in self.start.roster.values():
            self._drop_marks(one, only)
        own = {id(cure) for cure in cures_of(self.record.event)}
        for cures in self.cures.values():
            for round_, cure in cures:
                if (id(cure) in own or cure.record == n) and only in ("", cure.who, cure.by):
                    self._reopen(cure, round_)
        # Unmaking a correction brings back what it corrected, so that is unmade in turn.
        for entry in self.entries:
            before, after = self.history.at(entry.n - 1), self.history.at(entry.n)
            for who in _touched(before, after):
                if only in ("", who) and not self._void(n, who):
                    self._unmake(before.roster.get(who), after[who], before.round)

    def _drop_marks(self, one: Combatant, only: str) -> None:
        def from_it(record: int, by: str = "") -> bool:
            return record == self.record.n and only in ("", one.id, by)

        self.dropped[one.id] = [each for each in one.injuries if from_it(each.record, each.by)]
        drops = [
            *(Drop(one.id, injury=each.id) for each in self.dropped[one.id]),
            *(Drop(one.id, effect=each.id) for each in one.effects if from_it(each.record)),
            *(Drop(one.id, delivery=each.id) for each in one.deliveries if from_it(each.record, each.by)),
        ]
        if drops:
            self.draft.apply(*drops)

    def _reopen(self, cure: Cure, round_: int) -> None:
        """Rounds that would have worn off by now stay gone. Bleeding and a death count go on from now."""
        back, owed = evolve(cure.wound, hits=0), cure.wound.hits
        for _round in range(round_, self.start.round):
            back = after_a_round(back, worst_condition([back])[1], fresh=True)
        for injury in sorted(self.draft.fight[cure.who].injuries, key=lambda each: each.id != cure.injury):
            if injury.id == cure.injury:
                hits, wound = min(owed, injury.healed), injury.wound + back
            else:  # healing that was spent on a wound since voided has gone to the others
                spent = sum(each.wound.hits for _round, each in self.cures.get((cure.who, injury.id), ()))
                hits, wound = min(owed, max(0, injury.healed - spent)), injury.wound
            owed -= hits
            opened = evolve(injury, wound=wound + Wound(hits=hits), healed=injury.healed - hits)
            if opened != injury:
                self.draft.apply(Put(cure.who, injury=opened))

    def _unmake(self, before: Combatant | None, after: Combatant, round_: int) -> None:
        if before is None:
            self.draft.apply(Set(after.id, removed=True))
            return
        self._carry(after, before, round_)
        taken = {each.id for each in self.draft.fight[after.id].effects}
        for effect in before.effects:
            if (
                effect not in after.effects
                and effect.id not in taken
                and not self._void(effect.record, after.id)
            ):
                self._put_effect(after.id, effect)

    def _carry(self, old: Combatant, new: Combatant, round_: int) -> None:
        if change := carried(self.draft.fight[old.id], old, new, same_round=round_ == self.start.round):
            self.draft.apply(change)

    def _put_effect(self, who: str, effect: Effect) -> None:
        if effect.until is None or effect.until >= self.start.round:
            self.draft.apply(Put(who, effect=evolve(effect, pending=effect.pending and self.same_step)))

    # Entering anew

    def bring_forward(self, before: Fight, after: Fight, event: Event) -> tuple[Cure, ...]:
        """Make the change from `before` to `after` now. Gives what that healed."""
        healing: list[tuple[str, Wound | None, str, str]] = [
            (cure.who, cure.wound, cure.injury, cure.by) for cure in cures_of(event)
        ]
        for who in _touched(before, after):
            old, new = before[who], after[who]
            self._carry(old, new, before.round)
            injuries = [each for each in new.injuries if each.record == self.draft.n and each.id != SHOCK]
            effects = [(each, before.round) for each in new.effects if each.record == self.draft.n]
            for delivery in (each for each in new.deliveries if each.record == self.draft.n):
                if self.same_round:
                    self.draft.apply(Put(who, delivery=delivery))
                    continue
                injuries += filter(None, [delivery.injury])
                effects += [(delivery.effect, before.round + 1)] if delivery.effect else []
                healing += [(who, wound_or_all(delivery.heal), "", delivery.by)] if delivery.heal else []
            for injury in injuries:
                self._put_injury(who, injury)
            for effect, first in effects:
                self._run_effect(who, effect, first)
            ended = {(each.id, each.record) for each in old.effects if each not in new.effects}
            for effect in self.draft.fight[who].effects:
                if (effect.id, effect.record) in ended:
                    self.draft.apply(Drop(who, effect=effect.id))
        return tuple(
            evolve(cure, by=by)
            for who, amount, only, by in healing
            for cure in wounds.cure(self.draft, who, amount, only)[0]
        )

    def _put_injury(self, who: str, injury: Injury) -> None:
        """As it would be by now. It takes over the id of the wound that it replaces, and so its treatment."""
        treated: list[tuple[int, Cure]] = []
        healed = 0
        if self.dropped[who]:
            old = self.dropped[who].pop(0)
            injury, healed, treated = evolve(injury, id=old.id), old.healed, self.cures.get((who, old.id), [])
        wound = injury.wound
        for round_ in range(injury.round, self.start.round + 1):
            for cure in (evolve(each.wound, hits=0) for when, each in treated if when == round_):
                wound = without(wound, taken_off(wound, cure, cure)[0])
            if injury.round + injury.spares_round <= round_ < self.start.round:
                wound = after_a_round(wound, worst_condition([wound])[1], fresh=round_ == injury.round)
        hits = min(healed, wound.hits)
        self.spare[who] += healed - hits
        wound, pending = evolve(wound, hits=wound.hits - hits), injury.pending and self.same_step
        self.draft.apply(Put(who, injury=evolve(injury, wound=wound, healed=hits, pending=pending)))

    def _run_effect(self, who: str, effect: Effect, first: int) -> None:
        """With the hits that it would have cost since its `first` round."""
        self._put_effect(who, effect)
        upkeeps = min(self.start.round, (effect.until or self.start.round) + 1) - first
        if effect.influence.hits < 0 < upkeeps:
            lost = Wound(hits=-effect.influence.hits * upkeeps)
            self.draft.apply(Put(who, injury=Injury(effect.toll, lost, effect.record, first)))

    def settle(self) -> None:
        """Healing that was spent on a wound now gone goes to the others."""
        for who in _touched(self.start, self.draft.fight):
            spare = self.spare[who] + sum(each.healed for each in self.dropped[who])
            wounds.cure(self.draft, who, Wound(hits=spare))
            mistaken = bool(self.dropped[who]) or self.start[who].sheet != self.draft.fight[who].sheet
            wounds.update_health(self.draft, who, revive=mistaken)
        names = Counter(folded(one.name) for one in self.draft.fight.combatants)
        if twin := next((one.name for one in self.draft.fight.combatants if names[folded(one.name)] > 1), ""):
            raise Invalid(_("Another is called “{name}” already.", name=twin))


def _touched(before: Fight, after: Fight) -> list[str]:
    """States that were replayed apart share no objects, so it takes equality as well."""
    return [
        who for who, one in after.roster.items() if (old := before.roster.get(who)) is not one and old != one
    ]
