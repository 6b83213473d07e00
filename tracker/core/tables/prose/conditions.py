"""Whether what a critical's words say depends on something, such as a helmet or a roll."""

import re
from itertools import takewhile
from typing import NamedTuple

from tracker.core.tables.cases import GEAR, WITHOUT
from tracker.core.tables.prose.words import VICTIM, plain_text, sentences_in

# These may take back what any sentence of the text says.
_EXCEPTION = "|".join(
    [
        r"\b(?:otherwise|else|except|barring|sonst|ansonsten|andernfalls|außer|es sei denn)\b",
        r"\b(?:if|unless|with|without|no|wear\w*|wenn|falls|mit|ohne|bei|kein\w*|trägt) "
        rf"(?:[\w']+ ){{0,4}}{GEAR}",
        rf"\bw/|{GEAR} ?:|\bin (?:\w+ )?armou?r",
        r"\bwithout(?:,| (?:\w+ )?(?:one|it|dies|aid|help|treatment|healing)\b)|\bohne \w*(?:hilfe|ung)",
        r"(?:^|[.;!] )(?:no|with|mit|bei|kein\w*) [\w ]{1,30}:",
        r"\?\)|if it applies|wenn das zutrifft",  # as an import marks what it has left to the GM
        r"\b(?:in|against|vs|gegen|bei) (?:leather|plate|chain|cloth|leder|platte|kette|stoff)\b",
        r"\b(?:un(?:helm|armou?r|protect|shield|treat|heal)\w+|bare-?headed|helm\w*less)",
        r"\b(?:unbehandelt|unge(?:rüstet|schützt|panzert)\w*|barhäuptig\w*)\b",
        # A roll, and what spares the victim
        r"\b(?:rr|ww|resists?|resistance|saving throw|widerstandswurf|würf(?:le|elt))\b",
        r"\broll (?:again|a|of|\w*[0-9]+)\b",
        r"\b(?:on|upon) (?:a )?(?:fail\w+|success|[0-9]+)\b|\b(?:failing|failure:|missling\w+|misslung\w+)",
        r"\b(?:negates?|prevents? (?:this|it|that)|reduces? (?:this|it|that)|saves? (?:him|her|foe))\b",
        r"\b(?:can (?:be saved|stop|save|prevent)|verhindert (?:das|dies)|rettet (?:ihn|sie))\b",
        r"\b(?:tourniquet|first aid|verband|erste hilfe)\b",
    ]
)
# These qualify their own sentence and those after it.
_CONDITION = "|".join(
    [
        _EXCEPTION,
        r"\b(?:if|unless|chance|provided|assuming|lacking|in case|depend\w+ on)\b|%",
        r"\b(?:wenn|sofern|vorausgesetzt|falls (?:er|sie|es|der|das|nicht|kein\w*))\b",
        # A question of a few words, and a condition that only the order of its words shows
        r"(?:^|[.!] )(?:\S+ ){0,2}\S+\?",
        rf"(?:^|[.,;:!] )(?:should|were|sollte) (?:the |der )?{VICTIM}\b",
        r", (?:so )?(?:stirbt|ist|wird|fällt|geht|stürzt|verliert) (?:er|sie|der gegner|das opfer)\b",
    ]
)
# These qualify only their own sentence.
_RESERVATION = (
    r"\b(?:when|whenever|(?<!at )once (?=the|he|it|you)|as soon as|as long as|half the time"
    r"|(?<=, )(?:until|or|oder)|one more|another|any other"
    r"|sobald|solange|glaubt|denkt|noch (?:so )?ein)\b"
)
# A condition on gear that begins or ends a sentence, as in “If he has no helm, …” or “… without one”.
_THE_GEAR = rf"(?:{GEAR}(?: {GEAR})?|one(?=,|$| he\b| foe\b))"
_IF_GEAR = (
    rf"(?:if|unless|wenn|falls) (?:[\w']+ ){{0,6}}?{_THE_GEAR}(?: (?:is|are) (?:not )?worn| on| trägt| hat)?"
)
_ELSE = ("if not", "otherwise", "sonst")
_GEAR_CONDITION = (
    rf"^(?:but )?(?P<first>{_IF_GEAR}|(?:with|without|w/o?|no|mit|ohne) (?:\w+ ){{0,2}}?{_THE_GEAR}"
    rf"|{'|'.join(_ELSE)})\b[,:]?"
    rf"|,? \(?(?P<last>{_IF_GEAR}|(?:without|w/o|ohne) (?:\w+ ){{0,2}}?{GEAR})\)?$"
)
_NAMED_GEAR = rf"(?:\b(?!an?\b|no\b|ha[sv]|w[/ie]|any)\w+ (?=armo|greav))?{GEAR}"


class CaseWords(NamedTuple):
    """A text's sentences for one case: those for all victims, its own, and those that follow the other's."""

    common: str
    own: str
    unclear: str


def has_condition(text: str) -> bool:
    return bool(re.search(_CONDITION, plain_text(text)))


def gear_in_condition(text: str) -> str:
    """Return the gear that a sentence of the text depends on, such as “leg armor”, or ""."""
    conditions = (re.search(_GEAR_CONDITION, sentence) for sentence in sentences_in(plain_text(text)))
    named = re.search(_NAMED_GEAR, ". ".join(found[0] for found in conditions if found))
    return named[0] if named else ""


def words_for(text: str, *, worn: bool) -> CaseWords:
    """Return what the text says of one with the gear that it depends on, or of one without."""
    common, own, unclear = list[str](), list[str](), list[str]()
    with_gear = None  # whom the last condition was about
    for sentence in filter(None, sentences_in(plain_text(text))):
        found = re.search(_GEAR_CONDITION, sentence)
        condition = (found["first"] or found["last"]) if found else ""
        if not found or (condition in _ELSE and with_gear is None):
            (common if with_gear is None else own if with_gear == worn else unclear).append(sentence)
            continue
        is_denied = bool(re.search(WITHOUT, condition)) != condition.startswith("unless")
        with_gear = not with_gear if condition in _ELSE else not is_denied
        if with_gear == worn:
            own.append(sentence.replace(found[0], "").strip())
    return CaseWords(*(". ".join(sentences) for sentences in (common, own, unclear)))


def unconditional_sentences(text: str) -> list[str]:
    """Return the sentences before the first condition, or none if the text makes an exception."""
    text = plain_text(text)
    if re.search(_EXCEPTION, text):
        return []
    before = takewhile(lambda sentence: not has_condition(sentence), sentences_in(text))
    return [sentence for sentence in before if not re.search(_RESERVATION, sentence)]
