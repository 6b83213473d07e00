"""The example fight, for four rounds by keys alone. `pytest -s -n0` prints the keys of each round."""

from tests.support.screen import do, showing
from tracker.fight.events import attacks_of, rolls_of
from tracker.library.encounters import load_encounter, opening_of
from tracker.library.library import DEMO, Library
from tracker.store import save
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.opening import play

# What changes in each round's declaration.
DECLARATIONS = [
    "d t chief enter 30 enter down t orc1 enter down t archer1 enter down a cinder enter "
    "down a hearth enter down s t share enter 10 enter enter",
    "g tam enter d a mace enter t orc5 enter enter",
    "d t orc2 enter down down a heavy enter down a mend enter end t odo enter enter",
    "d home down down down a ember enter t troll enter down a mace enter enter",
]
TARGETS = {
    "Cinder Storm": "orc* tab orc3",
    "Hearth Blessing": "bera,odo",
    "Heavy Lids": "archer*",
    "Mend": "bera",
}


async def take_turn(screen):
    """As a GM would: the tracker rolls for the foes, and the players' dice are typed."""
    scene = screen.stage.scene
    if scene.has_volley:
        return await screen.press("v enter")
    spell = next((slot.combatant.declaration.spell for slot in scene.outlook.waiting[:1]), "")
    await screen.press("space " + (f"{TARGETS[spell]} enter" if spell in TARGETS else ""))
    while screen.stage.dialogs:
        assert "┃ ✗" not in screen.text
        await screen.press(f"{25 + screen.keys * 7 % 60} enter" if "own dice" in screen.text else "enter")
    return screen.text


async def test_four_rounds_of_the_example_with_nothing_on_paper():
    library, stage = Library(), Stage()
    save.create(path := library.save_path("evening"), opening_of(load_encounter(DEMO, library), seed=3))
    do(path, "fight own_dice=party")
    play(stage, library, path)
    keys = []
    async with showing(stage, (120, 40)) as screen:
        for round_, declaration in enumerate(DECLARATIONS, 1):
            screen.keys = 0
            assert ("Troll arrives." in screen.text) == (round_ == 3)
            await screen.press(declaration)
            assert not screen.stage.dialogs, screen.text
            while screen.session.fight.round == round_:
                await take_turn(screen)
                if "Morale: orcs (m)" in screen.text:
                    await screen.press("m enter 5 enter enter")
            keys.append(screen.keys)
        history = screen.session.history
    print("keys a round:", keys)

    events = [each.event for each in history.records]
    assert {each.spell for each in events if each.kind == "cast"} == {*TARGETS, "Ember Lance"}
    assert history.fight["mirel"].power_left == 32 - 8 - 3 - 4
    assert any(blow.attacker == "troll" for each in events for blow in attacks_of(each))
    assert [blow.attacker for each in events[:25] for blow in attacks_of(each)].count("bera") >= 2
    throws = [throw for each in events for throw in rolls_of(each)]
    assert not any(throw.roll.auto for throw in throws if history.fight[throw.who].sheet.player)
    assert not any(each.remarks or each.forced for each in history.records)
