"""The tables on the screen, by keys."""

from tests.support.screen import starting
from tracker.core.fight.state import Setup
from tracker.core.library.library import Library
from tracker.core.tables.model import Cell
from tracker.features.importing.tables.importer import TableImport
from tracker.features.importing.ui.table_files import ImportProgress


async def imported(screen, script):
    """On a busy machine even a small import is slow, and then waits for enter."""
    text = await screen.press(script)
    if isinstance(screen.app.screen, ImportProgress):
        await screen.until(lambda: "have been read" in screen.text)
        return await screen.press("enter")
    return text


async def test_a_table_is_found_and_scrolled():
    async with starting() as screen:
        assert "The attack table “broadsword”" in await screen.press("t broads")
        assert "150 · 20: 8E" in await screen.press("enter")
        assert "· 1: 0" in await screen.press("end " + "right " * 19)
        await screen.press("escape " + "backspace " * 6 + "slash enter down right")
        assert "slash · critical table · built in" in screen.text
        assert "· B: " in screen.dialog
        assert "Begin an encounter" in await screen.press("escape escape")


async def test_a_table_is_imported_corrected_and_exported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fork.csv").write_text("total,20,1\n150,9AX,3")
    async with starting() as screen:
        assert "Row 2, column B (20)" in await imported(screen, "t enter fork.csv enter")
        assert "replaces no built-in" in await imported(screen, "escape tab tab tab X=P enter")
        assert "1 table is now in" in await screen.press("enter")
        assert "▶9AP" in await screen.press("fork enter")
        assert "has no severity" in await screen.press("enter 27K enter")
        assert "▶7BK" in await screen.press("escape enter 7BK enter")
        assert Library().tables(Setup()).attack("fork").cell(150, 20) == Cell(7, "B", "crush")
        await screen.press("x enter")
        assert (tmp_path / "fork.xlsx").exists()
        assert "Replace?" in await screen.press("x enter")
        assert "The table is written" in await screen.press("y")
        await screen.press("x out.csv enter")
        assert (tmp_path / "out.csv").read_text().startswith("total;20;")


async def test_an_import_goes_on_after_a_split_arrow_key(tmp_path, monkeypatch):
    go_on, read = [], TableImport.read

    def read_slowly(reading):
        while not go_on:
            yield "waiting"
        yield from read(reading)

    monkeypatch.setattr(TableImport, "read", read_slowly)
    monkeypatch.setattr("tracker.features.importing.ui.table_files._UNINTERRUPTED", -1)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fork.csv").write_text("total,20,1\n150,9AK,3")
    async with starting() as screen:
        assert "waiting" in await screen.press("t enter fork.csv enter")
        assert "waiting" not in await screen.press("escape")
        assert "waiting" in await screen.press("[B")
        go_on.append(True)
        await imported(screen, "")
        assert "1 table is now in" in await screen.press("enter")
    assert Library().tables(Setup()).attack("fork").cell(150, 20) == Cell(9, "A", "crush")


async def test_a_slow_import_waits_for_a_key_so_that_a_late_esc_still_cancels_it(tmp_path, monkeypatch):
    monkeypatch.setattr("tracker.features.importing.ui.table_files._UNINTERRUPTED", -1)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fork.csv").write_text("total,20,1\n150,9AX,3")
    async with starting() as screen:
        assert "Row 2, column B (20)" in await imported(screen, "t enter fork.csv enter")
        await screen.press("escape tab tab tab X=P enter")
        await screen.until(lambda: "have been read" in screen.text)
        assert "File or folder" in await screen.press("escape")
    assert "fork" not in Library().tables(Setup()).attack_names()


async def test_an_import_shows_what_it_will_change_and_takes_a_folder_in_part(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "ours").mkdir()
    (folder / "handaxe.csv").write_text("total,20,1\n150,9AK,3")
    (folder / "kris.csv").write_text("total,20,1\n150,9A,3B")
    async with starting() as screen:
        shown = await imported(screen, "t enter ours enter")
        assert "Tables in play: 1 for attacks" in shown
        assert "1 is left out" in shown
        assert "replaces the built-in table “hand-axe”" in await screen.press("d")
        await screen.press("escape")
        assert not Library().has_own_tables
        await imported(screen, "enter")
        assert "File or folder" in await screen.press("enter")
        (folder / "handaxe.csv").write_text("total,20,1\n150,1,1")
        await imported(screen, "tab tab slash enter")
        assert "takes the place of your own" in await screen.press("d")
        assert "Keep those" in await screen.press("enter")
        assert "1 table is now in" in await screen.press("k")
    tables = Library().tables(Setup())
    assert tables.attack("hand-axe").cell(150, 1) == Cell(3)
    assert tables.attack("kris").cell(150, 1) == Cell(3, "B", "slash")


async def test_a_blank_grid_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with starting() as screen:
        await screen.press("t down enter heat enter enter")
        assert (tmp_path / "heat.xlsx").exists()
