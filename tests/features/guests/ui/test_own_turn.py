"""A player takes a whole turn without the GM's help."""

import pytest

from tests.features.guests.test_calls import SLEEP
from tests.features.guests.ui.test_guests import HER_TURN, seated
from tests.support.screen import new_save, skirmish
from tracker.core.base.errors import Invalid
from tracker.core.library.library import Library
from tracker.core.session.resolver.resolver import Resolver
from tracker.core.session.seating import guest_session
from tracker.core.session.session import Session
from tracker.features.guests.calls import Callee, Caller
from tracker.features.guests.presence import Guest, present

PHONE, WITH_KEYBOARD = (40, 20), (38, 15)
KILLS_ONE = ("declare Bera attacks=2", *HER_TURN, "attack Bera roll=50 wound=dead")


def words(screen):
    return " ".join(screen.text.replace("│", " ").split())


async def until_her_turn(screen):
    while not screen.board.need:
        await screen.elsewhere("next")
    return screen.text


async def test_one_whose_target_falls_chooses_another():
    async with seated(*KILLS_ONE, size=PHONE) as screen:
        assert "Orc falling" in words(screen)
        assert "No die is wanted now." in await screen.press("50 enter")
        await screen.click("Choose a target")
        assert "Orc" not in screen.dialog
        assert "Roll your attack" in await screen.press("enter")
        assert screen.combatant("Bera").declaration.target == "mage"
        assert not screen.combatant("Bera").turn.changed_from


async def test_a_player_changes_the_action_in_mid_round_at_its_penalty():
    async with seated("weapon Bera axe table=yardstick ob=70", *HER_TURN, size=WITH_KEYBOARD) as screen:
        await until_her_turn(screen)
        assert "parry, press p" in await screen.press("right")
        await screen.press("a down enter")
        assert "penalty" in screen.dialog
        assert "Roll your attack" in await screen.press("y")
        assert screen.combatant("Bera").weapon.name == "axe"
        assert screen.combatant("Bera").turn.changed_from == "melee"
        await screen.elsewhere("undo")
        assert screen.combatant("Bera").weapon.name == "sword"
        assert not screen.combatant("Bera").turn.changed_from


def test_one_who_waits_can_still_act_and_another_target_is_free():
    path = new_save("declare Bera hold", "declare Ylva target=Orc", "next", encounter="skirmish")
    session = guest_session(path, Library(), "Bera,Ylva")
    assert session.apply("declare Bera melee target=Orc").remarks == ("late",)
    assert session.apply("declare Ylva target=Mage").remarks == ()


async def test_the_gms_resolver_closes_when_the_player_chooses_something_else():
    async with skirmish("declare Ylva hold", *HER_TURN) as screen:
        with present(Library().seats, Guest("Bera", fight=str(screen.session.path.resolve()))):
            await screen.until("● Bera")
            await screen.press("space")
            assert screen.dialog
            guest_session(screen.session.path, Library(), "Bera").apply("declare Bera hold")
            await screen.until("Bera's player has changed the action.")
            assert screen.app.screen is screen.board


async def test_one_who_has_no_foe_left_can_skip():
    async with seated(
        "remove Mage", "declare Orc hold", *KILLS_ONE[:1], *KILLS_ONE[2:], size=PHONE
    ) as screen:
        assert "No foe is left" in screen.text
        await screen.click("Skip")
        assert screen.last["kind"] == "pass"


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        ((*HER_TURN, "dice Bera roll=20"), "declare Bera target=Mage"),
        ((*HER_TURN, "dice Bera roll=20"), "declare Bera hold"),
        ((*HER_TURN, "attack Bera roll=20"), "parry Bera 50"),
        ((*HER_TURN, "pass Bera"), "declare Bera move"),
        (HER_TURN, "declare Bera move free=yes"),
        (HER_TURN, "declare Ylva hold"),
        (KILLS_ONE, "declare Bera target=Mage aim=10"),
        (KILLS_ONE, "declare Ylva target=Mage"),
        (HER_TURN, "pass Ylva"),
        (HER_TURN, "pass *"),
        ((), "pass Bera"),
        (HER_TURN, "dice Ylva dice=5"),
        (["item Ylva Herb heal=5h"], "declare Ylva use item=Herb"),
        (["item Bera Herb heal=5h"], "use Bera Herb"),
        ((), "move Bera to=50"),
    ],
)
def test_a_seat_can_do_no_more_than_that(lines, line):
    session = guest_session(new_save(*lines, encounter="skirmish"), Library(), "Bera")
    with pytest.raises(Invalid):
        session.apply(line)


async def test_an_action_counts_as_declared_only_with_its_target():
    async with seated(size=WITH_KEYBOARD) as screen:
        await screen.press("right")
        assert not screen.combatant("Bera").turn.declared
        await screen.click("Ready")
        assert "Bera's target" in screen.dialog
        assert "✓ Declared" in await screen.press("enter")


async def test_a_player_is_told_at_once_why_an_action_is_lost():
    async with seated("initiative Orc yes", "declare Mage,Ylva hold", *HER_TURN[1:], size=PHONE) as screen:
        await screen.elsewhere("attack Orc Bera roll=50 wound=2st")
        assert "✗ Bera is stunned: the attack is lost." in words(screen)
        await screen.elsewhere("next round")
        assert "✗ Bera is stunned. You can parry or move." in words(screen)
        assert "Declared" not in await screen.press("space")


