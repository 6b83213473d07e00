"""Turning the fields that a file has for a critical, such as `stunned` or `die`, into our shorthand."""

import re
from collections.abc import Mapping, Sequence

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import _, ngettext
from tracker.core.base.strings import plain_dashes
from tracker.core.rules.wounds import parse_any_shorthand
from tracker.core.tables.cases import entry_with_cases, gear_for
from tracker.core.tables.formats.critical_sheet import format_entry
from tracker.core.tables.model import Case
from tracker.core.tables.prose.conditions import gear_in_condition
from tracker.features.importing.formats.fields import FATES, field_of, is_duration, is_no, is_yes

Fields = Mapping[str, str]

_UNITS = {"hits": "h", "bleed": "bl", "stunned": "st", "no_parry": "np", "must_parry": "p"}
EFFECTS = (*_UNITS, *FATES, "penalty", "penalty_rounds", "bonus", "shorthand", "condition")
_TIMED = r"([-+]?[0-9]+) ?[x×] ?([0-9]+)"  # -15x3 is -15 for three rounds
_PAIR = r"([^\W\d][\w/]*) ?[:;=] ?([-+]?[0-9]+(?:x[0-9]+)?)"
_LONGER_THAN_A_FIGHT = 100  # rounds


class Effects:
    """Reads the effects of one table. It needs all cells, because only they show what a 0 or a 1 means."""

    def __init__(self, cells: Sequence[Fields]) -> None:
        def numbers(*fields: str) -> list[int]:
            values = (value for cell in cells for key, value in cell.items() if field_of(key) in fields)
            return [number for value in values if (number := _number(value)) is not None]

        deaths = numbers("dies_in")
        survivable = len(cells) - len(deaths)
        self._zero_kills = min(deaths, default=0) < 0 or deaths.count(0) < survivable
        self._counts_rounds = {field: max(numbers(field), default=0) > 1 for field in ("dead", "down")}

    def cell(self, text: str, fields: Fields, cases: Mapping[str, Fields]) -> str:
        """Return `text | shorthand` with the cases, or the text alone if no field has an effect."""
        if alternative := _alternative(fields):
            # It is what happens without cover. One that is only a fate comes on top of the amounts.
            only_fates = all(field_of(key) in FATES for key in alternative)
            other = _overlaid(fields, alternative) if only_fates else alternative
            labels = [_("case {n}", n=n) for n in (1, 2)]
            if cover := condition_of(fields) or gear_in_condition(text):
                gear = gear_for(cover, text)
                labels = [_("with {gear}", gear=gear), _("without {gear}", gear=gear)]
            cases = dict(zip(labels, (fields, other), strict=True))
            fields = {}
        if cases:
            own = {label: self.shorthand(_overlaid(fields, case)) for label, case in cases.items()}
            return cell_with_cases(text, own, self.shorthand(fields))
        shorthand, sentence = self.read(fields)
        text = f"{text} {sentence}".strip()
        has_effects = any(field_of(key) in EFFECTS for key in fields)
        # A text without a bar may end in its shorthand.
        return f"{text} | {shorthand or '-'}" if has_effects and (shorthand or sentence or not text) else text

    def shorthand(self, cell: Fields) -> str:
        """Return the cell's amounts and fates, whatever their condition."""
        return self.read({key: value for key, value in cell.items() if field_of(key) != "condition"})[0]

    def read(self, cell: Fields) -> tuple[str, str]:
        """Return the cell's shorthand, and a sentence for its text if it has a condition."""
        amounts = {field_of(key): (key, value) for key, value in cell.items() if value}
        if "dead" in amounts and (duration := next(filter(is_duration, cell), "")) and cell[duration]:
            amounts.setdefault("dies_in", (duration, cell[duration]))  # "fatal": true, "rounds": 6
        for field in ("penalty", "bonus"):
            if field in amounts and (timed := re.fullmatch(_TIMED, amounts[field][1])):
                key = amounts[field][0]
                amounts |= {field: (key, timed[1]), f"{field}_rounds": (key, timed[2])}
        words = [
            f"{number}{unit}" for field, unit in _UNITS.items() if (number := _amount(amounts, field)) > 0
        ]
        if penalty := _amount(amounts, "penalty"):
            words.append(f"{max(0, _amount(amounts, 'penalty_rounds')) or ''}(-{abs(penalty)})")
        if (bonus := _amount(amounts, "bonus")) > 0:  # below 0, shorthand would make it the victim's
            words.append(f"({bonus:+})")
        words += [amounts["shorthand"][1]] if "shorthand" in amounts else []
        fates = self._fates(amounts)
        if not (condition := condition_of(cell)):
            return " ".join([*words, *fates]), ""
        # Even without fates, since one that only its text states must be left to the GM too.
        # The reader of criticals must know these words in every language, or it applies the fates.
        sentence = _("If it applies ({condition}): {fates}.") if fates else _("If it applies ({condition}).")
        return " ".join(words), sentence.format(condition=condition, fates=", ".join(fates.values()))

    def _fates(self, amounts: Mapping[str, tuple[str, str]]) -> dict[str, str]:
        """Return the shorthand of each fate, with the same in words."""
        timed, dead = amounts.get("dies_in", ("", ""))[1], _amount(amounts, "dead")
        rounds = _amount(amounts, "dies_in")
        if (
            dead > 0
            and (self._counts_rounds["dead"] or _ends_in_rounds(amounts["dead"][1]))
            and not is_yes(amounts["dead"][1])
        ):
            dead, rounds = 0, dead
        if is_yes(timed) or (dead > 0 and rounds <= 0) or (self._zero_kills and _number(timed) == 0):
            return {"dead": _("dead")}
        fates = {}
        if rounds > 0:
            fates[f"{rounds}die"] = ngettext("dies in {n} round", "dies in {n} rounds", rounds)
        down = _amount(amounts, "down")
        for_good = down > 0 and (down >= rounds > 0 or (down == 1 and not self._counts_rounds["down"]))
        if (
            for_good
            or down >= _LONGER_THAN_A_FIGHT
            or _amount(amounts, "out") > 0
            or is_yes(amounts.get("down", ("", ""))[1])
        ):
            fates["out"] = _("unconscious")
        elif down > 0:
            fates[f"{down}dn"] = _("helpless")
        if _amount(amounts, "prone") > 0:
            fates["prone"] = _("prone")
        return fates


