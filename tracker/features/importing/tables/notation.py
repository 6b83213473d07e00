"""Converting imported cells to our notation. Any change beyond spelling gets a note for the user."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.strings import slug
from tracker.core.rules.wounds import parse_any_shorthand
from tracker.core.tables.cases import entry_with_cases, names_a_case
from tracker.core.tables.cells import COMPOUND_SEVERITIES
from tracker.core.tables.formats.critical_sheet import format_effects, format_entry, parse_entry
from tracker.core.tables.formats.sheets import first_text
from tracker.core.tables.model import Case, Entry
from tracker.core.tables.prose.doubts import as_worded
from tracker.core.tables.spans import parse_span
from tracker.features.importing.formats.raw_table import RawTable

_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]+)?e\+0?[0-2]", re.IGNORECASE)
_FOOTNOTE_SIGNS = ("*", "†", "‡")
_WITH_FOOTNOTE = re.compile(rf"(f|[0-9]+ ?[a-z]{{0,2}}) ?[{''.join(_FOOTNOTE_SIGNS)}]+", re.IGNORECASE)
_TYPED = re.compile(r"([0-9]* ?[a-j])[ :-]*([^\W\d]+)", re.IGNORECASE)
_WITH_CRITICAL = re.compile("[0-9]+ ?[A-E].*")
_BEGINS_AS_SHORTHAND = re.compile(
    r"\+?[0-9]+(h|st|np|bl|p|dn|die)\b(?! [a-z]{4})|[0-9]*[∑∏π∫]", re.IGNORECASE
)
_WORD = r"(?i:\b(?!(?:prone|out|dead|drop|break)\b)[^\W\d]{3})"
# A number before an exclamation mark may end a sentence, and a bare minus belongs to one.
_SIGNS_BEGIN = re.compile(r"(?:^|(?<=[\s.?…”]))(?=[+(0-9∑∏π∫*@])(?<![a-z] (?=[0-9]+!))")
_LONGEST_SIGNS = 80
_CASE_LABEL = re.compile(
    r"(?:^|(?<=[.!?…”)*@0-9])|(?<=[0-9][Hhx]))\s*(?![Hhx] )((?:[^\W\d][\w/]* +){0,3}[^\W\d][\w/]*) ?:+"
    r"(?= *[-+(0-9∑∏π∫*@])"
)
_TIMED_BONUS = re.compile(r"\b[0-9]+(?=\( ?\+)")
_PARRY_AND_PENALTY = re.compile(r"(?<=[0-9][xXπ]) (?=\(-)")  # the space in `2x (-15)`, which is one effect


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


def restore_exponents(raw: RawTable) -> None:
    """Read a bare number above a critical as an E. Where formats are unknown, `12E` has become 12."""
    spans = {index: span for index, row in enumerate(raw.rows) if (span := parse_span(first_text(row)))}
    for lower, upper in pairwise(sorted(spans, key=spans.__getitem__)):
        for column, (below, text) in enumerate(zip(raw.rows[lower], raw.rows[upper], strict=False)):
            if text.isdecimal() and int(text) and _WITH_CRITICAL.fullmatch(below):
                note = _("The number “{text}” is read as {cell}.", text=excerpt(text), cell=f"{text}E")
                raw.replace(upper, column, f"{text}E", note)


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
        if take_deaths and (worded := as_worded(entry)) != entry:
            entry = worded
            notes.append(_("“{text}” is read as: {wound}.", text=words, wound=format_effects(entry)))
        raw.replace(row, column, format_entry(entry), " ".join(notes))


def _results(raw: RawTable) -> Iterator[tuple[int, int, str]]:
    """Yield the row, column and text of each cell right of a row's label, except repeats of the label."""
    for row, texts in enumerate(raw.rows):
        filled = [(column, " ".join(text.split())) for column, text in enumerate(texts) if text.strip()]
        if filled and parse_span(label := filled[0][1]):
            yield from ((row, column, text) for column, text in filled[1:] if text != label)


def _entry(cell: str) -> tuple[Entry, list[str]]:
    """Read a cell whose shorthand or cases may follow its text without a bar. Return it with notes."""
    # A bonus counts for the next attack, however long the book has it last.
    spelled = _PARRY_AND_PENALTY.sub("", _TIMED_BONUS.sub("", cell))
    notes = [_("A bonus for several rounds counts for the next attack.")] if _TIMED_BONUS.search(cell) else []
    if "|" in cell:
        return parse_entry(spelled, parse_any_shorthand), notes
    if not re.search(_WORD, spelled) or _BEGINS_AS_SHORTHAND.match(cell):
        try:
            return Entry(parse_any_shorthand(spelled)), notes
        except Invalid:
            if _BEGINS_AS_SHORTHAND.match(cell):
                raise
    entry = _with_cases(spelled) or _with_signs(spelled)
    if not (entry.wound or entry.cases):
        return parse_entry(cell), []
    return entry, [
        *notes,
        _("The end of the text is read as the wound {wound}.", wound=format_effects(entry)),
    ]


def _with_cases(cell: str) -> Entry | None:
    """Read a text that ends in cases, as in “A tap. Bracer: +2H None: +9H,3*”."""
    before, *rest = _CASE_LABEL.split(cell)
    common, own = _with_signs(before.strip()), [_with_signs(signs.strip()) for signs in rest[1::2]]
    if not (own and all(part.wound for part in own) and any(map(names_a_case, rest[::2]))):
        return None
    cases = [Case(label, common.wound + part.wound) for label, part in zip(rest[::2], own, strict=True)]
    return entry_with_cases(" ".join(part.text for part in (common, *own) if part.text), cases, common.wound)


def _with_signs(cell: str) -> Entry:
    """Read a text that ends in signs and shorthand. Those that cannot be read stay in the text."""
    for start in _SIGNS_BEGIN.finditer(cell, max(0, len(cell) - _LONGEST_SIGNS)):
        text, parts = cell[: start.start()], cell[start.start() :].rstrip(".").split(",")
        signs = [part for part in parts if _is_shorthand(part)]
        if parts[0] in signs and not re.search(rf"{_WORD}|\. ", ",".join(parts)):
            unread = [part for part in parts if part not in signs]
            return Entry(parse_any_shorthand(",".join(signs)), f"{text} {','.join(unread)}".strip())
    return Entry(text=cell)


def _is_shorthand(text: str) -> bool:
    with suppress(Invalid):
        parse_any_shorthand(text)
        return True
    return False
