"""The start screen lists fights and encounters, and keeps track of fights that move."""

import shutil
import threading

from tests.support.screen import new_save, starting
from tracker.core.base.language import current_language
from tracker.core.library.library import Library
from tracker.core.library.saved_fights import FightIndex


async def listed(screen):
    """Return the text once the saves and the preview have been read."""
    for _round in range(2):
        reading = [worker for worker in screen.app.workers if worker.group in ("saves", "preview")]
        while not all(worker.is_finished for worker in reading):
            await screen.pilot.pause(0.01)
        text = await screen.settled()
    return text


def titles(screen):
    rows = screen.app.screen.listing.found
    return [str(row.cells[0]) for row in rows if row.section.startswith("Fights")]


async def test_keys_work_and_the_cursor_stays_on_its_fight_while_the_list_is_read(monkeypatch):
    go_on, read = threading.Event(), FightIndex.read
    monkeypatch.setattr(FightIndex, "read", lambda index, path: go_on.wait(20) and read(index, path))
    for title in "ABCDE":
        new_save(f"fight title={title}")
    async with starting() as screen:
        assert "…" in await screen.press("o o home down")
        chosen = screen.app.screen.path
        go_on.set()
        await listed(screen)
        assert titles(screen) == list("ABCDE")
        assert screen.app.screen.path == chosen


async def test_a_mark_follows_its_fight_into_the_archive():
    new_save("wound Bera 7h by=Orc", encounter="skirmish")
    async with starting() as screen:
        await screen.press("x up a T")
        assert "Bera" in screen.dialog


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
        assert "Round about" in await screen.press("down")
        assert len(titles(screen)) == 1


async def test_the_list_of_fights_searches_sorts_renames_and_archives():
    new_save("fight title=Zwerge", "wound Orc,Mage dead", "end", encounter="skirmish")
    new_save("fight title=Äcker", "next round", "next round", rules="harn")
    broken = new_save("note a", "note b")
    broken.write_text(broken.read_text().replace('text = "a"', "text = a"))
    async with starting((120, 40)) as screen:
        text = await listed(screen)
        for words in ("✗ is damaged at line", "won: party", "harn", "3 rounds", "going on"):
            assert words in text
        await screen.press("o o")
        assert titles(screen) == ["Äcker", "Zwerge", broken.stem]
        assert "Only “zwer”" in await screen.press("/ zwer enter")
        text = await listed(screen)
        for words in ("party", "foes", "0 of 2 standing", "✗ dead", "The fight is over."):
            assert words in text
        await screen.press("R Elben enter escape")
        await listed(screen)
        await screen.press("/ elben enter a escape")
        assert titles(screen) == ["Äcker", broken.stem]
        await screen.press("A")
        await listed(screen)
        await screen.press("enter")
        assert type(screen.app.screen).__name__ == "ReviewScreen"
        assert "Elben" in screen.text


async def test_the_index_spares_reading_and_never_outlives_a_change(home, monkeypatch):
    path = new_save("fight title=Old")
    async with starting() as screen:
        await listed(screen)
    with monkeypatch.context() as patch:
        patch.setattr("tracker.core.library.saved_fights.Save", None)
        async with starting() as screen:
            assert "Old" in screen.text
    path.write_text(path.read_text().replace("Old", "New"))
    async with starting() as screen:
        await listed(screen)
        assert titles(screen) == ["New"]
    (home / "index.json").write_text('{"a": [1')
    async with starting() as screen:
        await listed(screen)
        assert titles(screen) == ["New"]


async def test_encounters_are_previewed_as_text_and_begun_by_a_second_click(home):
    (home / "encounters").mkdir(parents=True)
    (home / "encounters" / "bad.toml").write_text("title = ")
    (home / "encounters" / "good.toml").write_text(
        'title = "Furt [/"\n[[combatant]]\nname = "Ork [/"\nside = "[b]"\nhits = 61\ncount = 2'
    )
    async with starting((120, 40)) as screen:
        assert "✗" in next(line for line in screen.text.split("\n") if "▶ bad " in line)
        text = await screen.click("Furt [/")
        assert all(words in text for words in ("▶ Furt [/", "Ork [/ ×2", "[b]", "61"))
        assert "▶ bad" in await screen.press("up up")
        await screen.press("down")
        assert "Round 1" in await screen.click("▶ Furt [/")


async def test_a_paste_is_typed_into_a_search_and_is_no_command_elsewhere():
    async with starting() as screen:
        await screen.paste("nq")
        assert "Begin an encounter" in await screen.press("/")
        assert "First blood" not in await screen.paste("barrow\n")
        assert "Nothing fits." in await screen.press("xyz")
        assert "First blood" in await screen.press("escape")


async def test_settings_apply_at_once_and_are_kept():
    async with starting() as screen:
        assert "Did you mean “krynn”?" in await screen.press("s tab l tab kryn enter")
        await screen.press("n enter")
        assert not screen.app.current_theme.dark
        text = await screen.press("s deu enter")
        assert current_language() == "de"
        assert "Begin an encounter" not in text
        assert "Eine Begegnung beginnen" in text
        assert "enter Öffnen" in text
    assert (Library().settings.theme, Library().settings.rules) == ("light", "krynn")


async def test_a_ruleset_is_begun_and_checked_and_a_tally_is_written(home, monkeypatch):
    monkeypatch.chdir(home)
    async with starting() as screen:
        await screen.press("k ours tab harn enter")
        assert "has no mistakes" in await screen.press("c rulesets enter")
        await screen.press("escape end T x csv enter")
    assert Library().ruleset("ours").criticals.modifier == -25
    assert "Hedda" in (home / "reports" / "tally.csv").read_text()
