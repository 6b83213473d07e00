"""The GM's screen: what each of its keys does.

What is slow to load and seldom needed is imported by its action, so that a fight opens sooner.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

from textual.binding import BindingType

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command, Option, Verb
from tracker.core.fight.state import Combatant
from tracker.core.session.turns import next_thing
from tracker.core.text.status import waiting_names
from tracker.core.text.words import names
from tracker.features.guests.curtain import Curtain
from tracker.ui.board import turns
from tracker.ui.board.board import READ_RECORD
from tracker.ui.board.command_bar import CommandBar
from tracker.ui.board.command_form import ChangeForm, CommandForm, WoundForm
from tracker.ui.board.declarations_dialog import DeclarationsGrid
from tracker.ui.board.declaring import Declarer
from tracker.ui.board.details_dialog import DetailsModal, sheet_editor
from tracker.ui.board.game_master_board import GameMasterBoard
from tracker.ui.board.game_master_keys import GAME_MASTER_BINDINGS, footer_actions
from tracker.ui.board.models.declarations import is_declaring
from tracker.ui.board.models.reminders import yet_to_act
from tracker.ui.board.tactics import tactics_menu
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.modals.question import confirm
from tracker.ui.resolver import resolve


class GameMasterScreen(GameMasterBoard):
    BINDINGS: ClassVar[list[BindingType]] = [*GAME_MASTER_BINDINGS, READ_RECORD]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("amend", "void"):
            return self.in_log
        return not self.in_log if action == "details" else super().check_action(action, parameters)

    def show_changes(self) -> None:
        had_ended = self.fight.ended
        super().show_changes()
        if self.fight.ended and not had_ended and self.is_active and self._has_characters:
            self.action_carry_over()

    @property
    def _has_characters(self) -> bool:
        return any(combatant.sheet.player for combatant in self.fight.combatants)

    def shows_in_footer(self, name: str) -> bool:
        return name in footer_actions(self.overview, in_log=self.in_log)

    @property
    def _combatant(self) -> Combatant:
        """The chosen combatant, for an action that cannot do without one."""
        self._require_combatants()
        assert self.chosen
        return self.chosen

    def _require_combatants(self) -> None:
        if self.chosen is None:
            raise Invalid(_("Nobody is here yet. Add combatants with {key}.", key=self.key_for("add")))

    def _ask(self, verb: Verb, fields: Sequence[Option[Any]] = ()) -> None:
        self.app.push_screen(CommandForm(self.runner, verb, {"name": self._combatant.name}, fields))

    # The round

    def action_next_thing(self) -> None:
        self._require_combatants()
        if "player" in self.attendance.curtained and is_declaring(self.fight):
            self.move_curtain(down=False)  # going on would take the players' declaration from them
        else:
            turns.take(self.runner, next_thing(self.session.fight))

    def action_volley(self) -> None:
        resolve(self.runner, verbs.VOLLEY(), rolling=True)

    def action_end_step(self) -> None:
        self._skip(verbs.NEXT(), waiting_names(self.overview.waiting))

    def action_end_round(self) -> None:
        self._skip(verbs.NEXT(round="round"), yet_to_act(self.overview))

    def _skip(self, command: Command, skipped: list[str]) -> None:
        notice = _("Passed over: {who}. {key} takes that back.", who=names(skipped), key=self.key_for("undo"))
        self.runner.do(command, partial(self.overroll.say, notice) if skipped else None)

    # Declaring

    def action_declare(self) -> None:
        self.app.push_screen(DeclarationsGrid(self.runner, self._combatant.id))

    def action_tactics(self) -> None:
        self.app.push_screen(tactics_menu(self.runner, self._combatant))

    def action_surprise(self) -> None:
        names = [*self.fight.sides, self._combatant.name]
        choices = [Choice(name, partial(self.runner.do, verbs.SURPRISE(name=name))) for name in names]
        self.app.push_screen(Picker(_("Who is taken by surprise?"), choices))

    def action_target(self) -> None:
        Declarer(self.runner, [self._combatant]).target()

    def action_more_parry(self) -> None:
        self.runner.nudge(self.fight, self._combatant, self.chosen_slider, 1)

    def action_less_parry(self) -> None:
        self.runner.nudge(self.fight, self._combatant, self.chosen_slider, -1)

    def action_parry(self) -> None:
        Declarer(self.runner, [self._combatant]).parry()

    def action_initiative(self) -> None:
        Declarer(self.runner, [self._combatant]).initiative()

    # The chosen one acts

    def action_attack(self) -> None:
        resolve(self.runner, verbs.ATTACK(name=self._combatant.name))

    def action_cast(self) -> None:
        turns.cast(self.runner, self._combatant)

    def action_move(self) -> None:
        resolve(self.runner, verbs.MOVE(name=self._combatant.name))

    def action_flee(self) -> None:
        self._ask(verbs.FLEE, (options.NAME, options.SKILL, options.TOTAL, options.RUN, options.FROM))

    def action_let_pass(self) -> None:
        self.runner.do(verbs.PASS(name=self._combatant.name))

    def action_delay(self) -> None:
        self._ask(verbs.DELAY)

    def action_conflict(self) -> None:
        self._ask(verbs.CONFLICT)

    def action_resist(self) -> None:
        self._ask(verbs.RESIST)

    # Wounds and morale

    def action_wound(self) -> None:
        self.app.push_screen(WoundForm(self.runner, self._combatant.name, healing=False))

    def action_heal(self) -> None:
        self.app.push_screen(WoundForm(self.runner, self._combatant.name, healing=True))

    def action_effect(self) -> None:
        self._ask(verbs.EFFECT)

    def action_hazard(self) -> None:
        self._ask(verbs.HAZARD)

    def action_morale(self) -> None:
        turns.check_morale(self.runner, self.chosen)

    # Mistakes

    def action_undo(self) -> None:
        turns.undo(self.runner)

    def action_redo(self) -> None:
        self.runner.do(verbs.REDO())

    def action_amend(self) -> None:
        turns.edit_record(self.runner, self.chosen_record)

    def action_void(self) -> None:
        intro = _("Enter voids all of it. A name voids only what it did to or through that one.")
        values, fields = {"n": str(self.chosen_record)}, (options.RECORD, options.ONLY)
        self.app.push_screen(CommandForm(self.runner, verbs.VOID, values, fields, intro=intro))

    # Combatants

    def action_details(self) -> None:
        self.app.push_screen(DetailsModal(self.runner, self._combatant))

    def action_set_values(self) -> None:
        sheet_editor(self.runner, self._combatant).edit_values()

    def action_add(self) -> None:
        from tracker.ui.board.recruiting import recruiter_for

        self.app.push_screen(recruiter_for(self.runner))

    def action_reinforce(self) -> None:
        choices = [
            Choice(path.stem, partial(self.runner.do, verbs.REINFORCE(encounter=path)))
            for path in self.session.library.encounter_files()
        ]
        self.app.push_screen(Picker(_("Bring in a saved encounter"), choices))

    def action_remove(self) -> None:
        self._ask(verbs.REMOVE)

    # The fight

    def action_curtain(self) -> None:
        self.move_curtain(down=not Curtain(self.session).is_down)

    def action_note(self) -> None:
        self.app.push_screen(CommandForm(self.runner, verbs.NOTE, {}))

    def action_award(self) -> None:
        characters = [one for one in (self._combatant, *self.fight.combatants) if one.sheet.player]
        if not characters:
            raise Invalid(_("There is no player character here."))
        intro = _("A side's name gives the points to each of its player characters.")
        values = {"name": characters[0].name}
        self.app.push_screen(CommandForm(self.runner, verbs.AWARD, values, verbs.AWARD.places, intro=intro))

    def action_book_mode(self) -> None:
        self.runner.do(verbs.FIGHT(book="no" if self.fight.setup.book else "yes"))

    def action_fight_settings(self) -> None:
        fight = self.fight
        values = {
            "own_dice": ",".join(fight.setup.own_dice),
            "auto": ",".join(fight.setup.auto),
            "rules": fight.rules.name,
            "tables": fight.setup.tables,
            "title": fight.setup.title,
            "experience": str(fight.setup.experience),
        }
        fields = (options.OWN_DICE, options.AUTO, options.RULES, options.TABLES, options.TITLE, options.SCALE)
        self.app.push_screen(ChangeForm(self.runner, verbs.FIGHT, values, fields, focus="own_dice"))

    def action_tables(self) -> None:
        from tracker.ui.library.tables import TablesScreen

        self.app.push_screen(TablesScreen(self.session.library, self.fight.setup))

    def action_host(self) -> None:
        self.overroll.show_hosting()

    def action_end_fight(self) -> None:
        end = partial(self.runner.do, verbs.END())
        self.app.push_screen(confirm(_("End the fight"), _("Is the fight over?"), end))

    def action_forecast(self) -> None:
        from tracker.features.forecast.forecast import Forecast
        from tracker.features.forecast.ui.dialog import ForecastModal

        self.app.push_screen(ForecastModal(Forecast.of_fight(self.session)))

    def action_review(self) -> None:
        self.overroll.review_on_top(self.path, len(self.session.history))

    def action_carry_over(self) -> None:
        from tracker.features.campaign.ui.aftermath import AftermathScreen

        if not self._has_characters:
            raise Invalid(_("There is no player character here."))
        self.app.push_screen(AftermathScreen(self.runner))

    def action_command_bar(self) -> None:
        self.app.push_screen(CommandBar(self.runner))
