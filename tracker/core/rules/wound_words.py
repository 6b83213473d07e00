"""A wound as the books word it, in English or German: “+12 hits, stunned 2 rounds, 3 hits/rnd, at -25”.

The words are turned into shorthand. What is not understood stays in the text, for its reader to refuse.
The patterns are strings, so that a fight in which nobody types such words never compiles them.
"""

import re

_NUMBERS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty",
        "einer zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn "
        "siebzehn achtzehn neunzehn zwanzig",
    )
    for number, word in enumerate(words.split(), 1)
} | {"a": 1, "next": 1, "eine": 1, "nächsten": 1, "nächste": 1}

NUMBER_WORD = "|".join(_NUMBERS)
ROUND = r"(?:rounds?|rnds?|rds?|(?:kampf)?runden?|kr)\b"
# A slash parts the wounds of several criticals, except in “3 hits/rnd”.
BETWEEN_WOUNDS = rf"(?i)/(?! ?{ROUND})"

_NUMBER = rf"[0-9]{{1,3}}(?![0-9])|(?:{NUMBER_WORD})\b"
_COUNT = f"(?P<n>{_NUMBER})"
_ROUNDS = rf"(?:(?:for|für) )?(?:(?:the|die) )?(?:next (?=[0-9]))?{_COUNT} ?{ROUND}\.?(?: lang)?"
_VALUE = r"(?P<value>[0-9]{1,4})(?![0-9])"
_HITS = r"(?:extra |concussion )?(?:hits?|hp|damage|treffer(?:punkte?)?|tp|schaden)"
_PER_ROUND = rf" ?(?:/ ?|(?:per|a|each|every|pro|je|jede) ){ROUND}"
_BLEEDS = r"(?:bleed(?:s|ing)?|blutet|blutung)"
_STUNNED = r"(?:stunned|stun|benommen|betäubt)"
_AND = r"(?:,| and| &| und| with| mit)? ?"
_UNABLE = (
    r"\(?(?:(?:is )?unable to parry|can ?not parry|can't parry|no parry"
    r"|(?:keine|ohne) parade|kann nicht parieren|unfähig zu parieren)\)?"
)
_NO_PARRY = rf"(?:{_STUNNED}(?:/|{_AND}))?{_UNABLE}"
_NO_COUNT = rf"(?!:? (?:{_NUMBER}) ?(?:{ROUND}|,|$)| for | für )"
_MUST_PARRY = r"(?:must parry|muss parieren)"
_HELPLESS = r"(?:down(?: and out)?|helpless|hilflos|kampfunfähig)"
_PENALTY = (
    rf"(?:(?:at|mit|abzug|malus) )?-{_VALUE}%?"
    r"(?: penalty| abzug| malus)?(?: (?:to|on) all \w+| auf alle(?:s| \w+))?"
)
_NEXT_BLOW = (
    r"(?:(?:to|on|for) )?(?:(?:your|the) )?next (?:swing|attack|roll|blow|strike|action)"
    r"|(?:auf|für) (?:deinen|den) nächsten (?:angriff|schlag|wurf)|for the attacker|für den angreifer"
)
_IN_ROUNDS = rf"(?:in|after|within|nach) {_COUNT}(?: ?{ROUND})?"
# A number without its unit, as in “stunned 2”. It must not be the beginning of the next part.
_NO_UNIT = rf"(?! ?(?:{_HITS}|{ROUND}|(?:h|bl|st|np|dn|die|p)\b|/)|\()"
_BARE = f":? ?{_COUNT}{_NO_UNIT}"

