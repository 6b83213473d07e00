"""One combatant's cells as the values of an encounter, whether from a sheet, from JSON or from a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.limits import LONGEST_NAME, LONGEST_TEXT
from tracker.core.base.strings import bare, folded
from tracker.core.fight.conversion import Raw
from tracker.core.fight.sheet import BOOK
from tracker.core.tables.builtin.registry import weapon_defaults
from tracker.core.tables.weapon_names import weapon_label
from tracker.features.importing.combatants.answers import Vocabulary
from tracker.features.importing.combatants.attack_text import Attack, is_no_attack, split_attacks
from tracker.features.importing.combatants.cell_values import (
    ARMOURS,
    is_empty,
    is_players_name,
    plain_number,
    read_cell,
    says_yes,
)
from tracker.features.importing.combatants.columns import (
    FIGURES,
    LISTS,
    MISSILE,
    Column,
    column_of,
    index,
)
from tracker.features.importing.combatants.lists import Entry, entries_in, kind_of_spell
from tracker.features.importing.combatants.weapon_codes import IGNORE, LONGEST_CODE

_LONGEST_VALUE = 200
_LONGEST_LIST = 200
_SKILLS_OF_THE_SHEET = index(
    {"hits": "body development, Körperentwicklung", "power_points": "power point development"}
)
_MODULES_SHIELD_HEADINGS = ("sh", "shd", "shld", "sch")
_ON_THE_SHIELD = re.compile(
    r"\b(?:(?P<without>without|w/o|excl\w*|no|ohne|exkl\w*)|with|in[ck]l\w*|mit)\W+s[ch]", re.IGNORECASE
)
_LONG_KEYS = ("wounds", *LISTS)
# Without these as the file means them, nobody should come in. Any other fault only goes to the notes.
_VITAL = ("name", "side", "player", "shield", "wounds", *FIGURES)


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
    """A combatant's own `values` and `lists`, with its `mistakes` and with `doubts` for the GM to check.

    `place` says in messages where it stands.
    """

    def __init__(self, place: str, cells: Sequence[Cell], vocabulary: Vocabulary) -> None:
        self.place = place
        self.values: Raw = {}
        self.weapons: list[Raw] = []
        self.lists: dict[str, list[Raw]] = {"weapons": self.weapons}
        self.mistakes: list[str] = []
        self.doubts: list[str] = []
        self._vocabulary = vocabulary
        self._notes: list[str] = []
        self._has_crit_code = any(cell.column.key == "crit" for cell in cells)
        self._unknown: list[tuple[Raw, _Armament]] = []  # weapons without an attack table
        self._given_by: dict[tuple[str, str], str] = {}  # the kind of column that gave a table and an OB
        by_weapon: dict[int, dict[str, Cell]] = {}
        own: list[Cell] = []
        listed: list[tuple[Cell, Entry]] = []
        # How a creature takes criticals says more than its size does, so it is read last.
        for cell in self._usable(sorted(cells, key=lambda cell: cell.column.key == "crit")):
            if cell.column.weapon:
                by_weapon.setdefault(cell.column.weapon, {})[cell.column.key] = cell
            elif cell.column.key in LISTS:
                listed += [(cell, entry) for entry in entries_in(cell.column.key, cell.heading, cell.text)]
            else:
                self._read_value(cell)
                own.append(cell)
        self.shield_in_db = _shield_in_db(own)
        self._other_names = self.values.pop("full_name", ""), self.values.pop("variant", "")
        armaments = [one for number in sorted(by_weapon) for one in self._armaments(by_weapon[number])]
        skills = {entry.name: entry.number for cell, entry in listed if cell.column.key == "skills"}
        for armament in _paired(armaments):
            self._add_weapon(self._with_ob_of_skill(armament, skills))
        for cell, entry in sorted(listed, key=lambda pair: LISTS.index(pair[0].column.key)):
            if not self._take(cell, entry):
                self.doubt(cell.heading, entry.text)

    @property
    def attacks(self) -> list[Raw]:
        """The weapons, with those whose table is not known."""
        return [*self.weapons, *(weapon for weapon, _armament in self._unknown)]

    @property
    def names(self) -> list[str]:
        """What it could be called, with the longer names that may tell it from a namesake."""
        name, (full, variant) = self.values.get("name", ""), self._other_names
        full = full or name
        return [name or full, full, full if folded(variant) in folded(full) else f"{full} ({variant})"]

    @property
    def data(self) -> Raw:
        """The combatant as a file would have it."""
        data: Raw = self.values | self.lists | {"weapons": list(_named_apart(self.weapons))}
        if notes := "; ".join(filter(None, [data.get("notes"), *self._notes])):
            # What the tracker could not take matters more than the end of a long description.
            is_long = len(notes) > LONGEST_TEXT
            data["notes"] = "; ".join([*self._notes, notes])[: LONGEST_TEXT - 1] + "…" if is_long else notes
        return data

    def take_weapons_of(self, other: "Row") -> None:
        self.weapons += other.weapons
        self._unknown += other._unknown
        self.mistakes += other.mistakes
        self.doubts += [doubt for doubt in other.doubts if doubt not in self.doubts]
        self._notes += [note for note in other._notes if note not in self._notes]

    def settle_unknown_weapons(self, *, is_player: bool) -> None:
        """Have them looked up in the book, if they are a character's or a creature has none for melee."""
        by_the_book = is_player or all(_kind(weapon) != "melee" for weapon in self.weapons)
        for weapon, (attack, cell, _values) in self._unknown:
            if by_the_book:
                self.weapons.append(weapon)
                self.doubts.append(_("“{text}” is looked up in the book.", text=excerpt(attack.text)))
            if attack.in_part or not by_the_book:
                self.doubt(cell.heading, attack.text)
        if self._unknown:  # the first weapon decides the rank
            self.weapons.sort(key=lambda weapon: _kind(weapon) in ("missile", "thrown"))
        self._unknown = []

    def set_faults_aside(self, is_sound: Callable[[Raw], bool]) -> None:
        """Move to the notes whatever a sheet cannot hold, and a fight can do without."""
        for key in [key for key in self.values if key not in (*_VITAL, "notes")]:
            if not is_sound({key: self.values[key]}):
                self.doubt(key, self.values.pop(key))
        for key, entries in self.lists.items():
            for entry in list(entries):
                if not is_sound({"weapons": list(_named_apart(self.weapons))} | {key: [entry]}):
                    entries.remove(entry)
                    self.doubt(key, " ".join(map(str, entry.values())))

    def _usable(self, cells: Iterable[Cell]) -> Iterator[Cell]:
        """Yield the cells that are not empty. One that is too long is a mistake."""
        for cell in cells:
            longest = LONGEST_TEXT if cell.column.weapon or cell.column.key in _LONG_KEYS else _LONGEST_VALUE
            if len(cell.text) > longest and cell.column.key != "notes":
                sentence = _("This can have at most {limit} characters.", limit=longest)
                self.mistakes.append(f"{excerpt(cell.heading)}: {sentence}")
            elif not is_empty(cell.text):
                yield cell

    def _read_value(self, cell: Cell) -> None:
        key = cell.column.key
        if key == "notes" and cell.heading and column_of(cell.heading.rpartition(".")[2]) != cell.column:
            self._notes.append(f"{cell.heading}: {cell.text}")
            return
        if key == "notes":
            self.values[key] = f"{self.values.get(key, '')} {cell.text}".lstrip()
            return
        if key == "player" and is_players_name(cell.heading, cell.text):
            self.values[key] = "yes"
            self._notes.append(f"{cell.heading}: {cell.text}")
            return
        if cell.text == "0" and bare(cell.heading) == "dbm":
            return  # programs fill this column with zeros
        try:
            values, in_part = read_cell(key, cell.text)
        except Invalid as error:
            self.mistakes.append(f"{excerpt(cell.heading)}: {error}")
            return
        if bare(code := values.get("at", "")) in ARMOURS:
            values["at"] = self._vocabulary.armour(code) or "1"
            if not self._vocabulary.armour(code):
                self.mistakes.append(_("It is not known which AT “{code}” is.", code=code))
        for name, value in values.items():
            earlier = str(self.values.get(name, value))
            if key != "crit" and earlier.lstrip("+") != value.lstrip("+"):
                sentence = _(
                    "It is given twice: {one} and {other}.", one=excerpt(earlier), other=excerpt(value)
                )
                self.mistakes.append(f"{name}: {sentence}")
            self.values[name] = value
        if key == "size" and cell.text.upper() == "L":  # as a bear is, which takes the usual criticals
            self.values[key] = "normal"
            if not self._has_crit_code:
                sentence = _(
                    "With the size “L” it takes the usual criticals. Write “L/LA” for a large creature's."
                )
                self.doubts.append(sentence)
        elif key == "size" and cell.text == "H" and not self._has_crit_code:
            self.doubts.append(
                _("With the size “{text}” it takes criticals as a large creature.", text=cell.text)
            )
        if in_part:
            self.doubt(cell.heading, cell.text, ", ".join(values.values()))

    def doubt(self, heading: str, text: str, taken_for: str = "") -> None:
        """Tell the GM that not all of a cell counts, and keep the cell in the notes."""
        if (note := f"{heading} {text}".strip()) in self._notes:
            return
        self._notes.append(note)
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
        if name and any(one.ob for one in names) and all(one.words for one in bonuses):  # each is complete
            whole = [(one, cell) for one in bonuses] + [(one, name) for one in names]
            return (_Armament(attack, its_cell, values) for attack, its_cell in whole)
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

    def _with_ob_of_skill(self, armament: _Armament, skills: dict[str, str]) -> _Armament:
        attack, meaning = armament.attack, self._vocabulary.codes.meaning
        table = meaning(armament.values.get("table") or attack.words).table
        obs = (ob for name, ob in skills.items() if table and meaning(name).table == table)
        return armament._replace(attack=attack._replace(ob=attack.ob or next(obs, "")))

    def _add_weapon(self, armament: _Armament) -> None:
        attack, cell, values = armament
        table = values.get("table") or attack.table
        words = table or attack.words
        if not (re.fullmatch("[-+]?[0-9]+", attack.ob) and (words or cell.heading)):
            self.doubt(cell.heading, attack.text)
            return
        # A bare OB is asked about under its heading.
        meaning = self._vocabulary.weapon(words or cell.heading, attack.text)
        if meaning.table == IGNORE:
            return
        name = attack.words if table and attack.words else meaning.name or words or cell.heading
        if not words and meaning.table not in ("", BOOK) and not meaning.is_spelled_out:
            name = weapon_label(meaning.table)
        weapon = values | {"name": name[:LONGEST_NAME], "table": meaning.table or BOOK, "ob": attack.ob}
        weapon |= {"cap": meaning.cap} if meaning.cap and meaning.table else {}
        if max(cell.column.weapon, (column_of(words) or cell.column).weapon) >= MISSILE:
            weapon = _from_afar(weapon)
        if attack.in_part and meaning.table:
            self.doubt(cell.heading, attack.text, f"{name} {attack.ob}")
        if self._given_by.setdefault((weapon["table"], attack.ob), cell.column.key) != cell.column.key:
            return  # the file lists it both among its OBs and among its attacks
        if meaning.table:
            self.weapons.append(weapon)
        else:
            self._unknown.append((weapon, armament))

    def _take(self, cell: Cell, entry: Entry) -> bool:
        """Put a list's entry where it belongs. Return whether it has a place."""
        text, name, number, _level = entry
        match cell.column.key:
            case "skills":
                return self._take_skill(cell, entry)
            case "spells":
                return self._take_spell(cell, entry)
            case "resistances":
                return bool(name and number) and self._list("resistances", {"name": name, "bonus": number})
            case "herbs":
                self.doubts.append(
                    _("“{text}” is counted, but does nothing until you say what.", text=excerpt(text))
                )
                return self._list("items", {"name": name, "count": number or "1"})
            case "ammunition":
                bows = [one for one in self.weapons if _kind(one) == "missile"]
                return len(bows) == 1 and number.isdigit() and bows[0].setdefault("shots", number) == number
        # A carried weapon. Its own bonus may or may not be in its skill's.
        return not number and bool(self._weapons_for(cell, entry))

    def _take_skill(self, cell: Cell, entry: Entry) -> bool:
        if not (entry.name and entry.number):
            return False
        if weapons := self._weapons_for(cell, entry):
            return any(int(weapon["ob"]) == int(entry.number) for weapon in weapons)
        if key := _SKILLS_OF_THE_SHEET.get(bare(entry.name)):
            return bool(self.values.setdefault(key, entry.number) == entry.number)
        return self._list("skills", {"name": entry.name, "bonus": entry.number})

    def _take_spell(self, cell: Cell, entry: Entry) -> bool:
        """Without its level and its effect, a spell would cost one point and do nothing."""
        spell = {"name": entry.name, "level": entry.level}
        if (weapons := self._weapons_for(cell, entry)) and _kind(weapons[0]) == "elemental":
            return bool(entry.level) and self._list("spells", spell | {"weapon": weapons[0]["name"]})
        if not (entry.level and (kind := kind_of_spell(entry.name))):
            return False
        self.doubts.append(
            _("“{text}” has the built-in numbers of its kind of spell.", text=excerpt(entry.text))
        )
        return self._list("spells", spell | {"like": kind})

    def _weapons_for(self, cell: Cell, entry: Entry) -> list[Raw]:
        """Return the weapons of the attack table that an entry names. Its bonus may add one."""
        table = self._vocabulary.codes.meaning(entry.name).table if len(entry.name) > LONGEST_CODE else ""
        if table and entry.number and all(weapon["table"] != table for weapon in self.weapons):
            self._add_weapon(_Armament(Attack(entry.text, entry.name, entry.number), cell, {}))
        return [weapon for weapon in self.weapons if weapon["table"] == table]

    def _list(self, key: str, entry: Raw) -> bool:
        """Add an entry, unless the list has its name already or is full."""
        entries = self.lists.setdefault(key, [])
        if len(entries) == _LONGEST_LIST or folded(entry["name"]) in (folded(one["name"]) for one in entries):
            return False
        entries.append(entry)
        return True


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


def _kind(weapon: Raw) -> str:
    defaults = weapon_defaults(weapon["table"])
    return str(weapon.get("kind", defaults.kind if defaults else ""))


def _from_afar(weapon: Raw) -> Raw:
    """A melee weapon in the column for missiles is thrown."""
    if weapon["table"] == "dagger":
        return weapon | {"name": weapon_label("thrown-dagger"), "table": "thrown-dagger"}
    if _kind(weapon) == "melee":
        return weapon | {"name": _("{weapon} (thrown)", weapon=weapon["name"]), "kind": "thrown"}
    return weapon if _kind(weapon) else weapon | {"kind": "missile"}


def _named_apart(weapons: list[Raw]) -> Iterator[Raw]:
    """Number the second claw."""
    seen = Counter[str]()
    for weapon in weapons:
        seen[key := folded(weapon["name"])] += 1
        yield weapon | {"name": f"{weapon['name']} {seen[key]}"} if seen[key] > 1 else weapon
