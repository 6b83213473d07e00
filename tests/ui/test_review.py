import shutil

from tests.support.screen import new_save, playing, showing, starting
from tracker.base.bundled import EXAMPLES
from tracker.cli.main import main
from tracker.library.library import Library
from tracker.store.save import Save
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes import review
from tracker.ui.scenes.review import Review

STORY = (
    "attack Bera Orc roll=50 crit=30",
    "wound Ylva 9h",
    "undo",
    "next round",
    "attack Orc Bera roll=4 ob=10",
    "wound Mage dead",
    "morale foes roll=1",
    "next round",
    "void 1",
    "note The end.",
)


def reviewing(path, size=(120, 40)):
    stage = Stage()
    stage.show(Review(stage, Library(), path))
    return showing(stage, size)


def story():
    return new_save(*STORY, encounter="skirmish")


async def stops(screen, script):
    """The record at which the replay stands after each key."""
    numbers = []
    for key in script.split():
        await screen.press(key)
        numbers.append(screen.stage.scene.replay.n)
    return numbers


async def test_stepping_shows_each_state_and_never_changes_the_file():
    path = story()
    before, history = path.read_bytes(), Save(path).history
    async with reviewing(path) as screen:
        for n in (1, 4, 5, 6, 7, 8, 9, 10, 10):
            assert f"replay {n}/10" in await screen.press("right")
            assert screen.stage.scene.fight == history.at(n)
        assert await stops(screen, "left , , , . n n n N home left end") == [
            9,
            8,
            4,
            0,
            4,
            6,
            7,
            10,
            7,
            0,
            0,
            10,
        ]
    assert path.read_bytes() == before


async def test_what_was_undone_is_hidden_unless_asked_for_and_corrections_are_marked():
    async with reviewing(story()) as screen:
        text = await screen.press("right right")
        assert "[void] Bera hits Orc" in text
        assert "Ylva suffers" not in text
        assert "[overruled] Orc misses Bera" in await screen.press("right")
        assert "[undone] Ylva suffers" in await screen.press("u j 2 enter")
        assert screen.stage.scene.fight["ylva"].wounds.hits == 9


async def test_the_timeline_marks_the_highlights_and_takes_a_click():
    async with reviewing(story()) as screen:
        timeline = screen.text.split("\n")[-2]
        assert timeline.replace("─", "").strip() == "●*│XM│"
        assert "replay 6/10" in await screen.click("X─")
        assert "50 + OB 100 − DB 30 = 120" in await screen.press("home right enter")


async def test_filtering_and_searching():
    async with reviewing(story()) as screen:
        assert await stops(screen, "/ tab mage enter right") == [0, 0, 0, 6, 6]
        await screen.press("escape home / tab tab over enter")
        assert await stops(screen, "right right") == [9, 9]
        assert "replay 10/10" in await screen.press("escape home / the_end enter")


async def test_it_plays_to_the_end_by_itself(monkeypatch):
    monkeypatch.setattr(review, "_SECONDS_A_STEP", 0)
    async with reviewing(story()) as screen:
        await screen.press("space")
        for _step in range(8):
            await screen.settled()
        assert "replay 10/10" in screen.text
        assert "playing" not in screen.text


async def test_what_if_plays_on_in_a_new_fight():
    path = story()
    async with reviewing(path) as screen:
        assert "Skirmish (what if)" in await screen.press("right w y")
        await screen.press("home w 1h enter")
        assert screen.session.save.path != path
        assert screen.show("Orc")["hits_taken"] == Save(path).history.at(1)["orc"].wounds.hits > 0
    assert len(Save(path).history) == 10


def test_what_if_from_the_command_line(capsys):
    assert main(["branch", str(story()), "other", "--at", "2"]) == 0
    assert Save(Library().find_save("other")).history.fight["ylva"].wounds.hits == 9
    assert main(["branch", "other", "--at", "9"]) == 2
    assert "The last is 3" in capsys.readouterr().err


async def test_a_running_fight_is_reviewed_and_played_on():
    async with playing("wound Bera 5h", encounter="skirmish") as screen:
        assert "replay 1/1" in await screen.press("H")
        assert "Everyone declares" in await screen.press("escape")


def titles(screen):
    return [each.cells[0].text for each in screen.stage.scene.found if "ights" in each.section]


async def listed(screen):
    while screen.stage.scene.poll():
        pass
    return await screen.press("home")


async def test_the_list_of_fights_searches_sorts_renames_and_archives():
    new_save("fight title=Zwerge", "wound Orc,Mage dead", "end", encounter="skirmish")
    new_save("fight title=Äcker", "next round", "next round", rules="harn")
    broken = new_save("note a", "note b")
    broken.write_text(broken.read_text().replace('text = "a"', "text = a"))
    async with starting((120, 40)) as screen:
        text = await listed(screen)
        for words in ("✗ is damaged at line", "won: party", "harn", "3 rounds", "going on", "party, foes"):
            assert words in text
        await screen.press("o o")
        assert titles(screen) == ["Äcker", "Zwerge", broken.stem]
        await screen.press("/ zwer enter R Elben enter escape")
        await listed(screen)
        await screen.press("/ elben enter a escape")
        assert titles(screen) == ["Äcker", broken.stem]
        await screen.press("A")
        await listed(screen)
        assert "Elben · replay" in await screen.press("enter")


async def test_the_index_spares_reading_and_never_outlives_a_change(home, monkeypatch):
    path = new_save("fight title=Old")
    async with starting() as screen:
        await listed(screen)
    with monkeypatch.context() as patch:
        patch.setattr("tracker.library.saved_fights.Save", None)
        async with starting() as screen:
            assert "Old" in screen.text
    path.write_text(path.read_text().replace("Old", "New"))
    async with starting() as screen:
        assert "New  " in await listed(screen)
    (home / "index.json").write_text('{"a": [1')
    async with starting() as screen:
        assert "New  " in await listed(screen)


async def test_an_example_needs_only_its_save(tmp_path):
    for example in (EXAMPLES / "fights").glob("*.toml"):
        async with reviewing(shutil.copy(example, tmp_path / "copy.toml"), (80, 24)) as screen:
            assert "The fight is over." in await screen.press("end")
