"""The form for the user's settings."""

from collections.abc import Callable

from tracker.base.language import _, locale_language, set_language
from tracker.fight.conversion import structure
from tracker.library.library import Library
from tracker.library.rulesets import ruleset_files
from tracker.library.settings import Settings, save_settings
from tracker.ui.modals.form import Field, Form, switch


def settings_form(library: Library, then: Callable[[], None]) -> Form:
    """`then` is called once the new settings are saved and in force."""
    former = library.settings

    def submit(form: Form) -> None:
        settings = structure({**form.values, "keys": former.keys}, Settings)
        # A ruleset or a folder that does not exist is refused before anything is saved.
        library.ruleset(settings.rules)
        if settings.tables:
            library.folder(settings.tables, library.home)
        save_settings(library.settings_file, settings)
        library.settings = settings
        if settings.language != former.language:
            set_language(locale_language() if settings.language == "auto" else settings.language)
        then()

    languages = {"auto": _("the terminal's"), "en": "English", "de": "Deutsch"}
    rulesets = {name: name for name in ruleset_files(library.rulesets)}
    fields = [
        Field("language", _("Language"), former.language, languages, fixed=True),
        Field("theme", _("Theme"), former.theme, {"dark": _("dark"), "light": _("light")}, fixed=True),
        Field("rules", _("Ruleset"), former.rules, rulesets),
        Field("tables", _("Folder of tables"), former.tables),
        switch("shared", _("Share saves with my group"), former.shared),
    ]
    intro = _("These, and keys of your own, are kept in {path}", path=library.settings_file)
    return Form(_("Settings"), fields, submit, intro=intro)
