"""One combatant's cells as the values of an encounter, whether from a sheet, from JSON or from a line."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.core.base.errors import excerpt
from tracker.core.base.language import _
from tracker.core.base.limits import LONGEST_TEXT
from tracker.core.base.strings import bare, folded
from tracker.core.fight.conversion import Raw
from tracker.core.fight.sheet import BOOK
from tracker.core.tables.builtin.registry import weapon_defaults
from tracker.core.tables.weapon_names import weapon_label
from tracker.features.importing.combatants.attack_text import Attack, is_no_attack, split_attacks
from tracker.features.importing.combatants.cell_values import (
    is_empty,
    is_players_name,
    plain_number,
    read_cell,
    says_yes,
)
from tracker.features.importing.combatants.columns import MISSILE, Column
from tracker.features.importing.combatants.vocabulary import Vocabulary
from tracker.features.importing.combatants.weapon_codes import IGNORE

_LONGEST_VALUE = 200
_MODULES_SHIELD_HEADINGS = ("sh", "shd", "shld", "sch")
_ON_THE_SHIELD = re.compile(
    r"\b(?:(?P<without>without|w/o|excl\w*|no|ohne|exkl\w*)|with|in[ck]l\w*|mit)\W+s[ch]", re.IGNORECASE
)
_LONG_KEYS = ("notes", "spells", "wounds")


class Cell(NamedTuple):
    heading: str
    column: Column
    text: str


class _Armament(NamedTuple):
    """An attack, with the cell that gave it, and the other values in its weapon's columns."""

    attack: Attack
    cell: Cell
    values: Raw

    def named_by(self, other: "_Armament") -> "_Armament":
        attack = self.attack._replace(words=other.attack.words)
        return _Armament(attack, self.cell, other.values | self.values)


class Row:
    """A combatant's own `values` and `weapons`, with its `mistakes` and with `doubts` for the GM to check.

    `place` says in messages where it stands.
    """

    def __init__(self, place: str, cells: Iterable[Cell], vocabulary: Vocabulary) -> None:
        self.place = place
        self.values: Raw = {}
        self.weapons: list[Raw] = []
        self.mistakes: list[str] = []
        self.doubts: list[str] = []
        self.has_attacks = False  # even if they wait for an answer
        self._vocabulary = vocabulary
        self._notes: list[str] = []
        by_weapon: dict[int, dict[str, Cell]] = {}
        own: list[Cell] = []
        # How a creature takes criticals says more than its size does, so it is read last.
        for cell in self._usable(sorted(cells, key=lambda cell: cell.column.key == "crit")):
            if cell.column.weapon:
                by_weapon.setdefault(cell.column.weapon, {})[cell.column.key] = cell
            else:
                self._read_value(cell)
                own.append(cell)
        self.shield_in_db = _shield_in_db(own)
        armaments = [one for number in sorted(by_weapon) for one in self._armaments(by_weapon[number])]
        for armament in _paired(armaments):
            self._add_weapon(armament)

    @property
    def data(self) -> Raw:
        """The combatant as a file would have it."""
        data: Raw = self.values | {"weapons": list(_named_apart(self.weapons))}
        if "spells" in data:
            data["spells"] = [
                {"name": name.strip()} for name in re.split("[,;]", data["spells"]) if name.strip()
            ]
        if self._notes:
            data["notes"] = "; ".join(filter(None, [data.get("notes"), *self._notes]))
        return data

    def take_weapons_of(self, other: "Row") -> None:
        self.weapons += other.weapons
        self.has_attacks |= other.has_attacks
        self.mistakes += other.mistakes
        self.doubts += [doubt for doubt in other.doubts if doubt not in self.doubts]
        self._notes += [note for note in other._notes if note not in self._notes]

    def _usable(self, cells: Iterable[Cell]) -> Iterator[Cell]:
        """Yield the cells that are not empty. One that is too long is a mistake."""
        for cell in cells:
            longest = LONGEST_TEXT if cell.column.weapon or cell.column.key in _LONG_KEYS else _LONGEST_VALUE
            if len(cell.text) > longest:
                sentence = _("This can have at most {limit} characters.", limit=longest)
                self.mistakes.append(f"{excerpt(cell.heading)}: {sentence}")
            elif not is_empty(cell.text):
                yield cell

    def _read_value(self, cell: Cell) -> None:
        key = cell.column.key
        if key == "notes" and self._vocabulary.answer_for(cell.heading):
            self._notes.append(f"{cell.heading}: {cell.text}")
            return
        if key == "notes":
            self.values[key] = f"{self.values.get(key, '')} {cell.text}".lstrip()
            return
        if key == "player" and is_players_name(cell.heading, cell.text):
            self.values[key] = "yes"
            self._notes.append(f"{cell.heading}: {cell.text}")
            return
        values, in_part = read_cell(key, cell.text)
        for name, value in values.items():
            earlier = str(self.values.get(name, value))
            if key != "crit" and earlier.lstrip("+") != value.lstrip("+"):
                sentence = _(
                    "It is given twice: {one} and {other}.", one=excerpt(earlier), other=excerpt(value)
                )
                self.mistakes.append(f"{name}: {sentence}")
            self.values[name] = value
        if in_part:
            self.doubt(cell.heading, cell.text, ", ".join(values.values()))

    def doubt(self, heading: str, text: str, taken_for: str = "") -> None:
        """Tell the GM that not all of a cell counts, and keep the cell in the notes."""
        self._notes.append(f"{heading} {text}".strip())
        if taken_for:
            sentence = _(
                "“{text}” is read as {value}, and kept in the notes.", text=excerpt(text), value=taken_for
            )
        else:
            sentence = _("“{text}” is only kept in the notes.", text=excerpt(text))
        self.doubts.append(f"{excerpt(heading)} {sentence}".strip())

    def _armaments(self, cells: dict[str, Cell]) -> Iterator[_Armament]:
        """Yield the attacks in one weapon's columns, such as `mace/dagger` with the OBs `60/30`."""
        name, ob = cells.get("name"), cells.get("ob")
        values = Raw()
        for key in cells.keys() - {"name", "ob"}:
            values |= read_cell(key, cells[key].text).values
        names = split_attacks(name.text) if name and not is_no_attack(name.text) else []
        bonuses = _bonuses(ob.text, has_weapon=bool(names) or "table" in values) if ob else []
        cell = ob or name or cells[min(cells)]
        if name and len(bonuses) == 1 and not bonuses[0].words and ("table" in values or len(names) == 1):
            attacks = [bonuses[0]._replace(words=name.text, text=f"{name.text} {bonuses[0].text}")]
        elif len(names) == len(bonuses):
            attacks = [self._joined(*pair) for pair in zip(names, bonuses, strict=True)]
        else:
            attacks = names + bonuses
        if not (name or ob) and "table" in values:
            attacks = [Attack(cell.text)]
        return (_Armament(attack, cell, values) for attack in attacks)

    def _joined(self, name: Attack, bonus: Attack) -> Attack:
        """Join a weapon's name and its OB. A code after the OB gives the table of a name such as Orcrist."""
        if not bonus.words or not bonus.ob:
            return Attack(
                f"{name.text} {bonus.text}", name.text, bonus.ob or bonus.text, in_part=bonus.in_part
            )
        if self._vocabulary.codes.meaning(name.text).table:
            return bonus
        return bonus._replace(words=name.text, table=bonus.words)

    def _add_weapon(self, armament: _Armament) -> None:
        attack, cell, values = armament
        table = values.get("table") or attack.table
        words = table or attack.words
        is_an_attack = attack.ob or table or self._lacks_only_its_ob(attack)
        if not (is_an_attack and (words or cell.heading)):
            self.doubt(cell.heading, attack.text)
            return
        self.has_attacks = True
        # A bare OB is asked about under its heading.
        meaning = self._vocabulary.weapon(words or cell.heading, attack.text)
        if meaning.table in ("", IGNORE):
            self.has_attacks = bool(self.weapons) or not meaning.table
            return
        name = attack.words if table and attack.words else meaning.name
        if not (words or meaning.is_spelled_out):
            name = name if meaning.table == BOOK else weapon_label(meaning.table)
            sentence = _("“{text}” names no weapon, and is taken for {weapon}, as you once said.")
            self.doubts.append(f"{excerpt(cell.heading)} {sentence.format(text=attack.text, weapon=name)}")
        weapon = values | {"name": name, "table": meaning.table}
        weapon |= {key: value for key, value in (("ob", attack.ob), ("cap", meaning.cap)) if value}
        self.weapons.append(_thrown(weapon) if cell.column.weapon >= MISSILE else weapon)
        if attack.in_part:
            self.doubt(cell.heading, attack.text, f"{name} {attack.ob}")

    def _lacks_only_its_ob(self, attack: Attack) -> bool:
        """A weapon without an OB is a mistake, but `Poison` in a list of attacks is a note."""
        return not self.weapons and bool(self._vocabulary.codes.meaning(attack.words).table)


