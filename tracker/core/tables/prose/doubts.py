"""Whether a critical's words may say more than its wound does, and what they plainly add to it."""

import re
from functools import cache, lru_cache
from typing import Literal

from attrs import evolve

from tracker.core.base.language import _, translations
from tracker.core.rules.wounds import UNHURT, Wound
from tracker.core.tables.cases import each_case, entry_with_cases, is_without, piece_of
from tracker.core.tables.critical_text import HARMS, LOCATIONS
from tracker.core.tables.grids import CriticalGrid
from tracker.core.tables.model import FUMBLE_TABLES, Case, Entry
from tracker.core.tables.prose.amounts import amounts_in, names_other_amounts, without_fates
from tracker.core.tables.prose.conditions import gear_in_condition, has_condition, words_for
from tracker.core.tables.prose.fates import fate_in
from tracker.core.tables.prose.words import plain_text

# A change is `likely` if the words name what the wound lacks. It is `possible` on a deadly line without a
# fate, where a death may be told in a figure of speech.
Doubt = Literal["", "possible", "likely"]

_GRAVE_LINE = 66
_DEADLY_FROM = {"D": 80, "E": 80}
_ALL_DEADLY_FROM = 91

# English and German, and the usual words of Spanish, French, Italian and Swedish.
_DEATH = (
    r"\b(?:dies|died|dying|dead|death|kill\w*|slain|slays?|fatal\w*|lethal|mortal\w*|expires?|perish\w*"
    r"|lifeless|corpse|to live|lives|bleeds? out|suffocat\w+|drowns|(?<=they )die|(?<=or )die"
    r"|decapit\w+|behead\w+|(?<=will )die|(?<='ll )die|(?<=to )die|(?<=you )die|(?<=may )die|(?<=and )die"
    r"|(?<=then )die"
    r"|stirbs?t|sterben\w*|tot|tod|tode\w*|tötes?t|getötet|tödlich\w*|verblutet|verendet|enthauptet|leblos"
    r"|mausetot|erstickt|leiche|zu leben"
    r"|muere|muert\w+|morir\w*|meurt|morte?|mourir|muore|morto|dör|död\w*)\b|[☠†]"
)
_KNOCK_OUT = (
    r"\b(?:unconscious\w*|(?<!still )(?<!but )conscious\w*"
    r"|coma\w*|faints?|senseless|helpless|paraly\w+|incapacitat\w+|inactive"
    r"|(?:knock|pass|black)\w* (?!(?:the|his) (?:wind|breath))(?:\w+ ){0,2}out"
    r"|out cold|bewusst\w+|ohnm\w+|koma|ko|gelähmt|kampfunfähig"
    r"|hilflos|besinnung\w*|knockout|unconsious|(?:is|s|and) out(?! the| of (?!it|the fight|action))"
    r"|inconscien\w+|inconscio|incoscien\w+|medvetslös)\b"
)
_KNOCK_DOWN = (
    r"(?<!almost )(?<!nearly )(?<!not )\b(?:prone|(?:knock\w*|falls?) (?:\w+ ){0,2}(?:down|over|flat)"
    r"|face down|sprawl\w*|zu boden|umgeworfen|derribad\w)\b"
)


def mentions_fate(text: str) -> bool:
    return bool(re.search(f"{_DEATH}|{_KNOCK_OUT}|{_KNOCK_DOWN}", plain_text(text)))


def is_on_a_deadly_line(name: str, grid: CriticalGrid, entry: Entry) -> bool:
    """Whether the entry stands where tables kill: on line 66, from 91 up, and for D and E from 80 up."""
    return name not in FUMBLE_TABLES and any(
        _GRAVE_LINE in span.numbers or span.high >= _DEADLY_FROM.get(column, _ALL_DEADLY_FROM)
        for span, column in grid.places.get(entry, ())
    )


@lru_cache(maxsize=4096)
def doubt_about(entry: Entry, *, deadly_line: bool = False) -> Doubt:
    """Return the doubt about an entry with one case or none."""
    text, wound = plain_text(entry.text), entry.wound
    if not text or _is_built_in(text):
        return ""
    if entry.cases:
        text = ". ".join(words_for(text, worn=not is_without(entry.cases[0].label)))
    if _lacks_what_is_named(text, wound) or _contradicts(text, wound):
        return "likely"
    return "possible" if deadly_line and not (wound.lethal or wound.out) else ""


def _lacks_what_is_named(text: str, wound: Wound) -> bool:
    """Nothing more is of account to the dead."""
    is_out = wound.out or wound.down
    return not wound.dead and bool(
        _missing(text, wound)
        or names_other_amounts(text, wound)
        or (re.search(_DEATH, text) and not wound.lethal)
        or (re.search(_KNOCK_OUT, text) and not is_out)
        or (re.search(_KNOCK_DOWN, text) and not (is_out or wound.prone or wound.lethal))
    )


def _contradicts(text: str, wound: Wound) -> bool:
    """Whether the text gives the wound's death another time, or its fate a condition."""
    if not (wound.lethal or wound.out):
        return False
    stated = fate_in(text)
    if wound.lethal and stated.lethal:
        return stated.dies_in != wound.dies_in
    return has_condition(text) and not stated


def as_worded(entry: Entry) -> Entry:
    """Return the entry with what its text states plainly. A condition on gear gives it two cases."""
    if not entry.cases and (gear := gear_in_condition(entry.text)):
        split = as_worded(
            entry_with_cases(entry.text, [Case(_("with {gear}", gear=gear), entry.wound)], entry.wound)
        )
        return split if len({case.wound for case in split.cases}) > 1 else evolve(entry, wound=split.wound)
    if not entry.cases:
        return evolve(entry, wound=entry.wound + _missing(entry.text, entry.wound))
    if not piece_of(entry):
        return entry
    return entry_with_cases(entry.text, [_case_as_worded(entry.text, case) for case in entry.cases])


def _case_as_worded(text: str, case: Case) -> Case:
    worn = not is_without(case.label)
    common, own, _unclear = words_for(text, worn=worn)
    if worn and own and fate_in(common).lethal:
        common = ""  # as in “Foe dies. With a helm he is only dazed.”
    return evolve(case, wound=case.wound + _missing(f"{common}. {own}", case.wound))


def _missing(text: str, wound: Wound) -> Wound:
    """Return the fates that the text states and the wound lacks, and its amounts if the wound has none."""
    stated = fate_in(text)
    return (UNHURT if without_fates(wound) else amounts_in(text)) + Wound(
        dead=stated.dead and not wound.lethal,
        dies_in=0 if wound.lethal else stated.dies_in,
        out=stated.out and not (wound.out or wound.down or wound.dead),
        prone=stated.prone and not (wound.prone or wound.dead),
    )


def _is_built_in(text: str) -> bool:
    """Whether it is from an export of a built-in table, as “Thigh: a deep cut.” is."""
    return _built_in_phrases().issuperset(text.removesuffix(".").split(": "))


@cache
def _built_in_phrases() -> frozenset[str]:
    phrases = (*HARMS.values(), *LOCATIONS.values())
    return frozenset(plain_text(translated) for phrase in phrases for translated in translations(phrase))


def count_in_doubt(name: str, grid: CriticalGrid) -> int:
    """Return how many cells of a newly imported table are unconfirmed."""
    return sum(
        len(places)
        for entry, places in grid.places.items()
        if any(
            doubt_about(case, deadly_line=is_on_a_deadly_line(name, grid, entry))
            for case in each_case(entry).values()
        )
    )
