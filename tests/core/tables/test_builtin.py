import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from typing import get_args

import pytest
import tomli

from tracker.core.rules.terms import ARMOUR_TYPES, KINDS, QUALITIES, SEVERITIES, Grip
from tracker.core.tables.builtin import registry
from tracker.core.tables.builtin.registry import (
    attack_names,
    attack_table,
    critical_table,
    weapon_defaults,
)
from tracker.core.tables.critical_text import (
    HARMS,
    LOCATIONS,
    critical_table_label,
    describe_entry,
    location_label,
)
from tracker.core.tables.model import (
    CRITICAL_TABLES,
    GENERAL_FUMBLE_TABLES,
    MISS,
    NORMAL_TABLES,
    SIZE_TABLES,
    Entry,
    columns_of,
)
from tracker.core.tables.weapon_names import weapon_label

TOTALS = range(1, 151)
LINES = range(1, 101)


def first(name, at, severity=""):
    """The lowest total that hits with at least this severity."""
    cells = ((total, attack_table(name).cell(total, at)) for total in TOTALS)
    return next((total for total, cell in cells if cell.hit and cell.severity >= severity), 151)


def top_hits(name, at):
    return attack_table(name).cell(150, at).hits


def test_the_broadsword_is_the_yardstick():
    ats = (1, 5, 9, 13, 17, 20)
    assert [first("broadsword", at) for at in ats] == [80, 65, 70, 60, 55, 30]
    assert [first("broadsword", at, "A") for at in ats] == [85, 70, 75, 90, 100, 125]
    assert [first("broadsword", at, "E") for at in ats] == [120, 130, 135, 140, 145, 150]
    assert [top_hits("broadsword", at) for at in ats] == [30, 28, 22, 18, 14, 8]


def test_weapons_differ_as_one_expects():
    assert top_hits("dagger", 1) < top_hits("broadsword", 1) < top_hits("two-handed-sword", 1)
    assert first("rapier", 1, "C") < first("mace", 1, "C")
    assert first("mace", 20, "C") < first("broadsword", 20, "C") < first("rapier", 20, "C")
    assert top_hits("heavy-crossbow", 20) > top_hits("short-bow", 20)
    fumbles = [
        weapon_defaults(name).fumble for name in ("dagger", "broadsword", "composite-bow", "morning-star")
    ]
    assert fumbles == [1, 3, 4, 8]


@pytest.mark.parametrize("name", attack_names())
def test_a_higher_total_is_never_worse(name):
    table = attack_table(name)
    for at in ARMOUR_TYPES:
        cells = [table.cell(total, at) for total in TOTALS]
        assert all(low.hits <= high.hits and low.severity <= high.severity for low, high in pairwise(cells))
        assert all(cell.table in NORMAL_TABLES for cell in cells if cell.severity)
        assert all(cell.several for cell in cells if cell.severity > "E")
        assert table.cell(-20, at) == cells[0] == MISS
        assert table.cell(400, at) == cells[-1]
        assert cells[-1].severity


@pytest.mark.parametrize("name", attack_names())
def test_defaults(name):
    weapon = weapon_defaults(name)
    assert weapon.kind in KINDS
    assert weapon.grip in get_args(Grip)
    assert weapon.critical in NORMAL_TABLES
    assert 1 <= weapon.fumble <= 8
    assert bool(weapon.ranges) == (weapon.kind != "melee")
    assert bool(weapon.reload) == name.endswith("crossbow")
    assert all(near.feet < far.feet and near.modifier > far.modifier for near, far in pairwise(weapon.ranges))


def test_every_weapon_in_the_data_has_a_label():
    data = tomli.loads((Path(registry.__file__).parent / "data" / "attacks.toml").read_text("utf-8"))
    assert set(data["weapons"]) == set(attack_names())


