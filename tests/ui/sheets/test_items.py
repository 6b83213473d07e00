"""The forms for an item, and for a bolt as one thing."""

from tests.support.screen import skirmish


async def test_an_item_is_added_and_restocked():
    async with skirmish() as screen:
        await screen.press("enter add_an_it enter Athelas tab 3 tab 2d10 enter")
        (item,) = screen.combatant("Bera").sheet.items
        assert (item.name, item.count, item.heal) == ("Athelas", 3, "2d10")


async def test_a_bolts_form_has_its_attack():
    async with skirmish("spell Bera Frost like=bolt ob=60") as screen:
        await screen.press("enter Frost")
        assert "OB 60" in screen.dialog
        await screen.press("enter 75 enter")
        sheet = screen.combatant("Bera").sheet
        assert (sheet.weapons[-1].ob, sheet.spells[0].influence) == (75, None)


async def test_a_short_form_offers_preparing_and_failure():
    async with skirmish() as screen:
        await screen.press("enter add_a_sp enter sl enter shift+tab 4 shift+tab 2 enter")
        (spell,) = screen.combatant("Bera").sheet.spells
        assert (spell.prepare, spell.failure) == (2, 4)
