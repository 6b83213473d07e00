import json
import shutil
from datetime import UTC, datetime
from functools import partialmethod

import pytest
from attrs import evolve

from tests.support.fights import opening
from tests.support.played import played
from tracker.cli.main import main
from tracker.core.base.language import set_language
from tracker.core.commands.verbs import parse_command
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.core.store.save import Save, create
from tracker.features.campaign.chronicle import written_chronicle
from tracker.features.campaign.journal.entries import Change, CharacterState, Entry
from tracker.features.campaign.journal.file import entry_text, journal_text

WON = ("wound Orc,Mage dead by=Bera", "end")


def day(n):
    return datetime(2024, 3, n, 20, tzinfo=UTC)


def fight(title, began, *lines):
    path = Library().saves / f"{title.lower()}.toml"
    history = played(f"fight title={title}", *lines)
    create(path, evolve(opening("skirmish"), began=day(began)), tuple(history.records))
    return path


def change(name, **values):
    return Change(name, name, CharacterState(), CharacterState(), **values)


def write(kind, on, *changes, **values):
    path = Library().journal_file
    text = journal_text(path)
    changes = changes or (change("Bera"), change("Ylva"))
    entry = Entry(text.count("[[entry]]") + 1, day(on), kind, changes=changes, **values)
    path.write_text(text + entry_text(entry), encoding="utf-8")


def book(title, began, points=100, **values):
    earned = change("Bera", points=points, **values)
    write("fight", began, earned, began=day(began), title=title, save=f"{title.lower()}.toml")


def chronicle(form="md", *, players=False):
    return written_chronicle(Library(), form, for_players=players).decode()


def headings():
    return [line[3:] for line in chronicle().splitlines() if line.startswith("## ")]


def test_it_joins_fights_rests_awards_and_levels_in_their_order():
    fight("Ford", 2, *WON)
    book("Ford", 2, 1200, new_level=4)
    write("rest", 3, hours=8)
    write("rest", 3, hours=48, active=True)
    write("spell", 3, caster="Ylva", spell="Mend", patients=("Bera",))
    write("heal", 3, change("Ylva"), patients=("Ylva",))
    write("days", 3, days=4)
    write("award", 4, change("Bera"), change("Ylva", new_level=3), points=50, reason="The riddle")
    text = chronicle()
    assert text.startswith("# Chronicle: First campaign\n\n## Ford\n\n*Played on 2024-03-02.*")
    assert text.split("### Round 1\n\n")[1].strip().split("\n\n") == [
        "**Bera kills Orc and Mage.**",
        "### Experience",
        "Bera earns 1200 experience points. **Bera has reached level 4.**",
        "## Between the fights",
        "Bera and Ylva rest for 8 hours.",
        "Bera and Ylva travel or work for 2 days.",
        "Ylva casts Mend on Bera.",
        "Ylva has wounds tended.",
        "Bera and Ylva each earn 50 experience points: The riddle. **Ylva has reached level 3.**",
    ]


def test_what_was_undone_or_booked_again_is_not_told_twice():
    fight("Ford", 2, *WON)
    book("Ford", 2, 100)
    book("Ford", 2, 150)
    write("rest", 3, hours=8)
    write("undo", 3)
    assert headings() == ["Ford"]
    assert "150 experience" in chronicle()


def test_unbooked_fights_come_by_their_date_and_unplayed_ones_not_at_all():
    for title, began in (("Late", 9), ("Ford", 4), ("Early", 1), ("Middle", 5)):
        fight(title, began, *WON)
    fight("Prepared", 10, "add Dragon side=foes hits=400")
    Library().toggle_archived(Library().saves / "early.toml")
    book("Ford", 4)
    write("rest", 6, hours=8)
    assert headings() == ["Early", "Ford", "Middle", "Between the fights", "Late"]


@pytest.mark.parametrize("language", ["en", "de"])
def test_copies_and_simulated_runs_are_left_out(language):
    path = fight("Ford", 2, "next round", *WON)
    shutil.copy(path, path.with_stem("ford-recovered"))
    set_language(language)
    copy = Session.open(path, Library()).branch(2)
    Session.open(copy, Library()).apply(parse_command("fight title=Renamed"))
    assert (
        main(["simulate", "--from", "first-blood", "--runs", "1", "--save", "run", "--lang", language]) == 0
    )
    set_language("en")
    assert len(Library().saved_fights()) == 4
    assert headings() == ["Ford"]


