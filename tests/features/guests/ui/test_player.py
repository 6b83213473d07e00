"""A player's own screen, on a phone."""

import pytest
from textual import events

from tests.features.guests.ui.test_guests import HER_TURN, as_player, seated
from tests.support.screen import playing
from tracker.core.base.errors import Invalid
from tracker.core.commands.verbs import parse_command
from tracker.core.fight.state import NO_INTENT, Intent

UPRIGHT, ON_ITS_SIDE = (40, 20), (90, 14)
phones = pytest.mark.parametrize("size", [UPRIGHT, ON_ITS_SIDE])
BALL = (
    "weapon Bera ball table=fire-ball ob=50",
    "spell Bera Ball weapon=ball",
    "declare Bera spell spell=Ball",
)


@phones
async def test_a_whole_turn_by_taps(size):
    async with seated("declare Orc,Mage,Ylva hold", size=size) as screen:
        assert all(words in screen.text for words in ("100/100", "Orc", "Mage", "Choose a target"))
        await screen.click("Orc")
        await screen.click("●", 5)
        await screen.click("More")
        await screen.click("Subdue")
        assert screen.show("Bera")["parries"]
        assert "to subdue" in screen.text
        await screen.elsewhere("next")
        await screen.click("Dice")
        for label in ("  9  ", "  0  ", "↵"):
            await screen.click(label)
        assert screen.combatant("Bera").turn.offered == {"roll": ((90,),)}
        assert "100/100" in screen.text


@pytest.mark.parametrize(("size", "least"), [((37, 30), "38×15"), ((100, 13), "90×14")])
async def test_a_smaller_window_is_told_the_nearest_size(size, least):
    async with seated(size=size) as screen:
        assert least in screen.text


@pytest.mark.parametrize(
    ("roll", "heard"), [("50", "Critical C slash"), ("4", "A miss"), ("2", "A fumble! Roll for it")]
)
async def test_the_table_hears_the_result_of_the_first_roll_only(roll, heard):
    async with seated(
        *HER_TURN, "set Orc db=30", "weapon Bera sword ob=" + ("20" if roll == "4" else "100")
    ) as screen:
        assert heard in await screen.press(f"{roll} enter")
        text = await as_player(screen, "dice Bera roll=60")
        assert heard not in text
        assert "The GM has your 60." in text


async def test_the_critical_follows_the_roll():
    async with seated(*HER_TURN) as screen:
        await screen.press("50 enter")
        assert "A hit. Wait for the GM" in await screen.press("42 enter")


@pytest.mark.parametrize(
    ("secret", "said"), [("set Orc hidden=yes", "Choose a target"), ("fight book=yes", "The GM has your 50.")]
)
async def test_nothing_is_heard_of_the_unseen_or_from_the_book(secret, said):
    async with seated(*HER_TURN, secret) as screen:
        assert "A hit" not in await as_player(screen, "dice Bera roll=50")
        assert said in screen.text


async def test_an_alias_stays_in_what_is_heard():
    async with seated(*BALL, "set Orc alias=Shape", *HER_TURN, "declare Ylva hold", "next", "undo") as screen:
        while not screen.board.need:
            await screen.elsewhere("next")
        text = await screen.press("90 enter")
        assert "Shape: Critical" in text
        assert "Orc" not in text


async def test_a_late_die_is_neither_a_parry_nor_the_next_attacks():
    async with seated("declare Bera attacks=2", *HER_TURN) as screen:
        await screen.press("8")
        await screen.elsewhere("attack Bera roll=10")
        assert "Too late" in await screen.press("7 enter")
        assert not screen.combatant("Bera").turn.offered
        await screen.elsewhere("next round")
        assert "No die is wanted now." in await screen.press("42 enter")
        assert not screen.combatant("Bera").parries


async def test_the_bell_rings_once_for_each_turn(monkeypatch):
    async with seated("declare Orc,Mage hold", "declare Bera target=Orc") as screen:
        rings = []
        monkeypatch.setattr(screen.app, "ring", lambda: rings.append(screen.session.fight.round))
        for line in ("note hm", "next", "wound Mage 1h", "attack Bera roll=5"):
            await screen.elsewhere(line)
        assert "Wait for Ylva" in await screen.elsewhere("next")
        await screen.elsewhere("next round", "next")
        assert rings == [1, 2]


@phones
async def test_a_volley_ends_with_what_was_done_to_oneself_and_the_log_scrolls(size):
    crowd = (
        "add Thug like=Orc count=8",
        "declare Thug* target=Ylva",
        "declare Orc target=Bera",
        "declare Mage hold",
    )
    async with seated(*crowd, "next", "volley roll=70" + "/20" * 8 + " crit=10", size=size) as screen:
        assert "▌Bera suffers" in screen.text
        assert "» Orc" in screen.text
        assert "Thug 1 " in (await screen.press("home")).partition("Log")[2]
        await screen.mouse(events.MouseScrollDown, *screen.place_of("Log"))
        assert "Log ↑ ↓" in await screen.settled()


async def test_after_the_fight_come_the_experience_and_the_story():
    async with seated("wound Orc,Mage dead by=Bera", size=UPRIGHT) as screen:
        text = await screen.elsewhere("end")
        assert "Bera earns 400 experience points." in text
        assert "The story" in text


