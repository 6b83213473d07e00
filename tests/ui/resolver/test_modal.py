from tests.support.resolving import shows, tries
from tests.support.screen import do, playing

DUEL = ("declare Orc target=Bera", "declare Bera target=Orc", "next")


async def test_a_hit_with_a_critical_takes_space_two_rolls_and_three_enters():
    async with playing(*DUEL, encounter="skirmish") as screen:
        await screen.press("space 87 enter 42 enter enter")
        assert screen.last["outcome"] == "hit"
        assert [each["line"] for each in screen.last["criticals"]] == [22]
        assert "Orc hits Bera" in screen.text


async def test_a_fumble_hurts_the_attacker_unless_overruled():
    async with playing(*DUEL, encounter="skirmish") as screen:
        assert (await tries(screen, "Orc", "a 2 enter 50 enter", "Orc fumbles!"))["outcome"] == "fumble"
        assert (await tries(screen, "Orc", "a 2 enter up enter no enter"))["outcome"] == "miss"


async def test_any_number_and_any_wound_can_be_overruled():
    hit = "a 50 enter 60 enter"
    async with playing(*DUEL, encounter="skirmish") as screen:
        for rows, typed, key, value in [
            (1, "110", "total", 130),
            (2, "0", "total", 150),
            (3, "45", "total", 115),
            (4, "149", "hits", 18),
            (5, "7AS", "lines", ["A slash 40"]),
            (6, "90", "lines", ["C slash 70"]),
            (7, "1bl", "wound", "+14h 1bl"),
            (8, "+1h", "wound", "+1h"),
            (9, "dead", "wound", "dead"),
        ]:
            assert (await tries(screen, "Bera", f"{hit} {'down ' * rows} enter {typed} enter"))[key] == value


async def test_wrong_input_is_typed_over_and_backspace_goes_back():
    async with playing(*DUEL, encounter="skirmish") as screen:
        assert "not on a d100" in await screen.press("space 87 enter 420 enter")
        await screen.press("backspace")
        assert "Roll 87" in screen.dialog
        await screen.press("backspace 1 p fl enter 0 enter")
        assert "Total 10 +75 −20 65" in screen.dialog
        assert "not a whole number" in await screen.press("m x enter")
        await screen.press("escape escape")
        assert screen.last["kind"] != "attack"


async def test_book_mode_says_where_to_look():
    async with playing(*DUEL, "fight book=yes", encounter="skirmish") as screen:
        assert "Look up sword, AT 9, 127" in await screen.press("space 87 enter")
        assert "has no severity" in await screen.press("14xx enter")
        assert "Look up C slash, line 52" in await screen.press("14CS enter 72 enter")
        assert "→ 3 hits …" in await screen.press("+3h_stunn")
        assert "is not a wound" not in screen.text
        assert "is not a wound" in await screen.press("enter")
        await screen.press("+3h_2st enter enter")
        assert screen.last["wound"] == "+17h 2st"


async def test_a_spare_enter_never_rolls_for_a_side_with_its_own_dice():
    async with playing(*DUEL, "fight own_dice=party", encounter="skirmish") as screen:
        for keys in ("a enter enter", "a a 200 enter ctrl+o enter enter"):
            assert "Attack roll own dice" in await shows(screen, "Bera", keys)
            assert "rolls its own dice" in screen.text
        assert "Roll auto" in await shows(screen, "Orc", "a enter")


async def test_the_odds_follow_the_options():
    async with playing(*DUEL, encounter="skirmish") as screen:
        assert "Fumble 3% Hit 81% Critical 61%" in await shows(screen, "Orc", "space")
        await screen.press("p fl enter")
        assert "Fumble 3% Hit 96% Critical 76%" in screen.dialog
        assert "Fumble 3%" not in await screen.press("97 enter")


async def test_a_volley_is_checked_in_one_list_and_is_one_record():
    async with playing("declare orc* target=Bera", "next", encounter="warband") as screen:
        await screen.press("v down enter 4 enter")
        assert "Orc 1 → Bera: 4 + OB 50 − DB 0 = 54 → miss" in screen.dialog
        await screen.press("down down enter 10 tab 9 enter")
        assert "10 + OB 50 − DB 0 = 60 → 9 hits (overruled)" in screen.dialog
        await screen.press("enter")
        assert [each["hits"] for each in screen.last["blows"]][:2] == [0, 9]
        assert len(screen.last["blows"]) == 5


async def test_one_attack_of_a_volley_has_its_sums_overruled_and_keeps_its_dice():
    async with playing("declare orc* target=Bera", "next", encounter="warband") as screen:
        await screen.press("v down enter 4 enter down down enter 10 tab tab 20 tab 15 enter")
        assert "Orc 1 → Bera: 4 + OB 50 − DB 0 = 54" in screen.dialog
        assert "Orc 2 → Bera: 10 + OB 20 − DB 15 = 15" in screen.dialog
        await screen.press("enter")
        await screen.elsewhere(f"amend {screen.last['n']} dbs=5")
        assert [each["total"] for each in screen.last["blows"]][:2] == [49, 30]


