"""The German catalogue is whole, each way to choose a language works, and no text goes around gettext."""

import gettext
import re
import tomllib
from io import BytesIO
from string import Formatter

import pytest
from babel.messages.mofile import read_mo

from tests.support import catalogue
from tests.support.catalogue import forms
from tests.support.fights import LIBRARY, Game
from tests.support.screen import showing, starting
from tracker.cli.main import main
from tracker.core.base import language
from tracker.core.base.bundled import EXAMPLES
from tracker.core.base.language import set_language
from tracker.core.library.combatants.bestiary import BUILT_IN
from tracker.core.library.combatants.entries import find_entry, read_entries
from tracker.core.library.encounter_files import translated_example
from tracker.core.library.encounters import encounter_from, load_encounter, opening_of
from tracker.core.library.library import Library
from tracker.core.session.seating import guest_session
from tracker.core.session.session import Session
from tracker.core.shell.arguments import MESSAGES
from tracker.core.text.records import describe_record
from tracker.features.forecast.forecast import Forecast
from tracker.features.forecast.how_many import HowMany
from tracker.features.forecast.ui.dialog import ForecastModal
from tracker.features.forecast.ui.how_many import HowManyModal
from tracker.features.guests.ui.display.screen import DisplayScreen
from tracker.features.guests.ui.player.screen import PlayerScreen
from tracker.features.review.ui.review import ReviewScreen
from tracker.ui.board.game_master import GameMasterScreen

MEND = "Run: python -m tests.support.catalogue"
EXAMPLE = EXAMPLES / "fights" / "example-ambush-at-the-ford.toml"
ENCOUNTERS = sorted((EXAMPLES / "encounters").glob("*.toml"))


@pytest.fixture(scope="module")
def german():
    return catalogue.read()


@pytest.fixture
def printed(capsys):
    def call(*words, status=0):
        assert main([str(each) for each in words]) == status
        return "".join(capsys.readouterr())

    return call


def pairs(german):
    for message in (each for each in german if each.id):
        yield from zip(forms(message.id), forms(message.string), strict=True)


def placeholders(text):
    braces = {(name, spec) for _text, name, spec, _how in Formatter().parse(text) if name is not None}
    return braces | set(re.findall(r"%(?:\(\w+\))?[sr]\b", text))


# The catalogue


def test_the_catalogue_has_the_sources_messages_and_no_others(german):
    assert {each.id for each in german} == {each.id for each in catalogue.extracted()}, MEND
    assert not german.obsolete, MEND


def test_every_message_is_translated_and_none_is_fuzzy(german):
    assert catalogue.untranslated(german) == []


def test_the_compiled_catalogue_is_that_of_the_po(german):
    def contents(compiled):
        """The header names the version of Babel, which must not matter."""
        read = read_mo(BytesIO(compiled))
        return read.plural_forms, [(each.id, each.string) for each in read if each.id]

    assert contents(catalogue.MO.read_bytes()) == contents(catalogue.compiled(german)), MEND


def test_a_message_with_a_plural_is_never_asked_for_without_it():
    # The gettext of Python 3.11.2 does not find such a message, and leaves it in English.
    plurals = {each for each in catalogue.in_source() if isinstance(each, tuple)}
    assert {form for forms in plurals for form in forms}.intersection(catalogue.in_source()) == set()
    assert len(dict(plurals)) == len(plurals)


def test_whatever_is_counted_has_a_singular():
    counted = re.compile(r"\{(?!limit)\w+\} (combatants|hits|points|power points|rounds|shares|times)\b(?!=)")
    without_singular = [each for each in catalogue.in_source() if isinstance(each, str)]
    assert [each for each in without_singular if counted.search(each.replace("{who} hits", ""))] == []


def test_placeholders_match(german):
    assert [ours for english, ours in pairs(german) if placeholders(english) != placeholders(ours)] == []


def test_quotation_marks_are_german(german):
    assert [
        ours for _english, ours in pairs(german) if "”" in ours or ours.count("„") != ours.count("“")
    ] == []


