"""Finds the built-in table that a name means, however it is spelled, and those that it resembles."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cache, lru_cache

from tracker.core.base.language import translations
from tracker.core.base.strings import bare, slug
from tracker.core.tables.critical_text import CRITICAL_LABELS
from tracker.core.tables.model import CRITICAL_TYPES, TableKind
from tracker.core.tables.weapon_names import WEAPON_LABELS

# What Foundry and the books call some critical tables.
CRITICAL_SPELLINGS = {
    "krush": "crush",
    "unbalancing": "unbalance",
    "grappling": "grapple",
    "superlarge": "super-large",
    "slashing": "slash",
    "crushing": "crush",
    "electrical": "electricity",
    "strikes": "strike",
    "sweeps": "sweep",
}
# Words in the title of a critical table that do not say which it is.
_FILLERS = frozenset(
    ["creature", "creatures", "critical", "criticals", "crit", "crits", "table", "tabelle", "kritische"]
)


@lru_cache(maxsize=4096)  # an import asks for every cell
def built_in_name(kind: TableKind, name: str) -> str | None:
    """Return the built-in table that is meant by `BattleAxe`, `crossbow, light` or `Breitschwert`."""
    words = slug(name)
    if kind == "critical":
        words = words.replace("critical-strike", "")
        words = "-".join(word for word in words.split("-") if word not in _FILLERS and not word.isdigit())
    known = _spellings(kind)
    return known.get(bare(words)) or known.get(bare(_words_sorted(words)))


def matching_name(name: str, names: Collection[str]) -> str | None:
    """Return the attack table among `names` that has this name, or else another spelling of it."""
    if not names:  # loading the spellings would only slow down the start
        return None
    if slug(name) in names:
        return slug(name)
    if (built_in := built_in_name("attack", name)) in names:
        return built_in
    wanted = built_in or bare(name)
    return next((own for own in names if (built_in_name("attack", own) or bare(own)) == wanted), None)


def near_names(kind: TableKind, names: Iterable[str]) -> list[str]:
    """Return the built-in tables that one of these names misspells, is part of, or has as a part."""
    known = {spelling: table for spelling, table in _spellings(kind).items() if len(spelling) > 2}
    near = []
    for name in names:
        letters, words = bare(name), f"-{slug(name)}-"
        misspelt = [known[spelling] for spelling in get_close_matches(letters, known, n=1, cutoff=0.8)]
        within = [table for table in known.values() if f"-{table}-" in words or letters.endswith(bare(table))]
        around = [table for table in known.values() if words in f"-{table}-"]
        near += [*around, *sorted(within, key=len, reverse=True)[:1]] or misspelt
    return list(dict.fromkeys(near))


@cache
def _spellings(kind: TableKind) -> dict[str, str]:
    labels = WEAPON_LABELS if kind == "attack" else CRITICAL_LABELS
    names = {label: table for table in labels for label in (*translations(labels[table]), table)}
    if kind == "critical":
        names = {name.removesuffix(" creature"): table for name, table in names.items()}
        names |= CRITICAL_SPELLINGS | CRITICAL_TYPES
    return {bare(form): table for name, table in names.items() for form in (_words_sorted(name), name)}


def _words_sorted(name: str) -> str:
    return "-".join(sorted(slug(name).split("-")))
