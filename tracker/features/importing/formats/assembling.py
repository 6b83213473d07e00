"""Putting the results that were found one by one together as tables."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from attrs import evolve

from tracker.core.base.errors import FileFault, Invalid, excerpt, listing
from tracker.core.base.language import _
from tracker.core.base.strings import slug
from tracker.core.tables.formats.attack_sheet import armour_type
from tracker.core.tables.formats.csv_files import refuse_oversize
from tracker.core.tables.model import FUMBLE_TABLES, SPECIAL_FUMBLE_TABLES, TOP_LINE, TOP_TOTAL, TableKind
from tracker.core.tables.names import built_in_name
from tracker.core.tables.prose.doubts import mentions_fate
from tracker.core.tables.spans import parse_span
from tracker.features.importing.formats.effects import EFFECTS, Effects, condition_of
from tracker.features.importing.formats.fields import FLAG, field_of, is_no, weapon_group, words_of
from tracker.features.importing.formats.nested import Found
from tracker.features.importing.formats.raw_table import RawTable

MOST_TABLES = 500
_MOST_CASES = 5
_FUMBLES = re.compile("fumble|failure|patzer|pifia", re.IGNORECASE)
# The books' order of the groups of weapons, for a fumble table that heads its columns with letters.
_LETTERED_GROUPS = (
    dict(
        zip("ABCDEF", ("one-handed", "two-handed", "pole arms", "mounted", "thrown", "missile"), strict=True)
    ),
    dict(zip("ABCD", ("strikes", "sweeps", "brawling", "animal"), strict=True)),
)
# Without a column of its own, a general fumble table takes that of another weapon. Fists are none.
_STAND_INS = ("fumble-two-handed", "fumble-pole-arm", "fumble-thrown", "fumble-mounted", "fumble-elemental")
_LISTS = ("rows", "row", "results", "ranges", "entries", "data", "zeilen")


def refuse_too_many_tables(source: object, count: int) -> None:
    if count > MOST_TABLES:
        sentence = _("{path} has more than the limit of {limit} tables.")
        raise FileFault(sentence.format(path=source, limit=MOST_TABLES))


def assemble(results: Iterable[Found], path: Path, source: str, name: str) -> list[RawTable]:
    """Return a table for each name and kind among the results. `name` is for those that have none."""
    tables = _by_table(list(results))
    refuse_too_many_tables(path, len(tables))
    raw_tables: list[RawTable] = []
    for (column, own_name, letter), found in tables.items():
        where = f"{source}, {excerpt(own_name or letter or name)}" if len(tables) > 1 else source
        title = own_name or name
        if column == "severity" and _FUMBLES.search(title) and (grouped := _by_letters(found, title)):
            for raw in _fumble_tables(grouped, path, where):
                raw.note(_("Its columns are taken to be the groups of weapons, in the order of the book."))
                raw_tables.append(raw)
        elif column == "group":
            # A list of something else, such as spells, may have categories too.
            if _FUMBLES.search(f"{own_name} {source} {name}") or _has_columns_of_groups(found):
                raw_tables += _fumble_tables(found, path, source)
        elif column == "at":
            raw_tables.append(_table(found, path, RawTable(where, own_name or name, "attack", []), "at"))
        else:
            # The P of “Plasma” is its initial, and does not stand for puncture.
            is_initial = len(letter) == 1 and own_name.upper().startswith(letter.upper())
            names = [text for text in (own_name, "" if is_initial else letter, name) if text]
            raw = RawTable(where, own_name or (letter if len(tables) > 1 else "") or name, "critical", [])
            raw.other_names = tuple(names if len(tables) == 1 else names[:-1] or names)
            if column or any(built_in_name("critical", text) in FUMBLE_TABLES for text in raw.other_names):
                raw_tables.append(_table(found, path, raw, column))
    return raw_tables


def _by_table(results: Sequence[Found]) -> dict[tuple[str, str, str], list[Found]]:
    """Group the results by the field that gives their column, their table's name and its type letter."""
    paths = {found.keys for found in results}
    # The keys that tell tables apart name them. Those that all share, such as `rows`, do not.
    shared = set.intersection(*map(set, paths)) if paths else set()
    # A type that is never one of ours is something else, such as the part of the body.
    types_name_tables = any(built_in_name("critical", found.place.get("type", "")) for found in results)
    tables: dict[tuple[str, str, str], list[Found]] = {}
    for found in results:
        column = next((field for field in ("at", "severity", "group") if field in found.place), "")
        kind: TableKind = "attack" if column == "at" else "critical"
        keys = [key for key in found.keys if key not in shared or built_in_name(kind, key)]
        keys = [key for key in keys if not (field_of(key) or key.lower() in _LISTS)]
        name = found.place.get("table") or found.place.get("name") or (keys[-1] if keys else "")
        letter = found.place.get("type", "") if kind == "critical" and types_name_tables else ""
        tables.setdefault((column, name, letter), []).append(found)
    return tables


