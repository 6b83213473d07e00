"""A record in the making: the fight as a command has changed it so far, and the dice that it has used."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, TypeVar

import attrs

from tracker.core.base.errors import Illegal
from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.commands import options
from tracker.core.commands.command import Command, Option, Verb
from tracker.core.engine.dice import DiceSource, Question, check_dice_count
from tracker.core.engine.sources import Sources
from tracker.core.fight.changes import Change, Set, evolve
from tracker.core.fight.events import AttackResult, Event, Moved, Remark, rolls_of
from tracker.core.fight.history import History
from tracker.core.fight.names import find, find_all, matches
from tracker.core.fight.seats import GAME_MASTER, Seat
from tracker.core.fight.sheet import Weapon
from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules.dice import Openness, Roll, goes_low, needs_another

T = TypeVar("T")
Handler = TypeVar("Handler", bound=Callable[["Draft"], Event])
# An option whose value is several rolls, each of one or more dice.
RollsOption = Option[tuple[tuple[int, ...], ...]]

HANDLERS: dict[str, Callable[["Draft"], Event]] = {}  # by the name of the verb

# Among a player's dice, the option's name with this ending lists those that the tracker has rolled.
BY_TRACKER = "-auto"

_name_of = attrgetter("name")
_NO_DICE = Roll(())


class Draft:
    """What `decide` works on. Nothing in it touches the history until its record is appended."""

    def __init__(
        self, history: History, command: Command, dice: DiceSource, sources: Sources, seat: Seat = GAME_MASTER
    ) -> None:
        self.history = history
        self.fight: Fight = history.fight if seat.role == "gm" else seat.with_known_names(history.fight)
        self.command = command
        self.dice = dice
        self.sources = sources
        self.seat = seat
        self.n = len(history) + 1  # the number that the record will have
        self.changes: list[Change] = []
        self.remarks: list[Remark] = []
        self.forced = False  # whether the GM has overruled a rule
        self.corrects = 0  # the number of the record that this one amends
        self.versions: list[Event] = []  # those of the amended event, newest first; their dice still stand
        self.results: list[AttackResult] = []  # for the resolver to show; the last may be half done
        self.moves: list[Moved] = []  # the runs of those who close in, which the resolver shows too
        self.declared: dict[str, str] = {}  # for the resolver too: the options that a declaration adds
        self.offered: dict[str, tuple[tuple[int, ...], ...]] = {}  # a player's dice, by option
        self._counts: dict[str, int] = {}

    # Changing the fight

    def apply(self, *changes: Change) -> None:
        if changes:
            self.fight = evolve(self.fight, changes)
            self.changes += changes

    def set_turn(self, who: str, **values: Any) -> None:
        """Set fields of a combatant's `Turn`, recording a change only if one differs."""
        old = self.fight[who].turn
        if (turn := attrs.evolve(old, **values)) != old:
            self.apply(Set(who, turn=turn))

    def remark(self, remark: Remark) -> None:
        if remark not in self.remarks:
            self.remarks.append(remark)

    def forbid(self, reason: str) -> None:
        """Refuse the command because it breaks a rule, unless the GM overrules that."""
        if not self.command.get(options.FORCE):
            raise Illegal(reason)
        self.forced = True

    def new_id(self) -> str:
        """Return an id for an injury or an effect that no other record can use."""
        return f"{self.n}.{self.place('id') + 1}"

    # Finding combatants by name, among those that the seat can see

    def find_combatant(self, name: str) -> Combatant:
        return find(name, self._visible(), _name_of, _("Nobody is called “{name}”."))

    def find_all(self, names: str) -> list[Combatant]:
        """Return the combatants that a list of names and wildcards means."""
        return find_all(names, self._visible(), _name_of, _("Nobody is called “{name}”."))

    def find_eligible(self, names: str, fit: Callable[[Combatant], bool]) -> list[Combatant]:
        """Like `find_all`, but wildcards skip those who fail `fit`, unless that would leave nobody."""
        found = self.find_all(names)
        if "*" not in names:
            return found
        in_full = {folded(name) for name in names.split(",") if "*" not in name}
        return [
            combatant for combatant in found if fit(combatant) or folded(combatant.name) in in_full
        ] or found

    def find_side_or_combatants(self, word: str) -> list[Combatant]:
        """Return those whom a word names. If it fits both, it means the side only when spelled exactly so."""
        fight = self.fight
        names = fight.names
        side = next((side for side in fight.sides if folded(side) == folded(word)), None)
        if not side and not matches(word, names, str) and len(sides := matches(word, fight.sides, str)) == 1:
            side = sides[0]
        if side and (word == side or folded(word) not in map(folded, names)):
            return [combatant for combatant in fight.combatants if combatant.sheet.side == side]
        return self.find_all(word)

    def id_of(self, key: Option[str]) -> str:
        """Return the id of the combatant that this option names, or "" if it is not given."""
        name = self.command.get(key)
        return self.find_combatant(name).id if name else ""

    def _visible(self) -> Sequence[Combatant]:
        if self.seat.role == "gm":
            return self.fight.combatants
        return [combatant for combatant in self.fight.combatants if self.seat.sees(self.fight, combatant)]

    # Dice and answers

    def place(self, name: str) -> int:
        """Count one more use of `name`, and return how many came before it."""
        place = self._counts.get(name, 0)
        self._counts[name] = place + 1
        return place

    def given(self, key: Option[tuple[T, ...]], place: int) -> T | None:
        """Return the value at this place of an option that lists several, if there is one."""
        values = self.command.value(key, ())
        return values[place] if place < len(values) else None

    def roll(self, key: RollsOption, openness: Openness, who: Combatant, prompt: str) -> Roll:
        """Return the option's next roll, asking the dice source for each die that is not known yet."""
        place, rules = self.place(key.name), self.fight.rules.dice
        known = self._known_roll(key, place, openness, who.id)
        may_roll = not self.fight.rolls_own_dice(who)
        forced = self.command.value(options.FORCE, False)
        dice: list[int] = []
        auto: list[int] = []
        while needs_another(rules, openness, dice):
            index = len(dice)
            if index < len(known.dice):
                face, by_tracker = known.dice[index], index in known.auto
            else:
                question = Question(
                    key, prompt, place, index, str(dice), may_roll=may_roll, forced=forced, who=who.id
                )
                face, by_tracker, _each = self.dice.die(question, self.n, self.fight.setup.seed)
            dice.append(face)
            if by_tracker:
                auto.append(index)
        return Roll(tuple(dice), goes_low(rules, openness, dice[0]), tuple(auto))

    def has_surplus(self, key: RollsOption) -> bool:
        """Return whether the option lists more rolls than were used. A single one may be given in advance."""
        return len(self.command.value(key, ())) > max(1, self._counts.get(key.name, 0))

    def sent(self, option: Option[Any], place: int) -> Roll:
        """Return the dice that a player has sent for this roll. There may be none."""
        if place >= len(dice := self.offered.get(option.name, ())):
            return _NO_DICE
        auto = self.offered.get(option.name + BY_TRACKER, ())
        return Roll(dice[place], auto=auto[place] if place < len(auto) else ())

    def _known_roll(self, option: RollsOption, place: int, openness: Openness, roller_id: str) -> Roll:
        """Return the dice from the command, or else from the amended event or a player. There may be none."""
        own_place = self.place(f"{option.name} of {roller_id}") if self.versions else 0
        if (dice := self.given(option, place)) is not None:
            check_dice_count(self.fight.rules.dice, openness, dice, f"{option.name}=")
            return Roll(dice)
        if not self.versions:
            return self.sent(option, place)
        # Everyone keeps their own dice. Those of a lone roller go to whoever is named in its place.
        versions = [rolls_of(event) for event in self.versions]
        own = [rolls for rolls in versions if any(recorded.who == roller_id for recorded in rolls)]
        for rolls in own or versions:
            matching, index = [recorded for recorded in rolls if recorded.key == option.name], place
            if own or len({recorded.who for recorded in matching}) > 1:
                matching, index = [recorded for recorded in matching if recorded.who == roller_id], own_place
            if index < len(matching):
                return matching[index].roll
        return _NO_DICE


def find_weapon(combatant: Combatant, name: str) -> Weapon:
    """Return the combatant's weapon that a typed name means."""
    missing = _("{who} has no weapon called “{name}”.", who=combatant.name, name="{name}")
    return find(name, combatant.sheet.weapons, _name_of, missing)


def handles(verb: Verb) -> Callable[[Handler], Handler]:
    """Make the decorated function the one that carries out a verb. `decide` must import its module."""

    def register(handler: Handler) -> Handler:
        HANDLERS[verb.name] = handler
        return handler

    return register