def test_names_are_looked_up_as_slugs():
    assert attack_table("Short Sword") is attack_table("short-sword") is not None
    assert critical_table("Super Large") is critical_table("super-large") is not None
    assert weapon_label("Short_Sword") == "short sword"
    assert weapon_label("Hackmesser") == "Hackmesser"
    assert attack_table("book") is weapon_defaults("book") is critical_table("acid") is None


def test_a_column_that_does_not_exist_is_a_gap():
    assert attack_table("mace").cell(100, 21) is None
    assert critical_table("slash").entry(50, "F") is None
    assert critical_table("fumble-melee").entry(50, "A") is None


@pytest.mark.parametrize("name", CRITICAL_TABLES)
def test_every_line_has_a_location_a_harm_and_effects(name):
    for column in columns_of(name):
        for line in range(260):
            entry = critical_table(name).entry(line, column)
            assert entry.location in LOCATIONS
            assert entry.harm in HARMS
            assert entry.wound


@pytest.mark.parametrize("name", NORMAL_TABLES)
def test_kill_rates(name):
    table = critical_table(name)
    kills = [sum(table.entry(line, severity).wound.lethal for line in LINES) for severity in SEVERITIES]
    assert kills == [1, 5, 9, 15, 16]


@pytest.mark.parametrize("name", NORMAL_TABLES)
def test_line_66_is_grave(name):
    for severity in SEVERITIES:
        wound = critical_table(name).entry(66, severity).wound
        assert wound.lethal or wound.out or (wound.stunned and wound.penalty <= -25)


@pytest.mark.parametrize("name", NORMAL_TABLES)
def test_a_lesser_line_or_severity_has_no_more_hits(name):
    table = critical_table(name)
    hits = [
        [table.entry(line, severity).wound.hits for line in LINES if line != 66] for severity in SEVERITIES
    ]
    assert all(column == sorted(column) for column in hits)
    assert all(list(row) == sorted(row) for row in zip(*hits, strict=True))


@pytest.mark.parametrize("name", SIZE_TABLES)
def test_a_better_weapon_kills_a_large_creature_sooner(name):
    table = critical_table(name)
    deaths = [next(n for n in range(1, 300) if table.entry(n, quality).wound.lethal) for quality in QUALITIES]
    assert deaths == sorted(set(deaths), reverse=True)
    assert deaths[0] > 100
    assert table.entry(5000, "normal") == table.entry(250, "normal")


@pytest.mark.parametrize("name", GENERAL_FUMBLE_TABLES)
def test_a_fumble_never_kills_outright_or_gives_a_bonus(name):
    wounds = [critical_table(name).entry(line, "").wound for line in LINES]
    assert not any(wound.lethal or wound.bonus for wound in wounds)


@pytest.mark.parametrize(
    ("entry", "sentence"),
    [
        (Entry(harm="deep-cut", location="thigh"), "Thigh: a deep cut."),
        (Entry(text="Ours.", harm="deep-cut", location="thigh"), "Ours."),
        (Entry(harm="torn-{x}", location="left-wing"), "Left wing: torn {x}."),
        (Entry(harm="deep-cut"), "A deep cut."),
        (Entry(), ""),
    ],
)
def test_prose(entry, sentence):
    assert describe_entry(entry) == sentence


def test_names_in_words():
    assert location_label("upper-arm") == "upper arm"
    assert critical_table_label("fumble-melee") == "melee fumble"
    assert critical_table_label("acid\x1b") == "acid\ufffd"


def test_only_the_bolts_have_a_single_target():
    single = {name for name in attack_names() if weapon_defaults(name).single_target}
    assert single == {"fire-bolt", "ice-bolt", "lightning-bolt", "shock-bolt"}


def test_importing_reads_no_data_and_leaves_openpyxl_for_later():
    code = (
        "import sys, tracker.features.importing.tables.importer; "
        "from tracker.core.tables.builtin import registry; "
        "print(registry._data.cache_info().currsize, 'openpyxl' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "0 False"
