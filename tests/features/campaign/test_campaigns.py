"""Several campaigns in one library: what each has to itself, and what a mistake is answered with."""

import json
import shutil

import pytest

import tracker
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.guests.seats import Follower


def member(folder, name):
    (folder / "party").mkdir(exist_ok=True)
    (folder / "party" / "one.toml").write_text(f'[[combatant]]\nname = "{name}"\nplayer = true\nhits = 50\n')


def listed(overroll, *words):
    return {row["name"]: row for row in json.loads(overroll("campaign", "--json", *words))}


def chosen(overroll, *words):
    return [name for name, row in listed(overroll, *words).items() if row["chosen"]]


@pytest.fixture
def north(overroll, home):
    """The folder of a second campaign, which is chosen. The first has a fight."""
    overroll("new", "old", "--from", "first-blood")
    overroll("campaign", "The North", "--new", "--rules", "krynn")
    return home / "campaigns" / "the-north"


def test_a_library_is_its_own_first_campaign_and_listing_writes_nothing(overroll, home):
    assert overroll("campaign") == "* First campaign  house · 0 fights · no party yet\n"
    assert list(home.iterdir()) == []


def test_each_campaign_has_its_party_fights_and_ruleset_and_all_share_the_creatures(overroll, home, north):
    member(home, "Ada")
    member(north, "Bo")
    (home / "creatures").mkdir()
    (home / "creatures" / "imp.toml").write_text('[[combatant]]\nname = "Imp"\nhits = 5\n')
    assert overroll("new", "ice").strip() == str(north / "saves" / "ice.toml")
    assert tracker.open_fight("ice").fight.rules.name == "krynn"
    assert {name: (row["party"], row["rules"], row["fights"]) for name, row in listed(overroll).items()} == {
        "First campaign": (["Ada"], "house", 1),
        "The North": (["Bo"], "krynn", 1),
    }
    assert Library().model("Imp")
    assert str(north / "party") in overroll("where")
    assert "“First campaign” has one: add --campaign first" in overroll("show", "old", status=2)


def test_a_campaign_can_be_used_without_switching(overroll, north, monkeypatch):
    assert overroll("show", "old", "--campaign", "FIRST") == overroll("--campaign", "first", "show", "old")
    monkeypatch.setenv("OVERROLL_CAMPAIGN", "first campaign")
    assert tracker.open_fight("old").library.campaign.key == ""
    assert chosen(overroll, "--campaign", "the north") == ["The North"]
    monkeypatch.setenv("OVERROLL_CAMPAIGN", "the nort")
    assert "OVERROLL_CAMPAIGN: There is no campaign “the nort”" in overroll("where", status=2)
    monkeypatch.delenv("OVERROLL_CAMPAIGN")
    assert chosen(overroll) == ["The North"]


def test_a_fight_belongs_to_the_campaign_whose_folder_holds_it(overroll, north, tmp_path):
    overroll("new", "ice", "--from", "first-blood")
    left_open = tracker.open_fight("ice")
    overroll("campaign", "first")
    (link := tmp_path / "link.toml").symlink_to(left_open.path)
    for session in (left_open, tracker.open_fight(left_open.path), tracker.open_fight(link)):
        assert session.library.own_tables == north / "tables"
        assert session.library.journal_file == north / "journal.toml"
        assert session.library.bestiary.party_folder == north / "party"
    assert overroll("branch", str(link), "copy", "--at", "0").strip() == str(north / "saves" / "copy.toml")
    overroll("new", str(north / "saves" / "by-path.toml"))
    assert tracker.open_fight(north / "saves" / "by-path.toml").fight.rules.name == "krynn"
    outside = shutil.copy(left_open.path, tmp_path)
    assert Session.open(tmp_path / outside, Library()).library.campaign.key == ""


def test_the_forecast_plays_with_the_tables_of_the_fights_campaign(overroll, north):
    path = overroll("new", "ice", "--from", "first-blood").strip()
    overroll("tables", "export", "broadsword", str(north / "frost.csv"))
    (north / "tables" / "attack").mkdir(parents=True)
    (north / "frost.csv").rename(north / "tables" / "attack" / "frost.csv")
    overroll("do", "ice", "add Yeti side=Ice hits=90", "weapon Yeti claw table=frost ob=150")
    forecast = ("simulate", path, "--runs", "40", "--seed", "1", "--json", "--jobs")
    alone = overroll(*forecast, "1")
    overroll("campaign", "first")
    assert overroll(*forecast, "2") == alone


