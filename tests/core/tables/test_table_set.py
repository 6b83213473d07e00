import pytest

from tracker.core.base.errors import Refusal
from tracker.core.tables.builtin.registry import attack_table, critical_table
from tracker.core.tables.table_set import TableSet


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def flat(hits):
    return f"total,1\n1-150,{hits}\n"


def test_without_files_the_built_in_tables_serve(tmp_path):
    tables = TableSet([tmp_path / "missing"])
    assert tables.attack("mace") is attack_table("mace")
    assert tables.critical("slash") is critical_table("slash")
    assert tables.attack("cleaver") is None


def test_book_mode_has_only_the_groups_files(tmp_path):
    put(tmp_path / "attack/mace.csv", flat(7))
    tables = TableSet([tmp_path])
    assert tables.attack("mace", builtin=False).cell(90, 1).hits == 7
    assert tables.attack("club", builtin=False) is tables.critical("slash", builtin=False) is None


def test_a_file_in_any_letter_case_replaces_the_whole_built_in_table(tmp_path):
    path = put(tmp_path / "Attack/Short Sword.CSV", flat(7))
    tables = TableSet([tmp_path])
    assert tables.attack("short-sword").cell(90, 1).hits == 7
    assert tables.attack("short-sword").cell(90, 2) is None
    assert tables.path("attack", "short-sword") == path


def test_earlier_folders_win(tmp_path):
    put(tmp_path / "a/attack/mace.csv", flat(1))
    put(tmp_path / "b/attack/mace.csv", flat(2))
    put(tmp_path / "b/attack/club.csv", flat(3))
    tables = TableSet([tmp_path / "a", tmp_path / "b"])
    assert [tables.attack(name).cell(90, 1).hits for name in ("mace", "club")] == [1, 3]


def test_names_leave_out_stray_files(tmp_path):
    for name in ("attack/cleaver.csv", "attack/._axe.csv", "attack/notes.txt", "critical/acid.csv"):
        put(tmp_path / name, "")
    tables = TableSet([tmp_path])
    assert set(tables.attack_names()) - set(TableSet([]).attack_names()) == {"cleaver"}
    assert {"acid", "slash"} <= set(tables.critical_names())


def test_a_broken_file_matters_only_when_asked_for_and_until_fixed(tmp_path):
    put(tmp_path / "attack/mace.csv", flat("7X"))
    tables = TableSet([tmp_path])
    assert tables.attack("club") is attack_table("club")
    with pytest.raises(Refusal, match=r"mace\.csv has 1 mistake:\s+Row 2, column B"):
        tables.attack("mace")
    put(tmp_path / "attack/mace.csv", flat(7))
    assert tables.attack("mace").cell(90, 1).hits == 7


def test_two_files_for_one_table_are_refused(tmp_path):
    put(tmp_path / "attack/war hammer.csv", flat(1))
    put(tmp_path / "attack/war-hammer.csv", flat(2))
    with pytest.raises(Refusal, match="the same table"):
        TableSet([tmp_path]).attack("war-hammer")


def test_refresh_notices_what_changed_came_and_went(tmp_path):
    for name in ("mace", "club", "flail"):
        put(tmp_path / f"attack/{name}.csv", flat(1))
    tables = TableSet([tmp_path])
    mace, club, _flail, _spear = map(tables.attack, ("mace", "club", "flail", "spear"))
    put(tmp_path / "attack/mace.csv", flat(22))
    put(tmp_path / "attack/spear.csv", flat(3))
    (tmp_path / "attack/flail.csv").unlink()
    assert tables.attack("mace") is mace
    tables.refresh()
    assert [tables.attack(name).cell(90, 1).hits for name in ("mace", "spear")] == [22, 3]
    assert tables.attack("club") is club
    assert tables.attack("flail") is attack_table("flail")
