"""A copy of a file never takes over from its original."""

import pytest

from tests.support.screen import starting
from tracker.core.library.library import Library

COPIES = [
    "{} - Copy",
    "{} - Kopie (2)",
    "{} copy",
    "{} (1)",
    "{} (conflicted copy 2026-03-03 201502)",
    "{} (Ilses in Konflikt stehende Kopie 2026-03-03)",
    "{}.sync-conflict-20260303-201502-ABCDEFG",
]


def write(folder, stem, text):
    folder.mkdir(exist_ok=True)
    (folder / f"{stem}.toml").write_text(text)
    return folder / f"{stem}.toml"


@pytest.mark.parametrize("copy", [*COPIES, "{}-LAPTOP", "Copy of {}"])
@pytest.mark.parametrize(("folder", "stem"), [("party", "ann"), ("party", "heroes"), ("creatures", "ann")])
def test_the_original_counts_and_the_copy_is_named(home, folder, stem, copy):
    original = write(home / folder, stem, 'name = "Ann"\nhits = 50')
    copied = write(home / folder, copy.format(stem), 'name = "Ann"\nhits = 1')
    bestiary = Library().bestiary
    assert [stored.path for stored in bestiary.own().values()] == [original]
    assert [fault.startswith(str(copied)) for fault in bestiary.faults] == [True]


@pytest.mark.parametrize("copy", COPIES)
def test_a_copy_does_not_stand_in_for_an_original_with_a_mistake(home, copy):
    write(home / "party", "ann", 'name = "Ann"\nhist = 50')
    write(home / "party", copy.format("ann"), 'name = "Ann"\nhits = 1')
    assert not Library().bestiary.party()


def test_a_copy_with_another_name_is_someone_new_unless_a_sync_tool_made_it(home):
    write(home / "party", "ann", 'name = "Anna"\nhits = 50')
    write(home / "party", "ann - Copy", 'name = "Bo"\nhits = 50')
    write(home / "party", "ann (conflicted copy)", 'name = "Ann"\nhits = 50')
    assert [member.name for member in Library().bestiary.party()] == ["Anna", "Bo"]


async def test_encounters_and_rulesets_are_found_by_their_files_and_a_copy_is_listed_as_one(home):
    for stem in ("raid - Copy", "raid"):
        encounter = write(home / "encounters", stem, 'title = "Dawn"')
        ruleset = write(
            home / "rulesets", stem, f'name = "raid"\nextends = "{"harn" if stem == "raid" else "house"}"'
        )
    library = Library()
    assert library.find_encounter("raid") == encounter
    assert library.ruleset("raid") == library.ruleset(str(ruleset)) != library.ruleset("raid - Copy")
    async with starting() as screen:
        assert screen.text.index("Dawn") < screen.text.index("raid - Copy")


def test_a_built_in_creature_does_not_stand_in_for_ones_own_with_a_mistake(home):
    write(home / "creatures", "orc-chief", 'name = "Orc chief"\nhist = 500')
    assert Library().model("Orc chief") is None
    assert Library().model("Orc").sheet.name == "Orc"
