from tests.support.screen import playing

CROWD = ("add Orc count=3", "declare Bera target=orc2")


def crowd(*lines, **options):
    return playing(*CROWD, *lines, encounter="skirmish", **options)


async def test_a_whole_side_declares_at_once():
    async with crowd() as screen:
        await screen.press("d end s 20 enter t share enter i")
        foes = [one for one in screen.session.fight.combatants if one.sheet.side == "foes"]
        assert [one.parries[0].points for one in foes] == [20] * 5
        assert [one.declaration.target for one in foes] == ["bera", "ylva", "bera", "ylva", "bera"]
        assert all(one.initiative for one in foes)


async def test_marked_rows_change_their_action_and_attacks():
    async with crowd(rules="harn") as screen:
        await screen.press("d n 60,40 enter down x x a hold enter")
        assert screen.one("Bera").declaration.split == (60, 40)
        assert [screen.one(name).declaration.action for name in ("Ylva", "Orc", "Mage")] == [
            "hold",
            "hold",
            "melee",
        ]


async def test_it_opens_on_whoever_has_lost_a_target():
    async with crowd("wound orc2 dead", "next round", "wound Bera 1h") as screen:
        await screen.elsewhere("declare Ylva target=orc3", "next", "wound orc3 dead", "next round")
        assert "Without a target: Ylva." in screen.text
        text = await screen.press("d")
        assert "lost!" in next(line for line in text.split("\n") if "▶   Ylva" in line)


async def test_a_round_with_no_changes_takes_one_key():
    async with crowd("parry Bera 20", "next round") as screen:
        assert "Round 2 · Group 2" in await screen.press("space")
        assert (screen.one("Bera").declaration.target, screen.one("Bera").parries[0].points) == (
            "orc-2#1",
            20,
        )
