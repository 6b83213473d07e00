"""Criticals whose words the tracker may not have understood, in a table as the first release stored it."""

import json

import pytest

from tests.support.screen import playing
from tracker.cli.main import main
from tracker.core.library.library import Library
from tracker.core.tables.table_set import TableSet

CELLS = {
    "1-65": "A nick. | +1h",
    "66": "Muere en 4 asaltos. | +2h",
    "67-90": "Foe is knocked out. | +3h",
    "91-100": "Vaya. | +4h",
}
READY = (
    "fight tables=",
    "weapon Bera sword table=broadsword",
    "declare Orc,Mage hold",
    "declare Bera target=Orc",
    "next",
)


@pytest.fixture(autouse=True)
def wound_at(home):
    (folder := home / "tables" / "critical").mkdir(parents=True)
    rows = ["roll,A,B,C,D,E", *(",".join([span, *[cell] * 5]) for span, cell in CELLS.items())]
    for name in ("slash", "crush", "puncture"):
        (folder / f"{name}.csv").write_text("\n".join(rows))
    return lambda line, name="slash": str(TableSet([home / "tables"]).critical(name).entry(line, "C").wound)


def attacking():
    return playing(*READY, encounter="skirmish")


@pytest.mark.parametrize(
    ("keys", "wound"),
    [("X", "+2h dead"), ("D enter", "+2h 4die"), ("O P", "+2h prone out"), ("Y", "+2h"), ("X X", "+2h")],
)
async def test_one_key_says_what_it_does_and_is_remembered(keys, wound, wound_at):
    async with attacking() as screen:
        await screen.press("a")
        await screen.until("rests on unconfirmed criticals")
        await screen.press("70 enter 66 enter")
        assert "Unconfirmed: Muere en 4 asaltos. → 2 hits" in screen.dialog
        assert screen.dialog.count("Muere") == 1
        await screen.press(keys)
        assert "Remembered:" in screen.dialog
        assert screen.dialog.count("Muere") == 1
        await screen.press("enter")
        assert screen.combatant("Orc").wounds.dead == ("dead" in wound)
        assert wound_at(66) == wound
        await screen.press("u a 70 enter 66 enter")
        assert "Ready to apply" in screen.dialog
        assert "onfirmed" not in screen.dialog


async def test_enter_alone_applies_and_backspace_takes_an_answer_back(wound_at):
    async with attacking() as screen:
        await screen.press("a 70 enter 66 enter X backspace")
        assert "Unconfirmed:" in screen.dialog
        await screen.press("enter")
        assert screen.last["criticals"][0]["unconfirmed"]
        assert "(unconfirmed)" in " ".join(screen.last["text"])
        assert wound_at(66) == "+2h"


async def test_the_list_takes_one_key_a_cell_and_begins_with_the_most_frequent(wound_at):
    async with attacking() as screen:
        text = await screen.press("T unconf enter")
        assert text.index("knocked out") < text.index("Vaya") < text.index("Muere")
        await screen.press("enter A Y Y X")
        assert (wound_at(70, "crush"), wound_at(70, "puncture")) == ("+3h out", "+3h")
        assert wound_at(95, "crush") == "+4h dead"
        assert "5 are left" in screen.text


async def test_a_critical_beyond_doubt_is_corrected_in_the_books_words(wound_at):
    async with attacking() as screen:
        await screen.press("a 70 enter 20 enter")
        assert "onfirmed" not in screen.dialog
        await screen.press("W 5 space hits , space stunned space 2")
        assert "→ 5 hits, stunned 2" in screen.dialog
        await screen.press("enter enter")
        assert screen.combatant("Orc").wounds.stunned == 2
        assert wound_at(20) == "+5h 2st"


async def test_the_resolver_asks_once_which_case_holds(home):
    cell = "A rap. | with helmet: +2h | without helmet: +7h 3st"
    (home / "tables" / "critical" / "slash.csv").write_text(f"roll,A,B,C,D,E\n1-65{f',{cell}' * 5}")
    async with attacking() as screen:
        await screen.press("a 70 enter 20 enter enter")
        assert "2 without helmet: 7 hits, stunned 3" in screen.dialog
        await screen.press("1 C enter")
        orc = screen.combatant("Orc")
        assert (orc.wounds.stunned, orc.sheet.gear) == (3, "without helmet")


def test_on_the_command_line(capsys, home):
    def overroll(*words):
        assert main(words) == 0
        return capsys.readouterr().out

    overroll("new", "f", "--from", "first-blood")
    overroll("do", "f", "weapon Hedda axe table=battle-axe ob=80")
    odds = ("odds", "f", "attack Hedda Robber1 weapon=axe")
    assert "unconfirmed criticals" in overroll(*odds)
    assert "unconfirmed criticals" in overroll("simulate", "f", "--runs", "5")
    assert overroll("tables", "unconfirmed").startswith("!  crush")
    for name in ("slash", "crush", "puncture"):
        overroll("tables", "confirm", name, "66", "A", "4die")
        overroll("tables", "confirm", name, "70", "B", "out")
        overroll("tables", "confirm", name, "95", "A")
    assert overroll("tables", "unconfirmed") == "No critical is unconfirmed.\n"
    assert "unconfirmed" not in json.loads(overroll(*odds, "--json"))
    said = overroll("tables", "import", str(Library().own_tables), "--into", str(home / "other"))
    assert "criticals are unconfirmed" in said
