"""The display names of the effects in the built-in rulesets."""

from functools import cache

from tracker.base.language import N_, _, translations
from tracker.base.strings import folded

_LABELS = {
    "bless": N_("Bless"),
    "haste": N_("Haste"),
    "sleep": N_("Sleep"),
    "paralysis": N_("Paralysis"),
    "blindness": N_("Blindness"),
    "enlargement": N_("Enlargement"),
    "regeneration": N_("Regeneration"),
}


def effect_label(name: str) -> str:
    """Translate a built-in effect's key, or its label in any language. Other names stay as they are."""
    return _(label) if (label := _english_labels().get(folded(name))) else name


@cache
def _english_labels() -> dict[str, str]:
    return {folded(translation): label for label in _LABELS.values() for translation in translations(label)}
