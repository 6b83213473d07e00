"""When the fate that a critical's words state comes about."""

import re

from tracker.core.rules.wound_words import NUMBER_WORD, ROUND, count_of
from tracker.core.tables.prose.words import clause_of, plain_text, text_before

_ADJECTIVE = rf"(?!(?:few|couple|dozen|number|to|or|bis|oder|paar|{NUMBER_WORD})\b)[a-zäöüß]+,? "
# A number of rounds, as in “3 rnds” or “four long, loud rounds”.
ROUNDS = rf"(?<![-/])\b(?P<number>[1-9][0-9]{{0,2}}|(?:{NUMBER_WORD})\b) ?(?:{_ADJECTIVE}){{0,2}}?{ROUND}"
BEFORE_A_TIME = r"\b(?:in|after|within|at the end of|nach|binnen|innerhalb(?: von)?) (?:the |der )?"
_OTHER_TIME = (
    r"\b(?:seconds?|minutes?|mins?|hours?|hrs?|days?|weeks?|months?|years?|slow\w*|soon|eventually|later"
    r"|shortly|rounds?|turns|tomorrow|(?:to)?night|dawn|(?:after|end of) the (?:fight|battle)|infection"
    r"|sekunden?|minuten?|stunden?|tag(?:en?)?|wochen?|langsam\w*|bald|später|\w*runden?|morgen)\b"
    r"|[0-9] ?[-–] ?[0-9]|[0-9][dw][0-9]"
)
_GOES_WITH_ROUNDS = r"later|später|slowly|langsam|(?:per|a|each|pro) (?:round|runde)"
AT_ONCE = r"\b(?:instant\w*|immediate\w*|at once|outright|sofort\w*|augenblicklich|auf der stelle)\b"
_MANNER = (
    r"(?:\w+ ){0,2}(?:agony|pain|heap|pool|spray|flames|shock|silence|style|half|two|instant|flash|place"
    r"|qualen|schmerzen|nu)\b"
)
# A time in words that are not known, as in “by morning”. “In agony” and “before he lands” are none.
_UNKNOWN_TIME = (
    rf"\b(?:in|after|within|by|until|nach|im|binnen|innerhalb|bis) (?!{_MANNER}|(?:the|your) )"
    r"|\b(?:at the end|am ende)\b"
    r"|\bbefore (?!(?:he|she|it|his|her|you|your|the|\w+ing)\b)"
)
_THEN = r"\b(?:then|before|dann|danach|bevor)\b"


def rounds_in(text: str) -> int | None:
    """Return the last number of rounds that the text names."""
    counts = list(re.finditer(ROUNDS, plain_text(text)))
    return count_of(counts[-1]["number"]) if counts else None


def rounds_until(death: re.Match[str], earlier: str) -> int | None:
    """Return 0 for a death at once, and None if its time is unclear. `earlier` is the sentence before."""
    sentence, before = death.string, text_before(death)
    clause = clause_of(death)
    follows = re.search(_THEN, clause) or re.search(r"\bthen \w+ and $", before)
    if own := _own_count(clause):
        # “Stunned for 2 rounds, then dies in 3” may mean 3 or 5.
        adds_up = follows and re.search(ROUNDS, sentence[: sentence.index(clause)] + clause[: own.start()])
        return None if adds_up else count_of(own["number"])
    if (follows or re.search(BEFORE_A_TIME + ROUNDS, before)) and (count := _count_before(death, earlier)):
        return count_of(count["number"])
    if re.search(AT_ONCE, clause) and not re.search(_OTHER_TIME, clause):
        return 0
    is_timed = re.search(_OTHER_TIME, sentence) or re.search(ROUNDS, sentence) or re.match(_THEN, before)
    return None if is_timed or re.search(_UNKNOWN_TIME, clause) else 0


def is_at_once(match: re.Match[str]) -> bool:
    return bool(re.search(AT_ONCE, clause_of(match)))


def begins_or_ends_later(match: re.Match[str]) -> bool:
    """Whether a knock-out or a knock-down is delayed or lasts some rounds, which a wound cannot say."""
    clause, before = clause_of(match), text_before(match)
    return bool(
        re.search(rf"{ROUNDS}|\b(?:rounds|runden|later|später|eventually|soon|bald)\b", clause)
        or re.search(rf"{BEFORE_A_TIME}(?:\w+ ){{1,2}}(?:{_OTHER_TIME})", clause.replace("in a coma", ""))
        or (re.search(_THEN, clause) and re.search(ROUNDS, before))
    )


def _own_count(clause: str) -> re.Match[str] | None:
    """Return the rounds of “in 3 rounds”, “3 rounds later” or “next round”, if there is no other time."""
    if re.search(_OTHER_TIME, re.sub(f"{ROUNDS}|{_GOES_WITH_ROUNDS}", "", clause)):
        return None
    for count in re.finditer(ROUNDS, clause):
        before, after = clause[: count.start()], clause[count.end() :]
        if (
            re.search(f"{BEFORE_A_TIME}$", before)
            or re.match(" (?:later|später|to live|zu leben)", after)
            or (count["number"] in ("next", "nächste") and re.search("(?:dies|stirbt) $", before))
        ):
            return count
    return None


def _count_before(death: re.Match[str], earlier: str) -> re.Match[str] | None:
    """Return the rounds of “reels for 3 rounds, then dies”, if there is no other time."""
    before = text_before(death)
    counts = list(re.finditer(ROUNDS, before))
    if not counts and re.match(_THEN, before):
        counts = list(re.finditer(ROUNDS, earlier))
    has_other_time = re.search(_OTHER_TIME, re.sub(ROUNDS, "", death.string))
    return counts[0] if len(counts) == 1 and not has_other_time else None
