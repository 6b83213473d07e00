"""The keys for the fight as a whole: notes, awards, its settings and its end."""

from functools import partial

from tracker.core.base.errors import Invalid
from tracker.core.base.language import N_, _
from tracker.core.commands import options, verbs
from tracker.core.library.habits import Habits, changed_sides, habits_in
from tracker.core.library.suggestions import Suggestions
from tracker.ui.bindings import bind
from tracker.ui.board.command_form import CommandForm
from tracker.ui.modals.form import Form, option_field
from tracker.ui.modals.question import confirm
from tracker.ui.modals.side_questions import changed_answers, side_questions
from tracker.ui.parts import GameMasterPart

_fight = partial(bind, group=N_("The fight"))


class FightKeys(GameMasterPart):
    BINDINGS = (
        _fight("note", "o", N_("Write a private note in the log")),
        _fight("award", "$", N_("Award experience points")),
        _fight("book-mode", "b", N_("Book mode on or off")),
        _fight("fight-settings", "S", N_("Whose dice, who plays itself, ruleset, tables and title")),
        _fight("tables", "T", N_("Tables")),
        _fight("end-fight", "X", N_("End the fight"), footer=N_("End the fight")),
    )

    def action_note(self) -> None:
        self.app.push_screen(CommandForm(self.screen.runner, verbs.NOTE, {}))

    def action_award(self) -> None:
        chosen_first = (self.screen.combatant, *self.screen.fight.combatants)
        characters = [combatant for combatant in chosen_first if combatant.sheet.player]
        if not characters:
            raise Invalid(_("There is no player character here."))
        intro = _("A side's name gives the points to each of its player characters.")
        values = {"name": characters[0].name}
        self.app.push_screen(
            CommandForm(self.screen.runner, verbs.AWARD, values, verbs.AWARD.arguments, intro=intro)
        )

    def action_book_mode(self) -> None:
        self.screen.runner.do(verbs.FIGHT(book="no" if self.screen.fight.setup.book else "yes"))

    def action_fight_settings(self) -> None:
        def submit(form: Form) -> None:
            answers = changed_answers(form)
            typed = {name: text for name, text in form.changed.items() if name not in answers}
            lists = changed_sides(fight.setup, sheets, answers)
            typed |= {key: ",".join(sides) or "-" for key, sides in lists.items()}
            if typed:
                self.screen.runner.do(verbs.FIGHT(**typed), form.close)
            else:
                form.close()

        fight, library = self.screen.fight, self.screen.session.library
        sheets, suggestions = [combatant.sheet for combatant in fight.combatants], Suggestions(fight, library)
        fields = [
            *side_questions(habits_in(fight.setup, sheets, Habits(foes_auto=False))),
            option_field(suggestions, options.RULES, fight.rules.name),
            option_field(suggestions, options.TABLES, fight.setup.tables),
            option_field(suggestions, options.TITLE, fight.setup.title),
            option_field(suggestions, options.SCALE, str(fight.setup.experience)),
        ]
        self.app.push_screen(Form(_("The fight"), fields, submit, closes=False))

    def action_tables(self) -> None:
        from tracker.ui.library.tables import TablesScreen

        self.app.push_screen(TablesScreen(self.screen.session.library, self.screen.fight.setup))

    def action_end_fight(self) -> None:
        end = partial(self.screen.runner.do, verbs.END())
        self.app.push_screen(confirm(_("End the fight"), _("Is the fight over?"), end))
