"""The GM's keys, status line and footer."""

import re

import pytest

from tests.support.screen import skirmish
from tracker.core.commands.verbs import VERBS
from tracker.core.rules.sums import total

DUEL = ("declare Orc target=Bera", "declare Bera target=Orc")


def refusals(screen):
    return [toast for toast in screen.app.screen.query("Toast") if toast.has_class("-error")]


def footer(screen):
    return " ".join(screen.text.splitlines()[-1].split())


async def test_a_run_of_slider_steps_is_one_undo():
    async with skirmish(*DUEL) as screen:
        db = total(screen.board.overview.db(screen.combatant("Bera")))
        assert re.search(
            rf"OB +85 \S*●\S* +DB +{db + 15}\b", await screen.press("right right right right left")
        )
        assert "Undone: Bera parries with 15." in await screen.press("u")
        assert screen.combatant("Bera").parries == ()
        await screen.press("r")
        assert screen.combatant("Bera").parries[0].points == 15


async def test_the_slider_stops_at_its_limit_unless_overruled():
    async with skirmish("parry Bera 100") as screen:
        assert "can parry with at most 100" in await screen.press("right")
        await screen.press("ctrl+o")
        assert screen.combatant("Bera").parries[0].points == 105


@pytest.mark.parametrize(("answer", "changed"), [("1", "melee"), ("2", None)])
async def test_after_the_declaration_the_slider_asks_once(answer, changed):
    async with skirmish(*DUEL, "next") as screen:
        assert "The declaration is over" in await screen.press("g bera enter right right")
        await screen.press(f"{answer} right")
        assert screen.combatant("Bera").parries[0].points == 15
        assert screen.combatant("Bera").turn.changed_from == changed


async def test_a_morale_check_that_is_due_is_one_key_away():
    async with skirmish("wound Mage dead", size=(120, 40)) as screen:
        assert "Morale: foes (m)." in screen.text
        await screen.press("m enter 30 enter enter")
        assert screen.show("Orc")["status"] == "fleeing"
        assert "Morale: foes" not in screen.text


async def test_a_wrong_entry_says_what_is_right_and_keeps_what_was_typed():
    async with skirmish() as screen:
        text = await screen.press("w 12q enter")
        assert re.search("▶ Wound.*12q", text), text
        assert "✗" in text
        assert len(screen.session.history) == 0


async def test_adding_five_new_ones_and_removing_them():
    async with skirmish() as screen:
        await screen.press("+ 5_wardens enter 40 tab 9 tab 10 tab spear:55 enter")
        assert screen.combatant("Warden 5").sheet.weapons[0].ob == 55
        await screen.press("+ 2_orcs enter - warden* enter")
        assert [combatant.name for combatant in screen.session.fight.combatants][4:] == ["Orc 2", "Orc 3"]


async def test_odd_names_stay_text():
    async with skirmish('add "Jörg [/" like=Orc', 'add "D\'Arc [b]" like=Bera') as screen:
        text = await screen.press("g jör enter t d' enter right o [red]_<b> enter")
        assert "Jörg [/ parries with 5." in text
        assert "Note: [red] <b>" in text
        assert screen.combatant("Jörg [/").declaration.target == screen.combatant("D'Arc [b]").id


async def test_every_verb_has_a_key():
    scripts = [
        "t orc enter right i",
        "+ orc enter - orc2 enter s 90 enter",
        "enter add_a_w enter mace tab tab 5 enter enter add_a_s enter Light enter enter",
        "e bless enter w 5h enter h 1h enter z fall tab 3 enter enter o hm enter b b",
        "x orc enter 50 enter 60 enter enter R orc enter 50 enter enter l enter",
        "a 10 enter 10 enter enter",
        "c enter enter enter",
        "M enter",
        "f 50 enter 50 enter enter",
        "g mage enter t bera enter n g mage enter v enter m enter 10 enter enter g ylva enter k",
        "tab V enter u r escape o hm enter tab E enter",
        "escape g ylva enter enter add_an_i enter herb enter enter use_herb enter enter enter",
        "w drop enter N n g ylva enter enter pick_up enter",
        "escape A enter * first enter U foes enter $ 50 enter X y",
    ]
    async with skirmish() as screen:
        for script in scripts:
            text = await screen.press(script)
            assert not screen.dialog, text
            assert not refusals(screen), text
        records = screen.session.history.records
        used = {record.event.kind for record in records} | {
            record.command.partition(" ")[0] for record in records
        }
        used |= {key for record in records for key in getattr(record.event, "values", ())}
        used |= {"amend" for record in records if record.corrects}
        used |= {"auto" for record in records if getattr(record.event, "auto", False)}
        used |= {"reinforce" for one in screen.session.fight.combatants if one.sheet.side == "robbers"}
        assert set(VERBS) - used == {"dice"}


async def test_the_status_line_and_the_footer_follow_the_fight_to_its_end():
    async with skirmish(*DUEL, "declare Mage spell spell=Sleep target=Bera", "wound Mage 1p") as screen:
        assert "Declared: Bera." in screen.text
        assert "Roll all" not in footer(screen)
        assert "Waiting: Orc and Bera." in await screen.press("space enter")
        assert screen.board.chosen.name == "Orc"
        assert "v Roll all" in footer(screen)
        text = await screen.press("N")
        assert "Mage must parry: the spell is lost." in text
        assert "Passed over: Orc, Bera and Ylva." in text
        assert "Everyone declares." in text
        assert "Morale: foes (m)." in await screen.elsewhere("wound Mage dead", "wound Bera 7h")
        assert "m Morale" in footer(screen)
        assert "Not booked yet." in await screen.press("X y")
        text = await screen.press("escape")
        assert "The fight is over." in text
        assert "Morale: foes" not in text
        assert "Check due" not in text
        assert footer(screen).startswith("H Review C Aftermath Q Start screen")


async def test_a_fight_without_anyone_says_how_to_add_them():
    async with skirmish("remove *") as screen:
        assert "+ Add" in footer(screen)
        for key in ("space", "d", "w", "enter", "right"):
            assert "Nobody is here yet. Add combatants with +." in await screen.press(key)
        assert len(screen.session.history) == 1


async def test_a_few_keys_change_a_rank_and_a_place():
    async with skirmish() as screen:
        assert "Ylva behind Bera │ Orc, Mage" in screen.text
        assert "Ylva behind Bera │ Orc ── 40 ft ── Mage" in await screen.press("end P 2 enter 40 enter")
        assert "│ Orc, Mage" in await screen.press("P 3 enter")
        await screen.press("home down P enter")
        assert "Orc, Mage" not in screen.text.split("\n")[1]


async def test_targets_within_reach_come_first_and_the_others_say_why_not():
    async with skirmish("set Orc away=5000", "set Mage away=10", "declare Orc target=Bera") as screen:
        await screen.press("t")
        assert re.search(r"Mage 10/10 · 10 ft, OB −\d+ Orc 100/100 · 5000 ft, out of reach", screen.dialog)


async def test_a_side_is_placed_at_once_and_a_move_asks_where_to():
    async with skirmish("next") as screen:
        assert "Bera ── 30 ft ── Orc, Mage" in await screen.press("end P 3 enter 30 enter")
        await screen.press("home M")
        assert "Orc 30 ft" in screen.dialog
        await screen.press("enter enter")
        assert screen.combatant("Bera").away == 30
