"""Hypothesis strategies for commands in the skirmish encounter, most of which make sense."""

from random import Random

from hypothesis import strategies as st

from tracker.core.base.errors import Refusal
from tracker.core.commands.command import quoted
from tracker.core.commands.verbs import VERBS

NAMES = ["Bera", "Ylva", "Orc", "Mage"] * 4 + ["*", "Bera,Orc", "Jörg [/", "D'Arc, the Red"]
WOUNDS = [
    "+5h",
    "+60h 3bl",
    "200h",
    "3st 1np",
    "2p (-20)",
    "2(-10) (+10)",
    "1dn prone",
    "2die",
    "out",
    "3h drop",
    "break",
    "dead",
]
_BY_OFFER = {
    "combatant": NAMES,
    "checker": [*NAMES, "foes"],
    "weapon": ["sword", "bow", "bolt", "staff"],
    "foes-weapon": ["sword", "bow"],
    "spell": ["Sleep", "Fire", "Cure", "Mend", "Other"],
    "effect": ["Bless", "Haste", "Sleep", "Enlargement", "Regeneration", "Poison"],
    "cover": ["half-soft", "20", "none"],
    "side": ["party", "foes", "neutral", ""],
    "ruleset": ["house", "harn", "krynn"],
    "table": ["yardstick", "book", "dagger"],
    "creature": ["Orc", "Mage"],
    "pace": ["1", "1.5", "3"],
    "item": ["Herb", "Flask"],
}
_BY_NAME = {
    **dict.fromkeys(("shorthand", "wound", "heal", "effect"), (*WOUNDS, "all", "1")),
    **dict.fromkeys(
        ("roll", "crit", "resist", "pick", "second", "divert"), ("2", "5", "66", "90", "99,98,40")
    ),
    **dict.fromkeys(("name", "rename", "item"), (*NAMES[-2:], "3 guards", "sword", "bolt", "Fire", "Orc")),
    "result": ["0", "14CS", "25GS/9AK", "F"],
    "critical": ["CK", "ES/AH", "J"],
    "split": ["60,40", "40,40"],
    "weapons": ["mace:60", "", "axe:book:70"],
    "ranges": ["100:0,200:-35"],
    "tables": [""],
    "to": ["Bera", "Orc", "Mage", "0", "-30", "200"],
    "manoeuvre": ["fall", "30", "100"],
    "hits": ["-4", "3", "40"],
    "n": [str(each) for each in range(1, 16)],
    "command": ["mod=30", "roll=90", "shorthand=9h", "target=Mage", "rounds=3", "wound Orc 2bl", "end=yes"],
}
_NUMBERS = ["0", "1", "2", "3", "20", "50", "135", "-10"]

# So that random play meets spells, items, shots, reloading, distances and awkward names.
PRELUDE = (
    "weapon Mage bolt table=yardstick ob=80 kind=elemental",
    "weapon Ylva bow reload=1 shots=3",
    "set Mage power_points=12 ambush=5",
    "spell Mage Fire weapon=bolt",
    "spell Mage Sleep effect=Sleep rounds=2 stars=2",
    "spell Mage Cure heal=10h",
    "spell Mage Mend heal=1d10h failure=30",
    "item Bera,Orc Herb heal=1d10h count=2",
    "item Ylva Flask wound=2d6h count=1",
    'add "Jörg [/" like=Orc size=large away=120',
    'add "D\'Arc, the Red" like=Bera',
    "declare Orc,Mage,Jö target=Bera",
    "declare Bera,Ylva target=Orc",
)


def _likely(key):
    """Those of the usual values that this key can read."""
    if isinstance(key.suggests, tuple) and key.suggests:
        return list(key.suggests)
    values = _BY_OFFER.get(key.suggests) or _BY_NAME.get(key.name, _NUMBERS)
    return [each for each in values if _reads(key, each)] or list(values)


def _reads(key, text):
    try:
        key.read(text)
    except Refusal:
        return False
    return True


LIKELY = {key: _likely(key) for verb in VERBS.values() for key in (*verb.arguments, *verb.options)}
COMMON = (
    ["attack"] * 6 + ["next"] * 4 + ["cast", "wound", "heal", "void", "amend"] * 2 + ["move", "use", "pickup"]
)


def random_line(chance, odd=()):
    """A command of any verb. `odd` values now and then take the place of likely ones."""

    def value(key):
        return quoted(chance.choice(odd if odd and chance.random() < 0.4 else LIKELY[key]))

    verb = VERBS[chance.choice([*COMMON, *VERBS])]
    places = verb.arguments[: chance.randint(verb.required, len(verb.arguments))]
    count = 0 if verb.tail == "verbatim" else min(len(verb.options), chance.choice([0, 1, 1, 2, 3]))
    keys = chance.sample(verb.options, count)
    return " ".join([verb.name, *map(value, places), *(f"{key.name}={value(key)}" for key in keys)])


def lines(odd=()):
    """From a seed, since drawing each word through Hypothesis takes longer than deciding the command."""
    return st.integers(0, 2**32).map(lambda seed: random_line(Random(seed), odd))
