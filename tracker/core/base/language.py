"""Translation. The language belongs to the process, so each terminal has its own."""

import gettext
import os
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "de")
CATALOGUES = Path(__file__).with_name("locale")

_catalogue = gettext.NullTranslations()
_language = "en"


def set_language(language: str) -> None:
    global _catalogue, _language
    _catalogue, _language = _catalogue_of(language), language


def translations(message: str) -> list[str]:
    """Return the message in every supported language."""
    return [_catalogue_of(language).gettext(message) for language in LANGUAGES]


@cache
def _catalogue_of(language: str) -> gettext.NullTranslations:
    return gettext.translation("overroll", CATALOGUES, [language], fallback=True)


def current_language() -> str:
    return _language


def locale_language() -> str:
    """Return the first supported language of the user's locale, or else English."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            wanted = (locale[:2].lower() for locale in value.split(":"))
            return next((language for language in wanted if language in LANGUAGES), "en")
    return "en"


def _(message: str, /, **values: object) -> str:
    """Translate, then fill in the `{values}`. Braces within a value stay as they are."""
    text = _catalogue.gettext(message) if message else ""
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Like `_`, but choose the singular or plural by `n`, which also fills in `{n}`."""
    return _catalogue.ngettext(singular, plural, n).format(n=n, **values)


def N_(message: str) -> str:
    """Mark a message for the catalogue where it is defined; `_` translates it where it is shown."""
    return message
