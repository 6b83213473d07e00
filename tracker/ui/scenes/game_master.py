"""The GM's keys."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tracker.base.errors import Invalid
from tracker.base.language import N_, _
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.commands.command import Command, Option, Verb
from tracker.fight.order import Slot, volley_slots
from tracker.fight.state import Combatant
from tracker.rules.steps import DECLARATION
from tracker.session.session import Session
from tracker.session.turns import next_thing
from tracker.text import words
from tracker.ui import dialogs
from tracker.ui.kit.actions import action
from tracker.ui.kit.help import palette
from tracker.ui.kit.ink import Line
from tracker.ui.kit.pager import Ask
from tracker.ui.kit.picker import Choice
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.masters_board import MastersBoard
from tracker.ui.sliding import nudge


class GameMaster(MastersBoard):
    def __init__(self, stage: Stage, session: Session) -> None:
        super().__init__(stage, session)
        stage.chores.append(dialogs.load)

    @property
    def one(self) -> Combatant:
        if (chosen := self.chosen) is None:
            raise Invalid(_("Nobody is here yet. Add combatants with {key}.", key=self.key_for("add")))
        return chosen

    @property
    def has_volley(self) -> bool:
        return self.fight.step != DECLARATION and any(volley_slots(self.fight, self.outlook.waiting))

    def hints(self) -> list[Line]:
        if not self.fight.ended:
            return super().hints()
        afterwards = {
            "review": _("Review"),
            "carry-over": _("Keep the wounds"),
            "start-screen": _("Start screen"),
        }
        keys = [
            self.button(each.keys[0], afterwards[each.name])
            for each in self.actions()
            if each.name in afterwards and each.keys
        ]
        return [*keys, *super().hints()[-2:]]

    def _form(self, verb: Verb, keys: Sequence[Option[Any]] = ()) -> None:
        self.stage.open(dialogs.commanding.CommandForm(self.clerk, verb, {"name": self.one.name}, keys))

    @property
    def _declarer(self) -> "dialogs.declaring.Declarer":
        return dialogs.declaring.Declarer(self.clerk, self.fight, [self.one])

    # The round

    @action("space", N_("The next action, or on to the next step"), hint=N_("Next"))
    def next_thing(self) -> None:
        if self.one:
            dialogs.turns.take(self.clerk, next_thing(self.fight))

    @action("v", N_("Roll all of the GM's attacks in this step"), hint=N_("Roll all"), hinted="has_volley")
    def volley(self) -> None:
        dialogs.commanding.resolve(self.clerk, verbs.VOLLEY(), rolling=True)

    @action("E", N_("In the log: enter the chosen record anew"), hint=N_("Enter anew"), when="in_log")
    def amend(self) -> None:
        dialogs.turns.enter_anew(self.clerk, self.record_number)

    @action("V", N_("In the log: void the chosen record"), hint=N_("Void"), when="in_log")
    def void(self) -> None:
        intro = _("Enter voids all of it. A name voids only what it did to or through that one.")
        self.stage.open(
            dialogs.commanding.CommandForm(
                self.clerk, verbs.VOID, {"n": str(self.record_number)}, (k.RECORD, k.ONLY), intro=intro
            )
        )

    @action("d", N_("Declare for everyone"), hint=N_("Declare"))
    def declare(self) -> None:
        self.stage.open(dialogs.grid.Grid(self.clerk, self.one.id))

    @action("a", N_("Attack with the chosen one"), hint=N_("Attack"))
    def attack(self) -> None:
        dialogs.commanding.resolve(self.clerk, verbs.ATTACK(name=self.one.name))

    @action("right", N_("More parry"), hint=N_("Parry"))
    def more_parry(self) -> None:
        nudge(self.clerk, self.fight, self.one, self.cards.slider, 1)

    @action("left", N_("Less parry"))
    def less_parry(self) -> None:
        nudge(self.clerk, self.fight, self.one, self.cards.slider, -1)

    @action("u", N_("Undo"), hint=N_("Undo"))
    def undo(self) -> None:
        dialogs.turns.undo(self.clerk)

    @action("r", N_("Redo"))
    def redo(self) -> None:
        self.clerk.do(verbs.REDO())

    @action("w", N_("Wound or heal"), hint=N_("Wound"))
    def wound(self) -> None:
        self.stage.open(dialogs.commanding.WoundForm(self.clerk, self.one.name, healing=False))

    @action("h", N_("Heal"))
    def heal(self) -> None:
        self.stage.open(dialogs.commanding.WoundForm(self.clerk, self.one.name, healing=True))

    @action("m", N_("Check morale"), hint=N_("Morale"))
    def morale(self) -> None:
        dialogs.turns.check_morale(self.clerk, self.outlook, self.chosen)

    @action("n", N_("End the step"))
    def end_step(self) -> None:
        self._skip(verbs.NEXT(), self.outlook.waiting)

    @action("N", N_("End the round"))
    def end_round(self) -> None:
        to_come = [slot for slot in self.outlook.order if slot.step >= self.fight.step and slot.open]
        self._skip(verbs.NEXT(round="round"), to_come)

    def _skip(self, command: Command, slots: Sequence[Slot]) -> None:
        self.clerk.do(command)
        if names := list(dict.fromkeys(slot.one.name for slot in slots)):
            lapsed = _(
                "Passed over: {who}. {key} takes that back.", who=words.names(names), key=self.key_for("undo")
            )
            self.stage.say(f"{self.stage.message.text} {lapsed}" if self.stage.message else lapsed)

    # The chosen one

    @action("enter", N_("Wounds, effects, weapons and spells"), hint=N_("Details"), when="on_cards")
    def details(self) -> None:
        dialogs.details.show_details(self.clerk, self.one)

    @action("t", N_("Choose a target"))
    def target(self) -> None:
        self._declarer.target()

    @action("p", N_("Set a parry, also against another foe"))
    def parry(self) -> None:
        self._declarer.parry()

    @action("i", N_("Give or take the initiative"))
    def initiative(self) -> None:
        self._declarer.initiative()

    @action("c", N_("Cast a spell"))
    def cast(self) -> None:
        dialogs.turns.cast(self.clerk, self.one)

    @action("e", N_("Begin or end a timed effect"))
    def effect(self) -> None:
        self._form(verbs.EFFECT)

    @action("f", N_("Leave a melee"))
    def flee(self) -> None:
        self._form(verbs.FLEE, (k.NAME, k.SKILL, k.TOTAL, k.RUN, k.FROM))

    @action("k", N_("Skip an action"))
    def let_pass(self) -> None:
        self.clerk.do(verbs.PASS(name=self.one.name))

    @action("l", N_("Act later this round"))
    def delay(self) -> None:
        self._form(verbs.DELAY)

    @action("M", N_("Move, with or without a manoeuvre roll"))
    def move(self) -> None:
        dialogs.commanding.resolve(self.clerk, verbs.MOVE(name=self.one.name))

    @action("R", N_("Make a resistance roll"))
    def resist(self) -> None:
        self._form(verbs.RESIST)

    @action("x", N_("Settle a conflict of actions"))
    def conflict(self) -> None:
        self._form(verbs.CONFLICT)

    @action("z", N_("Apply a fall, a trap or a fire"))
    def hazard(self) -> None:
        self._form(verbs.HAZARD)

    @action("s", N_("Change a combatant's values"))
    def set_values(self) -> None:
        dialogs.details.editor_of(self.clerk, self.one).edit_values()

    # The fight

    @action("+", N_("Add combatants"), hint=N_("Add"))
    def add(self) -> None:
        dialogs.recruiting.add_to_fight(self.clerk)

    @action("-", N_("Remove combatants"))
    def remove(self) -> None:
        self._form(verbs.REMOVE)

    @action("o", N_("Write a private note in the log"))
    def note(self) -> None:
        self.stage.open(dialogs.commanding.CommandForm(self.clerk, verbs.NOTE, {}))

    @action("b", N_("Book mode on or off"))
    def book_mode(self) -> None:
        self.clerk.do(verbs.FIGHT(book="no" if self.fight.setup.book else "yes"))

    @action("S", N_("Whose dice, ruleset, tables and title"))
    def fight_settings(self) -> None:
        setup = self.fight.setup
        values = {
            "own_dice": ",".join(setup.own_dice),
            "rules": self.fight.rules.name,
            "tables": setup.tables,
            "title": setup.title,
        }
        self.stage.open(
            dialogs.commanding.ChangeForm(
                self.clerk, verbs.FIGHT, values, (k.OWN_DICE, k.RULES, k.TABLES, k.TITLE), focus="own_dice"
            )
        )

    @action("X", N_("End the fight"))
    def end_fight(self) -> None:
        def end(then: Callable[[], None] | None = None) -> None:
            self.clerk.do(verbs.END(), then)

        answers = [
            Choice(_("Yes"), end, key="y"),
            Choice(
                _("Yes, and the party keeps its wounds and power points"),
                lambda: end(self.carry_over),
                key="c",
            ),
        ]
        self.stage.open(Ask(self.stage, _("End the fight"), _("Is the fight over?"), answers))

    @action("C", N_("Carry the party's wounds and power points into the next fight"))
    def carry_over(self) -> None:
        if not (names := self.session.library.bestiary.carry_over(self.fight)):
            raise Invalid(_("There is no player character here."))
        self.stage.say(_("The library now has the wounds and power points of {who}.", who=words.names(names)))

    @action("H", N_("Replay this fight, with its statistics and reports"))
    def review(self) -> None:
        from tracker.ui.scenes.review import Review  # it can start a fight, and so is built on this module

        review = Review(self.stage, self.session.library, self.session.path or Path(), back_to=self)
        self.stage.show(review)
        review.ending()

    @action("T", N_("Tables"))
    def tables(self) -> None:
        dialogs.tables.browse_tables(self.stage, self.session.library, self.fight.setup)

    @action(":", N_("Type a command"), hint=N_("Command"))
    def command_bar(self) -> None:
        self.stage.open(dialogs.command_bar.CommandBar(self.clerk))

    @action("ctrl+p", N_("Search all that can be done"))
    def command_palette(self) -> None:
        palette(self.stage, self)
