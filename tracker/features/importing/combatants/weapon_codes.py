"""Which attack table a weapon's name or a module's code means: `Langbogen`, `bs`, `L Ho`, `MBi`."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tracker.core.base.language import N_, _, translations
from tracker.core.base.strings import bare
from tracker.core.fight.sheet import BOOK
from tracker.core.tables.names import matching_name
from tracker.core.tables.weapon_names import WEAPON_LABELS, weapon_label
from tracker.features.importing.combatants.columns import index

IGNORE = "ignore"


def _codes(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


# Beside the labels of the tables in each language
_GERMAN_TABLES = {
    BOOK: "Buch",
    "two-handed-sword": "Zweihänder, Zweihandschwert, Bihänder",
    "hand-axe": "Handaxt, Beil",
    "club": "Keule, Knüppel",
    "war-hammer": "Kriegshammer, Streithammer",
    "flail": "Flegel, Streitflegel",
    "claw": "Klaue, Klauen, Kralle",
}
_OTHER_NAMES = index(
    {
        "two-handed-sword": "two-hander, two-handed, greatsword, 2H sword",
        "quarterstaff": "staff, Stab",
        "short-bow": "s bow",
        "long-bow": "l bow",
        "composite-bow": "comp bow",
        "light-crossbow": "lt crossbow, light xbow",
        "heavy-crossbow": "hvy crossbow, heavy xbow",
        "bite": "bites",
        "claw": "claws, talon, talons, Krallen, Pranke",
        "sting": "stinger",
        "broadsword": "long sword, Langschwert",
        "martial-strike": "martial strikes, martial arts striking",
        "martial-sweep": "martial sweeps, martial arts sweeps",
        "horn": "horns, tusk, tusks, Hörner, Hauer",
        "bash": "ram, butt, Rammen, Stoß",
        "grapple": "grasp, Ringen, Umschlingen",
        "trample": "stomp, Trampeln",
        "crush": "Zermalmen",
        "pincer": "pincers, pincher, Schere, Zange",
        "beak": "Schnabel",
    }
)
# A code that modules use for several weapons, such as `cb`, is not here, so that it is asked for.
_WEAPON_CODES = _codes(
    "da=dagger dag=dagger ss=short-sword bs=broadsword sc=scimitar ra=rapier fa=falchion "
    "th=two-handed-sword ths=two-handed-sword 2h=two-handed-sword 2hs=two-handed-sword "
    "ha=hand-axe ba=battle-axe cl=club ma=mace wh=war-hammer wm=war-mattock ms=morning-star fl=flail "
    "qs=quarterstaff sp=spear hb=halberd ja=javelin jav=javelin sl=sling sb=short-bow lb=long-bow "
    "cp=composite-bow lcb=light-crossbow lxb=light-crossbow hcb=heavy-crossbow hxb=heavy-crossbow "
    "mast=martial-strike masw=martial-sweep fbolt=fire-bolt ibolt=ice-bolt lbolt=lightning-bolt "
    "sbolt=shock-bolt fball=fire-ball cball=cold-ball"
)
_ANIMAL_CODES = _codes(
    "ba=bash bi=bite cl=claw cr=crush gr=grapple ho=horn pi=pincer ra=bash st=sting ti=tiny ts=trample"
)
# Attacks without a built-in table: their names, and the table that serves unless the group has its own.
_STAND_INS = {
    "trample": (N_("trample"), "bash"),
    "crush": (N_("crush"), "bash"),
    "pincer": (N_("pincer"), "claw"),
    "beak": (N_("beak"), "bite"),
}
# The highest total that an attack of each size reaches.
_CAPS = {
    105: "s|small|klein(?:e[rs]?)?",
    120: "m|med|medium|mittel|mittlere[rs]?",
    135: "l|large|gro(?:ß|ss)(?:e[rs]?)?",
    150: "h|huge|riesig(?:e[rs]?)?",
    0: "t|tiny|winzig(?:e[rs]?)?",  # the table for tiny animals has its own
}
_SIZE = "|".join(_CAPS.values())
_SIZED = (
    re.compile(rf"(?P<size>{_SIZE})[-. ]+(?P<word>.+)", re.IGNORECASE),  # large horn
    re.compile(rf"(?P<word>.+?) *[ (](?P<size>{_SIZE})\)?", re.IGNORECASE),  # horn (L)
    re.compile(r"(?P<size>[TSMLH])(?P<word>[A-Z][a-z]+)"),  # LHo
    re.compile(rf"(?P<size>[tsmlh])(?P<word>{'|'.join(_ANIMAL_CODES)})", re.IGNORECASE),  # lho
)
# As in `2 claws`, `broadsword +10` and `mace (magic)`. But `dagger (thrown)` is another weapon.
_BESIDE_A_NAME = re.compile(r"^[2-9] |\((?!thr|wurf|gew).*\)|[-+][0-9]+")
LONGEST_CODE = 3


class Meaning(NamedTuple):
    """What an attack's words stand for. `table` is empty if that is not known, and may be `IGNORE`.

    `word` is the part that an answer is about. `is_spelled_out` if that is simply a name of the table.
    """

    word: str
    table: str = ""
    name: str = ""
    cap: int = 0
    is_spelled_out: bool = False


def answer_key(word: str) -> str:
    """Return the key of an answer. Letter case only tells `Ba`, a bash, from `ba`, a battle axe."""
    key = bare(word)
    return key.title() if word.istitle() and key in _ANIMAL_CODES and key in _WEAPON_CODES else key


class WeaponCodes:
    """`tables` are the attack tables that there are, and `answers` the GM's own codes."""

    def __init__(self, tables: Iterable[str], answers: Mapping[str, str]) -> None:
        labels = {table: ", ".join(translations(label)) for table, label in WEAPON_LABELS.items()}
        self.tables = list(tables)
        self._names = index(_GERMAN_TABLES) | index(labels) | {bare(name): name for name in self.tables}
        self._names[BOOK] = BOOK
        self._answers = {answer_key(word): table for word, table in answers.items()}

    def table_named(self, name: str) -> str:
        """Return the table of this name, in any language and spelling, or else an empty string."""
        return self._names.get(bare(name), "")

    def meaning(self, text: str) -> Meaning:
        meaning = self._sized(text)
        if not meaning.table and (plain := " ".join(_BESIDE_A_NAME.sub("", text).split())) != text:
            meant = self._sized(plain)
            return meant._replace(word=text, name=text, is_spelled_out=False) if meant.table else meaning
        return meaning

    def _sized(self, text: str) -> Meaning:
        whole = self._unsized(text)
        if whole.table or not (match := next(filter(None, (form.fullmatch(text) for form in _SIZED)), None)):
            return whole
        word = match["word"]
        cap = next(cap for cap, size in _CAPS.items() if re.fullmatch(size, match["size"], re.IGNORECASE))
        is_one_word = text.isalpha()  # `lcl` is a large claw, but `L cl` a club
        is_animals = bare(word) in _ANIMAL_CODES and (is_one_word or not word.islower())
        meaning = self._unsized(word.title() if is_animals else word)
        if meaning.table in _WEAPON_CODES.values():  # a large club is no lesser attack
            return whole if is_one_word else meaning
        if not cap and meaning.table and meaning.table != IGNORE:
            return meaning._replace(table="tiny")
        return meaning._replace(cap=cap)

    def _unsized(self, word: str) -> Meaning:
        if (answer := self._answers.get(answer_key(word), "")) == IGNORE:
            return Meaning(word, IGNORE)
        if table := self.table_named(answer):
            is_code = len(bare(word)) <= LONGEST_CODE and table != BOOK
            return Meaning(word, table, weapon_label(table) if is_code else word)
        if table := self.table_named(word):
            return Meaning(word, table, word, is_spelled_out=True)
        return self._by_code_or_other_name(word)

    def _by_code_or_other_name(self, word: str) -> Meaning:
        key = bare(word)
        # `Ba` is a bash, and `ba` a battle axe. `Ts` is a trample, but `ts` may be a throwing star.
        codes = _WEAPON_CODES | _ANIMAL_CODES if word.istitle() else _WEAPON_CODES
        meant = codes.get(key) or _OTHER_NAMES.get(key, key)
        label, stand_in = _STAND_INS.get(meant, ("", ""))
        table = self.table_named(meant) or (stand_in and (matching_name(meant, self.tables) or stand_in))
        if key not in codes:
            return Meaning(word, table, word)
        return Meaning(word, table, _(label) if label else weapon_label(meant))