async def test_the_tracker_rolls_when_asked_and_the_record_says_so():
    async with seated("fight own_dice=party seed=3", *HER_TURN, size=WITH_KEYBOARD) as screen:
        await screen.press("50 enter")
        await screen.click("Roll for me")
        await screen.elsewhere("attack Bera")
        (blow,) = screen.session.history.records[-1].event.blows
        assert (blow.roll.auto, blow.criticals[0].roll.auto) == ((), (0,))


async def test_a_bolt_that_is_declared_by_its_weapon_is_rolled():
    bolt = (
        "add Mira player=yes side=party hits=50",
        "weapon Mira spark table=fire-bolt ob=60",
        "spell Mira Aid",
    )
    async with seated(*bolt, "declare Mira spell weapon=spark target=Orc", names="Mira") as screen:
        assert "▶ Roll" in await until_her_turn(screen)


async def test_a_spell_that_cannot_be_paid_for_any_more_is_pointed_out():
    lines = ("spell Bera Mend level=3 heal=5h", "declare Bera spell spell=Mend", "set Bera power_points=2")
    async with seated(*lines) as screen:
        assert "too few power points" in screen.text


async def test_a_roll_can_be_corrected():
    async with seated(*HER_TURN) as screen:
        assert "The GM has your 60." in await screen.press("50 enter space c 60 enter")


async def test_a_parry_is_tapped_in_on_the_smallest_phone():
    async with seated("declare Bera target=Orc", size=WITH_KEYBOARD) as screen:
        for label in ("More", "Parry…", "Another foe", "Mage", "  3  ", "  9  ", "←", "  5  ", "↵"):
            await screen.click(label)
        assert screen.show("Bera")["parries"] == [{"points": 35, "against": "Mage"}]


async def test_the_list_of_actions_has_real_choices_uncut():
    lines = ("set Bera power_points=9", "spell Bera Mend level=3 heal=3d10 effect=bless rounds=2 failure=2")
    async with seated(
        *lines, "spell Bera Vast level=30", "weapon Bera sword dropped=yes", size=PHONE
    ) as screen:
        await screen.press("a")
        assert all(text in screen.dialog for text in ("Pick up the sword", "3 PP", "heals 3d10"))
        assert not any(text in screen.dialog for text in ("Vast", "power word", "missile"))


async def test_a_herb_is_used_with_the_players_dice():
    lines = ("item Bera Herb count=2 heal=2d10", "wound Ylva 30h", "declare Orc,Mage,Ylva hold")
    async with seated(*lines, size=PHONE) as screen:
        assert "2 left" in await screen.press("a")
        assert "Herb on Ylva" in await screen.press("Herb enter enter")
        assert "Roll 2d10" in await until_her_turn(screen)
        await screen.press("12 enter")
        assert "Bera uses Herb on Ylva." in await screen.elsewhere("use Bera")
        assert screen.combatant("Ylva").wounds.hits == 18
        assert "Herb: 1 left" in await screen.press("enter")


@pytest.mark.parametrize(
    ("away", "keys", "command"),
    [
        (100, "a Move enter enter", "move Bera"),
        (100, "t enter", "attack Bera"),
        (400, "t enter", "move Bera to=Orc"),
    ],
)
async def test_a_run_takes_the_players_roll(away, keys, command):
    async with seated(f"set Orc,Mage away={away}", "declare Orc,Mage,Ylva hold", size=PHONE) as screen:
        assert f"Orc {away} ft" in words(screen)
        await screen.press(keys)
        assert "Roll your manoeuvre" in await until_her_turn(screen)
        await screen.press("1 enter")
        assert "Type the next die" in screen.dialog
        await screen.press("escape 20 enter")
        await screen.elsewhere(command)
        event = screen.session.history.records[-1].event
        assert getattr(event, "moves", [event])[0].attempt.roll.dice == (20,)
        assert "Bera moves" in screen.text


@pytest.mark.parametrize("size", [PHONE, WITH_KEYBOARD])
async def test_foes_come_before_an_empty_log(size):
    async with seated("add Thug like=Orc count=12", size=size) as screen:
        assert screen.text.count("unhurt") >= size[1] - 12
        assert "Nothing to tell" not in screen.text


async def test_tapping_the_log_takes_no_key_away():
    async with seated("wound Orc 5h", size=PHONE) as screen:
        assert screen.text == await screen.click("Orc is hurt")


async def test_the_gms_call_shows_and_is_answered_by_taps():
    async with seated(SLEEP, size=WITH_KEYBOARD) as screen:
        gm = Session.open(screen.session.path, Library())
        gm.connected = frozenset({"bera"})
        caller, resolution = Caller(gm), Resolver(gm, "cast Mage Doze targets=Bera").resolution
        caller.follow(resolution)
        await screen.until("Resistance roll")
        for label in ("The GM asks", "  7  ", "↵"):
            await screen.click(label)
        assert caller.answer(resolution).face == 7
        await screen.until("Choose a target")
        caller.follow(None)


async def test_the_gms_resolver_gets_the_die_of_a_connected_player():
    async with skirmish() as screen:
        await screen.press("K escape")
        player = Callee(guest_session(screen.session.path, Library(), "Bera"))
        with present(Library().seats, Guest("Bera")):
            await screen.until("● Bera")
            await screen.press(":resist_Bera_level=5 enter")
            await screen.until("Bera's player is asked")
            player.answer(player.calls()[0], "61")
            assert "61" in await screen.until("Ready to apply")
        player.close()
