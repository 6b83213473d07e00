import csv
import io
import json
import os
import re
import subprocess
from html import escape
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tests.support.paths import DOCS
from tests.support.played import played, random_fight
from tests.support.screen import new_save
from tests.support.terminal import OVERROLL
from tracker.core.commands.command import quoted
from tracker.core.fight.seats import GAME_MASTER, Seat
from tracker.core.session.seating import seat_of
from tracker.features.review.reports.exports import EVENT_COLUMNS, TALLY_COLUMNS
from tracker.features.review.reports.formats import written_report, written_tally

FORMATS = ("md", "html", "csv", "json")
AWKWARD = ["<script>", "=1+1", "a|b", "*x*", "[a](b)", "1. x", "- x", "# x", "&amp;", "`x`", "a;=1", "{who}"]


def report(history, form="md", name=""):
    return written_report(history, seat_of(history.fight, name) if name else GAME_MASTER, form).decode()


@pytest.mark.parametrize("name", ["", "Bera"])
@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    ("mistaken", "right"),
    [
        (["wound Orc dead by=Bera", "undo"], []),
        (["wound Orc dead by=Bera", "void 2"], []),
        (["wound Orc,Ylva dead by=Bera", "void 2 only=Ylva"], ["wound Orc dead by=Bera"]),
        (["wound Ylva dead", "heal Bera 1h", "amend 2 shorthand=5h"], ["wound Ylva 5h", "heal Bera 1h"]),
        (["add Wolf side=foes hits=9", "void 2"], []),
    ],
)
def test_a_corrected_fight_reads_as_if_it_had_been_right(mistaken, right, form, name):
    assert report(played("wound Bera 3h", *mistaken), form, name) == report(
        played("wound Bera 3h", *right), form, name
    )


def with_secrets(n, word):
    return played(
        f"set Orc hits={200 * n} db={n} at={n} level={n} morale={100 + n} notes={word}",
        f"add {word} side={word} hits={50 * n} hidden=yes weapons={word}:yardstick:{n}",
        f"note {word}",
        *[f"note {word}", f"wound {word} 1h"] * n,
        f"attack Bera Orc roll=50 result={10 * n}CS crit=50 effect={n}bl",
        f"attack {word} Bera roll={20 * n} result=9 force=yes",
        f"cast Mage {word} level={n} targets=Bera,{word} force=yes",
        f"effect Orc {word} ob={n}",
        f"morale Orc roll={n}",
        f"hazard Orc,Bera hits=2 cause={word}",
        "next round",
        f"heal Orc {n}h by=Mage",
        "next round",
        "wound Orc dead by=Bera",
        f"wound {word} dead by=Bera",
        "end",
    )


@pytest.mark.parametrize("form", FORMATS)
def test_fights_that_differ_only_in_secrets_give_a_player_the_same_report(form):
    first, second = with_secrets(1, "Ghoul"), with_secrets(3, "Wraith")
    assert report(first, form) != report(second, form)
    assert report(first, form, "Bera") == report(second, form, "Bera")
    assert written_report(first, Seat("table"), form) == written_report(second, Seat("table"), form)


def test_a_player_has_the_partys_tally_without_the_foes_numbers():
    bera, _ylva = json.loads(report(with_secrets(3, "Wraith"), "json", "Bera"))["tally"]
    assert (bera["hits_given"], bera["hits_taken"], bera["criticals_given"]["C"]) == (None, 11, 1)
    assert bera["kills"] == [{"name": "Orc", "level": None}]


@pytest.mark.parametrize("text", AWKWARD)
def test_names_and_notes_stay_text(text):
    def fight(word):
        word = quoted(word)
        return played(
            f"fight title={word}",
            "wound Orc dead by=Bera",
            f"set Bera side={word} rename={word}",
            f"note {word}",
        )

    awkward, plain = fight(text), fight("Plain")
    note = awkward.records[-1].event.text

    def expected(page, escaping):
        return page.replace("Note: Plain", f"Note: {escaping(note)}").replace("Plain", escaping(text))

    render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render
    assert render(report(awkward)) == expected(
        render(report(plain)), lambda note: escape(note, False).replace('"', "&quot;")
    )
    assert report(awkward, "html") == expected(report(plain, "html"), escape)
    assert json.loads(report(awkward, "json"))["tally"][0]["name"] == text
    for sheet in (report(awkward, "csv"), written_tally([awkward], "csv").decode()):
        cells = [cell for row in csv.reader(io.StringIO(sheet)) for cell in row]
        assert text in [cell.replace("'", "") for cell in cells]
        assert not any(re.search("(^|;)[-+=@]", cell) for cell in cells)


@pytest.mark.parametrize("seed", range(12))
def test_any_fight_can_be_reported(seed):
    history = random_fight(seed)
    for seat in (GAME_MASTER, Seat("table"), Seat("player", ("bera",))):
        reports = {form: written_report(history, seat, form).decode() for form in FORMATS}
        assert len(json.loads(reports["json"])["events"]) == len(reports["csv"].splitlines()) - 1
        assert all(ElementTree.fromstring(svg).tag for svg in re.findall("<svg.*?</svg>", reports["html"]))
        assert not re.search("<script|src=|href=|url\\(", reports["html"])


def test_the_manual_has_every_column_and_key():
    manual = (DOCS / "reviewing.md").read_text(encoding="utf-8")
    data = json.loads(report(with_secrets(1, "Ghoul"), "json"))
    keys = {
        *data,
        *(
            key
            for rows in data.values()
            if isinstance(rows, list)
            for row in rows
            if isinstance(row, dict)
            for key in row
        ),
    }
    columns = {column for column in (*EVENT_COLUMNS, *TALLY_COLUMNS) if not re.search("_[b-d]$", column)}
    assert (keys | columns) - set(re.findall(r"`(\w+)`", manual)) == set()


def test_the_calls_print_utf_8_in_any_locale():
    path = new_save("set Bera rename=Jörg", "wound Orc 5h by=Jörg", encounter="skirmish")
    locale = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}

    def call(*words):
        return subprocess.check_output([*OVERROLL, *words], env=locale).decode()

    assert "Jörg wounds Orc (5 hits)." in call("report", path)
    assert "Orc is hurt." in call("report", path, "--as", "Ylva")
    counted = json.loads(call("tally", path, path.stem, "--format", "json"))
    assert (counted["fights"], counted["tally"][0]["hits_given"]) == (["Skirmish"], 5)
