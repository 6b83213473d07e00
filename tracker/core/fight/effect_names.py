"""The effects that a ruleset names, and the display names of the built-in ones."""

from functools import cache
from typing import Any

from attrs import asdict, evolve

from tracker.core.base.language import N_, _, translations
from tracker.core.base.strings import folded
from tracker.core.fight.sheet import Power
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


def own_values(power: Power) -> dict[str, Any]:
    """Return the values of an effect that a spell or an item gives itself, by their keys."""
    if power.influence is None:
        return {}
    usual = asdict(Influence())
    values = asdict(power.influence).items()
    return {key: value for key, value in values if value != usual[key] or key in power.waived}


def influence_of(rules: Ruleset, power: Power) -> Influence:
    """Return what the effect of a spell or an item does. Its own values override the ruleset's."""
    preset = preset_influence(rules, power.effect)
    return evolve(preset, **own_values(power)) if power.influence else preset


@cache
def _english_labels() -> dict[str, str]:
    return {folded(translation): label for label in _LABELS.values() for translation in translations(label)}
