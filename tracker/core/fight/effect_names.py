"""The effects that a ruleset names, and the display names of the built-in ones."""

from functools import cache

from tracker.core.base.language import N_, _, translations
from tracker.core.base.strings import folded
from tracker.core.rules.ruleset import Influence, Ruleset

SUMMONED = "summoned"

_LABELS = {
    SUMMONED: N_("Summoned"),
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


def preset_influence(rules: Ruleset, label: str) -> Influence:
    """Return what the ruleset says that an effect of this name does, which may be nothing."""
    for name, preset in rules.effects.items():
        if folded(label) in (folded(name), folded(effect_label(name))):
            return preset
    return Influence()


@cache
def _english_labels() -> dict[str, str]:
    return {folded(translation): label for label in _LABELS.values() for translation in translations(label)}
