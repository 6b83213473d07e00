"""Every field of a sheet, a weapon and a spell works in commands, saves, files, forms and the import.

The fields are taken from the classes, so a new one is tested without a line here.
"""

import re
from typing import Annotated, Literal, NamedTuple, get_args, get_origin

import attrs
import pytest
import tomli
import tomli_w

import tracker
from tests.support.fights import CASES, LIBRARY, Game
from tracker.core.base.language import translations
from tracker.core.commands import verbs
from tracker.core.fight.sheet import Sheet, Spell, Weapon
from tracker.core.fight.sheet_data import read_sheet_data, sheet_data
from tracker.core.library.library import Library
from tracker.core.library.suggestions import Suggestions
from tracker.core.rules.ruleset import Influence
from tracker.features.importing.combatants.importer import CombatantImport
from tracker.ui.sheets.forms import key_fields, new_combatant_form

NOT_VALUES = ("id", "name", "weapons", "spells", "items", "influence", "waived")
TEXTS = {"table": "dagger", "tactics": "pack", "wound": "3h", "heal": "3h", "weapon": "bolt"}
PRELUDE = ("weapon Bera bolt table=fire-bolt ob=5", "weapon Bera axe table=mace ob=5", "spell Bera Zap")


class Case(NamedTuple):
    cls: type
    name: str
    typed: str
    value: object

    @property
    def command(self):
        if self.cls is Sheet:
            return verbs.SET(name="Bera", **{self.name: self.typed})
        verb, item = (verbs.WEAPON, "axe") if self.cls is Weapon else (verbs.SPELL, "Zap")
        return verb(name="Bera", item=item, **{self.name: self.typed})

    def is_on(self, sheet):
        if self.cls is Sheet or self.cls is Weapon:
            holder = sheet if self.cls is Sheet else sheet.weapons[-1]
        else:
            holder = sheet.spells[-1] if self.cls is Spell else sheet.spells[-1].influence
        held = getattr(holder, self.name)
        return (sheet.weapon(held).name if self.name == "weapon" else held) == self.value


def example(name, annotation):
    """A value of this type that is no default, as it is typed and as it is held."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return arguments[-1], arguments[-1]
    if origin is tuple:
        typed, values = zip(*(example("", field.type) for field in attrs.fields(arguments[0])), strict=True)
        return ":".join(typed), (arguments[0](*values),)
    if origin is Annotated and arguments[0] is int:
        number = min(7, arguments[1].most)
        return str(number), number
    if origin is Annotated or type(None) in arguments:
        return example(name, arguments[0])
    text = TEXTS.get(name, "north")
    return {bool: ("yes", True), int: ("7", 7), str: (text, text)}[annotation]


def cases(*classes):
    found = [
        Case(cls, field.name, *example(field.name, field.type))
        for cls in classes
        for field in attrs.fields(cls)
        if field.name not in NOT_VALUES
    ]
    return pytest.mark.parametrize("case", found, ids=lambda case: f"{case.cls.__name__}.{case.name}")


def game_after(case):
    game = Game()
    game.do(*PRELUDE, str(case.command))
    return game


@cases(Sheet, Weapon, Spell, Influence)
def test_a_command_sets_it_and_a_file_keeps_it(case):
    sheet = game_after(case).one("Bera").sheet
    assert case.is_on(sheet)
    assert case.is_on(read_sheet_data(tomli.loads(tomli_w.dumps(sheet_data(sheet))), None))


def test_a_save_keeps_them_all(tmp_path):
    session = tracker.start_fight(CASES / "arena.toml", save=str(tmp_path / "fight.toml"))
    every = cases(Sheet, Weapon, Spell, Influence).args[1]
    for line in PRELUDE:
        session.apply(line)
    for verb in (verbs.SET, verbs.WEAPON, verbs.SPELL):
        commands = [case.command for case in every if case.command.verb is verb]
        session.apply(verb(**{name: text for command in commands for name, text in command.texts.items()}))
    reopened = tracker.open_fight(tmp_path / "fight.toml").fight
    (sheet,) = [combatant.sheet for combatant in reopened.combatants if combatant.name == "Bera"]
    assert [case.name for case in every if not case.is_on(sheet)] == []


@cases(Sheet, Weapon, Spell, Influence)
def test_its_form_shows_it_as_it_is_typed(case):
    game = game_after(case)
    cls, data = Sheet, sheet_data(game.one("Bera").sheet)
    if case.cls is not Sheet:
        cls, data = Weapon if case.cls is Weapon else Spell, data[case.command.verb.edits][-1]
    fields = key_fields(
        cls, case.command.verb, Suggestions(game.fight, LIBRARY, "Bera"), data | {"weapons": ""}
    )
    (field,) = [field for field in fields if field.name == case.name]
    assert field.value == case.typed
    assert field.label
    assert field.group


def test_the_fields_of_a_group_stand_together():
    suggestions = Suggestions(Game().fight, LIBRARY)
    for cls, verb in ((Sheet, verbs.SET), (Weapon, verbs.WEAPON), (Spell, verbs.SPELL)):
        groups = [field.group for field in key_fields(cls, verb, suggestions, {})]
        assert groups == sorted(groups, key=groups.index)


@cases(Sheet, Weapon)
def test_an_import_reads_it_under_its_key_and_its_labels(case, tmp_path):
    labels = translations(case.command.verb.option(case.name).label)
    for heading in (case.name, *(re.split("[,:]", label)[0] for label in labels)):
        cells = {"name": "Bera", "hits": "50", "at": "5", "weapon": "mace", "ob": "5"}
        cells.pop(case.name, None)
        cells[heading if case.cls is Sheet else f"weapon {heading}"] = case.typed
        path = tmp_path / "list.csv"
        path.write_text(f"{';'.join(cells)}\n{';'.join(cells.values())}\n", encoding="utf-8")
        reading = CombatantImport(path, Library())
        assert reading.mistakes == []
        assert case.is_on(reading.entries[0].sheet), heading


def test_a_new_combatant_begins_with_what_is_needed():
    form = new_combatant_form(Suggestions(Game().fight, LIBRARY), {"count": "2"}, print)
    assert list(form.all_values)[:9] == [
        "name",
        "level",
        "hits",
        "at",
        "db",
        "weapons",
        "side",
        "player",
        "count",
    ]


def test_a_default_is_what_an_emptied_field_becomes():
    def fields(cls, verb, **data):
        return {
            field.name: field for field in key_fields(cls, verb, Suggestions(Game().fight, LIBRARY), data)
        }

    values = fields(Sheet, verbs.SET, move=80)
    assert (values["move"].text, values["move"].default, values["leader"].default) == ("80", "50", "no")
    assert fields(Weapon, verbs.WEAPON)["kind"].default == "by its table"
    assert fields(Weapon, verbs.WEAPON, table="long-bow")["kind"].default == "missile"
    assert fields(Spell, verbs.SPELL)["haste"].default == "1"