def cell_with_cases(text: str, cases: Mapping[str, str], otherwise: str = "") -> str:
    """Return a cell with each case's shorthand under its label. `otherwise` holds beside a lone case."""
    own = [
        Case(" ".join(re.sub("[:|]", " ", label).split()), parse_any_shorthand(shorthand))
        for label, shorthand in cases.items()
    ]
    return format_entry(entry_with_cases(text, own, parse_any_shorthand(otherwise)))


def _overlaid(fields: Fields, case: Fields) -> Fields:
    replaced = set(map(field_of, case))
    return {**{key: value for key, value in fields.items() if field_of(key) not in replaced}, **case}


def _alternative(cell: Fields) -> Fields:
    """Return the fields of a second case that one value holds, as in `hits:3;stunned:2`."""
    values = (value for key, value in cell.items() if field_of(key) == "condition")
    pairs = (pair for value in values for pair in re.findall(_PAIR, value))
    return {key: value for key, value in pairs if field_of(key) in EFFECTS}


def condition_of(cell: Fields) -> str:
    """Return the cell's conditions in words. A bare number or yes needs its key, as in “chance 20”."""
    given = [
        (key, value)
        for key, value in cell.items()
        if field_of(key) == "condition" and not (is_no(value) or _alternative({key: value}))
    ]
    return ", ".join(
        f"{key} {value}" if is_yes(value) or value[0].isdigit() else value for key, value in given
    )


def _amount(amounts: Mapping[str, tuple[str, str]], field: str) -> int:
    """Return a field's number, which is 1 for a yes and 0 if it is missing."""
    key, value = amounts.get(field, ("", ""))
    if (number := _number(value)) is not None:
        return number
    if is_yes(value) or is_no(value):
        return int(is_yes(value))
    raise Invalid(_("“{text}” under {key} is not a whole number.", text=excerpt(value), key=excerpt(key)))


def _ends_in_rounds(text: str) -> bool:
    return is_duration(text.lstrip("0123456789"))


def _number(text: str) -> int | None:
    """Read a number, which may have its unit: `2 rounds`, `3/rnd`."""
    match = re.fullmatch(r"([-+]?[0-9]{1,30})(?:[.,]0+)? ?(?:/|per |pro )?(.*)", plain_dashes(text))
    return int(match[1]) if match and (not match[2] or is_duration(match[2])) else None
