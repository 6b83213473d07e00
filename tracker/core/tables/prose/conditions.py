"""Whether what a critical's words say depends on something, such as a helmet or a roll."""

import re

from tracker.core.tables.prose.words import VICTIM, plain_text, sentences_in

_GEAR = (
    r"(?:helm\w*|armou?r\w*|shield|greaves|breastplate|gorget|visor|(?:chain)?mail"
    r"|\w*rüstung|\w*panzer|schild|halsberge|visier|kettenhemd)"
)
# “Without a sound” is no condition.
_TRIFLE = r"(?:\w+ ){0,3}(?:sound|word|whimper|cry|sigh|fuss|warning|delay|doubt|laut|wort|ton|schrei)\b"
# These may qualify any sentence of the text.
_CONDITION = "|".join(
    [
        r"\b(?:if|unless|otherwise|else|chance|except|provided|assuming|barring|lacking|in case)\b|%",
        r"\bdepend\w+ on\b",
        r"\b(?:wenn|sonst|ansonsten|andernfalls|sofern|außer|es sei denn|vorausgesetzt)\b",
        r"(?:^|[.,;:(!] ?)falls (?!(?:down|over|flat|to|prone|dead|unconscious|in|into|on|back\w*|and)\b)\w",
        r"\bfalls (?:er|sie|es|der|das|kein\w*)\b",
        rf"\b(?:without|ohne) (?!{_TRIFLE})|\bw/",
        # What the victim wears
        r"(?:^|[.;!] )(?:no|with|mit|bei|kein\w*) [\w ]{1,30}:",
        rf"\b(?:with|no|wear\w*|mit|bei|kein\w*|trägt) (?:\w+ ){{0,3}}{_GEAR}",
        r"\b(?:in|against|vs|gegen|bei) (?:leather|plate|chain|cloth|leder|platte|kette|stoff)\b",
        rf"\bin (?:\w+ )?armou?r|{_GEAR} ?:",
        r"\b(?:un(?:helm|armou?r|protect|shield)\w+|bare-?headed|helm\w*less)",
        r"\b(?:untreated|unhealed|unbehandelt|unge(?:rüstet|schützt|panzert)\w*|barhäuptig\w*)\b",
        # A roll, and what spares the victim
        r"\b(?:rr|ww|resist\w*|saving throw|roll (?:again|a|of|\w*[0-9]+)|widerstandswurf|würf(?:le|elt))\b",
        r"\b(?:on|upon) (?:a )?(?:fail\w+|success|[0-9]+)\b|\b(?:failing|failure:|missling\w+|misslung\w+)",
        r"\b(?:negates?|prevents? (?:this|it|that)|reduces? (?:this|it|that)|saves? (?:him|her|foe))\b",
        r"\b(?:can (?:be saved|stop|save|prevent)|verhindert (?:das|dies)|rettet (?:ihn|sie))\b",
        r"\b(?:tourniquet|first aid|verband|erste hilfe)\b",
        # A question, and a condition that only the order of its words shows
        r"\?",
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
# These are no conditions in themselves, but one that is worded unusually is likely to have them.
_HINT = (
    rf"\b(?:{_GEAR}|rolls?|heal\w*|aid|saves?|instead|only|against"
    rf"|gegen|wurf|heil\w+|stattdessen|nur)\b|{_RESERVATION}"
)


def has_condition(text: str) -> bool:
    return bool(re.search(_CONDITION, plain_text(text)))


def hints_at_condition(text: str) -> bool:
    return bool(re.search(_HINT, plain_text(text)))


def unconditional_sentences(text: str) -> list[str]:
    """A condition casts doubt on what follows. On what came before too, unless it is the attacker's."""
    sentences = sentences_in(plain_text(text))
    conditions = list(filter(has_condition, sentences))
    if not all(map(_is_the_attackers, conditions)):
        return []
    before = sentences[: sentences.index(conditions[0])] if conditions else sentences
    return [sentence for sentence in before if not re.search(_RESERVATION, sentence)]


def _is_the_attackers(sentence: str) -> bool:
    mentions_the_victim = re.search(rf"\b{VICTIM}\b(?!'s)|{_GEAR}|instead|only|nur\b", sentence)
    return bool(re.search(r"\b(?:your?|weapon|du|dein\w*|waffe)\b", sentence)) and not mentions_the_victim
