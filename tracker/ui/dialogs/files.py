"""The files that a GM edits by hand: beginning a ruleset, and looking for mistakes."""

from collections.abc import Collection

from tracker.base.files import expand_home
from tracker.base.language import _
from tracker.library.checking import check_all
from tracker.library.library import Library
from tracker.library.rulesets import DEFAULT, ruleset_files
from tracker.ui.kit.form import Field, Form, prompt
from tracker.ui.kit.pager import show_text
from tracker.ui.kit.stage import Stage


def begin_ruleset(stage: Stage, library: Library) -> None:
    def submit(form: Form) -> None:
        path = library.begin_ruleset(*(each.value for each in form.fields))
        stage.say(_("Change its values in {path}", path=path))

    known = {name: name for name in ruleset_files(library.rulesets)}
    fields = [Field("name", _("Name")), Field("extends", _("Ruleset that it changes"), DEFAULT, known)]
    stage.open(Form(stage, _("Begin a ruleset of your own"), fields, submit))


def check_a_file(stage: Stage, library: Library, actions: Collection[str]) -> None:
    title = _("Look for mistakes in a file")

    def check(name: str) -> None:
        sound, mistakes = check_all([expand_home(name)], library, actions)
        show_text(stage, title, [*mistakes, *sound])

    prompt(stage, title, Field("file", _("File or folder")), check)
