"""Recognising deaths that an imported critical states only in its English or German text."""

import re

from tracker.rules.wounds import Wound

_NUMBERS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve",
        "einer zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    )
    for number, word in enumerate(words.split(), 1)
}
_MENTION = re.compile(
    r"\b(dies?|died|dying|dead|death|kill(s|ed|ing)?|slain|slays?|fatal(ly)?|lethal|mortal(ly)?|expires?"
    r"|perish(es)?|lifeless|corpse|decapitat\w+|behead\w+"
    r"|stirbt|sterben\w*|tot|tod|tode\w*|tötet|getötet|tödlich\w*|verblutet|verendet|enthauptet|leblos)\b"
)
_DEATH = re.compile(r"\b(dies|is (killed|slain|dead)|dead|killed|death|stirbt|tot|tod|getötet|verblutet)\b")
_PLAIN = re.compile(
    r"\b(dies|(is|drops|falls) (killed|slain|dead)|stirbt|(ist|fällt) tot)( um)?$|^(dead|tot)$"
)
_AT_ONCE = re.compile(
    r"\b(instant(ly)?|immediate(ly)?|at once|outright|sofort\w*|augenblicklich|auf der stelle)\b"
)
_COUNT = re.compile(
    rf"\b(?:in|after|within|nach|binnen) ([1-9][0-9]{{0,2}}|{'|'.join(_NUMBERS)})"
    r" ?(?:rounds?|rnds?|rds?|runden?|kr)\b"
)
_CONDITION = re.compile(
    r"\b(if|unless|otherwise|else|without|chance|wenn|sonst|ohne)\b|%"
    r"|\bfalls (er|sie|es|der|das|kein\w*)\b"
)
_DOUBT = re.compile(
    r"\b(not|no|never|nearly|almost|may|might|would|or|as|like|you|your|arm|leg|hand|nerves?|mount|horse"
    r"|minutes?|hours?|days?|nicht|kein\w*|fast|beinahe|oder|wie|du|bein|pferd|minuten?|stunden?|tagen?)\b|n['’]t"
)


def mentions_death(text: str) -> bool:
    """Return whether the text has any word for death, however doubtful."""
    # “Die” is also the German article.
    return any(match[0] != "die" or _is_english_verb(match) for match in _MENTION.finditer(text.lower()))


def death_in(text: str) -> Wound | None:
    """Return the death that the text states plainly, with no condition and a clear time, or None."""
    if _CONDITION.search(text := text.lower()):
        return None
    for sentence in map(str.strip, re.split("[.!;]", text)):
        if not (death := _DEATH.search(sentence)) or _DOUBT.search(sentence):
            continue
        if count := _COUNT.search(sentence, death.start()):
            return Wound(dies_in=_NUMBERS.get(count[1]) or int(count[1]))
        timed = re.search(r"[0-9]|\b(rounds?|rnds?|runden?|then|later|dann|später)\b", text)
        if not timed and (_AT_ONCE.search(sentence) or _PLAIN.search(sentence)):
            return Wound(dead=True)
    return None


def _is_english_verb(match: re.Match[str]) -> bool:
    """Return whether the word before a “die” shows that it is the English verb."""
    return match.string[: match.start()].endswith(("will ", "to ", "you ", "may ", "and ", "then "))
