"""Finding hits, bleeding, stun and penalties in prose, with the reader of what a GM types.

An amount counts only if it is all that its clause says, so “the horse takes 5 hits” is none.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.rules.wound_words import NUMBER_WORD, ROUND, count_of
from tracker.core.rules.wounds import UNHURT, Wound, parse_any_shorthand
from tracker.core.tables.prose.conditions import unconditional_sentences
from tracker.core.tables.prose.words import plain_text, sentences_in

_BETWEEN_CLAUSES = r"(,|[–—]| - |\b(?:and|but|und|aber)\b)"
_MOST_CLAUSES = 3  # in one wording, as in “stunned, and unable to parry”
# After these, an amount that names nobody may be the attacker's.
_ATTACKER_SUFFERS = (
    r"\b(?:you(?: are|'re| take| suffer| lose)|yourself|your (?:own|arm|hand|wrist|shoulder|leg|foot|ankle)"
    r"|du (?:bist|wirst|erhältst|erleidest|verlierst)|dich|dir)\b"
)
# A number with a sign or a unit, however its clause is worded.
_UNIT = rf"(?:hits?|hp?|treffer\w*|tp|per|pro)\b|{ROUND}|[*@!∑∏π∫]"
_LOOKS_LIKE_AN_AMOUNT = (
    rf"(?<![\w+-])[-+]([0-9]{{1,5}})|([0-9]{{1,5}}) ?(?:{_UNIT})"
    rf"|\b(?!a |next |nächste)({NUMBER_WORD}) {ROUND}"
)
# These name a kind of amount, whatever its number.
_HITS = r"[1-9]\w? ?(?:h|hits|treffer)\b"
_STUN = r"(?<!not )\b(?:stunned|benommen)\b"
_NO_PARRY = r"(?:unable to|cannot|no) parry|keine parade"
# The tracker has no rounds of initiative, so no wound could hold them.
_INITIATIVE = rf"\w+ {ROUND} (?:of )?initiative|initiative (?:for )?(?:the )?(?:next )?\w+"


def amounts_in(text: str) -> Wound:
    """Return the amounts that the text states plainly of the victim. There may be none."""
    if re.search(_ATTACKER_SUFFERS, plain_text(text)):
        return UNHURT
    found = [amounts for sentence in unconditional_sentences(text) for amounts in _amounts(sentence)]
    # Two amounts of one kind may be two cases, or add up.
    kinds = [re.sub("[0-9]+", "0", word) for amounts in found for word in str(amounts).split()]
    return parse_any_shorthand(" ".join(map(str, found))) if len(set(kinds)) == len(kinds) else UNHURT


def has_amounts(sentence: str) -> bool:
    return any(_amounts(sentence))


def names_other_amounts(text: str, wound: Wound) -> bool:
    """Whether the text has an amount that the wound lacks, with a condition or without."""
    text = re.sub(_INITIATIVE, "", plain_text(text))
    # The rounds of stun may be counted with those without parry, or apart from them.
    own = {*str(wound).split(), f"{wound.stunned}st", f"{wound.stunned + wound.no_parry}st"}
    named = {
        word for sentence in sentences_in(text) for part in _amounts(sentence) for word in str(part).split()
    }
    numbers = {count_of("".join(groups)) for groups in re.findall(_LOOKS_LIKE_AN_AMOUNT, text)}
    kinds = {
        _HITS: wound.hits or wound.bleed,
        _STUN: wound.stunned or wound.no_parry,
        _NO_PARRY: wound.no_parry,
    }
    return (
        any(re.search(words, text) for words, amount in kinds.items() if not amount)
        or not named <= own
        or not numbers <= {0, *map(int, re.findall("[0-9]+", " ".join(own)))}
    )


def without_fates(wound: Wound) -> Wound:
    return evolve(wound, dead=False, dies_in=0, out=False, prone=False, drops=False, breaks=False)


def _amounts(sentence: str) -> Iterator[Wound]:
    """Yield the amounts of each run of clauses that reads as a wound, taking the longest runs."""
    if not re.search(f"[0-9]|{ROUND}", sentence):
        return
    pieces, start = re.split(_BETWEEN_CLAUSES, sentence), 0  # a clause, what follows it, a clause…
    while start < len(pieces):
        for end in range(min(len(pieces), start + 2 * _MOST_CLAUSES - 1), start, -2):
            with suppress(Invalid):
                yield without_fates(parse_any_shorthand("".join(pieces[start:end])))
                break
        start = end + 1
