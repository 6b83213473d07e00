"""The keys and tags of save format 1, and the pinned saves that use them all."""

import json
from collections import defaultdict
from pathlib import Path

import pytest
import tomli

from tracker.cli.main import main

RELEASE = Path(__file__).parent / "1"
SAVES = sorted(RELEASE.glob("*.toml"))
REPORTS = sorted(RELEASE.glob("*.report.json"))


def read_toml(path):
    return tomli.loads(path.read_text(encoding="utf-8"))


FORMAT = read_toml(RELEASE / "names" / "keys.toml")


def tables_in(data, name):
    """This table and all within it, each with its name. A tagged table counts as two."""
    keys = FORMAT["tables"][name]
    if tag := FORMAT["tags"].get(name):
        rest = {key: value for key, value in data.items() if key not in keys}
        yield from tables_in(rest, f"{name}.{data[tag['key']]}")
        data = {key: value for key, value in data.items() if key in keys}
    yield name, data
    for key, value in data.items():
        match keys[key]:
            case {"table": inner}:
                yield from tables_in(value, inner)
            case {"list_of": inner}:
                for entry in value:
                    yield from tables_in(entry, inner)
            case {"map_of": inner}:
                for entry in value.values():
                    yield from tables_in(entry, inner)


@pytest.fixture(scope="module")
def tables():
    return [table for path in SAVES for table in tables_in(read_toml(path), "save")]


def test_the_saves_use_every_key_and_no_other(tables):
    used = defaultdict(set)
    for name, data in tables:
        used[name] |= data.keys()
    assert used == {name: set(keys) for name, keys in FORMAT["tables"].items()}


@pytest.mark.parametrize(("tagged", "count"), [("event", 26), ("change", 6)])
def test_the_saves_use_every_tag(tables, tagged, count):
    tag = FORMAT["tags"][tagged]
    assert {data[tag["key"]] for name, data in tables if name == tagged} == set(tag["values"])
    assert len(tag["values"]) == count


def test_the_saves_have_every_required_key_and_spell_out_no_default(tables):
    for name, data in tables:
        for key, rule in FORMAT["tables"][name].items():
            if "required" in rule:
                assert key in data, name
            elif "default" in rule and key in data:
                assert data[key] != rule["default"], (name, key)


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_save_that_is_read_and_written_again_has_the_same_data(path, tmp_path):
    copy = tmp_path / "copy.toml"
    assert main(["recover", str(path), str(copy)]) == 0
    assert read_toml(copy) == read_toml(path)


def as_far_as_pinned(now, then):
    """Today's data without the keys added since, and with the pinned sentences in place of its own."""
    if isinstance(then, dict):
        return {
            key: value if key == "text" and key in now else as_far_as_pinned(now[key], value)
            for key, value in then.items()
        }
    if isinstance(then, list):
        return [as_far_as_pinned(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("path", REPORTS, ids=lambda path: path.name)
def test_an_old_save_reports_what_it_reported_then(path, capsys):
    save = path.with_name(path.name.replace(".report.json", ".toml"))
    assert main(["report", str(save), "--format", "json"]) == 0
    then = json.loads(path.read_text(encoding="utf-8"))
    assert as_far_as_pinned(json.loads(capsys.readouterr().out), then) == then
