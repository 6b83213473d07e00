"""Adding combatants to a fight that is under way."""

from tracker.core.commands import verbs
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.session.roster import add_command, sheets_to_add
from tracker.core.session.suggestions import Suggestions
from tracker.ui.board.runner import CommandRunner
from tracker.ui.modals.form import Form
from tracker.ui.sheets.forms import new_combatant_form
from tracker.ui.sheets.recruiter import Recruiter


def recruiter_for(runner: CommandRunner) -> Recruiter:
    """Return the modal that adds more of a known kind, or goes on to the form for someone new."""
    session = runner.session

    def take(name: str, count: int) -> None:
        runner.do(add_command(session.fight, name, count))

    def create(name: str, count: int) -> None:
        suggestions = Suggestions(session.fight, session.library)
        values = {"name": name, "count": str(count)}
        runner.app.push_screen(new_combatant_form(suggestions, values, submit, closes=False))

    def submit(form: Form) -> None:
        runner.do(verbs.ADD(**form.values), form.close)

    def describe(line: str, entry: CombatantEntry) -> None:
        runner.do(verbs.ADD(name=entry.sheet.name, count=entry.extras.count, stats=line))

    sheets = sheets_to_add(session.fight, session.library)
    return Recruiter(sheets, session.fight.setup, take, create, describe)
