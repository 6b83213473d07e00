"""The user's settings."""

from collections.abc import Callable

from attrs import asdict

from tracker.base.language import _, locale_language, set_language
from tracker.fight.conversion import structure
from tracker.library.library import Library
from tracker.library.rulesets import ruleset_files
from tracker.library.settings import Settings, save_settings
from tracker.ui.kit.form import Field, Form, switch
from tracker.ui.kit.stage import Stage


def edit_settings(stage: Stage, library: Library, then: Callable[[], None]) -> None:
    now = library.settings

    def submit(form: Form) -> None:
        settings = structure(form.values | {"keys": asdict(now)["keys"]}, Settings)
        library.ruleset(settings.rules)
        if settings.tables:
            library.folder(settings.tables, library.home)
        save_settings(library.settings_file, settings)
        library.settings, stage.theme = settings, settings.theme
        if settings.language != now.language:
            set_language(locale_language() if settings.language == "auto" else settings.language)
        then()

    languages = {"auto": _("the terminal's"), "en": "English", "de": "Deutsch"}
    fields = [
        Field("language", _("Language"), now.language, languages, closed=True),
        Field("theme", _("Theme"), now.theme, {"dark": _("dark"), "light": _("light")}, closed=True),
        Field("rules", _("Ruleset"), now.rules, {name: name for name in ruleset_files(library.rulesets)}),
        Field("tables", _("Folder of tables"), now.tables),
        switch("shared", _("Share saves with my group"), now.shared),
    ]
    intro = _("These, and keys of your own, are kept in {path}", path=library.settings_file)
    stage.open(Form(stage, _("Settings"), fields, submit, intro=intro))
