"""Programs written against release 1 keep working, wherever its names have moved."""

import importlib
import inspect
import json
import os
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import tracker

RELEASE = Path(__file__).parent / "1"
MODULES = json.loads((RELEASE / "python-names.json").read_text(encoding="utf-8"))


def check_arguments(parameters, pinned, label):
    """Every call that worked still works: an argument may be added, but only with a default."""
    by_name = {parameter.name: parameter for parameter in parameters}
    for place, argument in enumerate(pinned):
        assert argument["name"] in by_name, label
        parameter = by_name.pop(argument["name"])
        assert parameter.kind.name.lower() == argument["kind"], (label, parameter)
        if argument["kind"].startswith("positional"):
            assert parameters.index(parameter) == place, (label, parameter)
        if argument["default"]:
            assert parameter.default is not parameter.empty, (label, parameter)
    for added in by_name.values():
        gathers = added.kind in (added.VAR_POSITIONAL, added.VAR_KEYWORD)
        assert gathers or added.default is not added.empty, (label, added)


def parameters_of(function):
    return list(inspect.signature(function).parameters.values())


def check_class(cls, pinned, name):
    assert inspect.isclass(cls), name
    fields = pinned.get("fields", [])
    if pinned["kind"] == "attrs class":
        assert [field.name for field in attrs.fields(cls)][: len(fields)] == fields, name
    elif pinned["kind"] == "named tuple":
        assert issubclass(cls, tuple), name
        assert list(cls._fields[: len(fields)]) == fields, name
    elif pinned["kind"] == "exception":
        assert issubclass(cls, Exception), name
        errors = importlib.import_module("tracker.base.errors")
        for base in pinned["bases"]:
            assert base == "Exception" or issubclass(cls, getattr(errors, base)), (name, base)
    for method, arguments in pinned.get("methods", {}).items():
        parameters = parameters_of(getattr(cls, method))
        if inspect.isfunction(inspect.getattr_static(cls, method)):
            del parameters[0]  # self
        check_arguments(parameters, arguments, f"{name}.{method}")
    for member in pinned.get("properties", []):
        assert not callable(getattr(cls, member)), (name, member)
    for constant, value in pinned.get("constants", {}).items():
        assert getattr(cls, constant) == value, (name, constant)


@pytest.mark.parametrize("path", MODULES)
def test_a_released_module_has_its_names_with_their_arguments_and_members(path):
    module = importlib.import_module(path)
    for name, pinned in MODULES[path].items():
        value = getattr(module, name)
        if "arguments" in pinned:
            check_arguments(parameters_of(value), pinned["arguments"], name)
        if pinned["kind"] != "function":
            check_class(value, pinned, name)


def test_a_program_written_against_release_1_prints_what_it_printed_then(tmp_path):
    environment = os.environ | {"PYTHONPATH": str(Path(tracker.__file__).parent.parent)}
    command = [sys.executable, str(RELEASE / "script.py"), str(tmp_path)]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert printed.splitlines() == (RELEASE / "script-output.jsonl").read_text(encoding="utf-8").splitlines()
