"""Saves that a person, an editor or a formatter has been at."""

import re
import stat

import pytest
import tomli
import tomli_w

from tests.support.saves import line_of, new_save, notes, play, replace_in, seat_at
from tracker.core.base.errors import FileFault, Refusal
from tracker.core.shell.fight_json import fight_data, record_data
from tracker.core.shell.fight_summary import summary
from tracker.core.store import save
from tracker.core.store.reader import Damaged, read_save


def in_order(value):
    if isinstance(value, dict):
        return {key: in_order(value[key]) for key in sorted(value)}
    return [in_order(entry) for entry in value] if isinstance(value, list) else value


def inline(text):
    """All records as one list, to which no [[event]] can be added."""
    document = tomli.loads(text)

    def flat(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{key} = {flat(entry)}" for key, entry in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(flat, value)) + "]"
        return tomli_w.dumps({"x": value})[4:-1]

    return f"event = {flat(document.pop('event', []))}\n{tomli_w.dumps(document)}"


REWRITES = {
    "formatted": lambda text: tomli_w.dumps(tomli.loads(text)).encode(),
    "sorted": lambda text: tomli_w.dumps(in_order(tomli.loads(text))).encode(),
    "inline": lambda text: inline(text).encode(),
    "indented": lambda text: re.sub("(?m)^", "  ", text).replace("[[event]]", "[[ event ]] # a").encode(),
    "commented": lambda text: f"# Tuesday\n{text}# to be continued".encode(),
    "unended": lambda text: text.rstrip().encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252", "replace"),  # comments have arrows
}


@pytest.mark.parametrize("commands", [(), ("note ä", "attack Bera Orc1 roll=80 crit=50", "undo", "redo")])
@pytest.mark.parametrize("rewrite", REWRITES)
def test_a_rewritten_save_is_picked_up_while_open_and_played_on(tmp_path, rewrite, commands):
    session = seat_at(path := new_save(tmp_path, *commands))
    path.chmod(0o660)
    before = session.fight
    path.write_bytes(REWRITES[rewrite](path.read_text(encoding="utf-8")))
    session.save.refresh()
    assert session.fight == before
    play(session, "note ö", "wound Bera 3h")
    assert len(session.history) == len(commands) + 2
    assert seat_at(path).history.records == session.history.records
    assert stat.S_IMODE(path.stat().st_mode) == 0o660


def test_an_edit_that_keeps_the_size_is_picked_up(tmp_path):
    session = seat_at(path := new_save(tmp_path, "note one"))
    assert not session.save.refresh()
    replace_in(path, "hits = 100", "hits = 999")
    assert session.save.refresh()
    assert session.fight["bera"].sheet.hits == 999


def replace_by_editor(path, text):
    (draft := path.with_suffix(".swap")).write_text(text, encoding="utf-8")
    draft.replace(path)


def test_an_editor_that_replaces_the_file_while_a_command_is_decided_loses_nothing(tmp_path):
    session = seat_at(path := new_save(tmp_path, "note one"))
    edits = [path.read_text(encoding="utf-8").replace('"one"', '"edited"')]

    def meanwhile(_record):
        if edits:
            replace_by_editor(path, edits.pop())
        return True

    session.apply("note two", expected=meanwhile)
    assert notes(session) == notes(seat_at(path)) == ["edited", "two"]


def test_what_an_editors_old_buffer_takes_away_is_kept_aside(tmp_path):
    session = seat_at(path := new_save(tmp_path, "note one"))
    old = path.read_text(encoding="utf-8")
    play(session, "note two")
    replace_by_editor(path, old)
    play(session, "note three")
    (aside,) = tmp_path.glob("*.replaced")
    assert (notes(seat_at(path)), notes(seat_at(aside))) == (["one", "three"], ["one", "two"])
    assert str(aside) in session.notices()[0]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('text = "two"', 'text = "two', "line"),
        ('text = "two"', "text = 2", "not a text"),
        ('text = "two"', 'txet = "two"', "Did you mean “text”"),
        ("n = 2\nkind", "n = 7\nkind", "does not follow"),
        ("[event.end]\n\n[[event]]\n# 3.", "\n[[event]]\n# 3.", r"does not close with \[event.end\]"),
        ("\n[[event]]\n# 3.", "seen = true\n[[event]]\n# 3.", "“seen” stands under"),
    ],
)
def test_damage_in_the_middle_names_the_line_and_is_never_written_to(tmp_path, old, new, reason):
    session = seat_at(path := new_save(tmp_path, "note one", "note two", "note three"))
    intact, header = path.read_bytes(), line_of(path, "[[event]]\n# 2.")
    replace_in(path, old, new)
    damaged = path.read_bytes()
    for attempt in (lambda: seat_at(path), session.save.refresh, lambda: play(session, "next")):
        with pytest.raises(Damaged, match=reason) as caught:
            attempt()
        assert header <= int(re.search(r"line (\d+)", str(caught.value))[1]) <= header + 7
        assert "overroll recover" in str(caught.value)
    assert save.recover(path, tmp_path / "copy.toml") == 1
    assert notes(seat_at(tmp_path / "copy.toml")) == ["one"]
    assert path.read_bytes() == damaged

    path.write_bytes(intact)
    play(session, "note four")
    assert notes(session) == ["one", "two", "three", "four"]


