"""Reading from English or German prose that the victim dies, is knocked out or is knocked down.

Only what is said plainly counts: of the victim, without a condition, and at a clear time.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from tracker.core.rules.wounds import UNHURT, Wound, summed
from tracker.core.tables.prose.amounts import has_amounts
from tracker.core.tables.prose.conditions import unconditional_sentences
from tracker.core.tables.prose.times import (
    BEFORE_A_TIME,
    ROUNDS,
    begins_or_ends_later,
    is_at_once,
    rounds_until,
)
from tracker.core.tables.prose.words import (
    CLAUSE_BORDER,
    CLAUSE_END,
    THE_VICTIM,
    THING,
    clause_around,
    plain_text,
    sentences_in,
    text_before,
)

_FELLED = r"knocked|thrown|hurled|driven|sent|swept|falls|topples|drops(?= to| prone)"
_DOWN = r"(?:down|over|flat|prone|sprawling|to the (?:ground|floor)|off \w+ feet|on(?:to)? \w+ (?:back|face))"

# These name the victim themselves, as the object of what the blow does.
_DONE_TO = {
    "dead": rf"(?:kills?|killing|slays?|slaying|beheads?|decapitates?|tötet|tötest|enthauptet) {THE_VICTIM}"
    r"|(?:kills|killing) (?:instantly|outright)|instant (?:kill|death(?! to))|instantly fatal"
    # With its time, it is plain whoever the subject is.
    rf"|(?<!will )(?:kills|death|die|dying)(?= {BEFORE_A_TIME}{ROUNDS})",
    "out": rf"(?:knock(?:s|ed|ing)?|puts?|sends?|renders?) (?:{THE_VICTIM}|himself) "
    rf"(?:out(?! of)|unconscious|senseless|(?:in|into) a coma)|knock(?:s|ing)? out {THE_VICTIM}"
    rf"|schlägs?t {THE_VICTIM} (?:bewusstlos|ko)"
    r"|raubt (?:ihm|ihr|dem gegner) (?:das bewusstsein|die besinnung)",
    "prone": rf"(?:knock(?:s|ed|ing)?|throws?|sends?|sweeps?|blasts?|puts?) {THE_VICTIM} {_DOWN}"
    rf"|(?:knock(?:s|ing)? down|floors|drops) {THE_VICTIM}|causes {THE_VICTIM} to fall(?! back)"
    rf"|(?:wirfs?t|reißt|schleudert|schlägs?t|strecks?t) {THE_VICTIM} "
    rf"(?:zu boden|um{CLAUSE_END}|nieder|von den (?:beinen|füßen))",
}
# These kill, but only a time says when.
_DYING = (
    r"(?:(?<=will )|(?<='ll )|(?<=to ))die|dying|death|(?:bleed|choke|burn|freeze)s? to death|bleeds? out"
    r"|suffocates|to live|tod|sterben|verblutet|erstickt|zu leben"
)
# These need the victim as their subject.
_HAPPENS = {
    "dead": r"dies|expires|perishes|dead|killed|slain|lifeless|decapitated|beheaded"
    rf"|stirbt(?! ab\b)|verendet|(?:mause)?tot|getötet|enthauptet|{_DYING}",
    "out": r"knocked (?:out(?! of)|senseless)|unconscious|out cold"
    r"|(?:(?<=drops )|(?<=falls ))senseless|(?:pass|black)e?[sd] out"
    r"|down and out|(?<=he's )out(?= now| of it|$)"
    r"|faints|ko(?:'?d)?"
    r"|out(?= for (?:\w+ ){1,2}(?:minutes|hours?|days?|weeks?)| for the rest)|loses consciousness|comatose"
    r"|(?:in|into) (?:a (?:[\w-]+ ){0,2}coma|unconsciousness)|bewusstlos|besinnungslos|ohnmächtig"
    r"|in ohnmacht|(?:im|ins) koma|verliert (?:sofort )?(?:das bewusstsein|die besinnung)",
    "prone": rf"(?:{_FELLED}) {_DOWN}(?! dead)"
    r"|prone|floored|(?:lands|flat) on \w+ (?:back|face)|(?:landet|liegt) auf dem (?:rücken|bauch|hintern)"
    r"|(?:(?:falls|goes down)(?: hard)?|drops|has fallen|hits the (?:ground|floor)"
    rf"|stürzt|fällt (?:hin|um)){CLAUSE_END}"
    r"|zu boden|(?<=liegt )am boden|umgeworfen|niedergeworfen|niedergeschlagen"
    r"|von den (?:beinen|füßen) gerissen",
}
_ANY_FATE = rf"\b(?:{'|'.join([*_DONE_TO.values(), *_HAPPENS.values()])})\b"
# What may stand between the subject and those words.
_FILLER = (
    r"is|was|has|gets|will|be|lies|falls|drops|slips|sinks|slumps|collapses|lapses|topples|lands|goes|going"
    r"|then|now|also|quite|very|stone|left|over|down|knocked|rendered|before|to|the|ground|floor"
    r"|[a-z]+ly|instant|immediate|real|so|just|plain|again|sent"
    r"|ist|wird|hat|noch|fällt|geht|stürzt|liegt|sinkt|bricht|bleibt|sofort(?:iger)?|dann|danach|augenblicklich"
    rf"|auf der stelle|(?:für )?\w+ (?:minuten|stunden?|tage?|wochen?)"
    rf"|(?:{BEFORE_A_TIME})?{ROUNDS}(?: later| später| of agony)?"
)
# What denies or weakens all of its clause.
_HEDGE = (
    r"\b(?:not|no|never|nearly|almost|barely|may|might|could|would|should|or|like|wish\w*|thinks?|seem\w*"
    r"|looks|plays|feigns|must|maybe|perhaps|probably|possibly|practically|virtually|apparently|half(?! of)"
    r"|usually|often|sometimes|occasionally|rarely|meist\w*|oft|manchmal|selten"
    r"|(?:tr(?:y|ies|ied)|wants?) to|fail\w* to|enough to|takes? .* to|attempt\w*"
    r"|next (?:hit|blow|strike)|a little"
    r"|nicht|kein\w*|nie|fast|beinahe|oder|wie|könnte|kann|scheint|wäre|muss|vielleicht|wahrscheinlich"
    r"|nächste[rn]? (?:treffer|schlag|hieb))\b|n't"
)
# What makes a figure of speech of those words, or less than a fall.
_NOT_MEANT = r" (?:to (?!the (?:ground|floor))|\w+self|(?:on|to) (?:\w+ )?knees?|on \w+ feet|in the water)"
# “Dead” is then an adjective, as in “dead centre”.
_A_NOUN_FOLLOWS = (
    r" (?!(?:in|after|within|is|as a|um|zu|zusammen|nach|and|und|before|[a-z]+ly|at|on|from|follows|comes"
    r"|occurs|tritt|now|anyway|forever|already|for|to)\b|[0-9])\w"
)
# One who dies after some rounds does not fight on meanwhile if his sentence has this.
_LIES_DYING = (
    r"\b(?:inactiv\w+|immobile|incapac\w+|unmoving|rounds of (?:coma|helpless)|bricht zusammen|regungslos)"
    r"|(?:^down|\bdrops(?: immediately| now)?"
    r"|(?:\bis|'s|goes) (?:down(?: hard)?|helpless|paraly[sz]ed))(?:,| and)"
)
# A thing, and then the pronoun of its gender.
_GERMAN_THING = r"\b(?:schild|helm|speer|dolch)\b.*\ber\b|\b(?:waffe|klinge|axt)\b.*\bsie\b"


def fate_in(text: str) -> Wound:
    """Return the death, knock-out and knock-down that the text states plainly. There may be none."""
    if not any(re.search(_ANY_FATE, sentence) for sentence in sentences_in(plain_text(text))):
        return UNHURT  # most texts are spared the slower reading
    fates, sentences = [], unconditional_sentences(text)
    for place, (earlier, sentence) in enumerate(pairwise(["", *sentences])):
        if death := _statement("dead", sentence, earlier):
            fates.append(_death(death, earlier, sentences[place + 1 :]))
        fates += [
            Wound(out=fate == "out", prone=fate == "prone")
            for fate in ("out", "prone")
            if (found := _statement(fate, sentence, earlier)) and not begins_or_ends_later(found)
        ]
    deaths = {fate.dies_in for fate in fates if fate.lethal}
    if deaths == {0}:
        return Wound(dead=True)
    total = summed(fates)
    return Wound(prone=total.prone, out=total.out, dies_in=total.dies_in)


def _death(match: re.Match[str], earlier: str, later: Sequence[str]) -> Wound:
    """Return the death, unless its time is unclear. `earlier` and `later` are the sentences around it."""
    rounds = rounds_until(match, earlier)
    if rounds != 0:
        return Wound(dies_in=rounds or 0, out=bool(rounds and re.search(_LIES_DYING, match.string)))
    # “Foe dies. It takes 3 rounds.”
    may_be_timed_later = any(re.search(ROUNDS, sentence) and not has_amounts(sentence) for sentence in later)
    needs_a_time = re.fullmatch(_DYING, match[0]) or may_be_timed_later
    return Wound(dead=is_at_once(match) or not needs_a_time)


def _statement(fate: str, sentence: str, earlier: str) -> re.Match[str] | None:
    """Return where the sentence says that the victim meets this fate. `earlier` is the sentence before."""
    done = re.finditer(rf"\b(?:{_DONE_TO[fate]})\b(?!'s)(?! (?:\w+ )?{THING})", sentence)
    happens = re.finditer(rf"\b(?:{_HAPPENS[fate]})\b", sentence)
    found = [*done, *(match for match in happens if _is_of_the_victim(match, fate))]
    return next((m for m in found if _is_meant(m) and not _may_be_a_thing(m, fate, earlier)), None)


def _is_meant(match: re.Match[str]) -> bool:
    before, after = clause_around(match)
    if match[0] in ("dead", "tot", "death", "tod") and re.match(_A_NOUN_FOLLOWS, after):
        return False
    return not (re.search(_HEDGE, f"{before} {after}".replace("in half", "")) or re.match(_NOT_MEANT, after))


def _may_be_a_thing(match: re.Match[str], fate: str, earlier: str) -> bool:
    """Whether “it”, or a German “er” that falls, may stand for a shield or the like that came before."""
    before = f"{earlier} {text_before(match)}"
    if re.search(r"\bit\b", " ".join([*clause_around(match)[0].split()[-2:], match[0]])):
        return bool(re.search(THING, re.sub(r"\byou\b", "", before)))
    return fate == "prone" and bool(re.search(_GERMAN_THING, before))


def _is_of_the_victim(match: re.Match[str], fate: str) -> bool:
    before, after = clause_around(match)
    if match[0] in ("death", "tod"):
        before = re.sub(r"\bder $", "", before)
    subject = _without_last_fillers(before).strip()
    if named := re.search(rf"\b{THE_VICTIM}$", subject):
        # “A bareheaded foe” is only some victims.
        return named[0] in ("he", "him") or not _without_last_fillers(subject[: named.start()])
    if re.match(rf" {THE_VICTIM}\b", after):  # nach 3 Runden stirbt er
        return not subject
    if subject:  # foe reels for 3 rounds then dies
        goes_on = re.search(r"\b(?:then|before)\b", before.removeprefix(subject))
        return bool(goes_on and re.match(rf"{THE_VICTIM} ", subject) and not re.search(THING, subject))
    return _goes_on_about_the_victim(match, fate)


def _without_last_fillers(words: str) -> str:
    """Return “he” for “he'll be quite”."""
    return re.sub(rf"(?:(?<![\w'])(?:{_FILLER})(?!\w)|'ll|(?<=he)'s|\s)*$", "", words, count=1)


def _goes_on_about_the_victim(match: re.Match[str], fate: str) -> bool:
    """Whether a clause without a subject has the victim for one, as in “Foe reels and dies”."""
    *clauses, _own = (clause.strip() for clause in re.split(CLAUSE_BORDER, text_before(match)))
    for clause in reversed(clauses):
        if re.search(rf"^(?:{THE_VICTIM} |stunned|benommen)|\bhe\b", f"{clause} "):
            return not re.match("her ", clause)
        if re.search(THING, re.sub(r"\b(?:in|into|on|to|with) .*", "", clause)):
            return False
    return fate != "prone" or not any(clauses)
