"""Nothing is played on other tables or sides than the GM meant, and no slip or secret lives on."""

import json

import pytest

from tracker.core.library.library import Library

PAIR = ("add Bera hits=90 player=yes side=party weapons=broadsword:90", "add Orc hits=900 side=foes", "next")
ATTACK = "attack Bera Orc roll=50 force=yes"


@pytest.mark.parametrize("named_by", ["fight", "settings"])
def test_a_fight_waits_for_its_folder_of_tables(overroll, home, tmp_path, named_by):
    (tmp_path / "t" / "attack").mkdir(parents=True)
    (tmp_path / "t" / "attack" / "broadsword.csv").write_text("roll,1\n1-150,77\n")
    if named_by == "settings":
        (home / "settings.toml").write_text(f"tables = {json.dumps(str(tmp_path / 't'))}")
    overroll("new", "a", *(["--tables", "t"] if named_by == "fight" else []))
    overroll("do", "a", *PAIR)
    (tmp_path / "t").rename(tmp_path / "u")
    assert "is not there" in overroll("do", "a", ATTACK, status=2)
    overroll("do", "a", "wound Orc +1h")
    (tmp_path / "u").rename(tmp_path / "t")
    assert "77" in overroll("do", "a", ATTACK)


def learned(total=140):
    table = Library().learned().attack("broadsword", builtin=False)
    return cell.hits if table and (cell := table.cell(total, 1)) else None


def test_undo_and_void_take_back_what_was_learned_from_the_book(overroll):
    overroll("new", "a")
    overroll("do", "a", *PAIR, "fight book=yes")
    steps = [
        (f"{ATTACK} result=41", 41),
        ("undo", None),
        ("redo", 41),
        ("void 5", None),
        (f"{ATTACK} result=14", 14),
        (f"{ATTACK} result=14", 14),
        ("undo", 14),
        (f"{ATTACK} result=41", 41),
        ("undo", 14),
    ]
    for line, hits in steps:
        overroll("do", "a", line)
        assert learned() == hits, line


def test_undo_takes_back_a_critical_from_the_book(overroll):
    overroll("new", "a")
    overroll("do", "a", *PAIR, "fight book=yes", f"{ATTACK} result=9AS crit=50 effect=+41h")
    assert Library().learned().critical("slash", builtin=False).entry(30, "A").wound.hits == 41
    overroll("do", "a", "undo")
    assert Library().learned().critical("slash", builtin=False).entry(30, "A") is None


def encounter(path, *sides):
    path.write_text(
        "".join(
            f'[[combatant]]\nname = "N{n}x"\nhits = 5\nside = "{side}"\nplayer = {json.dumps(player)}\n'
            for n, (side, player) in enumerate(sides)
        )
    )
    return str(path)


def test_the_name_of_an_encounters_file_is_not_told_to_the_players(overroll, tmp_path):
    path = encounter(tmp_path / "vlad-the-vampire.toml", ("party", True), ("foes", False))
    overroll("new", "a", "--from", path)
    overroll("do", "a", "next", "end")
    overroll("carry", "a")
    for words in (["show", "a", "--as", "N0x"], ["report", "a", "--as", "N0x"], ["chronicle", "--players"]):
        assert "vlad" not in overroll(*words).lower()


@pytest.mark.parametrize(
    ("second", "sides"),
    [
        (("praty", False), ["party"]),
        (("partyy", True), ["party"]),
        (("party 2", True), ["party", "party 2"]),
        (("partyy", False), ["party", "partyy"]),
    ],
)
def test_a_slip_in_a_sides_name_makes_no_new_side(overroll, tmp_path, second, sides):
    overroll("new", "a", "--from", encounter(tmp_path / "e.toml", ("party", True), second))
    assert [one["side"] for one in json.loads(overroll("show", "a", "--json"))["combatants"]] == [
        sides[0],
        sides[-1],
    ]