# The shorthand for each wording. A wording stands before those that are a part of it.
_WORDINGS = (
    ("{n}np", rf"{_STUNNED} {_ROUNDS}{_AND}{_UNABLE}{_NO_COUNT}"),
    ("{n}np", rf"{_ROUNDS} (?:of )?{_NO_PARRY}{_NO_COUNT}"),
    ("{n}np", rf"{_NO_PARRY} {_ROUNDS}"),
    ("{n}np", rf"kann {_ROUNDS} nicht parieren"),
    ("{n}np", rf"{_NO_PARRY}{_BARE}"),
    ("{n}p {n}(-{value})", rf"{_MUST_PARRY} {_ROUNDS} (?=at |mit ){_PENALTY}"),
    ("{n}p {n}(-{value})", rf"{_MUST_PARRY} {_PENALTY} {_ROUNDS}"),
    ("{n}p {n}(-{value})", rf"muss {_ROUNDS} {_PENALTY} parieren"),
    ("{n}p", rf"muss {_ROUNDS} parieren"),
    *(
        (f"{{n}}{unit}", wording)
        for unit, state in (("st", _STUNNED), ("p", _MUST_PARRY), ("dn", _HELPLESS))
        for wording in (rf"{state} {_ROUNDS}", rf"{_ROUNDS} (?:of )?{state}", rf"{state}{_BARE}")
    ),
    ("{n}die", rf"(?:dies|dead|death|stirbt|tot|tod) {_IN_ROUNDS}"),
    ("{value}bl", rf"(?:{_BLEEDS} (?:at |for |mit )?)?\+?{_VALUE}(?: ?(?:{_HITS}|h))?{_PER_ROUND}"),
    ("{value}bl", rf"{_VALUE} {_BLEEDS}(?!:? ?(?:{_NUMBER}){_NO_UNIT})"),
    ("{value}bl", rf"{_BLEEDS}:? ?\+?{_VALUE}(?: {_HITS})?"),
    ("+{value}h", rf"\+?{_VALUE} ?{_HITS}"),
    ("+{value}h", rf"{_HITS}:? ?\+?{_VALUE}"),
    ("{n}(-{value})", rf"{_PENALTY} {_ROUNDS}"),
    ("{n}(-{value})", rf"{_ROUNDS} {_PENALTY}"),
    ("(-{value})", rf"{_PENALTY}(?! ?\))"),
    ("(+{value})", rf"\+{_VALUE} (?:{_NEXT_BLOW})"),
    ("dead", r"(?:dies|dead|killed|stirbt|tot)(?: instantly| immediately| at once| sofort)?|sofort tot"),
    ("drop", r"drops? (?:\w+ )?weapon|disarmed|lässt (?:\w+ )?waffe fallen|entwaffnet"),
    ("break", r"(?:his |your |die |seine )?(?:weapon (?:breaks|is broken)|waffe (?:zer)?bricht)"),
    ("out", r"knocked out|unconscious|bewusstlos|bewußtlos|ohnmächtig"),
    ("prone", r"knocked (?:down|prone)|falls (?:down|prone)|(?:zu|am) boden|niedergeschlagen|liegend"),
)
# These only join the parts, or say what is plain anyway.
_JOINING = (
    r"\b(?:the|foe|opponent|target|he|she|it|is|takes|suffers|loses|fights|operates|acts|add|and|also|then"
    r"|der|gegner|er|sie|ist|wird|geht|erhält|erleidet|verliert|kämpft|hat|und)\b(?!')|[;&]|\.(?![0-9])"
)


def in_shorthand(text: str) -> str:
    """Return the text with each wording that is known replaced by its shorthand."""
    text = " ".join(text.lower().replace("’", "'").split())
    parts = []
    for shorthand, wording in _WORDINGS:
        pattern = rf"(?<![\w(+-])(?:{wording})(?!\w)"
        for found in re.finditer(pattern, text):
            numbers = found.groupdict()
            parts.append(shorthand.format(n=count_of(numbers.get("n", "0")), value=numbers.get("value")))
        text = re.sub(pattern, ",", text)
    return " ".join([*parts, re.sub(_JOINING, " ", text)]) if parts else text


def count_of(number: str) -> int:
    """Return the number for digits or for a `NUMBER_WORD`."""
    return _NUMBERS.get(number) or int(number)