def test_a_new_message_is_listed_and_a_reworded_one_is_fuzzy(tmp_path, monkeypatch, capsys):
    (po := tmp_path / "overroll.po").write_bytes(catalogue.PO.read_bytes())
    source = catalogue.extracted()
    source.delete("There is nothing to undo.")
    source.add("There is nothing left to undo.")
    source.add(("{n} zqx", "{n} zqxs"))
    monkeypatch.setattr(catalogue, "PO", po)
    monkeypatch.setattr(catalogue, "MO", po.with_suffix(".mo"))
    monkeypatch.setattr(catalogue, "extracted", lambda: source)
    assert catalogue.main()
    assert len(capsys.readouterr().out.splitlines()) == 2
    assert catalogue.read()["There is nothing left to undo."].fuzzy
    assert "There is nothing to undo." not in po.read_text(encoding="utf-8")


# Choosing the language


@pytest.mark.parametrize(
    ("variables", "setting", "option", "expected"),
    [
        ({"LANG": "de_DE.UTF-8"}, "auto", [], "Runde"),
        ({"LANGUAGE": "fr:de", "LANG": "en_GB.UTF-8"}, "auto", [], "Runde"),
        ({"LC_ALL": "C", "LANG": "de_AT.UTF-8"}, "auto", [], "Round"),
        ({"LANG": "fr_FR.UTF-8"}, "auto", [], "Round"),
        ({"LANG": "en_GB.UTF-8"}, "de", [], "Runde"),
        ({"LANG": "de_DE.UTF-8"}, "en", [], "Round"),
        ({"LANG": "en_GB.UTF-8"}, "en", ["--lang", "de"], "Runde"),
        ({"LANG": "de_DE.UTF-8"}, "de", ["--lang=en"], "Round"),
    ],
)
def test_the_option_beats_the_settings_and_they_beat_the_locale(
    variables, setting, option, expected, home, monkeypatch, printed
):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    (home / "settings.toml").write_text(f'language = "{setting}"')
    assert f"· {expected} " in printed("show", EXAMPLE, *option)


def test_argparse_speaks_german_too(printed, capsys):
    assert "es fehlt: KAMPF" in printed("show", "--lang", "de", status=2)
    assert "'x' ist keine ganze Zahl" in printed("show", "a", "--at", "x", "--lang", "de", status=2)
    assert "der Wert fehlt" in printed("--lang", "de", "show", "a", "--at", status=2)
    assert "gibt es nicht" in printed("--lang", "de", "nothing", status=2)
    with pytest.raises(SystemExit):
        main(["tables", "show", "--help", "--lang", "de"])
    shown = capsys.readouterr().out
    assert "diese Hilfe zeigen" in shown
    assert [each for each in MESSAGES if each in shown] == []
    assert "required: FIGHT" in printed("show", status=2)


def test_a_fight_entered_in_one_language_reads_in_the_other():
    def log(entered, read):
        set_language(entered)
        game = Game("skirmish")
        game.do("declare Bera target=Orc", "parry Bera 20", "effect Bera bless rounds=1", "next")
        game.do("attack Bera Orc roll=90 crit=70", "morale foes roll=95", "undo", "next round")
        set_language(read)
        return "\n".join(
            line for each in game.history.records for line in describe_record(game.history, each)
        )

    assert log("en", "de") == log("de", "de")
    assert log("de", "en") == log("en", "en")
    for words in ("Bera pariert mit 20.", "Bera trifft Orc", "Moralprüfung: 95", "Segen endet für Bera."):
        assert words in log("en", "de")


# Names


@pytest.mark.parametrize("path", [*ENCOUNTERS, BUILT_IN], ids=lambda path: path.stem)
def test_the_examples_and_creatures_have_german_names(path, german):
    raw = tomllib.loads(path.read_text(encoding="utf-8"))
    names = [raw.get("title", "")]
    for sheet, _extras in read_entries(raw["combatant"], path, None, defaults={"side": "foes"}):
        names += [sheet.side, sheet.notes, "" if sheet.player else sheet.name]
        names += [each.name for each in (*sheet.weapons, *sheet.spells)]
    assert [each for each in names if each and each not in german] == []


