"""Criticals with cases, such as “with helmet” and “without helmet”, and which case holds for a victim.

Tables call one piece of gear by many names. All of them stand for the same `piece`, so that the GM is asked
only once for each combatant.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from attrs import evolve

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import N_, _
from tracker.core.rules.wounds import UNHURT, Wound
from tracker.core.tables.model import Case, Entry

SHIELD = N_("shield")
_ARMOUR = N_("armour")
# Each piece with the words for it, and for the parts of the body that it covers.
_PIECES = {
    SHIELD: r"shield|schild|escudo",
    N_("face guard"): r"fac(?:e|ial)|nose|visor|gesicht\w*|visier|nasen\w*|nariz",
    N_("helmet"): r"helm\w*|head|skull|kopf\w*|yelmo|casco",
    N_("neck armour"): r"neck|throat|gorget|hals\w*|cuello",
    N_("arm armour"): r"(?:fore)?arms?|(?:vam)?brace\w*|wrist|elbow|bicep\w*|arm(?:sch|pan)\w+|braz\w+",
    N_("leg armour"): r"legs?|thigh|calf|shin|knee|greaves?|bein\w*|piernas?|grebas|muslo",
    N_("chest armour"): r"chest|breast\w*|ribs?|brust\w*|pecho|pectoral",
    N_("belly armour"): r"abdom\w*|belly|stomach|waist|hip|bauch\w*|cintura",
}
_ANY_ARMOUR = r"armou?r\w*|rüstung|armadura"
GEAR = (
    rf"(?:{_ANY_ARMOUR}|helm\w*|shield|greaves?|bracers?|\w+ protector|breastplate|gorget|visor"
    r"|(?:chain)?mail|\w+rüstung|\w*panzer|\w+schienen?|schild|halsberge|visier|kettenhemd)"
)
WITHOUT = (
    r"\b(?:without|w/o|no|not|none|otherwise|else|ohne|kein\w*|nicht|sonst|sin)\b|n't|\bno(?=greav|helm)"
)
_WITH = r"\bw/|\b(?:with|if|while|worn|wears?|has|an?|he|foe|is|mit|wenn|falls|con|si)\b"
# The lightest armour type that is more than skin or clothes.
LIGHTEST_ARMOUR = 5


def is_without(label: str) -> bool:
    return bool(re.search(WITHOUT, label.lower()))


def names_a_case(label: str) -> bool:
    """Tell “With helmet” or “Greaves” from a remark."""
    return bool(re.match(rf"{WITHOUT}|w/|(?:with|if|mit|wenn|con|si)\b|(?:\w+ )?{GEAR}\b", label.lower()))


def entry_with_cases(text: str, cases: Sequence[Case], otherwise: Wound = UNHURT) -> Entry:
    """Return the entry. Beside a lone case it gets the opposite one, with the wound `otherwise`."""
    if len(cases) == 1:
        opposite = _label(_gear_named(cases[0].label), worn=is_without(cases[0].label))
        cases = [*cases, Case(opposite, otherwise)]
    if len({case.label for case in cases if case.label}) < len(cases):
        raise Invalid(_("Each case needs a label of its own, as in “with helmet: +2h | without: +7h”."))
    return Entry(cases[0].wound, text, cases=tuple(cases))


def each_case(entry: Entry) -> dict[str, Entry]:
    """Return an entry with just one case for each label. An entry without cases stands under ""."""
    return {case.label: evolve(entry, wound=case.wound, cases=(case,)) for case in entry.cases} or {"": entry}


def with_wound(entry: Entry, label: str, wound: Wound) -> Entry:
    """Return the entry with another wound, which is that of the case with this label if it has cases."""
    cases = [evolve(case, wound=wound) if case.label == label else case for case in entry.cases]
    return evolve(entry, wound=cases[0].wound if cases else wound, cases=tuple(cases))


def case_called(entry: Entry, answer: str) -> Case:
    """Return the case with this number or label."""
    for number, case in enumerate(entry.cases, 1):
        if answer.lower() in (str(number), case.label.lower()):
            return case
    cases = ", ".join(f"{number} {case.label}" for number, case in enumerate(entry.cases, 1))
    raise Invalid(_("“{text}” is none of the cases: {cases}.", text=excerpt(answer), cases=cases))


@lru_cache(maxsize=1024)
def piece_of(entry: Entry) -> str:
    """Return the gear that tells the entry's cases apart, or "" unless one is with it and one without."""
    if sorted(is_without(case.label) for case in entry.cases) != [False, True]:
        return ""
    labels = sorted((case.label for case in entry.cases), key=is_without, reverse=True)
    pieces = [piece for label in labels if (piece := _piece_named(label))]
    own = next((piece for piece in pieces if piece != _ARMOUR), "")
    # Plain “armour” is that of the part which was hit.
    return own or (pieces and (_piece_in(entry.text.lower(), but=SHIELD) or _ARMOUR)) or ""


def known_case(entry: Entry, gear: str, shield: str) -> Case | None:
    """Return the case that holds for one with this `gear` and `shield` on the sheet, if any."""
    worn = {_piece_named(label): not is_without(label) for label in gear.split(",") if label.strip()}
    worn.setdefault(SHIELD, shield != "none")
    piece = piece_of(entry)
    return _case(entry, worn=worn[piece]) if piece and piece in worn else None


def assumed_case(entry: Entry, at: int) -> Case:
    """Return the case to take if nobody says: one in armour wears every piece of it."""
    piece = piece_of(entry)
    return (
        _case(entry, worn=at >= LIGHTEST_ARMOUR and piece in (*_PIECES, _ARMOUR)) if piece else entry.cases[0]
    )


def gear_with_answer(gear: str, entry: Entry, case: Case) -> str:
    """Return a sheet's gear so that it says which of the entry's cases holds, if gear can say that."""
    if not (piece := piece_of(entry)):
        return gear
    others = [label.strip() for label in gear.split(",") if label.strip() and _piece_named(label) != piece]
    name = _in_words(piece)
    return ", ".join([*others, _label(name, worn=False) if is_without(case.label) else name])


def gear_for(place: str, text: str) -> str:
    """Return what covers a place such as “head”, or else the part of the body that the text names."""
    return _in_words(_piece_named(place) if place else _piece_in(text.lower(), but=SHIELD) or _ARMOUR)


def _in_words(piece: str) -> str:
    return _(piece) if piece in (*_PIECES, _ARMOUR) else piece


def _case(entry: Entry, *, worn: bool) -> Case:
    return next(case for case in entry.cases if is_without(case.label) != worn)


def _label(gear: str, *, worn: bool) -> str:
    return _("with {gear}", gear=gear) if worn else _("without {gear}", gear=gear)


def _gear_named(label: str) -> str:
    return " ".join(re.sub(f"{WITHOUT}|{_WITH}|,", " ", label, flags=re.IGNORECASE).split())


def _piece_named(label: str) -> str:
    """Return the piece that a label names, or else its own words. Metal is a matter of its own."""
    words = _gear_named(label).lower()
    if re.search("met[aá]l", words):
        return words
    return _piece_in(words) or (_ARMOUR if re.search(_ANY_ARMOUR, words) else words)


def _piece_in(words: str, but: str = "") -> str:
    """Return the piece that the words name first."""
    found = ((re.search(rf"\b(?:{names})\b", words), piece) for piece, names in _PIECES.items())
    return min(((at.start(), piece) for at, piece in found if at and piece != but), default=(0, ""))[1]
