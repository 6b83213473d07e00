"""Forms for the files that a GM edits by hand: beginning a ruleset, and looking for mistakes."""

from tracker.core.base.files import expand_home
from tracker.core.base.language import _
from tracker.core.library.rulesets import DEFAULT, ruleset_files
from tracker.ui.base_app import BaseApp
from tracker.ui.keymap import ACTION_NAMES
from tracker.ui.modals.form import Field, Form, prompt
from tracker.ui.modals.text import TextModal


def begin_ruleset(app: BaseApp) -> None:
    def submit(form: Form) -> None:
        path = app.library.begin_ruleset(form.all_values["name"], form.all_values["extends"])
        app.say(_("Change its values in {path}", path=path))

    rulesets = {name: name for name in ruleset_files(app.library.rulesets)}
    fields = [Field("name", _("Name")), Field("extends", _("Ruleset that it changes"), DEFAULT, rulesets)]
    app.push_screen(Form(_("Begin a ruleset of your own"), fields, submit))


def check_a_file(app: BaseApp) -> None:
    title = _("Look for mistakes in a file")

    def check(name: str) -> None:
        from tracker.core.library.checking import check_all  # it loads the readers of all kinds of files

        sound, mistakes = check_all([expand_home(name)], app.library, ACTION_NAMES)
        app.push_screen(TextModal(title, [*mistakes, *sound]))

    app.push_screen(prompt(title, Field("file", _("File or folder")), check))
