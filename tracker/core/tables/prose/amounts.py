"""Reading hits, bleeding, stun and penalties from English or German prose, as in “+5 hits, stunned 2 rounds”.

An amount counts only if it is all that its clause says, so “the horse takes 5 hits” is none.
"""

import re

from tracker.core.rules.wounds import UNHURT, Wound, parse_wound
from tracker.core.tables.prose.conditions import unconditional_sentences
from tracker.core.tables.prose.times import ROUND, ROUNDS, count_of
from tracker.core.tables.prose.words import CLAUSE_BORDER, CLAUSE_END, THE_VICTIM, plain_text, sentences_in

_VERB = (
    r"is|takes|suffers|loses|bleeds|bleeding|fights|limps|acts|on|at|an?|add|also|now"
    r"|ist|wird|erhält|erleidet|verliert|blutet|kämpft|humpelt|hat|mit"
)
_CLAUSE_START = rf"(?:^|{CLAUSE_BORDER}) ?(?:{THE_VICTIM} )?(?:(?:{_VERB}) ){{0,3}}"

_VALUE = r"(?P<value>[0-9]{1,3})"
_HITS = r"(?:extra |concussion )?(?:hits?|hp|damage|treffer(?:punkte?)?|tp|schaden)"
_FOR_ROUNDS = rf"(?:(?:for|für) )?(?:(?:the|die) )?{ROUNDS}(?: lang)?"
_STUNNED = r"(?:stunned|stun|benommen|betäubt)"
_NO_PARRY = (
    rf"(?:{_STUNNED}(?:,| and| und)? )?"
    r"(?:unable to parry|cannot parry|can't parry|no parry|keine parade|ohne parade)"
)
# The shorthand for each wording. A wording stands before those that are a part of it.
_WORDINGS = (
    ("{rounds}np", rf"{_NO_PARRY} {_FOR_ROUNDS}"),
    ("{rounds}np", rf"{_FOR_ROUNDS} {_NO_PARRY}"),
    ("{rounds}np", rf"{_STUNNED} {_FOR_ROUNDS}(?:,| and| und) {_NO_PARRY}"),
    ("{rounds}st", rf"{_STUNNED} {_FOR_ROUNDS}"),
    ("{rounds}st", rf"{_FOR_ROUNDS} (?:of )?{_STUNNED}"),
    ("{rounds}p", rf"must parry {_FOR_ROUNDS}"),
    ("{rounds}p", rf"muss {_FOR_ROUNDS} parieren"),
    ("{value}bl", rf"\+?{_VALUE} (?:{_HITS} ?)?(?:/ ?|(?:per|a|each|pro|je) ){ROUND}"),
    ("+{value}h", rf"\+?{_VALUE} {_HITS}"),
    ("{rounds}(-{value})", rf"-{_VALUE} {_FOR_ROUNDS}"),
    ("(-{value})", rf"-{_VALUE}(?: penalty| to all actions| abzug| auf alle aktionen)?"),
    ("(+{value})", rf"\+{_VALUE} (?:(?:to|on) your next (?:swing|attack|roll)|auf deinen nächsten angriff)"),
)
# After these, an amount that names nobody may be the attacker's.
_ATTACKER_SUFFERS = (
    r"\b(?:you(?: are|'re| take| suffer| lose)|yourself|your (?:own|arm|hand|wrist|shoulder|leg|foot|ankle)"
    r"|du (?:bist|wirst|erhältst|erleidest|verlierst)|dich|dir)\b"
)
# A number with a sign or a unit, however its clause is worded.
_LOOKS_LIKE_AN_AMOUNT = rf"(?<![\w+-])[-+]([0-9]{{1,5}})|([0-9]{{1,5}}) ?(?:{_HITS}|{ROUND}|per|pro)\b"


def amounts_in(text: str) -> Wound:
    """Return the amounts that the text states plainly of the victim. There may be none."""
    if re.search(_ATTACKER_SUFFERS, plain_text(text)):
        return UNHURT
    found = [amount for sentence in unconditional_sentences(text) for amount in _split(sentence)[0]]
    shorthands = dict(found)
    # Two amounts of one kind may be two cases, or add up.
    return parse_wound(" ".join(shorthands.values())) if len(shorthands) == len(found) else UNHURT


def without_amounts(sentence: str) -> str:
    return _split(sentence)[1]


def names_other_amounts(text: str, wound: Wound) -> bool:
    """Whether the text has an amount that the wound lacks, with a condition or without."""
    text = plain_text(text)
    # The rounds of stun may be counted with those without parry, or apart from them.
    own = {*str(wound).split(), f"{wound.stunned}st", f"{wound.stunned + wound.no_parry}st"}
    worded = {shorthand for sentence in sentences_in(text) for _kind, shorthand in _split(sentence)[0]}
    numbers = {signed or counted for signed, counted in re.findall(_LOOKS_LIKE_AN_AMOUNT, text)}
    return not (worded <= {"+0h", *own} and numbers <= {"0", *re.findall("[0-9]+", " ".join(own))})


def _split(sentence: str) -> tuple[list[tuple[str, str]], str]:
    """Return the kind and the shorthand of each amount in a sentence, and the words that are left."""
    amounts = []
    for kind, wording in _WORDINGS:
        while match := re.search(f"{_CLAUSE_START}{wording}{CLAUSE_END}", sentence):
            parts = match.groupdict()
            rounds = count_of(match) if "number" in parts else 0
            amounts.append((kind, kind.format(rounds=rounds, value=parts.get("value"))))
            sentence = sentence[: match.start()] + sentence[match.end() :]
    return amounts, sentence