@pytest.mark.parametrize("path", ENCOUNTERS, ids=lambda path: path.stem)
def test_an_example_in_german_differs_only_in_its_names(path):
    def arms(raw):
        sheets = [one.sheet for one in opening_of(encounter_from(raw, path, LIBRARY)).combatants]
        return [
            [(each.table, each.ob, each.kind) for each in sheet.weapons]
            + [sheet.weapon(each.weapon).table for each in sheet.spells if each.weapon]
            for sheet in sheets
        ]

    raw = tomllib.loads(path.read_text(encoding="utf-8"))
    assert translated_example(raw) == raw
    set_language("de")
    assert translated_example(raw)["title"] != raw["title"]
    assert arms(translated_example(raw)) == arms(raw)


def test_a_built_in_creature_is_on_the_side_that_a_new_one_gets():
    set_language("de")
    orc = find_entry("orc", Library().entries()).sheet
    assert (orc.name, orc.side, orc.weapons[0].name) == ("Ork", "Gegner", "Krummsäbel")


def test_the_demo_is_german_and_takes_german_names(printed):
    printed("new", "a", "--from", "ambush-at-the-ford", "--lang", "de")
    printed(
        "do", "a", "add Kim side=party hits=9 weapons=Streitkolben:60", "effect Kim Segen", "--lang", "de"
    )
    shown = printed("show", "a", "--lang", "de")
    assert all(
        each in shown for each in ("Überfall an der Furt", "Häuptling", "Breitschwert", "Streitkolben")
    )
    assert "party" not in shown
    assert "Bless" in printed("show", "a")


# Text that goes around gettext


class Pseudo(gettext.NullTranslations):
    """A language without Latin letters, so that whatever is left in them was not translated."""

    def gettext(self, message):
        return re.sub(r"(\{.*?\}|%\S+)|[A-Za-z]", lambda found: found[1] or "ж", message)

    def ngettext(self, one, several, n):
        return self.gettext(one if n == 1 else several)


@pytest.fixture
def english_in(monkeypatch):
    """Speaks the pseudo-language. Gives a text's Latin words, less the example's names and the keys."""
    real = language._catalogue_of
    monkeypatch.setattr(language, "_catalogue_of", lambda name: Pseudo() if name == "xx" else real(name))
    monkeypatch.setattr("tracker.cli.main.locale_language", lambda: "xx")
    set_language("xx")
    save = EXAMPLE.read_text(encoding="utf-8")
    names = " ".join(re.findall(r'\b(?:title|name|side|notes|text|table) = "(.*?)"', save))
    keys = "space enter esc tab shift ctrl backspace home end pgup pgdn house PARTY ORCS"
    known = set(re.findall(r"[A-Za-z]+", f"{names} {keys}")) - {"the", "at", "of", "and", "for", "with", "to"}

    def words(text):
        for own in re.findall(r'\b(?:title|name|notes|text) = "(.*? .*?)"', save):
            text = text.replace(own, "")
        return set(re.findall(r"\b[A-Za-z]{3,}\b(?!…)", text)) - known

    return words


def test_the_pseudo_language_finds_english(english_in):
    assert english_in(language._("Round {n}", n=1) + " begins for Bera") == {"begins", "for"}


def test_the_log_has_no_english_of_its_own(english_in):
    history = guest_session(EXAMPLE, Library(), None).history
    assert (
        english_in("\n".join(line for each in history.records for line in describe_record(history, each)))
        == set()
    )


@pytest.mark.parametrize(
    "call", ["show", "show --at 40", "show --at 40 --as Bera", "report", "report --as Bera", "tally"]
)
def test_what_is_printed_has_no_english_of_its_own(call, english_in, printed):
    assert english_in(printed(*call.split(), EXAMPLE)) == set()


def test_the_html_report_has_no_english_of_its_own(english_in, printed):
    page = printed("report", EXAMPLE, "--format", "html")
    assert english_in(re.sub(r"(?s)<style.*?</style>|<.*?>|&\w+;", " ", page)) == set()


def words_on_top(screen):
    """Leave out what is behind a modal, whose edges cut names into pieces."""
    for box in screen.app.screen.query("CommandPalette > Vertical"):
        top, bottom = box.region.y, box.screen.query_one("CommandList").region.bottom
        return "\n".join(row[slice(*box.region.column_span)] for row in screen.text.split("\n")[top:bottom])
    return screen.dialog or screen.text