def test_recovering_stops_at_the_first_of_several_damages(tmp_path):
    path = new_save(tmp_path, "note one", "note two", "note three", "note four")
    replace_in(path, '"two"', "2")
    replace_in(path, '"three"', '"three')
    assert save.recover(path, tmp_path / "copy.toml") == 1


def test_a_key_added_at_the_end_is_not_ignored(tmp_path):
    session = seat_at(path := new_save(tmp_path, "note one"))
    path.write_bytes(path.read_bytes() + b"hits = 5\n")
    with pytest.raises(Damaged, match=r"“hits” stands under \[event.end\]"):
        session.save.refresh()


@pytest.mark.parametrize("rest", ["", "\n<a syntax that is yet to come>\n"])
def test_a_save_from_a_newer_version_says_so(tmp_path, rest):
    path = new_save(tmp_path, "note one")
    replace_in(path, "format = 1", f"format = 2{rest}")
    with pytest.raises(FileFault, match="newer Overroll: it has format 2"):
        seat_at(path)


def test_an_id_that_names_nobody_is_refused_with_the_nearest(tmp_path):
    path = new_save(tmp_path, "declare Bera melee target=Orc1")
    replace_in(path, 'target = "orc-1"', 'target = "orc-11"')
    with pytest.raises(Damaged, match=r"Nobody has the id “orc-11”\. Did you mean “orc-1”"):
        seat_at(path)


def test_loaded_text_cannot_steer_the_terminal(tmp_path):
    path = new_save(tmp_path)
    replace_in(path, 'name = "Bera"', r'name = "Be\u001b[2Jra"')
    assert seat_at(path).fight["bera"].name == "Be\ufffd[2Jra"


PLAYED = (
    "declare Bera melee target=Orc1",
    "parry Bera 20 against=Orc1",
    "attack Bera Orc1 roll=70 crit=50",
    "effect Orc2 bless rounds=2",
    "wound Orc2 5h 1bl by=Bera",
    "next round",
    "heal Orc2 2h",
    "morale orcs roll=10",
    "void 5",
    "undo",
)


def odd_edits(text):
    """Each kind of line once: left out, or with a value that is of the right type and makes no sense."""
    lines, seen, table = text.split("\n"), set(), ""
    for at, line in enumerate(lines):
        table = line if line.startswith("[") else table
        kind = (table, re.sub(r'(?<!kind = )".*"|-?\d+', "", line))
        if not line or kind in seen or table.startswith("[fight.rules"):
            continue
        seen.add(kind)
        odd = [re.sub(r'"[^"]*"', value, line, count=1) for value in ('"nobody"', '""')]
        odd += [re.sub(r"(?<= )-?\d+(?=,|$| )", value, line, count=1) for value in ("-1", "99999")]
        for edited in sorted({"", *odd} - {line}):
            yield f"{table} {line} -> {edited}", "\n".join([*lines[:at], edited, *lines[at + 1 :]])


def test_no_odd_value_gives_a_traceback(tmp_path):
    path, opened, crashes = new_save(tmp_path, *PLAYED), 0, []
    for edit, text in odd_edits(path.read_text(encoding="utf-8")):
        try:
            history = read_save(path, text.encode()).history
            summary(history.fight)
            fight_data(history.fight)
            for record in history.records:
                record_data(history, record)
            opened += 1
        except Refusal:
            continue
        except Exception as error:
            crashes.append(f"{edit}: {error!r}")
    assert crashes == []
    assert opened > 20
