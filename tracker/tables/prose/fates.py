"""Reading from English or German prose that the victim dies, is knocked out or is knocked down.

Only what is said plainly counts: of the victim, without a condition, and at a clear time.
"""

import re
from collections.abc import Iterator

from tracker.rules.wounds import UNHURT, Wound, summed

_NUMBERS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve",
        "einer zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    )
    for number, word in enumerate(words.split(), 1)
} | {"a": 1, "next": 1, "eine": 1, "nächsten": 1}

_VICTIM = (
    r"(?:foe|opponent|enemy|target|victim|creature|beast|he|she|him|her|gegner|feind|opfer|ziel|er|sie|ihn)"
)
_OBJECT = rf"(?:the |your |den |das |deinen )?(?:{_VICTIM}|it)"

# These name the victim themselves, as the object of what the blow does.
_DONE_TO = {
    "dead": rf"(?:kills?|killing|slays?|slaying|beheads?|decapitates?|tötet|tötest|enthauptet) {_OBJECT}",
    "out": rf"(?:knock(?:s|ed|ing)?|puts?|sends?|renders?) {_OBJECT} (?:out(?! of)|unconscious|senseless"
    rf"|(?:in|into) a coma)"
    rf"|schlägs?t {_OBJECT} (?:bewusstlos|ko)",
    "prone": rf"(?:knock(?:s|ed|ing)?|throws?|sends?) {_OBJECT} (?:down|over|flat|prone|sprawling"
    rf"|to the (?:ground|floor)|off \w+ feet)"
    rf"|(?:wirfs?t|reißt|schleudert|schlägs?t) {_OBJECT} (?:zu boden|um|nieder|von den (?:beinen|füßen))",
}
# These need the victim as their subject.
_HAPPENS = {
    "dead": r"dies|(?<=will )die|(?<='ll )die|(?<=before )dying|expires|perishes|dead|killed|slain"
    r"|decapitated|beheaded"
    r"|bleeds to death|death|stirbt|verblutet|verendet|tot|tod|getötet|enthauptet",
    "out": r"knocked out(?! of)|unconscious|out cold|(?:passes|blacks) out|faints|loses consciousness"
    r"|comatose"
    r"|(?:in|into) a coma|bewusstlos|ohnmächtig|in ohnmacht|(?:im|ins) koma|verliert das bewusstsein",
    "prone": r"knocked (?:down|over|flat|prone|to the (?:ground|floor)|off \w+ feet)"
    r"|thrown to the (?:ground|floor)"
    r"|falls (?:down|over(?! dead)|flat|to the (?:ground|floor))|prone|zu boden|umgeworfen|niedergeworfen",
}
# What may stand between the subject and those words.
_FILLER = (
    r"is|was|gets|will|be|lies|falls|drops|slips|sinks|goes|then|now|also|quite|very|left|over|down|knocked"
    r"|rendered"
    r"|before|to|the|ground|floor|[a-z]+ly|ist|wird|fällt|geht|stürzt|liegt|sinkt|bricht|bleibt|sofort\w*"
    r"|dann|augenblicklich"
    r"|instant|immediate|auf|der|stelle|nach|in|binnen|runden?|\d+"
)
_ENDS_IN_FILLER = re.compile(rf"(?:(?<![\w'])(?:{_FILLER})|'ll|(?<=he)'s|\s)*$")
_A_NOUN_FOLLOWS = re.compile(
    r" (?!(?:in|after|within|is|um|zu|nach|and|und|before|[a-z]+ly|at|on|follows|comes|tritt)\b|[0-9])\w"
)
_NO_VICTIM = re.compile(
    r"\b(?:arms?|legs?|hands?|foot|fingers?|nerves?|limbs?|weapon|shield|mount|horse|fire|flames?|ally"
    r"|friend|you"
    r"|arme?|bein\w*|hand|nerven?|waffe|schild|pferd|feuer|flammen?|du)\b"
)
_CONDITION = re.compile(
    r"\b(?:if|unless|otherwise|else|without|chance|except|wenn|sonst|ansonsten|andernfalls|ohne|sofern"
    r"|außer)\b|%|\bw/"
    r"|\bfalls (?:er|sie|es|der|das|kein\w*)\b|\b(?:with|no|mit) (?:\w+ ){0,2}(?:helm\w*|armou?r|greaves"
    r"|rüstung)"
)
_DOUBT = re.compile(
    r"\b(?:not|no|never|nearly|almost|barely|may|might|could|would|should|or|like|wish\w*|thinks?|seems?"
    r"|looks?|plays"
    r"|feigns|must|nicht|kein\w*|nie|fast|beinahe|oder|wie|könnte|kann|scheint|wäre|muss)\b|n't"
)
_ROUNDS = re.compile(
    rf"\b(?P<number>[1-9][0-9]{{0,2}}|{'|'.join(_NUMBERS)}) ?(?:[a-zäöüß]+,? ){{0,2}}?(?:rounds?|rnds?|rds?"
    rf"|runden?|kr)\b"
)
_OTHER_TIME = re.compile(
    r"\b(?:seconds?|minutes?|mins?|hours?|hrs?|days?|weeks?|months?|years?|slow\w*|soon|eventually|later"
    r"|shortly|rounds?"
    r"|sekunden?|minuten?|stunden?|tagen?|wochen?|langsam\w*|bald|später|runden?)\b|[0-9]-[0-9]"
    r"|[0-9][dw][0-9]"
)
_AT_ONCE = re.compile(
    r"\b(?:instant\w*|immediate\w*|at once|outright|sofort\w*|augenblicklich|auf der stelle)\b"
)
_THEN = re.compile(r"\b(?:then|before|dann|danach|bevor)\b")
_LEADS_TO_A_TIME = re.compile(r"\b(?:in|after|within|nach|binnen) (?:the |der )?$")


