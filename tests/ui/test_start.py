"""The start screen keeps track of fights that move: in the list, and on the disk."""

import shutil

from tests.support.screen import new_save, starting
from tracker.library.library import Library


def read_all(screen):
    while screen.stage.scene.poll():
        pass


async def test_the_cursor_stays_on_its_fight_while_the_list_is_read_and_sorted(monkeypatch):
    monkeypatch.setattr("tracker.ui.scenes.start._READING_TIME", -1)
    monkeypatch.setattr("tracker.ui.app.Overroll.look_outside", lambda app: None)
    for title in "ABCDE":
        new_save(f"fight title={title}")
    async with starting() as screen:
        await screen.press("o o home down")
        chosen = screen.stage.scene.path
        read_all(screen)
        assert [each.cells[0].text for each in screen.stage.scene.items[:5]] == list("ABCDE")
        assert screen.stage.scene.path == chosen


async def test_a_mark_follows_its_fight_into_the_archive():
    new_save("wound Bera 7h by=Orc", encounter="skirmish")
    async with starting() as screen:
        assert "Bera" in await screen.press("x up a T")


async def test_the_current_fight_is_archived_from_anywhere_and_comes_back(tmp_path, home):
    outside = shutil.move(new_save(), tmp_path / "mine.toml")
    (home / "saves").rmdir()
    Library().make_current(outside)
    async with starting() as screen:
        assert "It is in the archive" in await screen.press("a")
    Library().make_current(home / "saves" / "archive" / "mine.toml")
    async with starting() as screen:
        assert "It is in the archive" not in await screen.press("a")
    assert (home / "saves" / "mine.toml").exists()


async def test_links_list_no_fight_twice_and_crash_nothing(tmp_path, home):
    (link := new_save()).symlink_to(shutil.move(link, tmp_path / "real.toml"))
    Library().make_current(link)
    (home / "encounters").mkdir()
    (home / "encounters" / "loop").symlink_to("loop")
    (home / "encounters" / "a.toml").write_text('title = "Round about"\ntables = "loop"')
    async with starting() as screen:
        assert "Round about" in screen.text
        assert sum("Fights" in each.section for each in screen.stage.scene.items) == 1
