"""Items, shots and broken weapons, between fights and through a booking."""

import pytest

from tests.support.party import Table
from tests.support.screen import showing
from tracker.core.base.errors import Invalid
from tracker.features.campaign.booking import Booking
from tracker.features.campaign.ui.party_screen import PartyScreen
from tracker.features.campaign.words import entry_sentence, supplies_line

PACK = """items = [{ name = "herb", count = 3, heal = "1d10" }, { name = "smoke" }]
weapons = [{ name = "broadsword", ob = 90 }, { name = "long bow", ob = 60, shots = 12 }]"""
AT_FIRST = ["3 × herb · 1 × smoke · long bow (12 shots left)", ""]


@pytest.fixture
def table(home):
    table = Table(home)
    table.edit('weapons = "broadsword 90"', PACK)
    return table


def packs(table):
    return [supplies_line(member) for member in table.party.members()]


def test_each_verb_is_an_entry_that_can_be_undone_and_redone(table):
    table.fight("wound Tam +20h", "weapon Bera broadsword broken=yes")
    told = {
        "use Bera herb target=Tam dice=7": "Bera uses herb on Tam: 7 hits (1d10: 7).",
        "use Bera smoke": "Bera uses smoke.",
        "give Bera herb Tam 2": "Bera gives Tam 2 × herb.",
        "use Tam herb dice=3": "Tam uses herb: 3 hits (1d10: 3).",
        "restock Bera long 8": "Bera gets 8 shots (long bow).",
        "restock Bera broadsword": "Bera's broadsword is replaced.",
        "restock Tam smoke 4": "Tam gets 4 × smoke.",
        "restock Tam smoke -1": "Tam parts with 1 × smoke.",
        "restock Tam salve heal=2bl": "Tam gets 1 × salve.",
    }
    states = [(packs(table), table.wounds("Tam"))]
    for line, sentence in told.items():
        assert entry_sentence(table.do(line)) == sentence
        states.append((packs(table), table.wounds("Tam")))
    assert states[-1] == (
        ["0 × herb · 0 × smoke · long bow (20 shots left)", "1 × herb · 3 × smoke · 1 × salve"],
        ["+10h"],
    )
    for step, expected in ((table.party.undo, states[-2::-1]), (table.party.redo, states[1:])):
        for state in expected:
            step()
            assert (packs(table), table.wounds("Tam")) == state


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("use Bera herb", "nothing of that kind to heal"),
        ("use Tam herb", "Tam has no item called"),
        ("give Bera herb Tam 4", "has only this: 3 × herb"),
        ("give Bera herb Tam -1", "at least one"),
        ("give Bera herb Bera", "another character"),
        ("give Bera long Tam", "no one weapon"),
        ("restock Bera herb -4", "has only this"),
        ("restock Bera herb 0", "other than 0"),
        ("restock Bera herb 999999999", "999999|1000000002"),
        ("restock Bera herb heal=5h", "already"),
        ("restock Bera salve", "say what it heals"),
        ("restock Bera salve heal=nonsense", "nonsense"),
        ("restock Bera broadsword 5", "has no shots"),
        ("restock Bera long", "how many"),
    ],
)
def test_what_cannot_be_done_changes_nothing(table, line, reason):
    files = table.files()
    with pytest.raises(Invalid, match=reason):
        table.do(line)
    assert table.files() == files
    assert packs(table) == AT_FIRST


def test_a_fight_spends_for_good_breaks_for_good_and_drops_for_the_moment(table):
    table.fight(
        "wound Bera +9h",
        "use Bera herb dice=4 force=yes",
        "attack Bera Orc weapon=long roll=20 mod=-100 force=yes",
        "weapon Bera long dropped=yes",
        "weapon Bera broadsword broken=yes",
    )
    assert packs(table)[0] == "2 × herb · 1 × smoke · broadsword (broken) · long bow (11 shots left)"
    assert [weapon.usable for weapon in table.begin().fight.combatants[0].sheet.weapons] == [False, True]


def test_undoing_a_fight_gives_back_no_more_than_it_took(table):
    session = table.fight("item Bera herb count=0", book=False)
    table.do("give Bera herb Tam 2")
    Booking(session).enter()
    assert packs(table)[0].startswith("0 × herb")
    table.party.undo()
    assert packs(table)[0].startswith("1 × herb")
    table.party.undo()
    assert packs(table) == AT_FIRST


def test_a_prepared_fight_takes_what_was_given(table):
    prepared = table.begin("wound Bera +5h")
    table.do("give Bera herb Tam")
    prepared.apply("end")
    assert [combatant.sheet.item("herb").count for combatant in prepared.fight.combatants[:2]] == [2, 1]
    Booking(prepared).enter()
    assert (packs(table)[1], table.wounds(), table.state().experience) == ("1 × herb", ["+5h"], 10005)


async def test_the_partys_screen_uses_gives_and_restocks(table):
    table.fight("wound Bera +20h")
    async with showing(lambda: PartyScreen(table.library), library=table.library) as screen:
        assert AT_FIRST[0] in screen.text
        assert "Bera uses herb: 6 hits" in await screen.press("i enter 6 enter")
        assert "Bera gives Tam 1 × herb" in await screen.press("g enter")
        assert "6 × herb" in await screen.press("s herb tab 5 enter")