def _by_letters(results: Sequence[Found], title: str) -> list[Found]:
    """Return a fumble table's results with the group of weapons that each one's letter stands for."""
    groups = _LETTERED_GROUPS["unarmed" in title.lower()]
    if {found.place["severity"].upper() for found in results} != set(groups):
        return []
    return [found.at("group", groups[found.place["severity"].upper()]) for found in results]


def _has_columns_of_groups(results: Sequence[Found]) -> bool:
    """Return whether several groups of weapons each have one result for a roll, up to the top."""
    rolls: dict[str, list[str]] = {}
    for found in results:
        rolls.setdefault(found.place["group"], []).append(found.place.get("roll") or _ends(found))
    return len(rolls) > 1 and all(
        len(set(own)) == len(own) and any(map(_is_top, own)) for own in rolls.values()
    )


def _is_top(label: str) -> bool:
    return bool((span := parse_span(label)) and span.high >= TOP_LINE)


def _fumble_tables(results: Sequence[Found], path: Path, source: str) -> Iterator[RawTable]:
    """Yield each fumble table that there is a column for, from the column that suits it best."""
    groups = {
        found.place["group"]: group for found in results if (group := weapon_group(found.place["group"]))
    }
    for name in FUMBLE_TABLES:
        ranks = {heading: rank for heading, (table, rank) in groups.items() if table == name}
        stand_ins = {
            heading: rank
            for heading, (table, rank) in groups.items()
            if table in _STAND_INS and SPECIAL_FUMBLE_TABLES[table] == name
        }
        if not (candidates := ranks or stand_ins):
            continue
        best = min(candidates, key=candidates.__getitem__)
        own = [found for found in results if found.place["group"] == best]
        raw = _table(own, path, RawTable(f"{source}, {excerpt(best)}", name, "critical", []), "group")
        if others := [heading for heading in ranks if heading != best]:
            note = _(
                "The column “{column}” also serves in place of: {others}.",
                column=excerpt(best),
                others=listing(map(excerpt, others)),
            )
            raw.note(note)
        yield raw


def _table(results: Sequence[Found], path: Path, raw: RawTable, column_field: str) -> RawTable:
    """Fill an empty table with a row for each roll, and a column for each value of `column_field`."""
    results = _with_flags_read(results)
    columns: dict[str, list[Found]] = {}
    for found in results:
        heading = found.place.get(column_field, "result")
        columns.setdefault(str(armour_type(heading) or slug(heading).upper()), []).append(found)
    refuse_oversize(path, 0, len(columns))
    raw.numbered, raw.rows = False, [["roll", *columns]]
    cells = [fields for found in results for fields in (found.fields, *found.cases.values())]
    effects = Effects(cells if raw.kind == "critical" else [])
    rows: dict[str, int] = {}
    for column, own in enumerate(columns.values(), 1):
        for label, cases in _by_label(own, raw).items():
            if (row := rows.setdefault(label, len(raw.rows))) == len(raw.rows):
                refuse_oversize(path, row, 0)
                raw.rows.append([label, *[""] * len(columns)])
            try:
                if raw.kind == "critical":
                    raw.replace(row, column, _critical_cell(cases, effects))
                elif len(texts := set(map(_attack_cell, cases))) == 1:
                    raw.replace(row, column, texts.pop())
                else:
                    raw.reject(row, column, _("“{text}” is given twice. Keep one.", text=excerpt(label)))
            except Invalid as error:
                raw.reject(row, column, str(error))
    _note_unread_fields(results, raw)
    return raw


def _with_flags_read(results: Sequence[Found]) -> list[Found]:
    """`<dead/>` is a yes, unless the table writes its yes out elsewhere, or has the element in every cell."""
    flags = Counter(key for found in results for key, value in found.fields.items() if value == FLAG)
    written_out = {key for found in results for key, value in found.fields.items() if not is_no(value)}
    meanings = {
        key: "" if key in written_out or count == len(results) > 1 else "true" for key, count in flags.items()
    }
    return [
        evolve(
            found, fields={key: meanings[key] if text == FLAG else text for key, text in found.fields.items()}
        )
        for found in results
    ]


def _by_label(results: Sequence[Found], raw: RawTable) -> dict[str, list[Found]]:
    """Return the different results of a column for each range, of which there is usually one."""
    cases: dict[str, dict[object, Found]] = {}
    for label, found in zip(_labels(results, raw), results, strict=True):
        cases.setdefault(label, {}).setdefault(str((found.fields, found.cases)), found)
    return {label: list(different.values()) for label, different in cases.items()}