async def test_a_result_that_another_terminal_changed_is_shown_before_it_applies():
    async with playing(*DUEL, encounter="skirmish") as screen:
        await screen.press("space 8")
        await screen.elsewhere("note Rain.")
        await screen.press("7 enter 42 enter")
        assert "Another terminal" in await screen.elsewhere("set Bera db=40")
        await screen.press("enter")
        assert screen.show("Bera")["hits_taken"] == 0
        do(screen.session.save.path, "set Bera db=60")
        await screen.press("enter")  # before the screen has looked
        assert screen.show("Bera")["hits_taken"] == 0
        assert "Total 87 +60 −60 87" in screen.dialog
        await screen.elsewhere("remove Bera")
        await screen.press("enter enter")
        assert "total" not in screen.last


async def test_morale_with_its_circumstances():
    async with playing("declare Bera target=Snaga", encounter="warband") as screen:
        assert "−10 superior numbers" in await shows(screen, "Snaga", "m Snaga enter")
        for keys, outcome in [
            ("", "flees"),
            ("c", "surrenders"),
            ("c n", "fanatic"),
            ("o hol enter", "holds"),
        ]:
            check = await tries(screen, "Snaga", f"m Snaga enter 70 enter {keys}")
            assert check["checks"][0]["outcome"] == outcome
        await shows(screen, "Snaga", "m Snaga enter 70 enter")
        assert "+50 rear" in await screen.press("enter space enter space")


async def test_a_hazards_critical_can_be_overruled():
    fall = "z fall tab 10 tab CS enter 60 enter"
    async with playing(encounter="skirmish") as screen:
        assert "100 → 90 hits, stunned 2" in await shows(screen, "Orc", fall)
        await screen.press("up up enter tab prone enter enter")
        assert (screen.show("Orc")["stunned"], screen.show("Orc")["prone"]) == (0, True)


async def test_escape_cancels_an_attack_but_asks_about_what_was_typed_from_the_book():
    async with playing(*DUEL, encounter="skirmish") as screen:
        await screen.press("space 70 enter 40 enter escape enter")
        assert screen.last["kind"] == "next"
        await screen.elsewhere("fight book=yes")
        await shows(screen, "Orc", "a 87 enter")
        assert "Look up" not in await screen.press("escape")
        assert "would be lost" in await shows(screen, "Orc", "a 87 enter 15C escape")
        assert "15C" in await screen.press("n")
        assert "Critical C slash" in await screen.press("S enter")
        assert "would be lost" in await screen.press("escape")
        assert "Critical C slash" in await screen.press("n")
        assert "Critical C slash" not in await screen.press("escape y")
        assert screen.last["kind"] != "attack"


async def test_a_volley_that_is_opened_again_has_the_same_dice():
    async with playing("declare orc* target=Bera", "next", encounter="warband") as screen:
        rows, _keys = (await shows(screen, "Bera", "v down enter 4 enter")).split("enter Apply")
        await screen.press("escape v")
        assert screen.dialog.startswith(rows)


async def test_rows_and_options_can_be_clicked_and_what_was_read_stays_in_place():
    async with playing(*DUEL, 'set Bera rename="Ork [/"', encounter="skirmish") as screen:
        assert "Orc attacks Ork [/" in await screen.press("space")
        before = screen.place_of("20 own")
        assert "Surprise ✓" in await screen.click("Surprise")
        await screen.press("67 enter 42 enter")
        assert "Ork [/ 100 →" in screen.dialog
        assert "■▪" in screen.dialog
        assert screen.place_of("20 own") == before
        assert "▶ DB" in await screen.click("20 own")
        await screen.press("enter 0 enter")
        assert "Total 67 +80 +0 147" in screen.dialog


async def test_a_long_result_scrolls_in_a_small_window_and_keeps_its_keys_in_view():
    async with playing("declare Bera target=Dummy", rules="krynn", size=(60, 18)) as screen:
        await shows(screen, "Bera", "a 00 enter 00 enter 00 enter 50 enter 50 enter 40 enter 30 enter")
        assert ("100 sword" in screen.text, "→" in screen.text, "Apply" in screen.text) == (False, True, True)
        assert "▶ OB" in await screen.press("down")


async def test_a_long_volley_opens_at_its_first_line():
    async with playing("declare orc* target=Bera", "next", encounter="warband", size=(60, 18)) as screen:
        assert "Orc 1 → Bera: auto" in " ".join((await screen.press("v")).split())
        assert screen.app.screen.query_one("WorkRows").max_scroll_y > 0
