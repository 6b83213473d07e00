"""The menu of a combatant."""

from tests.support.screen import skirmish


async def test_wounding_healing_and_treating_one_wound():
    async with skirmish() as screen:
        await screen.press("w 12h_2bl enter w 5h_(-10) enter h 3h enter")
        assert screen.show("Bera")["hits_taken"] == 14
        await screen.press("enter treat_wound_2 enter all enter")
        assert (screen.show("Bera")["penalty"], screen.show("Bera")["bleed"]) == (0, 2)
        assert "more than there was to heal" in await screen.press("h 99h enter")


async def test_values_weapons_spells_and_effects_are_changed_from_the_card():
    async with skirmish() as screen:
        await screen.press("s 120 enter enter sword enter tab 110 enter")
        await screen.press("enter add_a_sp enter another enter Light tab 3 enter e bless tab 2 enter")
        sheet = screen.combatant("Bera").sheet
        assert (sheet.hits, sheet.weapons[0].ob, sheet.spells[0].level) == (120, 110, 3)
        assert "bless 2" in screen.text.lower()
        await screen.press("enter end_an enter")
        assert screen.combatant("Bera").effects == ()


async def test_a_weapon_that_is_read_in_the_book_stays_the_same_weapon():
    async with skirmish('weapon Ylva "long bow" ob=70') as screen:
        before = screen.combatant("Ylva").sheet.weapons[1]
        await screen.press("down enter book down enter")
        after = screen.combatant("Ylva").sheet.weapons[1]
        assert (after.table, after.kind, after.ranges) == ("book", "missile", before.ranges)


async def test_it_shows_the_wounds_the_effects_and_the_parts_of_ob_and_db():
    lines = (
        "declare Bera target=Orc",
        "parry Bera 20",
        'wound Bera "12h (-10)"',
        "effect Bera bless rounds=2",
    )
    async with skirmish(*lines) as screen:
        await screen.press("enter")
        for words in (
            "Hits 88/100",
            "−20 parry",
            "+20 parry",
            "Treat wound 1 12 hits, −10",
            "End an effect Bless",
        ):
            assert words in screen.dialog
        assert "Bera is in the library now." in await screen.press("keep enter")
        await screen.press("enter remove enter")
        assert "Bera" not in [combatant.name for combatant in screen.session.fight.combatants]


async def test_the_menu_declares_before_the_round_and_acts_in_it():
    async with skirmish("weapon Bera dagger ob=50", "declare Bera target=Orc") as screen:
        assert "d Declare: sword" in " ".join((await screen.press("enter")).split())
        assert "Move" not in screen.dialog
        await screen.press("down down enter")
        assert (screen.session.fight.step, screen.combatant("Bera").weapon.name) == (0, "dagger")
        await screen.press("n home enter")
        assert screen.dialog.index("a Attack with dagger") < screen.dialog.index("a Attack with sword")
        await screen.press("down enter")
        assert "Bera attacks Orc (dagger)" in screen.dialog


async def test_the_menu_has_only_what_can_be_done_and_a_key_finds_its_row():
    async with skirmish("wound Bera 2st", "next") as screen:
        await screen.press("home enter")
        assert "Attack with" not in screen.dialog
        assert "Treat wound 1" in screen.dialog
        await screen.press("w enter 5 enter")
        assert screen.show("Bera")["hits_taken"] == 5


async def test_an_item_is_used_a_weapon_drawn_and_one_picked_up_from_the_menu():
    things = ("item Bera herb count=2 heal=10h", "weapon Bera mace ob=50", "weapon Ylva bow shots=7")
    async with skirmish(*things, "wound Ylva 30h", "next", size=(120, 40)) as screen:
        assert "2 × herb" in screen.text
        assert "bow: 7 shots left" in screen.text
        await screen.press("home enter draw enter")
        assert screen.combatant("Bera").weapon.name == "mace"
        assert not screen.combatant("Bera").turn.changed_from
        await screen.press("enter use_herb enter enter enter")
        assert screen.show("Ylva")["hits_taken"] == 20
        assert "1 × herb" in screen.text
        assert "sword: dropped" in await screen.press("g orc enter enter drop enter")
        await screen.press("g orc enter enter down enter")
        assert screen.combatant("Orc").weapon.name == "sword"


async def test_a_dropped_weapon_leads_the_menu_and_a_bolt_is_in_it_once():
    bolt = ('weapon Bera "fire bolt" ob=80', 'spell Bera "Fire bolt" weapon="fire bolt"')
    async with skirmish(*bolt, "weapon Bera sword dropped=yes") as screen:
        await screen.press("enter")
        assert screen.dialog.lower().count("declare: fire bolt") == 1
        await screen.press("down enter")
        assert screen.combatant("Bera").declaration.action == "pickup"
