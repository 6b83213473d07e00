"""The example fight, for four rounds by keys alone. `pytest -s -n0` prints the keys of each round."""

from tests.support.screen import do, showing
from tracker.core.fight.events import attacks_of, rolls_of
from tracker.core.library.encounters import load_encounter, opening_of
from tracker.core.library.library import DEMO, Library
from tracker.core.session.session import Session
from tracker.core.store import save
from tracker.ui.board.game_master import GameMasterScreen
from tracker.ui.board.models.reminders import has_volley

# What changes in each round's declarations. Those of the later rounds open by themselves.
DECLARATIONS = [
    "d t chief enter 30 enter down t orc1 enter down t archer1 enter down a cinder enter "
    "down a hearth enter down s t share enter 10 enter space",
    "home down down down down a mace enter t orc5 enter space",
    "t orc2 enter home down down down a heavy enter down a mend enter t odo enter space",
    "home down down down a ember enter t troll enter down a mace enter space",
]
MOST_IN_A_ROUND, MOST_IN_ALL = 102, 357  # keys; which round needs the most depends on the dice
TARGETS = {
    "Cinder Storm": "orc* tab orc3",
    "Hearth Blessing": "bera,odo",
    "Heavy Lids": "archer*",
    "Mend": "bera",
}


async def take_turn(screen):
    """As a GM would: the tracker rolls for the foes, and the players' dice are typed."""
    overview = screen.session.overview()
    if has_volley(overview):
        return await screen.press("v enter")
    spell = next((slot.combatant.declaration.spell for slot in overview.waiting[:1]), "")
    await screen.press("space " + (f"{TARGETS[spell]} enter" if spell in TARGETS else ""))
    while screen.dialog and not screen.dialog.startswith("Declarations"):
        assert "✗" not in screen.dialog
        await screen.press(f"{25 + screen.keys * 7 % 60} enter" if "own dice" in screen.text else "enter")
    return screen.text


async def test_four_rounds_of_the_example_with_nothing_on_paper():
    library = Library()
    save.create(path := library.save_path("evening"), opening_of(load_encounter(DEMO, library), seed=3))
    do(path, "fight own_dice=party")
    keys = []
    async with showing(lambda: GameMasterScreen(Session.open(path, library)), (120, 40)) as screen:
        after_the_turn = screen.text
        for round_, declaration in enumerate(DECLARATIONS, 1):
            screen.keys = 0
            assert ("Troll arrives." in after_the_turn) == (round_ == 3)
            await screen.press(declaration)
            assert not screen.dialog, screen.text
            while screen.session.fight.round == round_:
                after_the_turn = await take_turn(screen)
                if "Morale: orcs (m)" in screen.text and not screen.dialog:
                    await screen.press("m enter 5 enter enter")
            keys.append(screen.keys)
        history = screen.session.history
    print("keys a round:", keys)
    assert max(keys) <= MOST_IN_A_ROUND, keys
    assert sum(keys) <= MOST_IN_ALL, keys

    events = [record.event for record in history.records]
    assert {event.spell for event in events if event.kind == "cast"} == {*TARGETS, "Ember Lance"}
    assert history.fight["mirel"].power_left == 32 - 8 - 3 - 4
    assert any(attack.attacker == "troll" for event in events for attack in attacks_of(event))
    assert [attack.attacker for event in events[:25] for attack in attacks_of(event)].count("bera") >= 2
    rolls = [roll for event in events for roll in rolls_of(event)]
    assert not any(die.roll.auto for die in rolls if history.fight[die.who].sheet.player)
    assert not any(record.forced for record in history.records)
    # Sharing out the orcs sends none of them past the front rank, so the rules have nothing to remark.
    assert [remark for record in history.records for remark in record.remarks] == []
