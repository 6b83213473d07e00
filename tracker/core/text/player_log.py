"""The log as a player reads it. It numbers its entries itself, since gaps would betray the GM's secrets."""

from functools import partial
from itertools import takewhile

import attrs

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.fight import events
from tracker.core.fight.changes import evolve
from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.core.fight.state import Fight
from tracker.core.fight.topics import begins_round
from tracker.core.fight.visibility.facts import Attack, Fact, Hurt, StatusChange
from tracker.core.fight.visibility.log import changes_who_starts, record_facts
from tracker.core.fight.visibility.preparation import Preparation
from tracker.core.fight.visibility.state import ids_in_view
from tracker.core.text.gm_log import LogEntry, Tone, changes_the_past
from tracker.core.text.player_sentences import fact_sentences
from tracker.core.text.sentence import filled


class PlayerLog:
    """A sequence of the entries that are in force.

    `told` holds every entry, undone ones too, under the number of its record. `in_force` lists the numbers
    of those records that are neither undone nor void. `facts` has what the seat has learned from each.
    """

    def __init__(self, history: History, seat: Seat) -> None:
        self.history, self.seat = history, seat
        self._preparation = Preparation(history, seat)
        self._prepared = 0  # the last record that has changed who is there at the start
        self._begin()
        self.follow()

    def _begin(self) -> None:
        self.told: dict[int, LogEntry] = {}
        self.in_force: list[int] = []
        self.facts: dict[int, list[Fact]] = {}
        self._records_read = 0
        self._fight = self.history.opening

    def __len__(self) -> int:
        return len(self.in_force)

    def __getitem__(self, index: int) -> LogEntry:
        return self.told[self.in_force[index]]

    def at(self, n: int) -> Fight:
        """Return the state after the nth record that this seat was told of, but none from the preparation."""
        if not 0 <= n <= len(self.told):
            raise Invalid(_("There is no record {n}. The last is {last}.", n=n, last=len(self.told)))
        return self._state_after(max(self._prepared, [0, *self.told][n]))

    def name_at(self, n: int, who: str) -> str:
        """Return the name by which the seat knew a combatant after record n."""
        return self._name(self._state_after(n), who)

    def _state_after(self, n: int) -> Fight:
        return self._preparation.applied(self.history.at(n), n)

    def follow(self) -> None:
        """Catch up with the records that were added to the history."""
        if self._preparation.last == self._records_read < len(self.history):
            # Before the fight begins, the GM may still hide someone of whom the log has told.
            so_far, self._preparation = self._preparation, Preparation(self.history, self.seat)
            if self._preparation.appearances != so_far.appearances:
                self._begin()
        new_records = self.history.records[self._records_read :]
        self._records_read = len(self.history)
        for record in new_records:
            if sentences := self._with_corrections(record, self._read(record)):
                self.told[record.n] = LogEntry(len(self.told) + 1, sentences, _tone(record))
                self._put_in_force(record)
        if any(map(changes_the_past, new_records)):
            voided, self.in_force = self.history.voided(), []
            for record in self.history.in_force:
                if record.n in self.told and "" not in voided.get(record.n, ()):
                    self._put_in_force(record)

    def _read(self, record: events.Record) -> list[str]:
        """Move on to the state after the record, and return what the seat learns from it."""
        before = self._fight
        if isinstance(record.event, events.Undone | events.Redone):
            self._fight = self.history.at(record.n)
        else:
            self._fight = evolve(before, record.changes)
        if record.n <= self._preparation.last and changes_who_starts(record, before, self._fight, self.seat):
            self._prepared = record.n
        before, after = (self._preparation.applied(fight, record.n) for fight in (before, self._fight))
        self.facts[record.n] = facts = record_facts(record, before, after, self.seat, self.history)
        return [sentence for fact in facts for sentence in fact_sentences(fact, partial(self._name, after))]

    def suffered(self, place: int) -> set[int]:
        """Return which sentences of the entry at this place tell what was done to the seat's characters."""
        n = self.in_force[place]
        own = [
            _victim(fact) in self.seat.characters
            for fact in self.facts[n]
            for _sentence in fact_sentences(fact, str)
        ]
        first = len(self.told[n].sentences) - len(own)  # it may begin with what it takes back
        return {first + index for index, is_own in enumerate(own) if is_own}

    def seen_targets(self) -> dict[str, str]:
        """Return whom each was last seen to attack in this round or the last. The ids are the view's."""
        targets: dict[str, str] = {}
        since, ids = self._fight.round - 1, ids_in_view(self._fight, self.seat)
        for n in takewhile(lambda n: self.history.clock_at(n)[0] >= since, reversed(self.in_force)):
            for fact in reversed(self.facts[n]):
                if isinstance(fact, Attack) and fact.result.attacker in ids:
                    targets.setdefault(ids[fact.result.attacker], ids.get(fact.result.target, ""))
        return targets

    def _name(self, fight: Fight, who: str) -> str:
        return self.seat.name_of(fight[who]) if who else _("someone")

    def _put_in_force(self, record: events.Record) -> None:
        # A slider's steps make one entry. `Parried.continues` will not do, since a secret record resets it.
        slider = _slider(record)
        if slider and self.in_force and slider == _slider(self.history[self.in_force[-1]]):
            self.in_force.pop()
        self.in_force.append(record.n)

    def _with_corrections(self, record: events.Record, sentences: list[str]) -> list[str]:
        """Add what the record corrects or takes back, provided that the seat was told of it."""
        if record.corrects not in self.told:
            return [*self._taken_back(record.event), *sentences]
        if not sentences:
            return self._taken_back(events.Voided(record.corrects))
        return [filled(_("Correction: {sentence}"), sentence=sentences[0]), *sentences[1:]]

    def _taken_back(self, event: events.Event) -> list[str]:
        match event:
            case events.Undone((*_, n)) | events.Voided(n, "") if n in self.told:
                return [_("Undone: {sentence}", sentence=self.told[n].sentences[0])]
            case events.Redone((*_, n)) if n in self.told:
                return [_("Redone: {sentence}", sentence=self.told[n].sentences[0])]
        return []


def _victim(fact: Fact) -> str:
    if isinstance(fact, Attack):
        return fact.hurt.who if fact.hurt else ""
    return fact.who if isinstance(fact, Hurt | StatusChange) else ""


def _slider(record: events.Record) -> tuple[str, events.Parried] | None:
    """Return what all steps of one parry slider have in common, or None for any other record."""
    event = record.event
    if isinstance(event, events.Parried) and event.slid:
        return record.seat, attrs.evolve(event, points=0, continues=False)
    return None


def _tone(record: events.Record) -> Tone:
    if isinstance(record.event, events.Ended) or begins_round(record):
        return "round"
    return "quiet" if isinstance(record.event, events.Declared | events.Parried | events.Offered) else "plain"
