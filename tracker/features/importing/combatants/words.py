"""Comparing the words of a list of combatants, however they are spelled."""

from tracker.core.base.strings import slug

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "-": ""})


def normalise(text: str) -> str:
    """Return the same for `hitPoints`, `hit_points` and `Hit Points`."""
    return slug(text).casefold().translate(_UMLAUTS)


def index(words: dict[str, str]) -> dict[str, str]:
    """Turn lists of synonyms by key into the key for each normalised synonym."""
    return {normalise(word): key for key, synonyms in words.items() for word in synonyms.split(", ")}