def plain_text(text: str) -> str:
    """Return the text in lower case, with one spelling of apostrophes and abbreviations."""
    text = text.lower().replace("’", "'").replace("bewußt", "bewusst").replace("k.o.", "ko")
    return " ".join(re.sub(r"\b(rnds?|rds?)\.(?= ?[a-z]* ?(?:later|and|then|,))", r"\1", text).split())


def has_condition(text: str) -> bool:
    return bool(_CONDITION.search(plain_text(text)))


def fate_in(text: str) -> Wound:
    """Return the death, knock-out and knock-down that the text states plainly. There may be none."""
    fates, earlier = [], ""
    for sentence in _unconditional_sentences(plain_text(text)):
        if death := _statement("dead", sentence):
            fates.append(_death(death, earlier))
        fates += [
            Wound(out=fate == "out", prone=fate == "prone")
            for fate in ("out", "prone")
            if (found := _statement(fate, sentence)) and not _is_for_rounds(found)
        ]
        earlier = sentence
    fate = summed(fates)
    return (
        Wound(dead=True)
        if fate.dead and not fate.dies_in
        else Wound(prone=fate.prone, out=fate.out, dies_in=fate.dies_in)
    )


def _unconditional_sentences(text: str) -> Iterator[str]:
    """A condition casts doubt on what follows. On what came before too, unless it is the attacker's."""
    sentences = [sentence.strip() for sentence in re.split(r"[.!?;](?![0-9])", text)]
    conditions = [sentence for sentence in sentences if _CONDITION.search(sentence)]
    if all(_is_the_attackers(sentence) for sentence in conditions):
        yield from sentences[: sentences.index(conditions[0])] if conditions else sentences


def _is_the_attackers(sentence: str) -> bool:
    mentions_the_victim = re.search(rf"\b{_VICTIM}\b(?!'s)|helm|armou?r|rüstung|instead|only|nur\b", sentence)
    return bool(re.search(r"\b(?:your?|weapon|du|dein\w*|waffe)\b", sentence)) and not mentions_the_victim


