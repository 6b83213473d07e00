"""The words that all readers of a critical's prose share.

This package keeps its patterns as strings, so that a fight on the built-in tables never compiles them.
"""

import re
from functools import lru_cache

VICTIM = (
    r"(?:foe|opponent|enemy|target|victim|defender|creature|monster|beast|man|fool|fellow|wretch|he|she|him|her"
    r"|gegner(?:in)?|feind|opfer|ziel|verteidiger|kreatur|kerl|er|sie|ihn)"
)
THE_VICTIM = (
    r"(?:(?:the|your|der|die|das|den|dein|deinen) )?(?:(?:poor|unlucky|hapless|unfortunate|armen?) )?"
    rf"(?:{VICTIM}|it)"
)
# What else may die, fall or be knocked out.
THING = (
    r"\b(?:arms?|legs?|hands?|foot|fingers?|nerves?|limbs?|tooth|teeth|eyes?|ears?|skin|flesh|tissue|weapon|sword"
    r"|shield|helm(?:et)?|torch|mount|horse|fire|flames?|heat|ally|friend|you"
    r"|arme?|bein\w*|hand|nerven?|haut|gewebe|waffe|schwert|schild|pferd|feuer|flammen?|du)\b"
)
CLAUSE_BORDER = r",(?! \w+ rounds)|[:()–—]| - |\b(?:and|but|und|aber)\b"
CLAUSE_END = rf"(?= ?(?:$|{CLAUSE_BORDER}))"


@lru_cache(maxsize=64)  # each reader of a cell asks for it
def plain_text(text: str) -> str:
    """Return the text in lower case, with one spelling of signs, abbreviations and set phrases."""
    text = text.lower().replace("’", "'").replace("bewußt", "bewusst")
    # The “and” in “dies of shock and pain” parts no clauses, and “half a round left” is nobody's time.
    text = re.sub(r"\b((?:dies?|dead|dying) (?:of|from) [\w, ]{1,30}?),? and ", r"\1 & ", text)
    text = re.sub(r"\bhalf (?:of )?(?:a|the) round\b", "time", text)
    text = re.sub(r"[−–](?=[0-9])", "-", text)
    text = re.sub(r"\bk\. ?o\b(?:\.(?= [a-zäöü]))?", "ko", text)
    return " ".join(re.sub(r"\b(rnds?|rds?)\.(?= ?[a-z]* ?(?:later|and|then|,))", r"\1", text).split())


def sentences_in(text: str) -> list[str]:
    """Split a text. Only a question keeps its mark."""
    return [sentence.strip() for sentence in re.split(r"[.!;](?![0-9])|(?<=\?)", text)]


def clause_around(match: re.Match[str]) -> tuple[str, str]:
    """Return the words before and after a match, as far as the next comma or “and”."""
    before, after = text_before(match), match.string[match.end() :]
    return re.split(CLAUSE_BORDER, before)[-1], re.split(CLAUSE_BORDER, after)[0]


def clause_of(match: re.Match[str]) -> str:
    before, after = clause_around(match)
    return before + match[0] + after


def text_before(match: re.Match[str]) -> str:
    """Return the sentence up to a match."""
    return match.string[: match.start()]
