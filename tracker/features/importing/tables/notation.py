"""Converting imported cells to our notation. Any change beyond spelling gets a note for the user."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from attrs import evolve

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.strings import slug
from tracker.core.rules.wounds import parse_any_shorthand
from tracker.core.tables.cells import COMPOUND_SEVERITIES
from tracker.core.tables.formats.critical_sheet import format_entry, parse_entry
from tracker.core.tables.model import Entry
from tracker.core.tables.prose.doubts import mentions_death, missing_effects
from tracker.core.tables.spans import parse_span
from tracker.features.importing.formats.raw_table import RawTable

_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]+)?e\+0?[0-2]", re.IGNORECASE)
_FOOTNOTE_SIGNS = ("*", "†", "‡")
_WITH_FOOTNOTE = re.compile(rf"(f|[0-9]+ ?[a-z]{{0,2}}) ?[{''.join(_FOOTNOTE_SIGNS)}]+", re.IGNORECASE)
_TYPED = re.compile(r"([0-9]* ?[a-j])[ :-]*([^\W\d]+)", re.IGNORECASE)
_BEGINS_AS_SHORTHAND = re.compile(
    r"\+?[0-9]+(h|st|np|bl|p|dn|die)\b(?! [a-z]{4})|[0-9]*[∑∏π∫]", re.IGNORECASE
)
_MOST_SHORTHAND_WORDS = 16


def convert_attack(raw: RawTable, types: Mapping[str, str]) -> None:
    """Convert the cells of an attack table. `types` maps the group's lower-case letters to tables."""
    for row, texts in enumerate(raw.rows):
        for column, text in enumerate(map(str.strip, texts)):
            if "+" in text and _EXPONENT.fullmatch(text):
                if (hits := float(text.replace(",", "."))).is_integer():
                    cell = f"{hits:.0f}E"
                    note = _("The number “{text}” is read as {cell}.", text=excerpt(text), cell=cell)
                    raw.replace(row, column, cell, note)
            elif text.endswith(_FOOTNOTE_SIGNS) and (marked := _WITH_FOOTNOTE.fullmatch(text)):
                note = _("The sign for a footnote is passed over.")
                raw.replace(row, column, _mapped(marked[1], texts[0].strip(), types), note)
            elif types and column:
                raw.replace(row, column, _mapped(text, texts[0].strip(), types))


def _mapped(text: str, label: str, types: Mapping[str, str]) -> str:
    """Return the cell with the group's own type letter replaced by the name of its critical table."""
    if slug(label) in ("type", "typ"):
        return types.get(slug(text), text)
    match = _TYPED.fullmatch(text)
    # Only the rows F to J have criticals without hits. Elsewhere that is a word.
    if match and match[2].lower() in types and (text[0].isdigit() or label.upper() in COMPOUND_SEVERITIES):
        return f"{match[1]} {types[match[2].lower()]}"
    return text


def convert_critical(raw: RawTable, *, take_deaths: bool) -> None:
    """Convert the cells of a critical table, and note or take over what only their texts state."""
    for row, column, text in _results(raw):
        try:
            entry, notes = _entry(text)
        except Invalid as error:
            raw.reject(row, column, str(error))
            continue
        words = excerpt(entry.text)
        if take_deaths and (stated := missing_effects(entry)):
            entry = evolve(entry, wound=entry.wound + stated)
            sentence = (
                _("“{text}” is read as a death: {wound}.")
                if stated.lethal
                else _("“{text}” is read as: {wound}.")
            )
            notes.append(sentence.format(text=words, wound=stated))
        if not entry.wound and "|" not in text and re.search("[0-9∑∏π∫]", text) and entry.text:
            notes.append(_("“{text}” has no shorthand after a |, and so does no harm.", text=words))
        if not entry.wound.lethal and mentions_death(entry.text):
            notes.append(_("“{text}” may be a death, but is not taken as one. Check it.", text=words))
        raw.replace(row, column, format_entry(entry), " ".join(notes))


def _results(raw: RawTable) -> Iterator[tuple[int, int, str]]:
    """Yield the row, column and text of each cell right of a row's label, except repeats of the label."""
    for row, texts in enumerate(raw.rows):
        filled = [(column, " ".join(text.split())) for column, text in enumerate(texts) if text.strip()]
        if filled and parse_span(label := filled[0][1]):
            yield from ((row, column, text) for column, text in filled[1:] if text != label)


def _entry(cell: str) -> tuple[Entry, list[str]]:
    """Read a cell whose shorthand may follow its text without a bar. Return it with notes for the user."""
    text, bar, shorthand = cell.rpartition("|")
    if bar:
        return evolve(parse_entry(text + bar), wound=parse_any_shorthand(shorthand)), []
    try:
        return Entry(parse_any_shorthand(cell)), []
    except Invalid:
        if _BEGINS_AS_SHORTHAND.match(cell):
            raise
    words = cell.split()
    for start in range(max(1, len(words) - _MOST_SHORTHAND_WORDS), len(words)):
        if re.match(r"[-+(0-9∑∏π∫]", words[start]):
            with suppress(Invalid):
                if wound := parse_any_shorthand(" ".join(words[start:])):
                    entry = evolve(parse_entry(" ".join(words[:start]) + "|"), wound=wound)
                    return entry, [_("The end of the text is read as the wound {wound}.", wound=wound)]
    return parse_entry(cell), []
