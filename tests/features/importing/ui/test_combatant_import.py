"""The preview of an import of combatants."""

import pytest

from tests.support.screen import showing
from tracker.core.library.library import Library
from tracker.ui.library.screen import LibraryScreen


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return (tmp_path / "list.csv").write_text


def own():
    return {stored.name: stored.entry.sheet for stored in Library().bestiary.own().values()}


async def test_nothing_is_stored_before_the_gm_has_seen_it(saved):
    saved("Name;Hits;AT;DB;Sh;Mel OB\nPellam;73;RL/11;35;Y;83bs\n[b]Odry;31;1;5;N;-\n")
    async with showing(LibraryScreen) as screen:
        text = await screen.press("i list.csv enter")
        assert "broadsword" in text
        assert "unable to attack: [b]Odry" in text
        await screen.press("escape")
        assert not own()
        assert "2 characters are now in the party" in await screen.press("i list.csv enter p enter")
    assert (own()["Pellam"].db, own()["Pellam"].player) == (15, True)


async def test_a_code_and_a_column_are_explained_once(saved):
    saved("Name,Hits,AT,Vert,OB\nGuard,50,9,25,40cb\n")
    async with showing(LibraryScreen) as screen:
        assert "As in “40cb”" in await screen.press("i list.csv enter")
        assert "What does “cb” mean?" in await screen.press("enter")
        await screen.press("heavy enter / vert enter enter DB enter space")
        assert (own()["Guard"].db, own()["Guard"].weapons[0].table) == (25, "heavy-crossbow")
        saved("Name,Hits,AT,Vert,OB\nGuard,60,9,30,45cb\n")
        assert "Replace them?" in await screen.press("i list.csv enter space")
        await screen.press("y")
    assert own()["Guard"].db == 30


async def test_mistakes_are_mended_in_the_file_and_read_again(saved):
    saved("Name,Hits,AT\n" + "".join(f"Guard {n},50,2{n}\n" for n in range(1, 7)))
    async with showing(LibraryScreen) as screen:
        assert "row 2: Guard 1: at: 21" in await screen.press("i list.csv enter")
        assert "Mend them first" in await screen.press("space")
        assert "at: 26" in await screen.press("w")
        saved("Name,Hits,AT\nGuard,50,2\n")
        await screen.press("escape r space")
    assert list(own()) == ["Guard"]


async def test_a_file_that_cannot_be_read_leaves_the_form_open(saved):
    async with showing(LibraryScreen) as screen:
        await screen.press("i nowhere.csv enter")
        assert "File or line" in screen.dialog


async def test_rows_are_pasted_and_a_line_is_typed():
    async with showing(LibraryScreen) as screen:
        await screen.paste("Name\tHits\tAT\tOB\rNewt\t9\t1\t20SBi\rToad\t8\t1\t10SBi\r")
        await screen.press("enter i")
        await screen.paste("Reeve, level 7, 115 hits, AT RL/11(25), battle axe 105")
        await screen.press("enter enter")
    assert sorted(own()) == ["Newt", "Reeve", "Toad"]


@pytest.mark.parametrize(
    ("heading", "keys", "db"),
    [("Sh", "s space", 30), ("Sh", "s s space", 10), ("Shield", "space y", 10), ("Shield", "space n", 30)],
)
async def test_the_gm_says_whether_the_db_includes_the_shield(saved, heading, keys, db):
    saved(f"Name,Hits,AT,DB,{heading},OB\nGuard,50,9,30,Y,70bs\n")
    async with showing(LibraryScreen) as screen:
        await screen.press(f"i list.csv enter {keys}")
    assert own()["Guard"].db == db


async def test_those_who_can_come_in_do_and_the_rest_are_listed(saved, tmp_path):
    saved("Name,Hits,AT,OB\nGuard,50,9,40\nGhost,,1,30\n")
    async with showing(LibraryScreen) as screen:
        await screen.press("i")
        await screen.paste(f"'{tmp_path}/list.csv' ")
        assert "row 3: Ghost: hits" in await screen.press("enter enter mace enter space")
        assert "Left out" in screen.dialog
    assert {name: sheet.weapons[0].table for name, sheet in own().items()} == {"Guard": "mace"}
