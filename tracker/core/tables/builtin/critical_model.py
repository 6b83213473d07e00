"""The model behind the built-in critical and fumble tables: grades of harm, spread over lines and limbs."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any

from tracker.core.rules.wounds import Wound, parse_wound
from tracker.core.tables.model import Entry

_GRAVE_LINE = 66
_LINES_TO_A_LOCATION = 3
_LINES_TO_A_HIT = 25


class ModelledCritical:
    """A critical table whose columns are computed when first read. See `data/criticals.toml`."""

    def __init__(self, name: str, data: Mapping[str, Any]) -> None:
        table = data["criticals"][name]
        self._scale = data["scales"][table["scale"]]
        self._body = data["bodies"][table["body"]]
        self._locations = data["locations"]
        self._grades = [(grade["harm"], parse_wound(grade["wound"])) for grade in table["grades"]]
        self._columns: dict[str, tuple[Entry, ...]] = {}
        self.top: int = self._scale["top"]

    def entry(self, line: int, column: str) -> Entry | None:
        if column not in self._columns:
            if column not in self._scale["starts"]:
                return None
            self._columns[column] = tuple(self._compose(number, column) for number in range(1, self.top + 1))
        return self._columns[column][max(1, min(line, self.top)) - 1]

    def _compose(self, line: int, column: str) -> Entry:
        grade = bisect_right(self._scale["starts"][column], line) - 1
        grave = line == _GRAVE_LINE and "line_66" in self._scale
        if grave:
            grade = self._scale["line_66"][column]
        harm, wound = self._grades[grade]
        column_index = list(self._scale["starts"]).index(column)
        locations = self._body["vital" if wound.lethal or grave else "any"]
        location = locations[((line - 1) // _LINES_TO_A_LOCATION + column_index) % len(locations)]
        location_effect = self._locations.get(location)
        if location_effect and grade >= location_effect["grade"] and not (wound.lethal or wound.out):
            wound += parse_wound(location_effect["wound"])
        return Entry(wound + Wound(hits=column_index + line // _LINES_TO_A_HIT), harm=harm, location=location)


class ListedFumble:
    """A fumble table in which each row covers the lines up to the next row."""

    def __init__(self, rows: Sequence[Mapping[str, Any]]) -> None:
        self._starts: list[int] = [row["line"] for row in rows]
        self._entries = [
            Entry(parse_wound(row["wound"]), harm=row["harm"], location=row["location"]) for row in rows
        ]

    def entry(self, line: int, column: str) -> Entry | None:
        return None if column else self._entries[bisect_right(self._starts, max(1, line)) - 1]