def _statement(fate: str, sentence: str) -> re.Match[str] | None:
    """Return where the sentence says that the victim meets this fate."""
    found = [
        *re.finditer(rf"\b(?:{_DONE_TO[fate]})\b(?!'s)(?! (?:\w+ )?{_NO_VICTIM.pattern})", sentence),
        *filter(_is_of_the_victim, re.finditer(rf"\b(?:{_HAPPENS[fate]})\b", sentence)),
    ]
    return next((match for match in found if not _DOUBT.search(_clause_of(match))), None)


def _is_of_the_victim(match: re.Match[str]) -> bool:
    before, after = match.string[: match.start()], match.string[match.end() :]
    if match[0] in ("dead", "tot", "death", "tod") and _A_NOUN_FOLLOWS.match(after):
        return False  # as in “dead centre”
    subject = _ENDS_IN_FILLER.sub("", before, count=1)
    if re.search(rf"\b{_VICTIM}$", subject) or re.match(rf" (?:der |das )?{_VICTIM}\b", after):
        return True
    # The subject may be left out after “and”, where it is not a limb or a weapon.
    is_left_out = re.search(r"(?:^|[,:–-]|\b(?:and|but|und))$", subject) or (
        _THEN.search(before) and match[0] == "dying"
    )
    return bool(is_left_out) and not _NO_VICTIM.search(subject)


def _clause_of(match: re.Match[str]) -> str:
    """Return the words around a match, as far as the next comma or “and”."""
    border = r",(?! \w+ rounds)|\b(?:and|but|und|aber)\b"
    before, after = match.string[: match.start()], match.string[match.end() :]
    return re.split(border, before)[-1] + match[0] + re.split(border, after)[0]


def _death(match: re.Match[str], earlier: str) -> Wound:
    """Return the death with its time, or nothing if that is unclear. `earlier` is the sentence before."""
    before, clause = match.string[: match.start()], _clause_of(match)
    for count in _ROUNDS.finditer(clause):
        is_its_time = _LEADS_TO_A_TIME.search(clause[: count.start()]) or re.match(
            " (?:later|später)", clause[count.end() :]
        )
        if is_its_time and not _OTHER_TIME.search(re.sub("later|später", "", _ROUNDS.sub("", clause))):
            return Wound(dies_in=_number(count))
    if _THEN.search(clause) or _LEADS_TO_A_TIME.search(_ROUNDS.split(before)[0]):
        counts = list(_ROUNDS.finditer(before)) or list(
            _ROUNDS.finditer(earlier if _THEN.match(before) else "")
        )
        if len(counts) == 1 and not _OTHER_TIME.search(_ROUNDS.sub("", match.string)):
            return Wound(dies_in=_number(counts[0]))
    if _AT_ONCE.search(clause) and not _OTHER_TIME.search(clause):
        return Wound(dead=True)
    is_timed = _OTHER_TIME.search(match.string) or _ROUNDS.search(match.string) or _THEN.match(before)
    return (
        UNHURT
        if is_timed or match[0] in ("die", "dying", "death", "tod", "verblutet", "bleeds to death")
        else Wound(dead=True)
    )


def _is_for_rounds(match: re.Match[str]) -> bool:
    """Whether it begins or ends after some rounds, which `out` and `prone` cannot say."""
    clause, before = _clause_of(match), match.string[: match.start()]
    return bool(_ROUNDS.search(clause) or (_THEN.search(clause) and _ROUNDS.search(before)))


def _number(count: re.Match[str]) -> int:
    return _NUMBERS.get(count["number"]) or int(count["number"])


def rounds_in(text: str) -> int | None:
    """Return the last number of rounds that the text names."""
    counts = list(_ROUNDS.finditer(plain_text(text)))
    return _number(counts[-1]) if counts else None
