"""The panes of a fight, on the GM's screen and on a player's."""

import pytest
from textual.events import MouseDown, MouseMove, MouseScrollUp, MouseUp

from tests.support.screen import new_save, playing, showing, skirmish
from tracker.core.fight.seats import Seat
from tracker.core.library.encounters import load_encounter
from tracker.core.library.library import DEMO, Library
from tracker.core.session.session import Session
from tracker.ui.board.board import BoardScreen
from tracker.ui.board.game_master import GameMasterScreen
from tracker.ui.board.widgets.card import Card

DUEL = ("declare Orc target=Bera", "declare Bera target=Orc")


def board_of(session):
    board = BoardScreen()
    board.show(session.overview(), session.log())
    return board


def line_with(text, words):
    return next(line for line in text.split("\n") if words in line)


def cards(screen):
    """The cards that are wholly in view, by name."""
    board = screen.app.screen
    in_view = (card for card in board.query(Card) if card.display and card.region in board.cards.region)
    return {card.face.card.name: card for card in in_view}


def text_of(screen, widget):
    x, y, width, height = widget.region
    return "\n".join(line[x : x + width] for line in screen.text.split("\n")[y : y + height])


def card_text(screen, name):
    return text_of(screen, cards(screen)[name])


def marked(screen, mark):
    return {name for name, card in cards(screen).items() if card.has_class(mark)}


async def test_the_order_shows_who_is_next_who_has_acted_and_against_whom():
    async with skirmish(*DUEL, "initiative Bera yes", "attack Bera roll=10", "next") as screen:
        board = screen.app.screen
        assert "✓!Bera → Orc" in screen.text
        assert "▶ Orc → Bera" in text_of(screen, board.order_pane)
        assert "Waiting: Orc and Mage." in screen.text
        await screen.click("▷ Mage")
        assert screen.app.screen.chosen.name == "Mage"


async def test_a_card_shows_a_wound_at_once_and_its_rounds_when_it_takes_hold():
    async with skirmish(*DUEL, 'attack Bera roll=50 result=10AS effect="2st 3bl"', size=(120, 40)) as screen:
        assert "after this step: stunned 2, bleeds 3" in card_text(screen, "Orc")
        assert "90/100" in card_text(screen, "Orc")
        assert "after this step" not in await screen.elsewhere("next force=yes")
        assert "stunned 2   bleeds 3" in card_text(screen, "Orc")
        assert "90/100" in card_text(screen, "Orc")


async def test_each_parry_has_a_slider_that_keys_and_the_mouse_move():
    async with skirmish(*DUEL, "parry Bera 20 against=Mage", size=(120, 40)) as screen:
        assert "◎» Orc → Bera" in card_text(screen, "Orc")
        assert "parries Mage" in card_text(screen, "Bera")
        await screen.press("down right")
        card = cards(screen)["Bera"]
        track = card.face.tracks[0]
        x, y = card.content_region.x + track.x, card.content_region.y + track.y
        await screen.mouse(MouseDown, x + track.width - 1, y)
        assert {parry.against: parry.points for parry in screen.combatant("Bera").parries} == {
            "mage": 25,
            "": 75,
        }
        assert "OB   0" in card_text(screen, "Bera")
        assert ["DB  95" in card_text(screen, "Bera"), "DB  45" in card_text(screen, "Bera")] == [True, True]

        await screen.mouse(MouseMove, x - 5, y + 1)
        await screen.mouse(MouseUp, x - 5, y + 1)
        await screen.mouse(MouseMove, x + 3, y, button=0)
        assert {parry.against: parry.points for parry in screen.combatant("Bera").parries} == {"mage": 25}

        await screen.click("bow · AT")
        assert screen.app.screen.chosen.name == "Ylva"


async def test_more_parry_lowers_both_chances_of_a_critical():
    def chances(text):
        odds = line_with(text, "deals").partition("deals")[2]
        return [int(word[:-1]) for word in odds.split() if word.endswith("%")]

    async with skirmish(*DUEL) as screen:
        before = chances(screen.text)
        after = chances(await screen.press("right right right right"))
        assert [now < then for now, then in zip(after, before, strict=True)] == [True, True]


async def test_the_gauge_shows_the_bands_the_modifiers_and_a_check_that_is_due():
    async with skirmish("wound Mage dead", size=(120, 40)) as screen:
        morale = screen.app.screen.morale_pane
        gauge = " ".join(text_of(screen, morale).replace("│", " ").split())
        for words in (
            "foes 1 of 2",
            "checks 0/2",
            "holds 0%",
            "withdraws 25%",
            "flees 25%",
            "+5 friends out",
        ):
            assert words in gauge
        assert "Check due: 25% are out, 50%" in gauge
        assert "Check due" not in await screen.elsewhere("end")


async def test_the_log_scrolls_back_and_opens_a_record():
    async with skirmish(*(f"note number {n}." for n in range(1, 40))) as screen:
        assert "number 1." not in screen.text
        assert "▶ 1 Note: number 1." in await screen.press("tab home")
        assert "Record 2" in await screen.press("down enter")
        await screen.press("escape")
        await screen.click("number 4.")
        assert screen.app.screen.chosen_record == 4
        assert "number 39." in await screen.press("escape")


