"""A player's chronicle. It has numbers of its own, because the log's would count the GM's secrets."""

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.fight import events as e
from tracker.fight.changes import evolve
from tracker.fight.history import History
from tracker.fight.seats import Seat
from tracker.fight.state import Fight
from tracker.fight.views import Sight
from tracker.rules.steps import DECLARATION
from tracker.text.chronicle import Passage, Tone
from tracker.text.witness import Witness


class Account:
    def __init__(self, history: History, seat: Seat) -> None:
        self.history, self.seat = history, seat
        self.told: dict[int, Passage] = {}  # by the log's number, undone ones too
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
            if sentences := [*self._taken_back(event), *Witness(record, before, self._sight).sentences()]:
                self.told[record.n] = Passage(
                    len(self.told) + 1, [_capital(each) for each in sentences], _tone(event)
                )
                self._stand(record)
            rewritten |= steps_back or isinstance(event, e.Voided) or bool(record.corrects)
        self._followed = len(self.history)
        if rewritten:
            voided, self.standing = self.history.voided(), []
            for record in self.history.in_force:
                if record.n in self.told and "" not in voided.get(record.n, ()):
                    self._stand(record)

    def _stand(self, record: e.Record) -> None:
        if (
            isinstance(record.event, e.Parried)
            and record.event.continues
            and self.standing[-1:] == [record.n - 1]
        ):
            self.standing.pop()
        self.standing.append(record.n)

    def _taken_back(self, event: e.Event) -> list[str]:
        match event:
            case e.Undone((*_, n)) | e.Voided(n, "") if n in self.told:
                return [_("Undone: {sentence}", sentence=self.told[n].sentences[0])]
            case e.Redone((*_, n)) if n in self.told:
                return [_("Redone: {sentence}", sentence=self.told[n].sentences[0])]
        return []

    def __len__(self) -> int:
        return len(self.standing)

    def __getitem__(self, place: int) -> Passage:
        return self.told[self.standing[place]]

    def at(self, n: int) -> Fight:
        """The state after the nth record that this seat was told of."""
        if not 0 <= n <= len(self.told):
            raise Invalid(_("There is no record {n}. The last is {last}.", n=n, last=len(self.told)))
        return self.history.at([0, *self.told][n])


def _capital(sentence: str) -> str:
    unknown = _("someone")
    return sentence[0].upper() + sentence[1:] if sentence.startswith(unknown) else sentence


def _tone(event: e.Event) -> Tone:
    if isinstance(event, e.Ended) or (isinstance(event, e.Advanced) and event.step == DECLARATION):
        return "round"
    return "quiet" if isinstance(event, e.Declared | e.Parried | e.Offered) else "plain"