async def test_a_spell_gets_several_targets():
    async with seated(*BALL, size=UPRIGHT) as screen:
        await screen.press("m enter Orc enter Mage enter enter")
        assert screen.combatant("Bera").turn.intent.targets == ("orc", "mage")
        await screen.press("t Mage enter")
        assert screen.combatant("Bera").turn.intent == NO_INTENT


async def test_the_gm_finds_what_was_declared_in_the_resolver_and_has_the_last_word():
    async with playing("declare Orc,Mage hold", encounter="skirmish") as screen:
        await as_player(screen, "declare Bera target=Orc aim=20 subdue=yes")
        assert screen.last["text"][0].endswith("against Orc, aiming with 20, to subdue.")
        assert screen.combatant("Bera").turn.intent == Intent(aim=20, subdue=True)
        await screen.press("space enter space")
        resolver = screen.app.screen.resolver
        assert {part.key for part in resolver.resolution.draft.results[0].ob} == {"weapon", "aim", "subdue"}
        resolver.set_values({"aim": ""})
        assert {part.key for part in resolver.resolution.draft.results[0].ob} == {"weapon", "subdue"}


@pytest.mark.parametrize(
    ("setup", "declared", "opened"),
    [
        (BALL, "declare Bera targets=Mage,Orc", "Mage,Orc"),
        (
            ["declare Orc target=Bera", "attack Orc Bera roll=10", "next round"],
            "declare Bera flee=yes",
            "Bera leaves the melee",
        ),
    ],
)
async def test_the_gm_gets_the_targets_and_the_flight(setup, declared, opened):
    async with playing(*setup, "declare Mage,Ylva hold", encounter="skirmish") as screen:
        await as_player(screen, declared)
        while not any(slot.combatant.id == "bera" for slot in screen.board.overview.waiting):
            await screen.elsewhere("next")
        await screen.elsewhere("pass Orc force=yes")
        await screen.press("space")
        assert opened in screen.dialog


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("declare Bera targets=Orc,Mage", "for a spell"),
        ("declare Bera hold aim=10", "a blow or a shot"),
        ("declare Ylva push=yes", "Only a blow in melee"),
        ("declare Bera melee flee=yes", "the action “move”"),
    ],
)
async def test_what_does_not_go_with_the_action_is_refused(line, reason):
    async with seated(names="Bera,Ylva") as screen:
        with pytest.raises(Invalid, match=reason):
            screen.session.apply(parse_command(line))


async def test_a_push_does_not_keep_the_critical_from_being_asked_for():
    async with seated("declare Bera target=Orc push=yes", *HER_TURN) as screen:
        assert "Roll the critical" in await screen.press("90 enter")


async def casting(screen, spell):
    await screen.elsewhere(f"spell Bera Charm {spell}", "declare Bera spell spell=Charm target=Ylva")
    await screen.elsewhere("declare Orc,Mage,Ylva hold")
    while not screen.board.overview.waiting:
        await screen.elsewhere("next")
    return screen.text


async def test_a_spell_without_dice_takes_none():
    async with seated("wound Ylva 30h", size=UPRIGHT) as screen:
        assert "needs no roll" in await casting(screen, "heal=10h")
        assert "No die is wanted now." in await screen.press("17 enter")
        assert not screen.combatant("Bera").turn.offered


async def test_a_healing_for_the_unhurt_says_so_and_can_be_changed():
    async with seated(size=UPRIGHT) as screen:
        assert "nothing of that kind" in await casting(screen, "heal=3d10")
        await screen.click("nothing of that kind")
        assert "sword" in screen.dialog


async def test_the_dice_of_a_healing_follow_its_casting_roll():
    async with seated("wound Ylva 30h", size=UPRIGHT) as screen:
        assert "Roll d100 for your spell" in await casting(screen, "heal=3d10+2 failure=2")
        assert "Roll 3d10 without the +2" in await screen.press("50 enter")
        assert "3d10 cannot show 31" in await screen.press("31 enter")
        assert "The GM has your 50 / 17" in await screen.press("17 enter")
        await screen.elsewhere("cast Bera Charm", "next round")
        assert screen.combatant("Ylva").wounds.hits == 11


async def test_a_spell_that_fails_asks_for_its_failure():
    async with seated("wound Ylva 30h", size=UPRIGHT) as screen:
        await casting(screen, "heal=3d10 failure=5")
        assert "A fumble! Roll for it" in await screen.press("3 enter")
        await screen.press("42 enter")
        await screen.elsewhere("cast Bera Charm")
        assert screen.session.history.records[-1].event.failure.roll.dice == (42,)


async def test_no_critical_is_asked_for_a_spell_that_has_none():
    async with seated() as screen:
        await casting(screen, "effect=sleep failure=2")
        assert "critical" not in await screen.press("50 enter")


@pytest.mark.parametrize("spell", ["heal=10h", "effect=bless"])
async def test_friends_come_first_for_a_spell_that_helps(spell):
    async with seated("wound Ylva 5h", f"spell Bera Aid {spell}", "declare Bera spell spell=Aid") as screen:
        assert "▶ Ylva" in await screen.press("t")


async def test_what_the_gm_changes_without_a_word_in_the_log_still_shows():
    async with seated(*HER_TURN) as screen:
        assert "A hit" in await screen.press("50 enter")
        assert "A miss" in await screen.elsewhere("set Orc db=200")
        await screen.elsewhere("end")
        assert "Bera earns 77" in await screen.elsewhere("award Bera 77")
