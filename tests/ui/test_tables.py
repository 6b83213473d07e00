"""The tables on the screen, by keys."""

from tests.support.screen import playing
from tracker.fight.state import Setup
from tracker.library.library import Library
from tracker.tables.model import Cell
from tracker.ui.dialogs.tables import browse_tables
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.start import Start


async def browse(screen):
    screen.stage.act(lambda: browse_tables(screen.stage, Library(), Setup()))
    return await screen.press("home")


async def test_a_table_is_found_and_scrolled():
    async with playing() as screen:
        await browse(screen)
        assert "150 · 20: 8E" in await screen.press("broads enter")
        assert "· 1: 0" in await screen.press("end " + "right " * 19)
        text = await screen.press("escape " + "backspace " * 6 + "slash enter down right")
        assert "slash · critical table · built in" in text
        assert "· B: " in text


async def test_a_table_is_imported_corrected_and_exported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fork.csv").write_text("total,20,1\n150,9AX,3")
    async with playing() as screen:
        await browse(screen)
        assert "Row 2, column B (20)" in await screen.press("enter fork.csv enter")
        assert "1 table is now in" in await screen.press("escape tab tab tab X=P enter")
        assert "▶9AP" in await screen.press("escape fork enter")
        assert "has no severity" in await screen.press("enter 27K enter")
        assert "▶7BK" in await screen.press("escape enter 7BK enter")
        assert Library().tables(Setup()).attack("fork").cell(150, 20) == Cell(7, "B", "crush")
        await screen.press("x enter")
        assert (tmp_path / "fork.xlsx").exists()
        assert "Replace?" in await screen.press("x enter")
        assert "The table is written" in await screen.press("y")


def test_an_import_goes_on_after_a_split_arrow_key(tmp_path):
    (path := tmp_path / "fork.csv").write_text("total,20,1\n150,9AK,3")
    stage = Stage()
    stage.show(Start(stage, Library()))
    for keys in (("t", "enter", *str(path), "enter"), ("escape",), ("[", "B"), (), ()):
        for key in keys:
            stage.press(key)
        stage.frame(80, 24)
        stage.do_chores()
    assert Library().tables(Setup()).attack("fork").cell(150, 20) == Cell(9, "A", "crush")


async def test_a_blank_grid_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with playing() as screen:
        await browse(screen)
        await screen.press("down enter heat enter enter")
        assert (tmp_path / "heat.xlsx").exists()