def _shield_in_db(cells: list[Cell]) -> bool | None:
    """Return whether the DB includes the shield, or None if the cells leave that open.

    A heading such as `DB (with shield)` says so. Otherwise a module's `Sh` is in the DB, and a shield that is
    named by its kind, as in the tracker's own files, is not.
    """
    for cell in cells:
        if "db" in cell.column.key and (said := _ON_THE_SHIELD.search(cell.heading)):
            return not said["without"]
    shields = [cell for cell in cells if cell.column.key == "shield"]
    if any(bare(cell.heading) in _MODULES_SHIELD_HEADINGS for cell in shields):
        return True
    return None if any(says_yes(cell.text) for cell in shields) else False


def _bonuses(text: str, *, has_weapon: bool) -> list[Attack]:
    """Split a cell of OBs. A 0 is an OB beside a weapon, and otherwise says that there is none."""
    if is_no_attack(text) and not (text == "0" and has_weapon):
        return []
    return split_attacks(plain_number("ob", text))


def _paired(armaments: list[_Armament]) -> list[_Armament]:
    """Give the weapons without an OB the OBs without a weapon, if there are as many of each."""
    names = [one for one in armaments if not one.attack.ob]
    bonuses = [one for one in armaments if not one.attack.words and "table" not in one.values]
    if len(names) != len(bonuses) or any(one in bonuses for one in names):
        return sorted(armaments, key=lambda one: not one.attack.ob)
    return [
        one.named_by(names[bonuses.index(one)]) if one in bonuses else one
        for one in armaments
        if one not in names
    ]


def _thrown(weapon: Raw) -> Raw:
    """A melee weapon in the column for missiles is thrown."""
    defaults = weapon_defaults(weapon["table"])
    if weapon["table"] == "dagger":
        return weapon | {"name": weapon_label("thrown-dagger"), "table": "thrown-dagger"}
    if defaults and defaults.kind == "melee":
        return weapon | {"name": _("{weapon} (thrown)", weapon=weapon["name"]), "kind": "thrown"}
    return weapon


def _named_apart(weapons: list[Raw]) -> Iterator[Raw]:
    """Number the second claw."""
    seen = Counter[str]()
    for weapon in weapons:
        seen[key := folded(weapon["name"])] += 1
        yield weapon | {"name": f"{weapon['name']} {seen[key]}"} if seen[key] > 1 else weapon
