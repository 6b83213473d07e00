"""The GM's screen: the board of a live fight, with the keys that its parts bring."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.command import CommandPalette
from textual.content import Content

from tracker.core.base.errors import Invalid, Refusal
from tracker.core.base.language import N_, _
from tracker.core.commands import verbs
from tracker.core.commands.command import Option, Verb
from tracker.core.fight.sides import is_party_beaten
from tracker.core.fight.state import Combatant
from tracker.core.session.overview import Overview
from tracker.core.session.session import Session
from tracker.core.session.sliders import SliderOdds, odds_along, slider_count
from tracker.core.session.turns import next_thing
from tracker.core.text.status import waiting_sentence
from tracker.core.text.words import names
from tracker.ui.bindings import GENERAL, bind
from tracker.ui.board.board import BoardScreen
from tracker.ui.board.command_bar import CommandBar
from tracker.ui.board.command_form import CommandForm
from tracker.ui.board.damaged_save import GuardedFight
from tracker.ui.board.declarations_dialog import DeclarationsGrid
from tracker.ui.board.models.declarations import is_declaring
from tracker.ui.board.models.reminders import has_volley, reminders
from tracker.ui.board.parts.combatants import CombatantKeys
from tracker.ui.board.parts.corrections import CorrectionKeys
from tracker.ui.board.parts.declarations import DeclarationKeys
from tracker.ui.board.parts.fight import FightKeys
from tracker.ui.board.parts.places import PlaceKeys
from tracker.ui.board.parts.tips import Tips
from tracker.ui.board.parts.turns import ActionKeys, RoundKeys, WoundKeys, take
from tracker.ui.parts import GameMasterPart
from tracker.ui.resolver.modal import prepare_resolver
from tracker.ui.runner import CommandRunner, Then


class GameMasterScreen(BoardScreen):
    """The board on which the GM plays a fight. The chosen card follows whoever acts next."""

    PARTS = (
        *(RoundKeys, DeclarationKeys, ActionKeys, WoundKeys),
        *(CorrectionKeys, CombatantKeys, PlaceKeys, FightKeys),
    )
    FIRST_KEYS = (
        *("next-thing", "details", "up", "down", "declare", "more-parry", "less-parry"),
        *("volley", "wound", "undo", "add", "end-fight"),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("command-bar", ":", N_("Type a command"), footer=N_("Command"), group=GENERAL),
        bind("command-palette", "ctrl+p", N_("Search all that can be done"), group=GENERAL),
        bind("start-screen", "Q", N_("Go to the start screen"), footer=N_("Start screen"), group=GENERAL),
    ]

    def __init__(self, session: Session, *, tips: bool = False) -> None:
        super().__init__()
        self.session = session
        self.runner = CommandRunner(self.overroll, session)
        self.live = GuardedFight(self)
        self.parts.append(self.live)
        if tips:
            self.parts.append(Tips(self, self.overroll))
        self._turn: tuple[str, int, int] | None = None
        self._show_fight()

    def on_mount(self) -> None:
        self.call_after_refresh(prepare_resolver, self.app)

    def on_resize(self) -> None:
        self.show_status()

    def leave(self, then: Callable[[], None]) -> None:
        self.live.leave(then)

    # What the parts' actions need

    @property
    def combatant(self) -> Combatant:
        """The chosen combatant, for an action that cannot do without one."""
        self.require_combatants()
        assert self.chosen
        return self.chosen

    def require_combatants(self) -> None:
        if self.chosen is None:
            raise Invalid(_("Nobody is here yet. Add combatants with {key}.", key=self.key_for("add")))

    def ask(self, verb: Verb, fields: Sequence[Option[Any]] = ()) -> None:
        """Open the form of a command for the chosen combatant."""
        self.app.push_screen(CommandForm(self.runner, verb, {"name": self.combatant.name}, fields))

    def show_declarations(self, who: str = "", *, after_space: bool = False) -> None:
        self.app.push_screen(DeclarationsGrid(self.runner, who, self._begin_round, after_space=after_space))

    def do_first(self) -> bool:
        """Do whatever a part must do before the next action, and tell whether there was anything."""
        return any(part.do_first() for part in self.parts_of(GameMasterPart))

    def _begin_round(self, then: Then) -> None:
        if self.do_first():
            return
        if self.session.overview().waiting:  # a free strike begins it, and is lost if nobody else acts
            then()
            take(self.runner, next_thing(self.session.fight))
        else:
            self.runner.do(verbs.NEXT(), then)

    # Showing the fight

    def show_changes(self) -> None:
        had_ended, new = self.fight.ended, self.session.history.records[self.live.records_shown :]
        if any(record.corrects or record.event.kind == "void" for record in new):
            self.log_pane.place = None  # the correction is at the end of the log
        self.live.note_shown()
        self._show_fight()
        self.refresh_bindings()
        for part in self.parts_of(GameMasterPart):
            part.show_changes()
            if self.fight.ended and not had_ended and self.is_active:
                part.on_fight_ended()

    def _show_fight(self) -> None:
        self.show(self.session.overview(), self.session.log())
        if first := next(iter(self.overview.waiting), None):
            turn = (first.combatant.id, self.fight.round, first.step)
            if turn != self._turn:
                self._turn = turn
                self.choose(first.combatant.id)

    def badges(self) -> Sequence[str | Content]:
        setup = self.fight.setup
        own = setup.tables or self.session.library.has_own_tables
        tables = _("book mode") if setup.book else _("your tables") if own else _("built-in tables")
        badges: list[str | Content] = [self.fight.rules.name, tables]
        for part in self.parts_of(GameMasterPart):
            badges = part.amend_badges(badges)
        return badges

    def status(self) -> Content:
        if self.live.fault:
            return self.live.fault_line
        status = status_line(self.overview, self.key_for)
        for part in self.parts_of(GameMasterPart):
            status = part.amend_status(status)
        return status

    def shows_in_footer(self, name: str) -> bool:
        if name in _footer_actions(self.overview, in_log=self.in_log):
            return True
        return not self.in_log and any(part.adds_to_footer(name) for part in self.parts_of(GameMasterPart))

    def help_remarks(self) -> list[str]:
        tables = _(
            "The built-in tables are Overroll's own, not the published ones. "
            "Book mode plays with the printed tables, and yours can be imported."
        )
        return [*super().help_remarks(), tables]

    def slider_odds(self) -> SliderOdds | None:
        if not (self.chosen and slider_count(self.overview, self.chosen)) or self.fight.ended:
            return None
        try:
            return odds_along(self.fight, self.session.library, self.chosen, self.chosen_slider)
        except Refusal:  # a table cannot be read, which the attack that needs it will say
            return None

    # The mouse, and the keys that lead to all others

    def slider_dragged(self, combatant: Combatant, slider: int, points: int) -> None:
        self.runner.slide(self.fight, combatant, slider, points)

    def action_command_bar(self) -> None:
        self.app.push_screen(CommandBar(self.runner))

    def action_command_palette(self) -> None:
        self.app.push_screen(CommandPalette(placeholder=_("What do you want to do?")))


@lru_cache(maxsize=1)  # the footer asks once for each of its keys
def _footer_actions(overview: Overview, *, in_log: bool) -> set[str]:
    """Return the names of the few actions that matter at this moment. The others work all the same."""
    always = {"help", "quit"}
    if in_log:
        return always | {"undo", "amend", "void"}
    if overview.fight.ended:
        return always | {"start-screen"}
    if not any(overview.camps):
        return always | {"add", "command-bar"}
    due = reminders(overview)
    if due.decided:
        return always | {"next-thing", "undo", "add", "end-fight"}
    wanted = always | {"next-thing", "undo", "details", "add", "command-bar"}
    if is_declaring(overview.fight):
        wanted |= {"declare", "more-parry"}
    else:
        wanted.add("volley" if has_volley(overview) else "attack")
    if due.morale_due:
        wanted.add("morale")
    return wanted


def status_line(overview: Overview, key_for: Callable[[str], str]) -> Content:
    """Say what needs attention, and then who has yet to act, since a narrow screen cuts off the end."""
    sentences = _warnings(overview, key_for)
    parts = [Content.styled(sentence, "bold $text-warning") for sentence in sentences]
    if overview.waiting or not (sentences and is_declaring(overview.fight)):
        parts.append(Content(waiting_sentence(overview.fight, overview.waiting)))
    return Content(" ").join(parts)


def _warnings(overview: Overview, key_for: Callable[[str], str]) -> list[str]:
    due, sentences = reminders(overview), []
    if due.sent_dice:
        sentences.append(_("Dice from {who}.", who=names(due.sent_dice)))
    if due.decided and is_party_beaten(overview.fight):
        sentences.append(_("The party is beaten; {key} ends the fight.", key=key_for("end-fight")))
    elif due.decided:
        sentences.append(_("No foe fights on; {key} ends the fight.", key=key_for("end-fight")))
    if due.morale_due:
        sentences.append(_("Morale: {who} ({key}).", who=names(due.morale_due), key=key_for("morale")))
    if due.without_target:
        sentences.append(_("Without a target: {who}.", who=names(due.without_target)))
    if due.declared:
        sentences.append(_("Declared: {who}.", who=names(due.declared)))
    return sentences