def test_only_the_tables_are_copied_and_the_ruleset_is_kept(overroll, home, tmp_path):
    files = ["attack/club.csv", "learned/critical/krush.csv"]
    for name in (*files, "notes.txt", "attack/.lock"):
        (home / "tables" / name).parent.mkdir(parents=True, exist_ok=True)
        (home / "tables" / name).write_text(name)
    (home / "ours.toml").write_text('extends = "harn"')
    (home / "settings.toml").write_text('rules = "ours.toml"')
    overroll("campaign", "Copy", "--new", "--copy-tables")
    tables = Library().own_tables
    assert {str(path.relative_to(tables)): path.read_text() for path in tables.rglob("*.*")} == {
        name: name for name in files
    }
    assert Library().ruleset("").name == "ours"


def test_renaming_moves_nothing_and_keeps_comments(overroll, home, north):
    (north / "campaign.toml").write_bytes('# Frühling\r\nTitle = "Old"\r\n'.encode("cp1252"))
    assert overroll("campaign", "--rename", "Süden") == "“Old” is now called “Süden”.\n"
    assert "# Frühling" in (north / "campaign.toml").read_text()
    overroll("campaign", "first", "--rename", "Iron Crown")
    overroll("campaign", "--rename", "SÜDEN")
    assert [*listed(overroll)] == ["Iron Crown", "SÜDEN"]
    assert chosen(overroll) == chosen(overroll, "--campaign", "the-north") == ["SÜDEN"]
    overroll("campaign", "The North", "--new")
    assert Library().campaign.key == "the-north-2"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["THE NORTH", "--new"], "already stands for the campaign “The North”"),
        (["First", "--new"], "already stands for the campaign “First campaign”"),
        (["first", "--rename", "the north"], "already stands for"),
        (["../up", "--new"], "cannot hold a slash"),
        (["a\\b", "--new"], "cannot hold a slash"),
        (["--new"], "needs a name"),
        (["--rename", " "], "needs a name"),
        (["x" * 81, "--new"], "at most 80"),
        (["a\x1b", "--new"], "control character"),
        (["South", "--new", "--rules", "kryn"], "Did you mean “krynn”?"),
        (["South", "--rules", "krynn"], "Add --new"),
        (["The Nort"], "Did you mean “The North”?"),
        ([".."], "There is no campaign"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(overroll, home, north, words, message):
    before = sorted(home.rglob("*")), listed(overroll)
    assert message in overroll("campaign", *words, status=2)
    assert (sorted(home.rglob("*")), listed(overroll)) == before


def test_a_copied_folder_is_told_from_its_namesake_by_the_folders_name(overroll, north):
    shutil.copytree(north, north.with_name("backup"))
    assert "backup, the-north" in overroll("campaign", "the north", status=2)
    overroll("campaign", "backup")
    assert Library().campaign.key == "backup"


def test_a_chosen_campaign_that_is_gone_is_not_silently_replaced(overroll, north):
    shutil.rmtree(north)
    assert f"is gone: {north}" in overroll("new", "ice", status=2)
    assert str(north) not in overroll("show", "old", "--as", "Hedda", status=2)
    assert chosen(overroll) == []
    assert not north.exists()
    overroll("campaign", "first")
    overroll("show", "old")


def test_a_damaged_campaign_file_is_named_and_leaves_the_others_alone(overroll, home, north):
    path = overroll("new", "ice", "--from", "first-blood").strip()
    (north / "campaign.toml").write_text('rulse = "krynn"')
    assert "campaign.toml" in overroll("show", "ice", status=2)
    assert str(north) in overroll("where")
    assert "read as a campaign's file" in overroll("check", str(home), status=2)
    assert "rulse" in listed(overroll)["the-north"]["fault"]
    overroll("campaign", "first")
    assert "Mend this file" in overroll("campaign", "the-north", status=2)
    assert "Mend this file" in overroll("show", path, status=2)
    assert "campaign.toml" not in overroll("show", path, "--as", "Hedda", status=2)
    overroll("show", "old")


def test_an_encounter_is_checked_against_the_party_of_its_campaign(overroll, home, north):
    member(north, "Bo")
    (north / "encounters").mkdir()
    (north / "encounters" / "ice.toml").write_text('[[combatant]]\nlike = "Bo"\nside = "Party"\n')
    (north / "habits.toml").write_text("book = true")
    overroll("campaign", "first")
    assert overroll("check", str(home / "campaigns")).count("has no mistakes") == 4


def test_a_seat_follows_the_gm_into_another_campaign_unless_it_is_kept_to_one(overroll, home, north):
    overroll("new", "ice", "--from", "first-blood")
    first, second = Library(home, ""), Library()
    following, staying = Follower(first, None), Follower(first, None, one_campaign=True)
    for library, name in ((first, "old"), (second, "ice"), (first, "old")):
        library.make_current(library.find_save(name))
        overroll("curtain", "up")
        assert following.follow()
        staying.follow()
        assert (following.session.path.stem, staying.session.path.stem) == (name, "old")
        assert following.session.library.campaign == library.campaign
    assert second.current_fight().stem == "ice"
