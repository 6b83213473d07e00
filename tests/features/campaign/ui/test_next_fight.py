"""A fight that begins on the screen has the party as it is now."""

import pytest

from tests.support.screen import do, showing, starting
from tracker.core.base.language import set_language
from tracker.core.library.encounters import load_demo, load_encounter
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.campaign.booking import unbooked_fight
from tracker.ui.library.builder import BuilderScreen

QUESTION = "Book it first?"


@pytest.fixture(autouse=True)
def party(home):
    (home / "party").mkdir()
    for name in ("Bera", "Hedda", "Joss"):
        (home / "party" / f"{name.lower()}.toml").write_text(f'name = "{name}"\nhits = 50\n')
    return home / "party"


def saved(name, *lines):
    library = Library()
    path = library.save_path(name)
    Session.create(path, load_encounter(library.find_encounter("first-blood"), library), library)
    do(path, *lines)
    return path


@pytest.mark.parametrize("way", ["n space", "/robber_× enter enter"])
@pytest.mark.parametrize(("answer", "hits"), [("y", 12), ("n", 0)])
async def test_an_ended_fight_is_offered_for_booking(way, answer, hits):
    saved("one", "wound Hedda 12h", "end")
    async with starting() as screen:
        assert QUESTION in await screen.press(way)
        await screen.press(answer)
        assert screen.show("Hedda")["hits_taken"] == hits
    assert (unbooked_fight(Library()) is None) == (answer == "y")


async def test_the_builder_takes_the_party_as_it_is_when_the_fight_begins(party):
    async with showing(BuilderScreen) as screen:
        (party / "hedda.toml").write_text('name = "Hedda"\nhits = 60\nwounds = "7h"\n')
        (party / "joss.toml").write_text('name = "Joss"\nhits = 50\nwounds = "dead"\n')
        await screen.press("space")
        assert screen.session.fight.names == ["Bera", "Hedda"]
        assert (screen.show("Hedda")["hits"], screen.show("Hedda")["hits_taken"]) == (60, 7)


async def test_the_demo_asks_nothing_keeps_its_own_characters_and_is_never_offered():
    ended = saved("one", "end")
    async with starting() as screen:
        screen.app.begin(lambda: load_demo(Library()))
        await screen.settled()
        assert screen.show("Bera")["hits"] != 50
        await screen.elsewhere("wound Bera dead", "end")
    assert unbooked_fight(Library()).path == ended


@pytest.mark.parametrize("side", ["party", "Gefährten"])
async def test_a_character_added_in_german_joins_the_partys_side(party, side):
    for path in party.iterdir():
        path.write_text(f'{path.read_text()}side = "{side}"\n')
    set_language("de")
    async with showing(BuilderScreen) as screen:
        await screen.press("p Neu tab tab 40 enter")
        assert list(screen.app.screen.builder.sides()) == [side]
    assert Library().model("Neu").sheet.side == side


async def test_a_member_who_is_stored_on_the_german_side_is_listed_with_the_others(party):
    (party / "neu.toml").write_text('name = "Neu"\nhits = 40\nside = "Helden"\n')
    async with showing(BuilderScreen) as screen:
        assert list(screen.app.screen.builder.sides()) == ["party"]


async def test_an_encounter_can_turn_off_what_the_habits_turn_on(home):
    (home / "habits.toml").write_text("book = true\nparty_own_dice = true\n")
    for keys, expected in (("", (True, ("party",))), ("tab tab tab no tab backspace", (False, ()))):
        async with showing(BuilderScreen) as screen:
            await screen.press(f"S Raid {keys} enter space n")
            setup = screen.session.fight.setup
            assert (setup.book, setup.own_dice) == expected
