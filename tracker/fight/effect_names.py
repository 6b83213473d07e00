"""The names of the built-in rulesets' effects, as people say them."""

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


def preset_label(name: str) -> str:
    """From its key, or from its label in any language."""
    return _(label) if (label := _english().get(folded(name))) else name


@cache
def _english() -> dict[str, str]:
    return {folded(each): label for label in _LABELS.values() for each in translations(label)}
