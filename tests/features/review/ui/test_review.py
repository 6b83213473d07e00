import shutil
from functools import partial

from tests.support.screen import new_save, playing, showing
from tracker.cli.main import main
from tracker.core.base.bundled import EXAMPLES
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.core.store.save import Save
from tracker.features.guests.curtain import Curtain
from tracker.features.review.ui import replay
from tracker.features.review.ui.review import ReviewScreen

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
    return showing(partial(ReviewScreen, Session.open(path, Library())), size)


def story():
    return new_save(*STORY, encounter="skirmish")


def timeline(screen):
    return screen.text.split("\n")[screen.app.screen.query_one("Timeline").region.y]


async def stops(screen, script):
    """The record at which the replay stands after each key."""
    replay, numbers = screen.app.screen, []
    for key in script.split():
        await screen.press(key)
        numbers.append(replay.playback.n)
    return numbers


async def test_stepping_shows_each_state_and_never_changes_the_file():
    path = story()
    before, history = path.read_bytes(), Save(path).history
    async with reviewing(path) as screen:
        for n in (1, 4, 5, 6, 7, 8, 9, 10, 10):
            assert f"replay {n}/10" in await screen.press("right")
            assert screen.app.screen.fight == history.at(n)
        assert await stops(screen, "left , , , . n n n N") == [9, 8, 4, 0, 4, 6, 7, 10, 7]
        assert await stops(screen, "home left end") == [0, 0, 10]
        assert await stops(screen, "home tab down down up") == [0, 0, 1, 4, 1]
    assert path.read_bytes() == before


async def test_what_was_undone_is_hidden_unless_asked_for_and_corrections_are_marked():
    async with reviewing(story()) as screen:
        text = await screen.press("right right")
        assert "[void] Bera hits Orc" in text
        assert "Ylva suffers" not in text
        assert "[overruled] Orc misses Bera" in await screen.press("right")
        assert screen.app.screen.chosen.name == "Orc"
        text = await screen.press("u j 2 enter")
        assert "[undone] Ylva suffers" in text
        assert "Log · with what was undone" in text
        assert screen.app.screen.fight["ylva"].wounds.hits == 9


async def test_the_timeline_marks_the_highlights_and_takes_a_click():
    async with reviewing(story()) as screen:
        assert timeline(screen).replace("─", "").strip() == "●*│XM│"
        assert "replay 6/10" in await screen.click("X─")
        assert "replay 5/10" in await screen.click("Orc misses Bera")
        await screen.press("home right enter")
        assert "50 + OB 100 − DB 30 = 120" in screen.dialog


async def test_filtering_and_searching():
    async with reviewing(story()) as screen:
        assert await stops(screen, "/ tab mage enter right") == [0, 0, 0, 6, 6]
        await screen.press("escape home / tab tab over enter")
        assert await stops(screen, "right right") == [9, 9]
        assert "replay 10/10" in await screen.press("escape home / the_end enter")
        assert "Log · “[/”" in await screen.press("escape / [/ enter")


async def test_it_plays_to_the_end_by_itself_until_a_key_stops_it(monkeypatch):
    monkeypatch.setattr(replay, "SECONDS_A_STEP", 1000)
    async with reviewing(story()) as screen:
        assert "playing" in await screen.press("space")
        assert "playing" not in await screen.press("space")
        assert "playing" not in await screen.press("space left")
        monkeypatch.setattr(replay, "SECONDS_A_STEP", 0.001)
        await screen.press("space")
        for _step in range(50):
            if "playing" in screen.text:
                await screen.settled()
        assert "replay 10/10" in screen.text
        assert "playing" not in screen.text


async def test_what_if_plays_on_in_a_new_fight():
    path = story()
    async with reviewing(path) as screen:
        assert "Skirmish (what if)" in await screen.press("right w y")
        assert Curtain(screen.session).is_down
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


async def test_an_example_needs_only_its_save_and_shows_every_round_at_80_columns(tmp_path):
    for example in (EXAMPLES / "fights").glob("*.toml"):
        path = tmp_path / "copy.toml"
        shutil.copy(example, path)
        async with reviewing(path, (80, 24)) as screen:
            assert timeline(screen).count("│") == Save(path).history.fight.round - 1
            assert "The fight is over." in await screen.press("end")
