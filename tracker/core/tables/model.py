"""A table and its results. A lookup returns None where there is a gap, and the GM then reads the book."""

from typing import Literal, Protocol

from attrs import frozen

from tracker.core.rules.terms import QUALITIES, SEVERITIES, Grip, Kind
from tracker.core.rules.wounds import UNHURT, Wound

TableKind = Literal["attack", "critical"]
TABLE_KINDS: tuple[TableKind, ...] = ("attack", "critical")

CRITICAL_TYPES = {
    "S": "slash",
    "P": "puncture",
    "K": "crush",
    "G": "grapple",
    "U": "unbalance",
    "T": "tiny",
    "H": "heat",
    "C": "cold",
    "E": "electricity",
    "I": "impact",
}
NORMAL_TABLES = (*CRITICAL_TYPES.values(), "strike", "sweep", "stun", "stress")
# A cell may name this type too. It has no built-in table, so without the group's own it is read in the book.
BRAWL = "brawl"
SIZE_TABLES = ("large", "super-large")
GENERAL_FUMBLE_TABLES = ("fumble-melee", "fumble-missile", "fumble-spell")
# None of these is built in. A group that has one reads it for such weapons, in place of the general one.
SPECIAL_FUMBLE_TABLES = {
    "fumble-two-handed": "fumble-melee",
    "fumble-pole-arm": "fumble-melee",
    "fumble-thrown": "fumble-missile",
    "fumble-mounted": "fumble-melee",
    "fumble-strike": "fumble-melee",
    "fumble-sweep": "fumble-melee",
    "fumble-brawl": "fumble-melee",
    "fumble-animal": "fumble-melee",
    "fumble-elemental": "fumble-spell",
}
FUMBLE_TABLES = (*GENERAL_FUMBLE_TABLES, *SPECIAL_FUMBLE_TABLES)
CRITICAL_TABLES = (*NORMAL_TABLES, *SIZE_TABLES, *GENERAL_FUMBLE_TABLES)

TOP_TOTAL = 150
TOP_LINE = 100


def columns_of(critical_table: str) -> tuple[str, ...]:
    """Return a critical table's columns: severities, weapon qualities, or one without a name."""
    if critical_table in FUMBLE_TABLES:
        return ("",)
    return QUALITIES if critical_table in SIZE_TABLES else SEVERITIES


@frozen
class Cell:
    """A result on an attack table: `14CS` is Cell(14, "C", "slash").

    The severity is A to J, or empty. `several` holds the (severity, table) pairs of a cell such as
    `27EP,BU`, and of an F to J where the table has its own; otherwise the ruleset says what those stand for.
    """

    hits: int = 0
    severity: str = ""
    table: str = ""
    several: tuple[tuple[str, str], ...] = ()
    fumble: bool = False

    @property
    def hit(self) -> bool:
        return bool(self.hits or self.severity)


MISS = Cell()
FUMBLE = Cell(fumble=True)


@frozen
class Case:
    """What a critical does to some victims only. The label says to which, as in “without helmet”."""

    label: str
    wound: Wound = UNHURT


@frozen
class Entry:
    """A result on a critical or fumble table.

    A group's own has its `text`. A built-in one has the keys `harm` and `location` instead,
    which are put into words in the reader's language. If it has `cases`, its wound is that of one of them.
    """

    wound: Wound = UNHURT
    text: str = ""
    harm: str = ""
    location: str = ""
    cases: tuple[Case, ...] = ()


@frozen
class Band:
    """A range band: a shot at up to so many feet has this modifier."""

    feet: int
    modifier: int


@frozen
class WeaponDefaults:
    """What a built-in attack table says about its weapon.

    `fumble` is the highest natural roll that fumbles, `cap` the highest total that is read, and `reload` is
    in rounds. `critical` is the usual critical table, for a cell typed without a type. A spell that attacks
    on a `single_target` table, as a bolt does, cannot cover an area.
    """

    kind: Kind = "melee"
    grip: Grip = "one-handed"
    fumble: int = 3
    cap: int = 150
    reload: int = 0
    ranges: tuple[Band, ...] = ()
    critical: str = ""
    single_target: bool = False


class AttackTable(Protocol):
    def cell(self, total: int, at: int) -> Cell | None:
        """Return the result against an armour type. Above the top row, that row is read."""

    def natural(self, roll: int, at: int) -> Cell | None:
        """Return the result that this natural roll has whatever the total, if there is one."""


class CriticalTable(Protocol):
    def entry(self, line: int, column: str) -> Entry | None:
        """Return the result in a column: a severity, a weapon's quality, or "" on a fumble table."""
