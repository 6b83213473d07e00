"""The start screen's forms: the settings, beginning a ruleset, and looking for mistakes in a file."""

from collections.abc import Callable

from tracker.core.base.files import expand_home
from tracker.core.base.language import _, locale_language, set_language
from tracker.core.fight.conversion import structure
from tracker.core.library.file_checks import check_all
from tracker.core.library.library import Library
from tracker.core.library.rulesets import DEFAULT, ruleset_files
from tracker.core.library.settings import Settings
from tracker.ui.base_app import BaseApp
from tracker.ui.modals.form import Field, Form, prompt, switch
from tracker.ui.modals.text import TextModal


def settings_form(library: Library, then: Callable[[], None]) -> Form:
    """Return the form for the user's settings. It calls `then` once they are saved and in force."""
    former = library.settings

    def submit(form: Form) -> None:
        settings = structure(form.values, Settings)
        # A ruleset or a folder that does not exist is refused before anything is saved.
        library.ruleset(settings.rules, library.campaign.folder)
        if settings.tables:
            library.folder(settings.tables, library.campaign.folder)
        library.keep_settings(settings, form.changed)
        if settings.language != former.language:
            set_language(locale_language() if settings.language == "auto" else settings.language)
        then()

    languages = {"auto": _("the terminal's"), "en": "English", "de": "Deutsch"}
    rulesets = {name: name for name in ruleset_files(library.rulesets)}
    fields = [
        Field("language", _("Language"), former.language, languages, fixed=True),
        Field("theme", _("Theme"), former.theme, {"dark": _("dark"), "light": _("light")}, fixed=True),
        Field("rules", _("Ruleset"), library.rules_setting, rulesets),
        Field("tables", _("Folder of tables"), library.tables_setting),
        switch("shared", _("Share saves with my group"), former.shared),
    ]
    intro = _("These, and keys of your own, are kept in {path}", path=library.settings_file)
    if len(library.campaigns.all()) > 1:
        own = _("The ruleset and the tables are for “{name}” alone.", name=library.campaign.name)
        intro = f"{intro}\n{own}"
    return Form(_("Settings"), fields, submit, intro=intro)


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
        sound, mistakes = check_all([expand_home(name)], app.library, app.action_names)
        app.push_screen(TextModal(title, [*mistakes, *sound]))

    app.push_screen(prompt(title, Field("file", _("File or folder")), check))
