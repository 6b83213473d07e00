import pytest

from tests.support.screen import new_save, showing, skirmish
from tracker.commands.verbs import VERBS
from tracker.library.library import Library
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.opening import play

DUEL = ("declare Orc target=Bera", "declare Bera target=Orc")


def line_with(text, words):
    return next(line for line in text.split("\n") if words in line)


async def test_the_order_shows_who_is_next_who_has_acted_and_against_whom():
    async with skirmish(*DUEL, "initiative Bera yes", "attack Bera roll=10", "next") as screen:
        assert "✓!Bera → Orc" in screen.text
        assert "▶ Orc → Bera" in screen.text
        assert "Waiting: Orc and Mage." in screen.text
        assert not screen.stage.dialogs


async def test_a_card_shows_a_wound_at_once_and_its_rounds_when_it_takes_hold():
    async with skirmish(*DUEL, 'attack Bera roll=50 result=10AS effect="2st 3bl"', size=(120, 40)) as screen:
        assert "soon stunned 2, bleeds 3" in screen.text
        text = await screen.press("n")
        assert "soon" not in text
        assert "stunned 2 · bleeds 3" in text
        assert "90/100" in text


async def test_a_run_of_slider_steps_is_one_undo():
    async with skirmish(*DUEL) as screen:
        assert "OB  85 ━━●──────── DB +15 Orc" in await screen.press("right right right right left")
        assert "Undone: Bera parries with 15." in await screen.press("u")
        assert screen.one("Bera").parries == ()
        await screen.press("r")
        assert screen.one("Bera").parries[0].points == 15


async def test_the_slider_stops_at_its_limit_unless_overruled():
    async with skirmish("parry Bera 100") as screen:
        assert "can parry with at most 100" in await screen.press("right")
        await screen.press("ctrl+o")
        assert screen.one("Bera").parries[0].points == 105


@pytest.mark.parametrize(("answer", "changed"), [("1", "melee"), ("2", None)])
async def test_after_the_declaration_the_slider_asks_once(answer, changed):
    async with skirmish(*DUEL, "next") as screen:
        assert "The declaration is over" in await screen.press("g bera enter right right")
        await screen.press(f"{answer} right")
        assert screen.one("Bera").parries[0].points == 15
        assert screen.one("Bera").turn.changed_from == changed


async def test_each_parry_has_a_slider_and_the_mouse_moves_it():
    async with skirmish(*DUEL) as screen:
        text = await screen.press("p 20 tab mage enter")
        assert "DB +20 Mage" in text
        await screen.press("down right")
        await screen.click("●────────── DB +0  Orc", 4)
        assert {each.against: each.points for each in screen.one("Bera").parries} == {"mage": 25, "": 30}
        await screen.click("Ylva   ")
        assert screen.stage.scene.chosen.name == "Ylva"


async def test_more_parry_lowers_both_chances_of_a_critical():
    def chances(text):
        return [int(word[:-1]) for word in line_with(text, "deals").split() if word.endswith("%")]

    async with skirmish(*DUEL) as screen:
        before = chances(screen.text)
        after = chances(await screen.press("right right right right"))
        assert [now < then for now, then in zip(after, before, strict=True)] == [True, True]


async def test_the_gauge_shows_the_bands_the_modifiers_and_a_check_that_is_due():
    async with skirmish("wound Mage dead", size=(120, 40)) as screen:
        for words in ("foes 1 of 2 · checks 0/2", "holds 0%", "withdraws 25%", "flees 25%", "+5 friends out"):
            assert words in screen.text
        assert "Check due: 25% are out, 50%" in screen.text
        assert "Morale: foes (m)." in screen.text
        await screen.press("m enter 30 enter enter")
        assert screen.show("Orc")["status"] == "fleeing"
        assert "Morale: foes" not in screen.text


async def test_wounding_healing_and_treating_one_wound():
    async with skirmish() as screen:
        await screen.press("w 12h_2bl enter w 5h_(-10) enter h 3h enter")
        assert screen.show("Bera")["hits_taken"] == 14
        await screen.press("enter down enter enter")
        assert (screen.show("Bera")["penalty"], screen.show("Bera")["bleed"]) == (0, 2)
        assert "more than there was to heal" in await screen.press("h 99h enter")


async def test_a_wrong_entry_says_what_is_right_and_keeps_what_was_typed():
    async with skirmish() as screen:
        text = await screen.press("w 12x enter")
        assert "12x" in line_with(text, "▶ Wound")
        assert "✗" in text
        assert len(screen.session.history) == 0


