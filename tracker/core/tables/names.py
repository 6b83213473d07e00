"""Finds the built-in table that a name means, however it is spelled, and those that it resembles."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cache, lru_cache

from tracker.core.base.language import translations
from tracker.core.base.strings import bare, slug
from tracker.core.tables.critical_text import CRITICAL_LABELS
from tracker.core.tables.model import CRITICAL_TYPES, SIZE_TABLES, TOP_TOTAL, TableKind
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
    "striking": "strike",
    "sweeps": "sweep",
    "sweeps-throws": "sweep",
    "brawling": "brawl",
    "tajo": "slash",
    "perforación": "puncture",
    "aplastamiento": "crush",
    "presa": "grapple",
    "desequilibrio": "unbalance",
    "calor": "heat",
    "frío": "cold",
    "electricidad": "electricity",
    "impacto": "impact",
}
# Words in the title of a table that do not say which it is.
_FILLERS = {
    "attack": re.compile("attacks?|table|tabelle|angriffstabelle|tabla"),
    "critical": re.compile("creatures?|crit(ical)?s?|table|tabelle|kritische|ma|martial|arts|and|[0-9]+"),
}
# What the books call the attacks of animals. Those that are no built-in tables are still one table each.
ANIMAL_ATTACKS = {
    "bite": "bite",
    "claw": "(claw|talon)+",
    "sting": "sting(er)?",
    "horn": "(horn|tusk)+",
    "bash": "(ram|butt|bash|knockdown)+",
    "grapple": "(grapple|grasp|envelop|swallow)+",
    "tiny": "tiny",
    "beak": "(beak|pinch?er)+",
    "trample": "(trample|stomp)+",
    "crush": "(fall)?crush",
}
# These come in sizes or ranks.
_NATURAL_ATTACKS = ANIMAL_ATTACKS | {
    "martial-strike": "(ma|martialarts?)strik(es?|ing)",
    "martial-sweep": "(ma|martialarts?)sweeps?((and)?throws)?",
    "brawl": "brawl(ing)?",
}
_OTHER_NAMES = _NATURAL_ATTACKS | {
    "halberd": "polearms?",
    "cold-ball": "iceball",
    "lightning-bolt": "lightingbolt",
}
# The highest total that an attack of each size or rank reaches.
_SIZES = {
    TOP_TOTAL: "huge|super-?large|riesig|(rank|grade|rang)-?(4|iv)",
    135: "large|big|gro(ß|ss)|(rank|grade|rang)-?(3|iii)",
    120: "medium|mittel|(rank|grade|rang)-?(2|ii)",
    105: "small|tiny|klein|(rank|grade|rang)-?(1|i)",
}


@lru_cache(maxsize=4096)  # an import asks for every cell
def built_in_name(kind: TableKind, name: str) -> str | None:
    """Return the built-in table that is meant by `BattleAxe`, `crossbow, light` or `Breitschwert`."""
    if kind == "critical":
        return _spelled(kind, slug(name).replace("critical-strike", "").replace("fumbles", "fumble"))
    attack, cap = attack_and_cap(name)
    return attack if attack in WEAPON_LABELS and cap == TOP_TOTAL else None


@lru_cache(maxsize=4096)
def attack_and_cap(name: str) -> tuple[str, int]:
    """Return the attack that a table is for, and its size's cap: `Claw/Talon (small)` is claw and 105."""
    for cap, size in _SIZES.items():
        rest = re.sub(f"^({size})-|-({size})$", "", slug(name), count=1)
        if rest != slug(name) and (attack := _attack(rest)) in _NATURAL_ATTACKS:
            return attack, cap
    return _attack(name), TOP_TOTAL


def matching_name(name: str, names: Collection[str], cap: int = TOP_TOTAL) -> str | None:
    """Return the attack table among `names` that has this name, or else another spelling of it.

    An attack with a lower `cap` takes the table for its size, or else that for the next larger one.
    """
    if not names:  # loading the spellings would only slow down the start
        return None
    if slug(name) in names and cap >= TOP_TOTAL:
        return slug(name)
    attack, size = attack_and_cap(name)
    sizes = range(min(cap, size), TOP_TOTAL + 1) if size == TOP_TOTAL else [size]
    fitting = [own for own in names if attack_and_cap(own)[0] == attack and attack_and_cap(own)[1] in sizes]
    return min(
        fitting, key=lambda own: (attack_and_cap(own)[1], own != slug(name), own != attack), default=None
    )


def _attack(name: str) -> str:
    letters = bare(_without_fillers("attack", name))
    others = (attack for attack, words in _OTHER_NAMES.items() if re.fullmatch(words, letters))
    return _spelled("attack", name) or next(others, bare(name))


def _spelled(kind: TableKind, name: str) -> str | None:
    known, words = _spellings(kind), _without_fillers(kind, name)
    return known.get(bare(words)) or known.get(bare(_words_sorted(words)))


def _without_fillers(kind: TableKind, name: str) -> str:
    return "-".join(word for word in slug(name).split("-") if not _FILLERS[kind].fullmatch(word))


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
        names |= {"weapon fumble": "fumble-melee", "spell failure": "fumble-spell"}
        names |= CRITICAL_SPELLINGS | CRITICAL_TYPES | {f"{size}-melee": size for size in SIZE_TABLES}
    return {bare(form): table for name, table in names.items() for form in (_words_sorted(name), name)}


def _words_sorted(name: str) -> str:
    return "-".join(sorted(slug(name).split("-")))
