"""Whether a critical's words may say more than its wound does.

Prose can say anything, in any language. So a text counts as understood only if each of its words is known to
be harmless, or if its wound is deadly already and the words give no cause to doubt that.
"""

import re
from functools import cache, lru_cache
from itertools import dropwhile
from typing import Literal

from attrs import evolve

from tracker.core.base.language import _, ngettext, translations
from tracker.core.rules.wounds import UNHURT, Wound
from tracker.core.tables.critical_text import HARMS, LOCATIONS
from tracker.core.tables.grids import CriticalGrid
from tracker.core.tables.model import Entry
from tracker.core.tables.prose.amounts import amounts_in, names_other_amounts
from tracker.core.tables.prose.conditions import has_condition, hints_at_condition
from tracker.core.tables.prose.fates import fate_in, words_beside_fates
from tracker.core.tables.prose.harmless import is_harmless
from tracker.core.tables.prose.words import plain_text, sentences_in

# A cell is `likely` to need a change if it has a word for a fate, or an amount, that its wound lacks.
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
    r"\b(?:prone|knock\w* (?:\w+ ){0,2}(?:down|over|flat)|falls?|drops|(?<!lung )collapses?|sprawl\w*"
    r"|trips?|ground|floor\w*|(?:is|goes|thrown) down|off \w+ feet|on \w+ back"
    r"|boden|stürzt|fällt|umgeworfen|nieder\w*|derribad\w|cae|tombe|cade)\b"
)
# What a fate is often told by when it has no word of its own: “Foe's head rolls away”.
_GRAVE = (
    r"\b(?:head|skull|brains?|neck|throat|heart|spine|lungs?|temple|pulse|in (?:two|half)|ash(?:es)?|remains"
    r"|surviv\w+|never|no more|his last|grave|widow\w*|sleeps?|nap|wakes?|lights|dark\w*|night"
    r"|down|topples?|dirt|dust|flat|(?:sweep|swept)\w*|gets? up"
    r"|kopf|schädel\w*|\w*hirn|hals|genick|kehle|herz\w*|wirbelsäule|lungen?|schläfe|hälften|asche|leben"
    r"|überlebt|nie|grab|toten\w+|witwe|schläft|lichter|schwarz|nacht|staub|dreck|liegt|landet|beinen?)\b"
)


def mentions_death(text: str) -> bool:
    return bool(re.search(_DEATH, plain_text(text)))


def mentions_fate(text: str) -> bool:
    return any(re.search(words, plain_text(text)) for words in (_DEATH, _KNOCK_OUT, _KNOCK_DOWN))


@lru_cache(maxsize=4096)
def doubt_about(entry: Entry) -> Doubt:
    text = plain_text(entry.text)
    if not text or _is_built_in(text):
        return ""
    if _lacks_an_amount(entry) or _contradicts_its_fate(entry):
        return "likely"
    if all(map(is_harmless, sentences_in(text))):
        return ""
    if _lacks_a_fate(entry):
        return "likely"
    return "" if _has_a_sure_end(entry) else "possible"


def _lacks_an_amount(entry: Entry) -> bool:
    """Amounts are of no account to the dead."""
    return not entry.wound.dead and bool(
        missing_amounts(entry) or names_other_amounts(entry.text, entry.wound)
    )


def _contradicts_its_fate(entry: Entry) -> bool:
    """Whether the text gives a death or a knock-out a condition, or the wound's death another time."""
    text, wound, stated = plain_text(entry.text), entry.wound, fate_in(entry.text)
    if wound.lethal and stated.lethal:
        return stated.dies_in != wound.dies_in
    is_grave = wound.lethal or wound.out or re.search(f"{_DEATH}|{_KNOCK_OUT}", text)
    return bool(is_grave and has_condition(text) and not stated)


def _lacks_a_fate(entry: Entry) -> bool:
    """Whether the text has a word for a fate that the wound lacks."""
    text, wound = plain_text(entry.text), entry.wound
    is_out = wound.out or wound.down
    return not wound.dead and bool(
        missing_fate(entry)
        or (re.search(_DEATH, text) and not wound.lethal)
        or (re.search(_KNOCK_OUT, text) and not is_out)
        or (re.search(_KNOCK_DOWN, text) and not (is_out or wound.prone))
        or (re.search(_GRAVE, text) and not (is_out or wound.prone or wound.lethal))
    )


def _has_a_sure_end(entry: Entry) -> bool:
    """Whether the wound has a fate that none of the text's unknown words can take back or make worse."""
    text, stated = plain_text(entry.text), fate_in(entry.text)
    if entry.wound.lethal and not mentions_death(text):
        return True
    if not stated or hints_at_condition(text):
        return False
    sentences = sentences_in(text)
    if stated.lethal or stated.out:
        # What comes before only tells how it came about. What follows may be an exception in any words.
        sentences = list(dropwhile(_is_the_cause, sentences))
    return all(is_harmless(words_beside_fates(sentence)) for sentence in sentences)


def _is_the_cause(sentence: str) -> bool:
    """Whether a sentence may only tell of the blow, since it has no word of a death or a knock-out."""
    return words_beside_fates(sentence) == sentence and not re.search(f"{_DEATH}|{_KNOCK_OUT}", sentence)


def missing_effects(entry: Entry) -> Wound:
    """Return what the entry's text states plainly, and its wound lacks."""
    return missing_amounts(entry) + missing_fate(entry)


def missing_amounts(entry: Entry) -> Wound:
    """Return the amounts that the text states, unless the wound has amounts of its own."""
    has_its_own = evolve(entry.wound, dead=False, dies_in=0, out=False, prone=False)
    return UNHURT if has_its_own else amounts_in(entry.text)


def missing_fate(entry: Entry) -> Wound:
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
