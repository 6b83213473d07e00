"""A player's chronicle. It has numbers of its own, because the log's would count the GM's secrets."""

import attrs

from tracker.analysis.timeline import begins_round
from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.fight import events as e
from tracker.fight.changes import evolve
from tracker.fight.history import History
from tracker.fight.seats import Seat
from tracker.fight.state import Fight
from tracker.fight.views import Sight
from tracker.text.gm_log import LogEntry, Tone
from tracker.text.player_sentences import Witness


class PlayerLog:
    def __init__(self, history: History, seat: Seat) -> None:
        self.history, self.seat = history, seat
        self.told: dict[int, LogEntry] = {}  # by the log's number, undone ones too
        self.standing: list[int] = []  # those that are neither undone nor void
        self._followed = 0
        self._sight = Sight(history.opening, seat)
        self.follow()

    def follow(self) -> None:
        rewritten = False
        for record in self.history.records[self._followed :]:
            event, before = record.event, self._sight
            steps_back = isinstance(event, e.Undone | e.Redone)
            fight = self.history.at(record.n) if steps_back else evolve(before.fight, record.changes)
            self._sight = Sight(fight, self.seat)
            if sentences := self._revised(record, Witness(record, before, self._sight).sentences()):
                self.told[record.n] = LogEntry(len(self.told) + 1, sentences, _tone(record))
                self._stand(record)
            rewritten |= steps_back or isinstance(event, e.Voided) or bool(record.corrects)
        self._followed = len(self.history)
        if rewritten:
            voided, self.standing = self.history.voided(), []
            for record in self.history.in_force:
                if record.n in self.told and "" not in voided.get(record.n, ()):
                    self._stand(record)

    def _stand(self, record: e.Record) -> None:
        """The log's own mark of a slider's run will not do, since a secret record breaks it."""
        if self.standing and (run := _slider(record)) and run == _slider(self.history[self.standing[-1]]):
            self.standing.pop()
        self.standing.append(record.n)

    def _revised(self, record: e.Record, sentences: list[str]) -> list[str]:
        """Only what has been told can be corrected or taken back."""
        if record.corrects not in self.told:
            return [*self._taken_back(record.event), *sentences]
        if not sentences:
            return self._taken_back(e.Voided(record.corrects))
        return [_("Correction: {sentence}", sentence=sentences[0]), *sentences[1:]]

    def _taken_back(self, event: e.Event) -> list[str]:
        match event:
            case e.Undone((*_, n)) | e.Voided(n, "") if n in self.told:
                return [_("Undone: {sentence}", sentence=self.told[n].sentences[0])]
            case e.Redone((*_, n)) if n in self.told:
                return [_("Redone: {sentence}", sentence=self.told[n].sentences[0])]
        return []

    def __len__(self) -> int:
        return len(self.standing)

    def __getitem__(self, place: int) -> LogEntry:
        return self.told[self.standing[place]]

    def at(self, n: int) -> Fight:
        """The state after the nth record that this seat was told of."""
        if not 0 <= n <= len(self.told):
            raise Invalid(_("There is no record {n}. The last is {last}.", n=n, last=len(self.told)))
        return self.history.at([0, *self.told][n])


def _slider(record: e.Record) -> tuple[str, e.Parried] | None:
    event = record.event
    if isinstance(event, e.Parried) and event.slid:
        return record.seat, attrs.evolve(event, points=0, continues=False)
    return None


def _tone(record: e.Record) -> Tone:
    if isinstance(record.event, e.Ended) or begins_round(record):
        return "round"
    return "quiet" if isinstance(record.event, e.Declared | e.Parried | e.Offered) else "plain"
