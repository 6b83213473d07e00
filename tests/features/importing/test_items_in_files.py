"""Items, resistances and reduced criticals in the files that users keep and import."""

from tracker.core.library.library import Library
from tracker.core.library.merge import with_changes
from tracker.features.importing.combatants.importer import CombatantImport


def test_a_change_to_one_item_keeps_what_has_happened_to_another():
    def pouch(herbs, tonics):
        return {"items": [{"name": "herb", "count": herbs}, {"name": "tonic", "count": tonics}]}

    assert with_changes(pouch(1, 2), pouch(3, 2), pouch(3, 5)) == pouch(1, 5)


def test_columns_of_free_text_do_not_stop_an_import(tmp_path):
    path = tmp_path / "list.csv"
    path.write_text(
        "Name;Hits;AT;Weapon;OB;Items;Resistances;Skills;Crit\n"
        "Knut;50;5;mace;40;rope, 2 torches;fire and cold;climbs well;II\n"
    )
    reading = CombatantImport(path, Library())
    assert reading.mistakes == []
    sheet = reading.entries[0].sheet
    assert (sheet.crit_reduction, sheet.resistances, sheet.items) == (2, (), ())
    assert "fire and cold" in sheet.notes
