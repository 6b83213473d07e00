"""Looking a word up among synonyms, however it is spelled."""

from tracker.core.base.strings import bare


def index(words: dict[str, str]) -> dict[str, str]:
    """Turn lists of synonyms by key into the key for the `bare` form of each synonym."""
    return {bare(word): key for key, synonyms in words.items() for word in synonyms.split(", ")}
