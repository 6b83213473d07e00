"""The example with foes that play themselves. `pytest -s -n0` prints the keys of each round."""

from collections import Counter

from tests.support.screen import playing, showing, skirmish
from tracker.core.commands import verbs
from tracker.core.library.encounters import load_encounter
from tracker.core.library.habits import Habits, load_habits, with_habits
from tracker.core.library.library import DEMO, Library
from tracker.core.session.session import Session
from tracker.core.session.turns import next_thing
from tracker.ui.board.game_master import GameMasterScreen
from tracker.ui.start.screen import StartScreen


def demo(seed, habits=Habits()):  # noqa: B008
    library = Library()
    encounter = with_habits(load_encounter(DEMO, library), habits)
    session = Session.create(library.save_path("demo"), encounter, library, seed)
    return showing(lambda: GameMasterScreen(session, tips=True))


def is_for_the_foes(fight):
    command = getattr(next_thing(fight), "command", verbs.NEXT())
    return command.verb in (verbs.VOLLEY, verbs.MORALE) or command.texts.get("name", "").startswith(
        ("Orc", "Arch")
    )


async def test_space_and_enter_play_the_whole_example_within_the_keys_of_a_round():
    foes, all_keys, choices = Counter(), Counter(), Counter()
    async with demo(3, Habits(party_own_dice=True)) as screen:
        assert "space shows what everyone means to do. Then enter begins the round." in screen.text
        while not (fight := screen.session.fight).ended:
            assert fight.round < 20
            asked = screen.dialog
            assert "✗" not in asked
            if "own dice" in screen.text:
                await screen.press(f"{30 + len(screen.session.history) * 7 % 60} enter")
                continue
            await screen.press("enter" if asked else "space")
            # Whom to attack and what to cast is a declaration that the player has left until now.
            is_choice = "type to search" in asked or "Several with commas" in asked
            (choices if is_choice else all_keys)[fight.round] += 1
            foes[fight.round] += is_for_the_foes(fight)
        records = screen.session.history.records
    print("keys a round:", list(all_keys.values()), "of them for the foes:", list(foes.values()))
    assert max(foes.values()) <= 6
    assert max(all_keys.values()) <= 22
    assert max(choices.values()) <= 6  # a target for each of the five, and a spell
    assert {"attack", "cast", "morale"} <= {record.event.kind for record in records}
    assert not any(record.forced or record.remarks for record in records)


async def test_a_due_morale_check_is_one_key():
    async with skirmish("fight auto=foes", "wound Mage dead") as screen:
        assert "Morale check" in await screen.press("m")
        assert screen.last["kind"] == "morale"


async def test_the_menu_changes_tactics_and_hands_a_character_over():
    async with skirmish(size=(120, 40)) as screen:
        await screen.press("A hand enter")
        assert screen.show("Bera")["target"]
        await screen.press("A bera's enter pack enter")
        assert "pack: the weakest" in await screen.settled()
        assert "the weakest" in await screen.press("d")
        assert "Why" in screen.dialog


async def test_a_side_is_surprised_and_reinforcements_come_by_keys():
    async with skirmish() as screen:
        await screen.press("U foes enter * first enter")
        assert screen.combatant("Orc").turn.surprised
        assert screen.last["kind"] == "add"


async def test_the_habits_of_one_fight_hold_in_the_next():
    async with playing("fight auto=-", encounter="skirmish") as screen:
        await screen.press("b S y enter")
    assert load_habits(Library().habits_file) == Habits(book=True, party_own_dice=True)
    async with showing(StartScreen) as screen:
        screen.app.begin(lambda: load_encounter(DEMO, Library()))
        await screen.settled()
        setup = screen.session.fight.setup
        assert (setup.book, setup.own_dice, setup.auto) == (True, ("party",), ("orcs",))
        await screen.elsewhere("add Wolf side=wild")
        assert screen.show("Wolf")["target"]
