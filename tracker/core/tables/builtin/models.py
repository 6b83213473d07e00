"""The models from which the built-in tables are computed.

An attack table is a broadsword's curve, shifted and scaled for each weapon. A critical table has grades of
harm, which are spread over its lines and over the parts of the body.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import Any

from tracker.core.rules.terms import ARMOUR_TYPES, SEVERITIES
from tracker.core.rules.wounds import Wound, parse_wound
from tracker.core.tables.cells import COMPOUND_SEVERITIES, parse_critical
from tracker.core.tables.model import MISS, TOP_TOTAL, Cell, Entry

_ALL_SEVERITIES = (*SEVERITIES, *COMPOUND_SEVERITIES)
_AT_ENDS = (ARMOUR_TYPES[0], ARMOUR_TYPES[-1])
_TOTALS_TO_A_TYPE = 3
# The first hit's share of the top hits, at AT 1 and AT 20: the unarmoured are hit late, but solidly.
_OPENING_SHARE = (0.2, 0.0)

_GRAVE_LINE = 66
_LINES_TO_A_LOCATION = 3
_LINES_TO_A_HIT = 25


class ModelledAttack:
    """An attack table whose columns are computed when first read. See `data/attacks.toml`."""

    def __init__(self, armour: Mapping[str, Sequence[int]], weapon: Mapping[str, Any]) -> None:
        self._armour = armour
        self._weapon = weapon
        self._several = {
            severity: tuple(parse_critical(critical) for critical in criticals)
            for severity, criticals in weapon.get("several", {}).items()
        }
        self._worst = _ALL_SEVERITIES.index(weapon.get("worst", max(self._several, default="E")))
        self._columns: dict[int, tuple[Cell, ...]] = {}

    def cell(self, total: int, at: int) -> Cell | None:
        if at not in self._columns:
            if at not in ARMOUR_TYPES:
                return None
            self._columns[at] = self._column(at)
        return self._columns[at][max(0, min(total, TOP_TOTAL))]

    def natural(self, roll: int, at: int) -> Cell | None:
        return None  # the fumble range is the weapon's, not the table's

    def _column(self, at: int) -> tuple[Cell, ...]:
        def broadsword(figure: str) -> float:
            return _interpolate(self._armour["at"], self._armour[figure], at)

        shift = _interpolate(_AT_ENDS, self._weapon.get("criticals", (0, 0)), at)
        first_hit = round(broadsword("first_hit") + self._weapon.get("later", 0))
        first_a = max(first_hit, round(broadsword("first_a") + shift))
        first_e = round(broadsword("first_e") + shift)
        top_hits = max(1.0, broadsword("top_hits") * _interpolate(_AT_ENDS, self._weapon["hits"], at) / 100)
        first_hits = max(1.0, top_hits * _interpolate(_AT_ENDS, _OPENING_SHARE, at))

        cells = [MISS] * first_hit
        for total in range(first_hit, TOP_TOTAL + 1):
            hits = round(_interpolate((first_hit, TOP_TOTAL), (first_hits, top_hits), total))
            if total < first_a:
                cells.append(Cell(hits))
                continue
            step = (total - first_a) * (len(SEVERITIES) - 1) // (first_e - first_a)
            severity = _ALL_SEVERITIES[min(step, self._worst)]
            several = self._several.get(severity, ())
            table = several[0][1] if several else self._type(total, at, severity)
            cells.append(Cell(hits, severity, table, several))
        return tuple(cells)

    def _type(self, total: int, at: int, severity: str) -> str:
        types: Sequence[str] = self._weapon["types"]
        # Counted from the top, so that the best result is of the weapon's usual type.
        table = types[(TOP_TOTAL - total) // _TOTALS_TO_A_TYPE % len(types)]
        blunted = "blunted" in self._weapon and at >= self._weapon["blunted"] and severity in ("A", "B")
        return "crush" if blunted and table == "slash" else table


def _interpolate(xs: Sequence[int], ys: Sequence[float], x: int) -> float:
    """Return the value at x on the straight lines that join the points."""
    right = max(1, bisect_left(xs, x))
    left = right - 1
    return ys[left] + (ys[right] - ys[left]) * (x - xs[left]) / (xs[right] - xs[left])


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
