"""A record in the making: the fight as the command has changed it so far, and the dice it has used."""

from collections import Counter
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TypeVar

import attrs

from tracker.base.errors import Illegal, Invalid
from tracker.base.language import _
from tracker.base.strings import folded
from tracker.commands import options
from tracker.commands.names import find, find_all
from tracker.commands.parser import Command, Option
from tracker.engine.dice import DiceSource, Question
from tracker.engine.sources import Sources
from tracker.fight.changes import Change, Set, evolve
from tracker.fight.events import AttackResult, Event, Remark, rolls_of
from tracker.fight.history import History
from tracker.fight.seats import GAME_MASTER, Seat
from tracker.fight.sheet import Weapon
from tracker.fight.state import Combatant, Fight
from tracker.rules.dice import Openness, Roll, goes_low, needs_another

T = TypeVar("T")
Rolls = Option[tuple[tuple[int, ...], ...]]

_name_of = attrgetter("sheet.name")


class Draft:
    def __init__(
        self, history: History, command: Command, desk: DiceSource, sources: Sources, seat: Seat = GAME_MASTER
    ) -> None:
        self.history = history
        self.fight: Fight = history.fight
        self.command = command
        self.desk = desk
        self.sources = sources
        self.seat = seat
        self.n = len(history) + 1
        self.changes: list[Change] = []
        self.remarks: list[Remark] = []
        self.forced = False
        self.corrects = 0
        self.earlier: Event | None = None  # when entered anew, the event whose dice still stand
        self.blows: list[AttackResult] = []  # for the resolver to show; the last may be half done
        self.offered: dict[str, tuple[tuple[int, ...], ...]] = {}  # dice that a player has typed
        self._used = Counter[str]()

    # Changing the fight

    def apply(self, *changes: Change) -> None:
        self.fight = evolve(self.fight, changes)
        self.changes += changes

    def set_turn(self, who: str, **values: object) -> None:
        turn = self.fight[who].turn
        if (new := attrs.evolve(turn, **values)) != turn:  # type: ignore[arg-type]
            self.apply(Set(who, turn=new))

    def remark(self, remark: Remark) -> None:
        if remark not in self.remarks:
            self.remarks.append(remark)

    def forbid(self, reason: str) -> None:
        """Refuse for a rule's sake, unless the GM overrules it."""
        if not self.command.get(options.FORCE):
            raise Illegal(reason)
        self.forced = True

    def new_id(self) -> str:
        return f"{self.n}.{self.place('id') + 1}"

    # Names

    def find_combatant(self, name: str) -> Combatant:
        return find(name, self._in_sight(), _name_of, _("Nobody is called “{name}”."))

    def find_all(self, names: str) -> list[Combatant]:
        return find_all(names, self._in_sight(), _name_of, _("Nobody is called “{name}”."))

    def find_eligible(self, names: str, fit: Callable[[Combatant], bool]) -> list[Combatant]:
        """As `several`, but a pattern passes over the unfit. One who is named outright stays."""
        named = self.find_all(names)
        outright = {folded(each) for each in names.split(",") if "*" not in each}
        if "*" not in names:
            return named
        return [one for one in named if fit(one) or folded(one.name) in outright] or named

    def id_of(self, key: Option[str]) -> str:
        """Of the one whom this key names; empty if it names nobody."""
        name = self.command.get(key)
        return self.find_combatant(name).id if name else ""

    def _in_sight(self) -> list[Combatant]:
        if self.seat.role == "gm":
            return list(self.fight.combatants)
        return [each for each in self.fight.combatants if self.seat.sees(self.fight, each)]

    # Dice and answers

    def place(self, name: str) -> int:
        """How often this was asked for before."""
        self._used[name] += 1
        return self._used[name] - 1

    def given(self, key: Option[tuple[T, ...]], place: int) -> T | None:
        values = self.command.value(key, ())
        return values[place] if place < len(values) else None

    def roll(self, key: Rolls, openness: Openness, who: Combatant, prompt: str) -> Roll:
        """The next roll of this key: as given, as it fell before, or from the desk."""
        place, rules = self.place(key.name), self.fight.rules.dice
        known = self._known_roll(key, place, openness, who.id)
        dice: list[int] = []
        auto: list[int] = []
        may_roll = who.sheet.side not in self.fight.setup.own_dice
        while needs_another(rules, openness, dice):
            if len(dice) < len(known.dice):
                face, by_tracker = known.dice[len(dice)], len(dice) in known.auto
            else:
                question = Question(
                    key,
                    prompt,
                    place,
                    len(dice),
                    str(dice),
                    may_roll=may_roll,
                    forced=self.command.value(options.FORCE, False),
                )
                face, by_tracker = self.desk.die(question, self.n, self.fight.setup.seed)
            auto += [len(dice)] * by_tracker
            dice.append(face)
        return Roll(tuple(dice), goes_low(rules, openness, dice[0]), tuple(auto))

    def _known_roll(self, key: Rolls, place: int, openness: Openness, who: str) -> Roll:
        own_place = self.place(f"{key.name} of {who}")
        if (dice := self.given(key, place)) is not None:
            self._check_count(key, openness, dice)
            return Roll(dice)
        if self.earlier is None:
            rolls = [Roll(each) for each in self.offered.get(key.name, ())]
        else:
            # Each keeps its own dice. Those of a lone roller go to whoever is named in its place.
            throws = rolls_of(self.earlier)
            alike = [each for each in throws if each.key == key.name]
            if any(each.who == who for each in throws) or len({each.who for each in alike}) > 1:
                alike, place = [each for each in alike if each.who == who], own_place
            rolls = [each.roll for each in alike]
        return rolls[place] if place < len(rolls) else Roll(())

    def _check_count(self, key: Rolls, openness: Openness, dice: Sequence[int]) -> None:
        rules, written = self.fight.rules.dice, f"{key.name}={','.join(map(str, dice))}"
        for count in range(1, len(dice)):
            if not needs_another(rules, openness, dice[:count]):
                raise Invalid(
                    _(
                        "{roll} has too many dice: this roll ends with the {die}.",
                        roll=written,
                        die=dice[count - 1],
                    )
                )
        if needs_another(rules, openness, dice):
            raise Invalid(_("{roll} is open-ended. Give the next die too, as in {roll},43.", roll=written))


def weapon_of(one: Combatant, name: str) -> Weapon:
    missing = _("{who} has no weapon called “{name}”.", who=one.name, name="{name}")
    return find(name, one.sheet.weapons, lambda each: each.name, missing)