async def test_tab_goes_through_the_panes():
    async with skirmish() as screen:
        board = screen.app.screen
        for pane in (board.log_pane, board.morale_pane, board.order_pane, board.cards):
            await screen.press("tab")
            assert board.focused is pane
        await screen.press("shift+tab")
        assert board.focused is board.order_pane


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_whole_example_is_in_view_with_who_fights_whom(size):
    library = Library()
    session = Session.in_memory(load_encounter(DEMO, library), library, seed=1)
    for line in ("declare Orc1,Orc2 target=Bera", "declare Bera target=Chief", "wound Orc* 2st3bl(-10)"):
        session.apply(line)
    async with showing(lambda: board_of(session), size) as screen:
        assert len(cards(screen)) == 15
        for pane in ("Order", "Morale", "Log"):
            assert pane in screen.text
        assert (marked(screen, "-chosen"), marked(screen, "-target")) == ({"Bera"}, {"Chief"})
        assert marked(screen, "-attacker") == {"Orc 1", "Orc 2"}
        assert "◎ Chief" in card_text(screen, "Chief")
        assert "» Orc 1" in card_text(screen, "Orc 1")
        await screen.press("down")
        assert (marked(screen, "-chosen"), marked(screen, "-attacker")) == ({"Odo"}, set())


@pytest.mark.parametrize(("size", "compact"), [((80, 24), True), ((120, 40), False)])
async def test_the_line_of_tips_costs_the_demo_no_card(size, compact):
    library = Library()
    session = Session.create(library.save_path("demo"), load_encounter(DEMO, library), library, seed=1)
    async with showing(lambda: GameMasterScreen(session, tips=True), size) as screen:
        assert {card.face.shape.compact for card in cards(screen).values()} == {compact}
        assert "more" not in text_of(screen, screen.app.screen.cards)
        assert len(cards(screen)) == (9 if compact else 15)
        assert ("Orc 1–6" in cards(screen)) == compact


async def test_the_arrows_go_through_the_copies_on_a_folded_card_and_a_wound_sets_one_apart():
    async with skirmish("add Goblin like=Orc count=20") as screen:
        assert "Goblin 1–20" in cards(screen)
        await screen.press("end up")
        assert marked(screen, "-chosen") == {"Goblin 19 +19"}
        await screen.press("w 5 enter")
        assert {"Goblin 1–18", "Goblin 19", "Goblin 20"} <= cards(screen).keys()


async def test_in_a_crowd_the_chosen_card_and_its_target_stay_in_view():
    crowd = ("add Guard like=Bera count=60", "add Goblin like=Orc count=60", "wound *1,*3,*5,*7,*9 1h")
    targets = ("declare Guard50 target=Goblin45", "declare Guard55 target=Bera force=yes")
    async with skirmish(*crowd, *targets) as screen:
        board = screen.app.screen
        assert len(board.query(Card)) < 30
        assert "more" in text_of(screen, board.cards)
        await screen.press("g guard_50 enter")
        assert {"Guard 50", "Goblin 45"} <= cards(screen).keys()
        await screen.press("g guard_55 enter")
        assert {"Guard 55", "Bera"} <= cards(screen).keys()
        await screen.press("end pageup")
        assert marked(screen, "-chosen") == {"Goblin 54"}
        before = cards(screen).keys()
        await screen.mouse(MouseScrollUp, *cards(screen)["Goblin 54"].region.offset)
        assert cards(screen).keys() != before
        assert board.chosen.name == "Goblin 54"


async def test_odd_names_stay_text_at_every_size():
    odd = (
        'add "Ork [/" like=Orc side="[b]"',
        'declare Bera target="Ork [/"',
        'effect Bera "[red]x" rounds=2',
    )
    async with skirmish(*odd, size=(120, 40)) as screen:
        assert "Bera → Ork [/" in card_text(screen, "Bera")
        assert "[red]x" in card_text(screen, "Bera")
        for size in ((60, 18), (200, 60)):
            await screen.resize(*size)
            assert "Ork [/" in card_text(screen, "Ork [/")


async def test_a_player_sees_how_foes_look_and_no_morale():
    session = Session.open(
        new_save(*DUEL, "wound Orc 40h", encounter="skirmish"), Library(), Seat("player", ("bera",))
    )
    async with showing(lambda: board_of(session), (120, 40)) as screen:
        assert "wounded" in card_text(screen, "Orc")
        assert not any(letter.isdigit() for letter in card_text(screen, "Orc"))
        assert "Morale" not in screen.text
        assert "deals" not in screen.text


async def test_the_last_state_stays_while_the_save_cannot_be_read():
    async with playing("note first") as screen:
        board, path = screen.app.screen, screen.session.path
        aside = path.rename(path.with_suffix(".aside"))
        await screen.settled()
        assert board.status().plain.startswith("✗")
        assert board.overview.fight.roster
        aside.rename(path)
        assert "Note: second" in await screen.elsewhere("note second")
        assert not board.live.fault