def test_different_fights_that_began_in_the_same_second_are_all_told():
    for title in ("Ford", "Hill"):
        fight(title, 2, *WON)
    assert headings() == ["Ford", "Hill"]


def test_a_booked_copy_stands_for_the_fight():
    copy = Session.open(fight("Ford", 2, "next round", *WON), Library()).branch(2)
    write("fight", 3, began=day(2), title="Ford (what if)", save=copy.name)
    assert headings() == ["Ford (what if)"]


def test_a_booked_save_is_found_in_the_archive_under_another_name_and_outside(tmp_path):
    Library().toggle_archived(fight("Ford", 2, *WON))
    fight("Hill", 3, *WON).rename(Library().saves / "other.toml")
    outside = fight("Cave", 4, *WON).rename(tmp_path / "cave.toml")
    book("Ford", 2)
    book("Hill", 3)
    write("fight", 4, began=day(4), title="Cave", save=str(outside))
    assert headings() == ["Ford", "Hill", "Cave"]
    assert chronicle().count("Bera kills Orc and Mage.") == 3


def test_a_lost_save_gets_a_line_and_the_chronicle_goes_on():
    fight("Hill", 3, *WON).write_text("not a save")
    fight("Ford", 4, *WON)
    (Library().saves / "lich.toml").write_text("nor this")
    book("Gone", 2)
    book("Hill", 3)
    text, for_players = chronicle(), chronicle(players=True)
    assert headings() == ["Gone", "Hill", "Ford"]
    assert "gone.toml is no longer there" in text
    assert "hill.toml is damaged" in text
    assert text.count("cannot be read") == text.count("lich.toml") == 1
    assert ".toml" not in for_players
    assert for_players.count("is lost") == text.count("Bera earns 100") == 2


@pytest.mark.parametrize("form", ["md", "html"])
def test_campaigns_that_differ_only_in_secrets_give_the_players_the_same_chronicle(form):
    def both(n, word):
        secrets = [f"note {word}", f"add {word} side=foes hits={n} hidden=yes", f"wound Orc {n}die by=Bera"]
        path = fight("Ford", 2, *secrets, "wound Mage dead by=Ylva", "end")
        book("Ford", 2, points=100 * n, new_level=4)
        write("award", 3, points=50, reason=f"Has not noticed the {word}")
        rehearsal = fight(word, 4, "next round", *WON)
        versions = chronicle(form), chronicle(form, players=True)
        for file in (path, rehearsal, Library().journal_file):
            file.unlink()
        return versions

    (gm_1, players_1), (gm_2, players_2) = both(3, "Ghoul"), both(5, "Wraith")
    assert gm_1 != gm_2
    assert players_1 == players_2
    for told in ("Ylva kills Mage", "Bera has reached level 4.", "each earn 50 experience points."):
        assert told in players_1


def test_users_text_stays_text():
    write("award", 1, points=5, reason="<script>*x*")
    assert "&lt;script&gt;\\*x\\*" in chronicle()
    assert "<script" not in chronicle("html")


def test_the_subcommand_prints_it_and_refuses_a_damaged_journal(capsys):
    assert main(["chronicle", "--players", "--format", "html"]) == 0
    assert "<p>Nothing has happened yet.</p>" in capsys.readouterr().out
    Library().journal_file.write_text("journal = [")
    assert main(["chronicle"]) != 0
    assert "The journal is damaged" in capsys.readouterr().err


def test_only_a_changed_save_is_read_again_and_each_reader_has_a_cache(monkeypatch):
    ford = fight("Ford", 1, "set Orc alias=Stranger", "next", *WON)
    fight("Bridge", 2, "next", *WON)
    book("Ford", 1)
    told = chronicle(), chronicle(players=True)
    assert "Orc" in told[0]
    assert "Orc" not in told[1]
    read = []
    monkeypatch.setattr(Save, "__init__", partialmethod(_noting, Save.__init__, read))
    assert (chronicle(), chronicle(players=True)) == told
    assert not read
    Session.open(ford, Library()).apply("set Orc rename=Gorrash force=yes")
    read.clear()
    assert "Gorrash" in chronicle()
    assert read == [ford]
    set_language("de")
    german = chronicle()
    for text in ("[[", json.dumps({str(ford): 1})):
        for cache in Library().cache.iterdir():
            cache.write_text(text)
        assert chronicle() == german


def _noting(save, begin, read, path):
    read.append(path)
    begin(save, path)