@pytest.mark.parametrize(
    ("seat", "scripts"),
    [
        ("gm", ["d", "escape a", "escape escape m", "escape tab", "tab", "?", "escape w", "escape ctrl+p"]),
        ("review", ["end", "s", "right", "right", "right", "escape ?"]),
        ("gm", ["C", "a", "escape s", "escape ?", "escape b", "r", "escape h", "escape c", "escape a"]),
        ("gm", ["C b", "r 8 enter ctrl+o", "j", "escape ?"]),
        ("player", ["?"]),
        ("display", []),
    ],
)
async def test_the_screens_have_no_english_of_their_own(seat, scripts, english_in, printed):
    printed("branch", EXAMPLE, "copy", "--at", 40)
    library = Library()
    path = library.find_save("copy")
    first_screens = {
        "gm": lambda: GameMasterScreen(Session.open(path, library)),
        "review": lambda: ReviewScreen(Session.open(path, library)),
        "player": lambda: PlayerScreen(guest_session(path, library, "Bera")),
        "display": lambda: DisplayScreen(guest_session(path, library, None)),
    }
    async with showing(first_screens[seat], (200, 60), guest=seat in ("player", "display")) as screen:
        texts = [screen.text]
        for script in scripts:
            await screen.press(script)
            texts.append(words_on_top(screen))
    assert english_in("\n".join(texts)) == set()


async def test_the_forecast_has_no_english_of_its_own(english_in, printed):
    assert english_in(printed("simulate", EXAMPLE, "--at", 40, "--runs", 2, "--jobs", 1)) == set()
    forecast = Forecast.of_fight(Session.open(EXAMPLE, Library()), 40, runs=2)
    orcs = [{"name": f"Orc {n}", "side": n, "hits": 9, "weapons": [{"name": "club", "ob": 50}]} for n in "12"]
    how_many = HowMany(encounter_from({"combatant": orcs}, None, Library()), 1, Library(), most=1, runs=2)
    async with starting((200, 60)) as screen:
        for modal in (ForecastModal(forecast), HowManyModal(how_many, print)):
            screen.app.push_screen(modal)
            await screen.until(lambda: "%" in screen.dialog)
            assert english_in(screen.dialog) == set()
            await screen.press("escape")


# At 80×24


def german_demo():
    set_language("de")
    library = Library()
    session = Session.create(library.save_path("demo"), load_encounter(ENCOUNTERS[0], library), library)
    return showing(lambda: GameMasterScreen(session))


async def test_the_quick_starts_first_attack():
    async with german_demo() as screen:
        assert "space Weiter  d Deklarieren  ←→ Parade" in screen.text
        assert "space Runde beginnen" in await screen.press("d")
        assert "Aktionsgruppe 2" in await screen.press("space")
        working = await screen.press("space enter 87 enter 42 enter")
        assert "enter Übernehmen" in working
        await screen.press("enter")
        assert screen.last["criticals"]
        for script in ("?", "pagedown", "pagedown"):
            await screen.press(script)
            assert screen.dialog.startswith("Tasten")
            assert "…" not in screen.dialog


async def test_plurals_and_a_forms_choices_are_german():
    async with german_demo() as screen:
        assert "Wolf 1 und Wolf 2" in await screen.press("+ 2_Wölfe enter")
        await screen.elsewhere("morale Wolf* roll=50 outcome=flees")
        assert "alle fliehen" in screen.text
        assert "Tartsche" in (refused := await screen.press("home s" + " tab" * 5 + " 20 enter"))
        assert "✗ Schild" in refused
        assert "none" not in refused


def test_the_criticals_have_the_names_that_their_letters_stand_for():
    set_language("de")
    told = Game("skirmish").told("attack Bera Orc roll=60 result=14CS crit=30")
    assert "C Slash" in told
    assert "S (Slash), P (Puncture), K (Crush)" in Game("skirmish").refused("attack Bera Orc result=14CZ")


def test_a_wound_names_its_rounds():
    set_language("de")
    told = Game("skirmish").told("wound Orc 1(-20) 6die")
    assert "stirbt in 6 Runden, −20 für 1 Runde." in told
