"""Whatever is in a file, it gives a table that a fight can read, or a refusal."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from tracker.core.base.errors import Refusal
from tracker.core.rules.wounds import parse_any_shorthand
from tracker.core.tables.model import TABLE_KINDS
from tracker.core.tables.table import load_table
from tracker.features.importing.formats.workbook_writing import workbook_bytes
from tracker.features.importing.tables.importer import TableImport, parse_type_map
from tracker.features.importing.tables.reading import ImportOptions

WORDS = st.sampled_from(
    [
        *(
            "",
            "total",
            "weapon",
            "axe",
            "type",
            "F",
            "A",
            "B",
            "1",
            "20",
            "TA9",
            "1-5",
            "66",
            "151+",
            "UM 1-2",
        ),
        *(
            "5-Jan",
            "2015-11-01",
            "14CS",
            "12E",
            "1.2E+01",
            "9AX",
            "-",
            "2∑",
            "x | 2*",
            "He dies.",
            "=1",
            "'=1|",
        ),
    ]
) | st.text(max_size=6)
KEYS = st.sampled_from(
    ["Result", "lower", "upper", "1", "A", "text", "metadata", "HP", "PE", "VALUE", "ROUNDS"]
)
JSON = st.recursive(
    st.none() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


def imports_or_refuses(folder, name, data):
    (folder / name).write_bytes(data)
    try:
        reading = TableImport(folder / name, ImportOptions(name="slash", types={"x": "heat"}, gaps=True))
        list(reading.read())
    except Refusal:
        return
    reading.report()
    reading.store(folder, replace=True)
    for kind in TABLE_KINDS:
        for path in folder.glob(f"{kind}/*.csv"):
            load_table(kind, path)


@given(
    st.sampled_from(["", "total,1,20", "roll,A,B", "weapon,total,1"]), st.lists(st.lists(WORDS, max_size=4))
)
def test_any_csv(tmp_path, header, rows):
    imports_or_refuses(tmp_path, "a.csv", "\n".join([header, *map(",".join, rows)]).encode())


@given(st.lists(st.dictionaries(KEYS, JSON), max_size=3), JSON, JSON)
def test_any_foundry_file(tmp_path, rows, um, severities):
    data = {"rows": rows, "um": um, "critical_severity": severities}
    imports_or_refuses(tmp_path, "a.json", json.dumps(data).encode())


OTHER_KEYS = st.sampled_from(
    ["roll", "min", "max", "at", "crit", "name", "type", "die", "mod", "rounds", "1h", "bow", "A", "1", "1-5"]
)


@given(
    st.recursive(
        st.none() | st.integers(-2, 200) | WORDS,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(OTHER_KEYS | KEYS, inner, max_size=5),
        max_leaves=25,
    )
)
def test_any_nesting(tmp_path, data):
    imports_or_refuses(tmp_path, "a.json", json.dumps(data).encode())


@given(st.lists(OTHER_KEYS | KEYS | WORDS, max_size=5), st.lists(st.lists(WORDS, max_size=5), max_size=4))
def test_any_headings(tmp_path, header, rows):
    imports_or_refuses(tmp_path, "a.csv", "\n".join(map(",".join, [header, *rows])).encode())


@given(JSON)
def test_any_foundry_metadata(tmp_path, metadata):
    data = {"rows": [{"lower": 1, "upper": 5, "A": {"text": "Ouch.", "metadata": metadata}}]}
    imports_or_refuses(tmp_path, "a.json", json.dumps(data).encode())


@given(st.integers(0, 5000), st.binary(max_size=8))
def test_any_damage_to_a_workbook(tmp_path, at, damage):
    data = workbook_bytes("axe", [["total", "1"], ["150", "3"]])
    imports_or_refuses(tmp_path, "a.xlsx", data[:at] + damage + data[at + len(damage) :])


@given(st.text("0123456789+-–() ∑∏π∫*@x!hst=,") | st.text())
def test_any_shorthand_or_mapping(text):
    for parse in (parse_any_shorthand, lambda pair: parse_type_map([pair])):
        with suppress(Refusal):
            parse(text)
