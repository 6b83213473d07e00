"""One run: a fight played to its end by the commands that a GM would give."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.engine.decide import carry_out, decide
from tracker.core.engine.dice import AutoDice, Die, Question, roll_with
from tracker.core.engine.draft import Draft
from tracker.core.engine.sources import Sources
from tracker.core.engine.tactics.acting import morale_due, next_command
from tracker.core.fight import order
from tracker.core.fight.events import AttackResult, Event, attacks_of
from tracker.core.fight.history import History
from tracker.core.fight.sides import fighting_sides, is_decided
from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules.steps import DECLARATION
from tracker.features.forecast.scenario import Scenario

MOST_ROUNDS = 50  # after which a run is undecided
ROUNDS_TO_FIRST_AID = 3  # for which the winners' wounds run on

_NEXT, _ALL_PLAY_THEMSELVES = verbs.NEXT(), verbs.FIGHT(auto="*")


class Outcome(NamedTuple):
    """How a run has gone. `winner` is a side, or empty if none has won. The sets hold ids."""

    winner: str
    rounds: int
    attacks: list[AttackResult]
    out: set[str]
    dead: set[str]
    end: Fight


class _RunDice(AutoDice):
    """Draws all dice of a run from one stream, which is quicker than seeding each by its record."""

    def __init__(self, seed: int) -> None:
        self._chance = Random(seed)

    def die(self, question: Question, n: int, seed: int | None) -> Die:
        if question.dice:
            return roll_with(self._chance, question)
        return Die(int(self._chance.random() * 100) + 1, auto=True)


class Run:
    """Plays a scenario with one seed. Given the `history` that led there, it adds its records to that."""

    def __init__(
        self, scenario: Scenario, sources: Sources, seed: int, history: History | None = None
    ) -> None:
        self.fight, self._records, self._hit_ranges = scenario
        self._sources, self._seed, self._dice = sources, seed, _RunDice(seed)
        self._standing: list[bool] = []
        self._to_take_over = [
            combatant.id for combatant in self.fight.combatants if _has_passing_order(self.fight, combatant)
        ]
        self._recording = history is not None
        self._history = History(self.fight) if history is None else history

    def play(self) -> Outcome:
        first_round, attacks = self.fight.round, list[AttackResult]()
        self._do(verbs.FIGHT(auto="-", own_dice="-", book="no", seed=self._seed))
        for name, hits in self._hit_ranges:
            self._do(verbs.SET(name=name, hits=hits))
        self._do(_ALL_PLAY_THEMSELVES)  # only now, or tactics would plan anew after each of those
        while not is_decided(self.fight) and self.fight.round < first_round + MOST_ROUNDS:
            last_round = self.fight.round
            for command in self._step():
                attacks += attacks_of(self._do(command))
            if self.fight.round != last_round and not is_decided(self.fight):
                self._open_round()
        rounds = self.fight.round - first_round + (self.fight.step != DECLARATION)
        sides = fighting_sides(self.fight)
        winner = sides.pop() if len(sides) == 1 else ""
        out = {combatant.id for combatant in self.fight.combatants if not combatant.fighting}
        self._await_first_aid(winner)
        helped = fighting_sides(self.fight)
        dead = {combatant.id for combatant in self.fight.combatants if _dies(combatant, helped)}
        if self._recording:
            self._do(verbs.END())
        return Outcome(winner, rounds, attacks, out | dead, dead, self.fight)

    def _step(self) -> Iterator[Command]:
        """Yield the commands of this step, each worked out once the one before has been carried out."""
        # Only a loss can make a check due.
        while self._standing != (standing := list(map(self.fight.engaged, self.fight.roster.values()))):
            self._standing = standing
            while check := morale_due(self.fight):
                yield check
        while (waiting := order.waiting(self.fight)) and (command := next_command(self.fight, waiting)):
            before = self.fight
            yield command
            if self.fight is before:  # as for a volley with two weapons, of which one is not loaded
                break
            if command.verb is verbs.VOLLEY and len(list(order.volley_slots(before, waiting))) == len(
                waiting
            ):
                break
        if not is_decided(self.fight):
            yield _NEXT

    def _open_round(self) -> None:
        """Let hidden foes be seen after their first round, and tactics take over from the players."""
        for combatant in self.fight.combatants:
            if combatant.sheet.hidden and combatant.sheet.arrives < self.fight.round:
                self._do(verbs.SET(name=combatant.name, hidden="no"))
        if names := [self.fight[who].name for who in self._to_take_over if _keeps_an_order(self.fight[who])]:
            self._do(verbs.AUTO(name=",".join(names), anew="yes"))
        self._to_take_over = []

    def _await_first_aid(self, winner: str) -> None:
        """Let the winners' wounds run on, and their healers cast, until those in danger are bandaged."""
        last_round = self.fight.round + ROUNDS_TO_FIRST_AID
        while self.fight.round < last_round and any(
            _in_danger(combatant) for combatant in self.fight.combatants if combatant.sheet.side == winner
        ):
            self._do(next_command(self.fight, order.waiting(self.fight)) or _NEXT)

    def _do(self, command: Command) -> Event:
        draft = Draft(self._history, command, self._dice, self._sources)
        self._records += 1
        draft.fight, draft.n = self.fight, self._records
        if self._recording:
            self._history.append(record := decide(draft))
            event = record.event
        else:
            event = carry_out(draft)
        self.fight = draft.fight
        return event


def _has_passing_order(fight: Fight, combatant: Combatant) -> bool:
    """Tell whether a player has declared something other than an attack, and would choose anew next round.

    Any other order lasts for as long as tactics keep to it in a real fight.
    """
    by_player = combatant.sheet.player and not (combatant.reason or fight.plays_itself(combatant))
    return by_player and combatant.declaration.action not in ("melee", "missile")


def _keeps_an_order(combatant: Combatant) -> bool:
    """Tell whether its action or its parry is still one that tactics have not chosen."""
    return not combatant.reason or bool(combatant.parries and not combatant.auto_parry)


def _in_danger(combatant: Combatant) -> bool:
    wounds = combatant.wounds
    return combatant.health != "dead" and bool(wounds.dies_in or (wounds.bleed and not combatant.fighting))


def _dies(combatant: Combatant, helped: set[str]) -> bool:
    """A death count runs out. So does the blood of one who is unconscious and has no side left to help."""
    wounds = combatant.wounds
    bleeds_out = wounds.bleed and combatant.health == "unconscious" and combatant.sheet.side not in helped
    return bool(wounds.dead or wounds.dies_in or bleeds_out)
