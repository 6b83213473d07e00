"""A combatant in one line: `Orc chief, level 7, 115 hits, AT 14(25), battle axe 105`."""

import re
from collections.abc import Iterator

from tracker.core.base.errors import excerpt
from tracker.core.base.language import N_, _
from tracker.core.base.limits import LONGEST_TEXT
from tracker.core.base.strings import plain_dashes, printable
from tracker.core.fight.names import singular
from tracker.features.importing.combatants.answers import Vocabulary
from tracker.features.importing.combatants.attack_text import split_attacks
from tracker.features.importing.combatants.cell_values import ARMOURS, MARKS, is_word_for
from tracker.features.importing.combatants.columns import (
    MISSILE,
    NUMBER_KEYS,
    SWITCH_KEYS,
    Column,
    column_of,
    headings_for,
)
from tracker.features.importing.combatants.rows import Cell, Row

EXAMPLE_LINE = N_("Orc chief, level 7, 115 hits, AT 14(25), battle axe 105")

_LONGEST_LABEL = 3  # words


def _labels(*keys: str) -> str:
    """Return a pattern for every heading of these values, the longest first."""
    words = {word for key in keys for word in headings_for(key)} - {"St"}  # that is also a sting
    spellings = (re.escape(word).replace(r"\ ", "[ /(]?") for word in sorted(words, key=len, reverse=True))
    return rf"(?P<label>{'|'.join(spellings)})"


_NO_LETTER_BEFORE, _NO_LETTER_AFTER = r"(?<![^\W\d])", r"(?![^\W\d])"
_NUMBER = rf"[-+]?[0-9]+(?:[-.,][0-9]+)?(?-i:[A-H])?(?!\w)[{MARKS}]*"
_ARMOUR = rf"(?:(?:{'|'.join(ARMOURS)})[ /]?)?"
# `level 7`, `AT RL/11`, `AT 14(25)`
_LABEL_FIRST = re.compile(
    rf"{_NO_LETTER_BEFORE}{_labels(*NUMBER_KEYS, 'at_db', 'count')}\)?[.:=]* ?"
    rf"(?P<value>{_ARMOUR}{_NUMBER}(?: ?\([^)]*\)|/[-+]?[0-9]+(?!\w))?)",
    re.IGNORECASE,
)
# `115 hits` or `7th level`, unless the label has its own number behind it.
_VALUE_FIRST = re.compile(
    r"(?<![\w.])(?P<value>[-+]?[0-9]+(?:[-.,][0-9]+)?)(?:st|nd|rd|th|\.)?[- ]?"
    rf"{_labels('level', 'hits', 'db', 'power_points', 'experience')}{_NO_LETTER_AFTER}(?![.:=]* ?{_NUMBER})",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"(?:[;|·]|,|\. (?=\D))(?![^(]*\))")
_NOTES = re.compile(rf"[,;.] *{_labels('notes')}:(?P<value>.*)", re.IGNORECASE)
_COUNTED = re.compile(r"(?P<count>[0-9]{1,4}) ?[x×]? (?P<name>.+)")


def is_combatant_line(text: str) -> bool:
    """Return whether the text gives values, and is not merely a name such as `Guard at 3`."""
    found = len(_LABEL_FIRST.findall(text[:LONGEST_TEXT])) + len(_VALUE_FIRST.findall(text[:LONGEST_TEXT]))
    return found > 1 or bool(found and (_SEPARATOR.search(text) or _VALUE_FIRST.search(text)))


def line_row(place: str, line: str, vocabulary: Vocabulary) -> Row:
    """Read a line. Its first words that are no value are the name, and may begin with a number."""
    text = " ".join(printable(line[:LONGEST_TEXT].replace("\t", ";")).split())
    cells, mistakes = [], []
    if len(line) > LONGEST_TEXT:
        text, mistakes = "", [_("This can have at most {limit} characters.", limit=LONGEST_TEXT)]
    if notes := _NOTES.search(text):
        cells.append(Cell(notes["label"], Column("notes"), notes["value"].strip()))
        text = text[: notes.start()]
    values, rest = _take_numbers(text)
    name, *parts = [part for part in map(_trimmed, _SEPARATOR.split(rest)) if part] or [""]
    if any(one.ob and vocabulary.codes.meaning(one.words).is_spelled_out for one in split_attacks(name)):
        name, parts = "", [name, *parts]  # the line has a weapon, and no name
    cells += [*values, *_name_cells(name)]
    for number, part in enumerate(parts[: MISSILE - 1], 1):
        if cell := _cell(part, number, vocabulary):
            cells.append(cell)
        else:
            sentence = _("“{text}” is not understood. If it is a note, put “notes:” before it, at the end.")
            mistakes.append(sentence.format(text=excerpt(part)))
    row = Row(place, cells, vocabulary)
    row.mistakes += mistakes
    row.shield_in_db = bool(row.shield_in_db)  # in a line, `shield: yes` means what `shield` does
    return row


def _take_numbers(text: str) -> tuple[list[Cell], str]:
    """Return the numbers that have a label, and the text with separators in their places."""
    cells, rest = [], ""
    while matches := [match for form in (_LABEL_FIRST, _VALUE_FIRST) if (match := form.search(text))]:
        match = min(matches, key=re.Match.start)
        if column := column_of(match["label"]):
            cells.append(Cell(match["label"], column, match["value"]))
        before, text = text[: match.start()], text[match.end() :]
        if before.count("(") > before.count(")"):  # Orc (level 7, 115 hits)
            before, text = "".join(before.rsplit("(", 1)), text.replace(")", ";", 1)
        rest += before + ";"
    return cells, rest + text


def _trimmed(part: str) -> str:
    part = part.strip(" :.")
    return part[:-1].strip() if plain_dashes(part).endswith(" -") or plain_dashes(part) == "-" else part


def _name_cells(name: str) -> Iterator[Cell]:
    if match := _COUNTED.fullmatch(name):
        yield Cell("", Column("count"), match["count"])
        name = singular(match["name"], int(match["count"]))
    yield Cell("", Column("name"), name)


def _cell(part: str, number: int, vocabulary: Vocabulary) -> Cell | None:
    """Understand a part such as `leader`, `large`, `shield: full`, `OB 83bs` or `battle axe 105`."""
    column = column_of(part) if not any(map(str.isdigit, part)) else None
    if column and column.key in SWITCH_KEYS:
        return Cell(part, column, "yes")
    if column == Column("shield") or part.casefold() in ("with shield", "mit schild"):
        return Cell("", Column("shield"), "normal")
    for key in ("size", "shield"):
        if len(part) > 2 and is_word_for(key, part):
            return Cell("", Column(key), part)
    words = part.replace(":", ": ", 1).split()
    for length in range(min(_LONGEST_LABEL, len(words) - 1), 0, -1):
        label, value = " ".join(words[:length]).rstrip(":"), " ".join(words[length:])
        if not any(map(str.isdigit, label)) and (column := column_of(label)):
            if column.weapon:
                column = Column("name", number + (MISSILE if column.weapon >= MISSILE else 0))
            return Cell(label, column, value)
    attacks = split_attacks(part)
    if any(attack.ob and attack.words for attack in attacks) or vocabulary.codes.meaning(part).table:
        return Cell("", Column("name", number), part)
    return None
