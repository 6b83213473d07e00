"""The subcommands without a screen."""

import io
import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.paths import ROOT
from tests.support.saves import ENCOUNTER, new_save, notes, replace_in, seat_at
from tests.support.screen import new_save as new_fight
from tests.support.terminal import OVERROLL
from tracker.cli import fights, main
from tracker.cli.arguments import early_options
from tracker.core.library.encounters import load_encounter
from tracker.core.library.library import Library


@pytest.fixture(autouse=True)
def fight(tmp_path, monkeypatch):
    """`fight.toml`, from `mill.toml`, in the working folder."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.chdir(tmp_path)
    return new_save(tmp_path)


def hits_taken(overroll, *options):
    return json.loads(overroll("show", "fight.toml", "--json", *options))["combatants"][0]["hits_taken"]


def test_a_bare_name_is_a_private_save_in_the_library(overroll, home):
    Path("Mühle").write_text("a file that only happens to have the name")
    path = home / "saves" / "Mühle.toml"
    assert overroll("new", "Mühle", "--from", "mill.toml", "--rules", "harn") == f"{path}\n"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert overroll("show", "Mühle").startswith("Mühle · harn")
    assert "Did you mean “Mühle”?" in overroll("show", "Muhle", status=2)


def test_saves_are_shared_on_purpose(overroll, home):
    (home / "settings.toml").write_text("shared = true")
    overroll("new", "ours.toml")
    assert stat.S_IMODE(Path("ours.toml").stat().st_mode) == 0o660


def test_nothing_is_ever_overwritten(overroll, fight):
    before = fight.read_bytes()
    for words in (["new"], ["rules"], ["recover", "fight.toml"]):
        assert "exists already" in overroll(*words, "fight.toml", status=2)
    assert fight.read_bytes() == before


def test_do_stops_at_the_first_refusal(overroll, fight):
    message = overroll("do", "fight.toml", "note one", "wound Berra 5h", "note two", status=2)
    assert message.startswith("Stopped at command 2, “wound Berra 5h”:")
    assert "Did you mean “Bera”?" in message
    assert notes(seat_at(fight)) == ["one"]


def test_json_is_a_line_to_a_command_wherever_the_option_stands(overroll):
    out = overroll("do", "fight.toml", "note one", "--json", "attack Bera Orc1 roll=50 crit=30", "--", "undo")
    records = [json.loads(line) for line in out.splitlines()]
    assert [(record["n"], record["kind"]) for record in records] == [(1, "note"), (2, "attack"), (3, "undo")]
    assert (records[1]["target"], records[1]["total"]) == ("Orc 1", 140)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_commands_come_from_standard_input(overroll, fight, monkeypatch, encoding, end):
    text = end.join(["note Jörð", "", "# " + "long " * 20_000, "  note two"])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding))))
    overroll("do", "fight.toml")
    assert notes(seat_at(fight)) == ["Jörð", "two"]


def test_at_counts_undos_as_records(overroll):
    overroll("do", "fight.toml", "wound Bera 5h", "wound Bera 7h", "undo", "redo")
    assert [hits_taken(overroll, "--at", str(n)) for n in range(5)] == [0, 5, 12, 5, 12]


def test_a_seed_makes_the_dice_repeatable(overroll):
    def dice(name, *options):
        overroll("new", name, "--from", "mill.toml", *options)
        out = overroll("do", name, "--json", *["attack Bera Orc1 force=yes", "undo"] * 6)
        return [json.loads(line)["roll"] for line in out.splitlines()[::2]]

    assert dice("a", "--seed", "0") == dice("b", "--seed", "0") != dice("c", "--seed", "-8")
    assert dice("d") != dice("e")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["shw"], "show"),
        (["show"], "usage: overroll show"),
        (["show", "fight.toml", "--js"], "unexpected arguments: --js\nusage: overroll show"),
        (["do", "fight.toml", "--js", "next"], "unexpected arguments: --js\nusage: overroll do"),
        (["new", "a", "--fro", "mill.toml"], "[--from ENCOUNTER]"),
        (["show", "fight.toml", "--at", "1"], "There is no record 1. The last is 0."),
        (["show", "fight.toml", "--at", "-1"], "There is no record -1."),
        (["show", "fight.toml", "--at", "last"], "--at"),
        (["show", "fight.toml", "--lang", "fr"], "en,de"),
        (["show", "mill.toml"], "overroll new FIGHT --from mill.toml"),
        (["new", "a", "--seed", "9" * 30], "is not between"),
        (["new", "a", "--rules", "kryn"], "Did you mean “krynn”?"),
        (["new", "a", "--tables", "mill.toml"], "There is no folder mill.toml."),
        (["new", " "], "needs a name"),
        (["new", "mill.toml/a.toml"], "Not a directory"),
        (["do", "fight.toml", "atack Bera"], "Did you mean “attack”?"),
        (["do", "fight.toml", "attack", "Bera"], "Put each command in quotes"),
        (["do", "fight.toml", "attack Bera Orc1 roll=101"], "Give 1 to 100"),
        (["do", "fight.toml", "parry Bera 500"], "force=yes"),
        (["do", "fight.toml", "note \x1b[2J"], "U+001B"),
        (["rules", "House"], "built-in"),
    ],
)
def test_a_refusal_says_what_would_be_right_and_writes_nothing(overroll, fight, home, words, message):
    before = fight.read_bytes()
    assert message in overroll(*words, status=2)
    assert (fight.read_bytes(), list(home.iterdir())) == (before, [])


@pytest.mark.parametrize(
    "odd",
    [
        "",
        ".",
        "..",
        "../",
        "x" * 300,
        "a/" + "x" * 300,
        "~no-such-user/a",
        "loop",
        "loop/a.toml",
        "a\udce4\x1b",
    ],
    ids=lambda odd: ascii(odd[:16]),
)
def test_an_odd_path_works_or_is_refused(capsys, monkeypatch, odd):
    Path("loop").symlink_to("loop")
    sys.stdout.reconfigure(errors="replace")
    command_lines = [
        ["show", odd],
        ["do", odd, "next"],
        ["recover", odd],
        ["recover", "fight.toml", odd],
        ["new", odd],
    ]
    command_lines += [["new", option[2:], option, odd] for option in ("--from", "--rules", "--tables")]
    command_lines += [["rules", odd], ["rules", "ours", "--extends", odd]]
    for words in command_lines:
        status, complaint = main.main(words), capsys.readouterr().err
        assert (status, bool(complaint)) in ((0, False), (2, True)), words
        assert "\x1b" not in complaint
    monkeypatch.setenv("OVERROLL_HOME", odd or ".")
    assert main.main(["show", "fight.toml"]) == 0


def test_an_encounter_whose_name_is_no_utf8_opens_and_keeps_that_name_from_the_title(overroll):
    Path("M\udcfchle.toml").write_text(ENCOUNTER.partition("\n")[2], encoding="utf-8")
    overroll("new", "a", "--from", "M\udcfchle.toml")
    assert overroll("show", "a").startswith("house · Round 1")
    assert load_encounter(Path("M\udcfchle.toml"), Library()).file_name == "M\ufffdhle"


def test_the_gm_is_told_of_a_torn_save(fight, capsys):
    fight.write_bytes(fight.read_bytes() + b"\n[[event]]\nn = ")
    assert main.main(["show", "fight.toml"]) == 0
    assert "unfinished record" in capsys.readouterr().err
    assert main.main(["do", "fight.toml", "next"]) == 0
    assert next(Path().glob("*.torn")).name in capsys.readouterr().err


def test_recover_copies_a_damaged_save_up_to_the_damage(overroll, fight):
    overroll("do", "fight.toml", "note one", "note two", "note three")
    replace_in(fight, '"two"', '"two')
    assert "overroll recover fight.toml" in overroll("do", "fight.toml", "next", status=2)
    assert overroll("recover", "fight.toml") == "1 record is in fight-recovered.toml\n"
    assert overroll("do", "fight-recovered.toml", "note on").startswith("  2 ")


def test_rules_writes_a_starting_point_that_a_fight_can_use(overroll):
    overroll("rules", "ours", "--extends", "krynn")
    overroll("rules", "theirs", "--extends", "ours")
    assert [line.split()[0] for line in overroll("rules").splitlines()][-2:] == ["ours", "theirs"]
    overroll("new", "a", "--rules", "theirs")
    assert json.loads(overroll("show", "a", "--json"))["rules"] == "theirs"


def test_a_mistake_in_the_settings_is_named(overroll, home):
    (home / "settings.toml").write_text('langauge = "de"')
    assert "settings.toml: Unknown key “langauge”" in overroll("show", "fight.toml", status=2)


def test_a_crash_shows_no_details_and_keeps_them_private(home, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["overroll", "show", "fight.toml"])
    monkeypatch.setattr(fights, "summary", lambda _fight: {}["the secret"])
    with pytest.raises(SystemExit) as caught:
        main.run()
    (report,), shown = (home / "crashes").iterdir(), capsys.readouterr().err
    assert (caught.value.code, stat.S_IMODE(report.stat().st_mode)) == (1, 0o600)
    assert "the secret" in report.read_text()
    assert "the secret" not in shown
    assert str(report) in shown


def test_the_subcommands_without_a_screen_never_import_one():
    script = (
        "import sys; from tracker.cli.main import main\n"
        "for argv in (['new', 'a', '--from', 'mill.toml'], ['do', 'a', 'attack Bera Orc1'], ['show', 'a'],\n"
        "    ['odds', 'a', 'attack Bera Orc2 force=yes'], ['report', 'a'], ['tally', 'a'], ['tables']):\n"
        "    assert main(argv) == 0\n"
        "print({'textual', 'rich', 'openpyxl', 'python_calamine', 'tracker.ui'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).endswith(b"\nset()\n")


def test_check_imports_no_textual():
    script = (
        "import sys; from tracker.cli.main import main\n"
        "assert main(['check', 'fight.toml']) == 0\n"
        "print({'textual', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).endswith(b"\nset()\n")


@pytest.mark.parametrize(
    ("line", "language", "is_guest"),
    [
        ("show a", None, False),
        ("show watch --at 1 --lang=de", "de", False),
        ("--lang de watch", "de", True),
        ("do a --as Bera --lang fr", None, True),
        ("join --as --lang", None, True),
    ],
)
def test_the_language_and_the_seat_are_known_before_the_full_parse(line, language, is_guest):
    assert early_options(line.split()) == (language, is_guest)


def test_a_terminal_without_utf8_still_gets_its_answer():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"J?r?" in subprocess.check_output([*OVERROLL, "show", "fight.toml"], env=ascii_only)


def test_a_reader_that_leaves_early_stops_no_command(fight):
    unread, pipe = os.pipe()
    os.close(unread)
    done = subprocess.run(
        [*OVERROLL, "do", fight, "note one", "note two"], stdout=pipe, stderr=subprocess.PIPE
    )
    os.close(pipe)
    assert (done.returncode, done.stderr, notes(seat_at(fight))) == (0, b"", ["one", "two"])


def test_output_that_cannot_be_written_is_no_traceback(fight):
    with Path("mill.toml").open() as unwritable:
        done = subprocess.run(
            [*OVERROLL, "show", fight], stdout=unwritable, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_show_names_no_morale_check_as_due_once_the_fight_has_ended(overroll):
    path = str(new_fight("wound Mage dead", encounter="skirmish"))
    assert "Morale check due for foes" in overroll("show", path)
    overroll("do", path, "end")
    assert "Morale check due" not in overroll("show", path)
