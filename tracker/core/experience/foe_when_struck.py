"""How a foe was when it was struck, once the corrections of earlier records are taken into account."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from tracker.core.experience.effective_log import EffectiveRecord
from tracker.core.fight import events
from tracker.core.fight.history import History
from tracker.core.fight.state import SHOCK, Combatant, Injury, health_with
from tracker.core.fight.upkeep import after_upkeep
from tracker.core.rules.experience import FoeState


class StruckFoes:
    """The wounds of the same step do not count, since all of its blows land together."""

    def __init__(self, history: History, log: Sequence[EffectiveRecord]) -> None:
        self._history, self._voided = history, history.voided()
        self._corrections = [entry for entry in log if entry.record.corrects]

    def state(self, who: str, entry: EffectiveRecord) -> FoeState:
        foe = self._corrected(entry.at_its_place[who], entry)
        health, wounds = health_with(foe, foe.held), foe.held
        if health == "dead":
            return "dead"
        if wounds.dies_in:
            return "dying"
        if health == "unconscious":
            return "unconscious"
        if foe.helpless:
            return "down"
        return "stunned" if wounds.stunned or wounds.no_parry else "able"

    def _corrected(self, foe: Combatant, entry: EffectiveRecord) -> Combatant:
        def stands(record: int, by: str = "") -> bool:
            return self._voided.get(record, set()).isdisjoint(("", foe.id, by))

        injuries = [injury for injury in foe.injuries if stands(injury.record, injury.by)]
        injuries += self._amended_since(foe, entry)
        if sum(injury.wound.hits for injury in injuries) < foe.sheet.hits:
            injuries = [injury for injury in injuries if injury.id != SHOCK]
        effects = tuple(effect for effect in foe.effects if stands(effect.record))
        return evolve(foe, injuries=tuple(injuries), effects=effects, health="conscious")

    def _amended_since(self, foe: Combatant, entry: EffectiveRecord) -> Iterator[Injury]:
        """Yield the wounds from before the blow that were entered only after it, aged to its round."""
        then = entry.at_its_place
        for correction in self._corrections:
            if not (correction.event and correction.place < entry.place < correction.record.n):
                continue
            event, versions = correction.event, {old.n for old in self._history.entries(correction.record)}
            wounds = [taken.wound for taken in events.wounds_of(event) if taken.who == foe.id]
            if self._history.clock_at(correction.place - 1) != (then.round, then.step):
                wounds += [
                    blow.wound for blow in events.attacks_of(event) if events.victim_of(blow) == foe.id
                ]
            spares_round = any(old.spares_round for old in foe.injuries if old.record in versions)
            injuries = [
                Injury("", wound, round=correction.round, spares_round=spares_round) for wound in wounds
            ]
            for round_ in range(correction.round, then.round):
                injuries = list(after_upkeep(injuries, round_))
            yield from injuries
