"""The names of the built-in rulesets' effects, as people say them."""

from tracker.base.language import N_, _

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
    return _(_LABELS[name]) if name in _LABELS else name