def _labels(results: Sequence[Found], raw: RawTable) -> list[str]:
    """Return the range of each result of a column. One number may stand for the range that it ends."""
    totals = [found for found in results if not _is_natural(found)]
    ranges = _ranges([found.place.get("roll") or _ends(found) for found in totals], totals, raw)
    lows = (parse_span(found.place.get("low", "")) for found in totals)
    highest = max(filter(None, lows), default=None)
    labels = []
    for found in results:
        label = found.place.get("roll") or _ends(found)
        if _is_natural(found):
            labels.append(f"natural {label}" if raw.kind == "attack" else label)
        elif label in ranges:
            labels.append(ranges[label])
        else:  # the top row may lack its upper end
            is_open = label == found.place.get("low") and label.isdecimal() and parse_span(label) == highest
            labels.append(f"{label}+" if is_open else label)
    return labels


def _is_natural(found: Found) -> bool:
    """Return whether a result is marked as a natural roll's, or its table lists its roll as one."""
    listed = {parse_span(rolls) for rolls in found.place.get("naturals", "").split(",")} - {None}
    if listed and parse_span(found.place.get("roll") or _ends(found)) in listed:
        return True
    return "natural" in found.place or "natural" in map(field_of, found.keys)


def _ends(found: Found) -> str:
    return "-".join(found.place[end] for end in ("low", "high") if end in found.place)


def _ranges(labels: Sequence[str], results: Sequence[Found], raw: RawTable) -> dict[str, str]:
    """Return the range for each label, if all are single numbers that begin or end ranges."""
    numbers = {label: span.low for label in labels if (span := parse_span(label)) and span.low == span.high}
    if len(numbers) < max(2, len(set(labels))):
        return {}
    rising = sorted(set(numbers.values()))
    if rising[-1] - rising[0] < len(rising):
        return {}
    fields = {field for found in results for field in found.place} & {"roll", "low", "high"}
    # An attack table may well have only some of its totals.
    guess = fields == {"roll"} and raw.kind == "critical"
    if fields == {"low"} or (guess and rising[0] <= 1):
        top = max(rising[-1], TOP_TOTAL if raw.kind == "attack" else TOP_LINE)
        spans = {low: f"{low}-{following - 1}" for low, following in pairwise([*rising, top + 1])}
        note = _("Each roll is read as the beginning of a range.")
    elif fields == {"high"} or (guess and rising[-1] >= TOP_LINE):
        spans = {high: f"{min(before + 1, high)}-{high}" for before, high in pairwise([0, *rising])}
        note = _("Each roll is read as the end of a range.")
    else:
        return {}
    raw.note(note)
    return {label: spans[number] for label, number in numbers.items()}


def _attack_cell(found: Found) -> str:
    """Return a cell such as `41DK`, which a file may give whole, or as hits, severity and type."""
    parts = {field_of(key): value for key, value in found.fields.items() if value}
    hits, critical = parts.get("hits") or parts.get("text", ""), parts.get("severity", "")
    if not parts.keys() & {"hits", "text"} and parts.get("", "").isdecimal():  # a number under an unknown key
        raise Invalid(_("No field is known to give its hits. Call that one “hits”."))
    if not is_no(critical):
        hits = f"{hits or 0}{critical}"
    untyped = hits[:1].isdigit() and hits[-1].isalpha() and hits[-2].isdigit()
    letter = parts.get("type") or found.place.get("type", "")
    # A letter of the group's own is kept, to be mapped or refused. A word may be the table's type: “attack”.
    table = built_in_name("critical", letter) or (letter if len(letter) == 1 else "")
    return f"{hits} {table}".strip() if untyped else hits


def _critical_cell(results: Sequence[Found], effects: Effects) -> str:
    """Return the cell with all its cases. Several results for one range are cases too."""
    text = " ".join(dict.fromkeys(words for found in results for words in _words(found) if words))
    if len(results) == 1:
        cell = effects.cell(text, results[0].fields, results[0].cases)
        # No words and only zeros are a line of a form that has not been filled in yet.
        return "" if cell == " | -" and "text" in map(field_of, results[0].fields) else cell
    labels = [condition_of(found.fields) for found in results]
    if not all(labels) or len(set(labels)) < len(labels):
        labels = [f"{_('case {n}', n=n)} {label}" for n, label in enumerate(labels, 1)]
    cases = {label: found.fields for label, found in zip(labels, results[:_MOST_CASES], strict=False)}
    return effects.cell(text, {}, cases)


def _words(found: Found) -> Iterator[str]:
    """Yield a critical's text, and each unknown field that speaks of a fate, so that it is not lost."""
    yield from (value for key, value in found.fields.items() if field_of(key) == "text")
    for key, value in found.fields.items():
        if not (field_of(key) or is_no(value)) and mentions_fate(words := f"{words_of(key)}: {value}"):
            yield f"({words}?)"


def _note_unread_fields(results: Sequence[Found], raw: RawTable) -> None:
    read = ("text", *EFFECTS) if raw.kind == "critical" else ("text", "hits", "severity", "type")
    unread = {
        excerpt(key): None
        for found in results
        for key, value in found.fields.items()
        if field_of(key) not in read and not is_no(value)
    }
    if unread:
        raw.note(_("These fields are passed over: {names}.", names=listing(unread)))
