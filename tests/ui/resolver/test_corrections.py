from tests.support.screen import playing


async def test_a_record_entered_anew_keeps_its_dice_and_applies_the_difference():
    async with playing("attack Bera Orc roll=50 crit=40", "next round", encounter="skirmish") as screen:
        assert "Correction of record 1" in await screen.press("tab up E")
        await screen.press("p fl enter")
        assert "Total 50 +115 −30 135" in screen.dialog
        assert "Orc 86 → 82 hits" in screen.dialog
        await screen.press("enter")
        assert (screen.show("Orc")["hits_taken"], screen.last["criticals"][0]["line"]) == (18, 20)
        await screen.press("u")
        assert screen.show("Orc")["hits_taken"] == 14


async def test_a_miss_that_becomes_a_hit_asks_only_for_the_new_die():
    async with playing("attack Orc Bera roll=10", encounter="skirmish") as screen:
        await screen.press("tab E down down down enter 70 enter")
        assert "Critical B slash enter rolls" in screen.dialog
        await screen.press("40 enter t Ylva enter enter")
        assert [screen.show(each)["hits_taken"] for each in ("Bera", "Ylva")] == [0, 18]


async def test_the_trackers_own_dice_stand_and_can_be_overruled():
    async with playing("resist Bera level=1", encounter="skirmish") as screen:
        rolled = screen.last["roll"]
        await screen.press("tab E")
        assert f"auto {rolled}" in screen.dialog
        await screen.press("down enter 50 enter enter")
        assert (screen.last["roll"], screen.last["resisted"]) == (50, True)


async def test_a_wound_by_hand_is_entered_anew_in_its_form():
    async with playing("wound Orc 30h", encounter="skirmish") as screen:
        await screen.press("tab E shift+tab 3h enter")
        assert screen.show("Orc")["hits_taken"] == 3
