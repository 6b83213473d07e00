"""The schema, and the classes behind it, agree with the keys and defaults of release 1."""

from typing import get_args

import attrs
import pytest
import tomli

from tests.support.paths import FORMATS
from tracker.core.base.errors import Invalid
from tracker.core.fight.changes import Change
from tracker.core.fight.conversion import StrictConverter, unstructure
from tracker.core.fight.events import Event, Record
from tracker.core.store import schema
from tracker.core.store.opening import Opening
from tracker.core.store.schema import TABLES, Table

PINNED = tomli.loads((FORMATS / "1/names/keys.toml").read_text(encoding="utf-8"))


def saved_class(annotation):
    if annotation in TABLES:
        return annotation
    return next(filter(None, map(saved_class, get_args(annotation))), None)


def pinned_classes(name, cls):
    """Yield this pinned table and all within it, each with the class that is saved as it."""
    yield name, cls
    for key, rule in PINNED["tables"][name].items():
        inner = rule.get("table") or rule.get("list_of") or rule.get("map_of")
        if inner not in (None, "end", "change"):
            field = attrs.fields_dict(cls)[TABLES[cls].fields[key]]
            yield from pinned_classes(inner, saved_class(field.type))


ROOTS = {"fight": Opening, "event": Record}
ROOTS |= {f"event.{tag}": table.cls for tag, table in schema.EVENTS.items()}
ROOTS |= {f"change.{tag}": table.cls for tag, table in schema.CHANGES.items()}
ROOTS = {name: cls for name, cls in ROOTS.items() if name in PINNED["tables"]}  # later kinds may be added
CLASSES = dict(pair for name, cls in ROOTS.items() for pair in pinned_classes(name, cls))


def saved_default(field):
    default = field.default.factory() if isinstance(field.default, attrs.Factory) else field.default
    if attrs.has(type(default)):
        return unstructure(default)
    return list(default) if isinstance(default, tuple) else default


def test_every_pinned_table_has_its_class():
    assert CLASSES.keys() == PINNED["tables"].keys() - {"save", "end", "change"}


@pytest.mark.parametrize("name", CLASSES)
def test_a_table_has_its_pinned_keys_and_defaults_and_any_new_key_has_a_default(name):
    pinned, table = dict(PINNED["tables"][name]), TABLES[CLASSES[name]]
    fields = {key: attrs.fields_dict(table.cls)[field] for key, field in table.fields.items()}
    if name in ("fight", "event"):
        del pinned["end"]
    if name == "event":
        pinned["event"] = pinned.pop("kind")
    for key, rule in pinned.items():
        default = attrs.NOTHING if "required" in rule else rule.get("default")
        assert saved_default(fields.pop(key)) == default, key
    assert [key for key, field in fields.items() if field.default is attrs.NOTHING] == []


@pytest.mark.parametrize(
    ("name", "key", "tables", "union"),
    [
        ("event", schema.EVENT_TAG, schema.EVENTS, Event),
        ("change", schema.CHANGE_TAG, schema.CHANGES, Change),
    ],
)
def test_every_pinned_tag_exists_and_every_class_has_a_tag(name, key, tables, union):
    assert key == PINNED["tags"][name]["key"]
    assert tables.keys() >= set(PINNED["tags"][name]["values"])
    assert {table.cls for table in tables.values()} == set(get_args(union))


@attrs.frozen
class Renamed:
    actions: int
    passed: bool = False


def test_a_renamed_field_fails_at_once():
    with pytest.raises(TypeError, match=r"Renamed .* \['actions', 'deeds'\]"):
        Table(Renamed, "deeds passed")


def test_a_renamed_field_can_keep_its_key():
    table = Table(Renamed, "deeds passed", renamed={"deeds": "actions"})
    converter = StrictConverter(lambda _cls: table.fields)
    assert converter.unstructure(Renamed(2)) == {"deeds": 2}
    assert converter.structure({"deeds": 2}, Renamed) == Renamed(2)
    with pytest.raises(Invalid, match=r"^deeds: “x” is not a whole number"):
        converter.structure({"deeds": "x"}, Renamed)
