"""The worked examples of the rules, played through the command line.

A case starts a new fight from `encounter` (arena.toml unless named) under `rules` (house unless named):

    { do = "COMMAND", key = value }    the command's JSON result has these values
    { do = "COMMAND", refused = true } the command exits with 2 and leaves the save alone
    { show = "NAME", key = value }     that combatant, in `show --json`, has these values
    { show = "", key = value }         the fight itself has them
    { tally = "NAME", key = value }    that combatant, in `tally --format json`, has these values

A critical is written "SEVERITY TABLE LINE", a place in the order "GROUP NAME", and a morale check's values
stand for those of its first entry in `checks`. "null" is JSON's null.
"""

import json
import re
import tomllib

import pytest

from tests.support.fights import CASES, Game, criticals
from tracker.cli.main import main
from tracker.core.commands.verbs import parse_command
from tracker.core.fight.events import attacks_of, criticals_of, moves_of
from tracker.core.tables.cells import format_cell

WORKED = [
    case
    for name in ("core", "house-rules", "evening", "rulings", "experience", "declared", "in-hand", "distance")
    for case in tomllib.loads((CASES / f"{name}.toml").read_text("utf-8"))["case"]
]


def abridged(result):
    short = result | (result.get("checks") or [{}])[0]
    if "criticals" in result:
        short["criticals"] = criticals(result)
    if "order" in result:
        short["order"] = ["{group} {name}".format(**place) for place in result["order"]]
    return short


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["name"])
def test_worked_case(case, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("OVERROLL_HOME", str(tmp_path / "home"))
    save = tmp_path / "fight.toml"

    def call(name, *words, status=0):
        assert main([name, str(save), "--lang", "en", *words]) == status, words
        return capsys.readouterr().out

    encounter = CASES / case.get("encounter", "arena.toml")
    call("new", "--from", str(encounter), "--rules", case.get("rules", "house"), "--seed", "1")
    for step in case["steps"]:
        if step.get("refused"):
            before = save.read_bytes()
            call("do", step["do"], status=2)
            assert save.read_bytes() == before
            continue
        if "do" in step:
            result = json.loads(call("do", "--json", step["do"]))
        elif "tally" in step:
            scores = json.loads(call("tally", "--format", "json"))["tally"]
            result = {score["name"]: score for score in scores}[step["tally"]]
        else:
            fight = json.loads(call("show", "--json"))
            result = ({"": fight} | {each["name"]: each for each in fight["combatants"]})[step["show"]]
        got = step | {key: abridged(result).get(key) for key in step.keys() - {"do", "show", "tally"}}
        assert got == {key: None if value == "null" else value for key, value in step.items()}


def as_read_in_print(record):
    """What the tables said, as keys. A blow keeps no miss before a stray shot or after an overroll."""
    blows = attacks_of(record.event)
    cells = ["0" for each in blows if each.stray and each.stray.strayed and each.stray.method == "position"]
    cells += [format_cell(reading.cell) for each in blows for reading in each.readings]
    effects = [str(each.entry.wound) or "-" for _who, each in criticals_of(record.event)]
    runs = ["fall" if run.fell else str(run.percent) for run in moves_of(record.event) if run.attempt]
    return {
        "manoeuvre": "".join(runs),
        "result": "/".join([*cells, "0"]) if blows else None,
        "effect": "/".join(effects) or None,
    }


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["name"])
def test_a_worked_case_goes_the_same_way_with_the_printed_book(case):
    tables, book = (
        Game(case.get("encounter", "arena").removesuffix(".toml"), case.get("rules", "house")) for _ in "ab"
    )
    tables.do("fight title=Tables")
    book.do("fight book=yes")
    for line in (step["do"] for step in case["steps"] if "do" in step and not step.get("refused")):
        tables.do(
            line := re.sub(r"^(void|amend) (\d+)", lambda found: f"{found[1]} {int(found[2]) + 1}", line)
        )
        typed = {key: text for key, text in as_read_in_print(tables.history.records[-1]).items() if text}
        book.do(line if line.startswith("amend") else str(parse_command(line).but(**typed)))
        assert [(one.wounds, one.status, one.turn) for one in book.fight.combatants] == [
            (one.wounds, one.status, one.turn) for one in tables.fight.combatants
        ], line
