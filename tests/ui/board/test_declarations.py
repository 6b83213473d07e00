"""The grid of declarations."""

import re

from tests.support.screen import playing, skirmish

CROWD = ("add Orc count=3", "declare Bera target=orc2")


def crowd(*lines, **options):
    return playing(*CROWD, *lines, encounter="skirmish", **options)


async def test_a_whole_side_declares_at_once():
    async with crowd() as screen:
        await screen.press("d end s 20 enter t share enter i")
        foes = [foe for foe in screen.session.fight.combatants if foe.sheet.side == "foes"]
        assert [foe.parries[0].points for foe in foes] == [20] * 5
        assert [foe.declaration.target for foe in foes] == ["bera", "bera", "ylva", "ylva", "bera"]
        assert all(foe.initiative for foe in foes)


async def test_marked_rows_change_their_action_and_attacks():
    async with crowd(rules="harn") as screen:
        await screen.press("d n 60,40 enter down x x a hold enter")
        assert screen.combatant("Bera").declaration.split == (60, 40)
        assert [screen.combatant(name).declaration.action for name in ("Ylva", "Orc", "Mage")] == [
            "hold",
            "hold",
            "melee",
        ]


async def test_it_opens_on_whoever_has_lost_a_target():
    async with crowd("wound orc2 dead", "next round", "wound Bera 1h") as screen:
        await screen.elsewhere("declare Ylva target=orc3", "next", "wound orc3 dead", "next round")
        assert "Without a target: Ylva." in screen.text
        text = await screen.press("d")
        assert "lost!" in next(line for line in text.split("\n") if re.search("▶ +Ylva", line))


async def test_a_round_with_no_changes_takes_one_key():
    async with crowd("parry Bera 20", "next", "next") as screen:
        assert "Declarations · Round 2" in await screen.press("k space")
        assert "Round 2 · Group 2" in await screen.press("enter")
        assert (screen.combatant("Bera").declaration.target, screen.combatant("Bera").parries[0].points) == (
            "orc-2#1",
            20,
        )


async def test_marked_rows_slide_together_and_the_grid_follows_other_terminals():
    async with crowd('add "Ork [/" like=Orc') as screen:
        assert "2 marked" in await screen.press("d x x right right left")
        assert [screen.combatant(name).parries[0].points for name in ("Bera", "Ylva")] == [5, 5]
        await screen.press("s s")
        assert "marked:" not in screen.dialog
        await screen.press("end")
        await screen.elsewhere("wound Mage dead", "declare Ylva target=Ork")
        assert "Mage" not in screen.dialog
        assert re.search(r"Ylva .* Ork \[/ 5 .*▶ Ork \[/", screen.dialog)
        await screen.click("Ylva    ")
        await screen.press("i")
        assert screen.combatant("Ylva").initiative
        assert "Digits set the parry. A change goes" in await screen.press("?")
        await screen.press("escape space")
        assert not screen.dialog
        assert "Group 2" in screen.text


async def test_beginning_the_round_keeps_a_free_strike_that_is_its_only_action():
    lines = ("declare Bera target=Orc", "declare Bera,Ylva,Mage hold", "morale Orc roll=1 outcome=flees")
    async with skirmish("declare Orc target=Bera", *lines) as screen:
        await screen.press("space enter")
        assert "Bera attacks Orc" in screen.dialog


async def test_a_long_action_is_shown_whole():
    async with crowd("wound Bera drop", "declare Bera pickup", size=(80, 24)) as screen:
        assert re.search("Bera +pick up a weapon +", await screen.press("d"))
