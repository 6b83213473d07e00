"""The form for the user's settings."""

from collections.abc import Callable

from tracker.core.base.language import _, locale_language, set_language
from tracker.core.fight.conversion import structure
from tracker.core.library.library import Library
from tracker.core.library.rulesets import ruleset_files
from tracker.core.library.settings import Settings
from tracker.ui.modals.form import Field, Form, switch


def settings_form(library: Library, then: Callable[[], None]) -> Form:
    """`then` is called once the new settings are saved and in force."""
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
