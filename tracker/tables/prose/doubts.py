"""Whether a critical's words may say more than its wound does.

Prose can say anything, in any language. So a text counts as understood only if each of its words is known to
be harmless, or if its wound is deadly already and the words give no cause to doubt that.
"""

import re
from functools import cache, lru_cache
from typing import Literal

from tracker.base.language import _, ngettext, translations
from tracker.rules.wounds import Wound
from tracker.tables.critical_text import HARMS, LOCATIONS
from tracker.tables.grids import CriticalGrid
from tracker.tables.model import Entry
from tracker.tables.prose.conditions import has_condition, hints_at_condition
from tracker.tables.prose.fates import fate_in
from tracker.tables.prose.words import plain_text

# A cell is `likely` to need a change if it has a word for a fate that its wound lacks.
Doubt = Literal["", "possible", "likely"]

# English and German, and the usual words of Spanish, French, Italian and Swedish.
_DEATH = (
    r"\b(?:dies|died|dying|dead|death|kill\w*|slain|slays?|fatal\w*|lethal|mortal\w*|expires?|perish\w*"
    r"|lifeless|corpse|to live|lives|bleeds? out|suffocat\w+|drowns|(?<=they )die|(?<=or )die"
    r"|decapit\w+|behead\w+|(?<=will )die|(?<='ll )die|(?<=to )die|(?<=you )die|(?<=may )die|(?<=and )die"
    r"|(?<=then )die"
    r"|stirbs?t|sterben\w*|tot|tod|tode\w*|tötes?t|getötet|tödlich\w*|verblutet|verendet|enthauptet|leblos"
    r"|mausetot|erstickt|leiche|zu leben"
    r"|muere|muert\w+|morir\w*|meurt|morte?|mourir|muore|morto|dör|död\w*)\b"
)
_KNOCK_OUT = (
    r"\b(?:unconscious\w*|consciousness|coma\w*|faints?|senseless|helpless|paraly\w+|incapacitat\w+|inactive"
    r"|(?:knock|pass|black)\w* (?:\w+ ){0,2}out|out cold|bewusst\w+|ohnm\w+|koma|ko|gelähmt|kampfunfähig"
    r"|hilflos|besinnung\w*|knockout|is out"
    r"|inconscien\w+|inconscio|incoscien\w+|medvetslös)\b"
)
_KNOCK_DOWN = (
    r"\b(?:prone|knock\w* (?:\w+ ){0,2}(?:down|over|flat)|falls?|drops|collapses?|sprawl\w*|trips?|ground"
    r"|floor\w*|(?:is|goes|thrown) down|off \w+ feet|on \w+ back"
    r"|boden|stürzt|fällt|umgeworfen|nieder\w*|derribad\w|cae|tombe|cade)\b"
)
_HARMLESS = frozenset(
    """
    a an the to on in of at and but is has his her its foe foe's your you only just very no nothing extra
    damage effect minor light slight weak small shallow mild poor solid good glancing deep nick scratch cut
    slice graze bruise bruises wound blow strike hit shot gash jab bump burn shiver arm forearm leg thigh
    calf hand shoulder side hip foot ein eine einen der die das den dem des am an im und aber ist nur kein
    keine sein seine gegner gegners schaden wirkung leichter leichte leicht kleiner kleine schwacher tiefer
    kratzer schnitt schramme prellung wunde treffer schlag hieb stich streift bein schulter seite hüfte fuß
    unterarm oberschenkel wade
    """.split()  # noqa: SIM905
)


def mentions_death(text: str) -> bool:
    return bool(re.search(_DEATH, plain_text(text)))


def mentions_fate(text: str) -> bool:
    return any(re.search(words, plain_text(text)) for words in (_DEATH, _KNOCK_OUT, _KNOCK_DOWN))


@lru_cache(maxsize=4096)
def doubt_about(entry: Entry) -> Doubt:
    text, wound = plain_text(entry.text), entry.wound
    if not text or _is_built_in(text):
        return ""
    stated, speaks_of_death = fate_in(entry.text), re.search(_DEATH, text)
    is_grave = speaks_of_death or re.search(_KNOCK_OUT, text) or wound.lethal or wound.out
    if (has_condition(text) and is_grave and not stated) or _lacks_a_fate(entry):
        return "likely"
    if wound.lethal and stated.lethal and stated.dies_in != wound.dies_in:
        return "likely"
    if wound.lethal and not speaks_of_death:
        return ""
    if stated.lethal or (stated.out and wound.out):
        return "possible" if hints_at_condition(text) else ""
    return "" if _HARMLESS.issuperset(re.findall(r"[\w']+", text)) else "possible"


def _lacks_a_fate(entry: Entry) -> bool:
    """Whether the text has a word for a fate that the wound lacks."""
    text, wound = plain_text(entry.text), entry.wound
    is_out = wound.out or wound.down
    return not wound.dead and bool(
        missing_fate(entry)
        or (re.search(_DEATH, text) and not wound.lethal)
        or (re.search(_KNOCK_OUT, text) and not is_out)
        or (re.search(_KNOCK_DOWN, text) and not (is_out or wound.prone))
    )


def missing_fate(entry: Entry) -> Wound:
    """Return what the entry's text states plainly, and its wound lacks."""
    stated, wound = fate_in(entry.text), entry.wound
    return Wound(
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


def doubts_in_words(grid: CriticalGrid) -> str:
    """Say how much of a newly imported table's prose is unconfirmed, or nothing if none is."""
    doubts = [doubt_about(entry) for row in grid.rows for entry in row.results.values() if entry.text]
    if not (count := sum(map(bool, doubts))):
        return ""
    if count == len(doubts):
        first = _("None of its prose was understood, so the resolver will ask about each cell.")
    else:
        first = ngettext(
            "{n} cell has words that may not have been understood, so the resolver will ask about it.",
            "{n} cells have words that may not have been understood, so the resolver will ask about them.",
            count,
        )
    likely = doubts.count("likely")
    second = ngettext("{n} is likely to need a change.", "{n} are likely to need a change.", likely)
    return f"{first} {second}" if likely else first
