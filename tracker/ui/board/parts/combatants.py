"""The keys that add, change and remove combatants, and that open the menu of one."""

from functools import partial

from attrs import evolve

from tracker.core.base.language import N_, _
from tracker.core.base.strings import folded
from tracker.core.commands import verbs
from tracker.core.fight.names import unnumbered
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Fight
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.library.library import Library
from tracker.core.library.suggestions import Suggestions
from tracker.ui.bindings import bind
from tracker.ui.board.parts.menu import CombatantMenu, sheet_editor
from tracker.ui.modals.form import Form
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.parts import GameMasterPart
from tracker.ui.sheets.forms import new_combatant_form
from tracker.ui.sheets.recruiter import Recruiter

_combatants = partial(bind, group=N_("Combatants"))


class CombatantKeys(GameMasterPart):
    BINDINGS = (
        _combatants(
            "details", "enter", N_("The menu: all that the chosen one can do now"), footer=N_("Menu")
        ),
        _combatants("set-values", "s", N_("Change a combatant's values")),
        _combatants("add", "+", N_("Add combatants"), footer=N_("Add")),
        _combatants("reinforce", "*", N_("Bring in a saved encounter")),
        _combatants("remove", "-", N_("Remove combatants")),
    )

    def applies(self, action: str) -> bool:
        return not (action == "details" and self.screen.in_log)

    def action_details(self) -> None:
        self.app.push_screen(CombatantMenu(self))

    def action_set_values(self) -> None:
        sheet_editor(self.screen.runner, self.screen.combatant).edit_values()

    def action_add(self) -> None:
        """Offer more of a known kind, or go on to the form for someone new."""
        runner, session = self.screen.runner, self.screen.session

        def take(name: str, count: int) -> None:
            """Copy a kind that is here already, or else take the library's of that name."""
            command = verbs.ADD(name=name, count=count)
            is_here = any(unnumbered(combatant.name) == name for combatant in session.fight.combatants)
            runner.do(command if is_here else command.but(like=name))

        def create(name: str, count: int) -> None:
            suggestions = Suggestions(session.fight, session.library)
            values = {"name": name, "count": str(count)}
            self.app.push_screen(new_combatant_form(suggestions, values, submit, closes=False))

        def submit(form: Form) -> None:
            runner.do(verbs.ADD(**form.values), form.close)

        def describe(line: str, entry: CombatantEntry) -> None:
            runner.do(verbs.ADD(name=entry.sheet.name, count=entry.extras.count, stats=line))

        sheets = _sheets_to_add(session.fight, session.library)
        self.app.push_screen(Recruiter(sheets, session.fight.setup, take, create, describe))

    def action_reinforce(self) -> None:
        choices = [
            Choice(path.stem, partial(self.screen.runner.do, verbs.REINFORCE(encounter=path)))
            for path in self.screen.session.library.encounter_files()
        ]
        self.app.push_screen(Picker(_("Bring in a saved encounter"), choices))

    def action_remove(self) -> None:
        self.screen.ask(verbs.REMOVE)


def _sheets_to_add(fight: Fight, library: Library) -> list[Sheet]:
    """Return the kinds that are here already and then the library's, without the players who are here."""
    players = {folded(combatant.name) for combatant in fight.combatants if combatant.sheet.player}
    here = [evolve(combatant.sheet, name=unnumbered(combatant.name)) for combatant in fight.combatants]
    sheets = {folded(sheet.name): sheet for sheet in here}
    for sheet in library.creatures():
        sheets.setdefault(folded(sheet.name), sheet)
    return [sheet for name, sheet in sheets.items() if name not in players]