async def test_adding_five_new_ones_and_removing_them():
    async with skirmish() as screen:
        await screen.press("+ 5_wardens enter 40 tab 9 tab 10 tab spear:55 enter")
        assert screen.one("Warden 5").sheet.weapons[0].ob == 55
        await screen.press("+ 2_orcs enter - warden* enter")
        assert [one.name for one in screen.session.fight.combatants][4:] == ["Orc 2", "Orc 3"]


async def test_odd_names_stay_text():
    async with skirmish('add "Jörg [/" like=Orc', 'add "D\'Arc [b]" like=Bera') as screen:
        text = await screen.press("g jör enter t d' enter right o [red]_<b> enter")
        assert "Jörg [/ parries with 5." in text
        assert "Note: [red] <b>" in text
        assert screen.one("Jörg [/").declaration.target == screen.one("D'Arc [b]").id


async def test_values_weapons_spells_and_effects_are_changed_from_the_card():
    async with skirmish() as screen:
        await screen.press("s 120 enter enter sword enter tab 110 enter")
        await screen.press("enter add_a_sp enter Light tab 3 enter e bless tab 2 enter")
        sheet = screen.one("Bera").sheet
        assert (sheet.hits, sheet.weapons[0].ob, sheet.spells[0].level) == (120, 110, 3)
        assert "bless 2" in screen.text.lower()
        await screen.press("enter end_an enter")
        assert screen.one("Bera").effects == ()


async def test_a_weapon_that_is_read_in_the_book_stays_the_same_weapon():
    async with skirmish('weapon Ylva "long bow" ob=70') as screen:
        before = screen.one("Ylva").sheet.weapons[1]
        await screen.press("down enter booklong enter")
        after = screen.one("Ylva").sheet.weapons[1]
        assert (after.table, after.kind, after.ranges) == ("book", "missile", before.ranges)


async def test_the_command_bar_completes_and_recalls():
    async with skirmish() as screen:
        assert ": attack Bera Orc position=rear" in await screen.press(":att tab b tab o tab pos tab r tab")
        await screen.press("roll=10 enter")
        assert screen.last["ob"] == 150
        assert "Did you mean “wound”?" in await screen.press(":wond enter")
        assert "position=rear roll=10" in await screen.press("up")


async def test_the_log_scrolls_back_and_opens_a_record():
    async with skirmish(*(f"note number {n}." for n in range(1, 40))) as screen:
        assert "number 1." not in screen.text
        assert "▶Note: number 1." in await screen.press("tab home")
        assert "Record 2" in await screen.press("down enter")


@pytest.mark.parametrize(("written", "keys"), [("u,Z", "uZ"), ("u, Z", "uZ"), ("u Z", "uZ"), ("u ,", "u,")])
def test_own_keys_have_commas_or_spaces_between_them(written, keys):
    stage = Stage({"undo": written})
    play(stage, Library(), new_save("note a", "note b"))
    for key in keys:
        stage.press(key)
    assert stage.scene.session.history.in_force == []


async def test_the_help_and_the_palette_come_from_the_bindings():
    stage = Stage({"note": "y"})
    play(stage, Library(), new_save())
    async with showing(stage, (120, 40)) as screen:
        text = await screen.press("?")
        assert line_with(text, "Write a private note").split("Write")[0].split()[-1] == "y"
        assert "not the published ones" in text
        await screen.press("escape y one enter ctrl+p private enter two enter")
        assert [each.event.text for each in screen.session.history.records] == ["one", "two"]


async def test_every_verb_has_a_key():
    scripts = [
        "t orc enter right i",
        "+ orc enter - orc2 enter s 90 enter",
        "enter add_a_w enter mace tab tab 5 enter enter add_a_s enter Light enter",
        "e bless enter w 5h enter h 1h enter z fall tab 3 enter enter o hm enter b b",
        "x orc enter 50 enter 60 enter enter R orc enter 50 enter enter l enter",
        "a 10 enter 10 enter enter",
        "c enter enter enter",
        "M enter",
        "f 50 enter 50 enter enter",
        "g mage enter t bera enter n g mage enter v enter m enter 10 enter enter g ylva enter k",
        "tab V enter u r escape o hm enter tab E enter X y",
    ]
    async with skirmish() as screen:
        for script in scripts:
            text = await screen.press(script)
            assert not screen.stage.dialogs, text
            assert not text.split("\n")[-2].startswith(" ✗"), text
        records = screen.session.history.records
        used = {each.event.kind for each in records} | {each.command.partition(" ")[0] for each in records}
        used |= {key for each in records for key in getattr(each.event, "values", ())}
        used |= {"amend" for each in records if each.corrects}
        assert set(VERBS) - used == {"dice"}
