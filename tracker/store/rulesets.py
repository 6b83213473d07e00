"""Ruleset files: the built-in ones, and a group's own, which extends another."""

import re
from pathlib import Path

import tracker.rules
from tracker.base.errors import Invalid, excerpt, hint
from tracker.base.files import read_text
from tracker.base.language import _
from tracker.base.shapes import Raw, lower_keys, parse_toml, shaped
from tracker.rules.ruleset import Ruleset

BUILT_IN = Path(tracker.rules.__file__).with_name("rulesets")
DEFAULT = "house"

# In these tables the keys are the group's own names, and `false` takes an entry away.
_LISTS = ("ob_modifiers", "db_modifiers", "cover", "effects")


def ruleset_files(folder: Path | None = None) -> dict[str, Path]:
    """By name: the built-in ones, the default first, and then those in this folder."""
    built_in = sorted(BUILT_IN.glob("*.toml"), key=lambda path: (path.stem != DEFAULT, path.stem))
    found = {path.stem: path for path in built_in}
    for path in sorted(folder.glob("*.toml")) if folder else ():
        found.setdefault(path.stem.casefold(), path)
    return found


def find_ruleset(name: str, library: Path | None = None, beside: Path = Path()) -> Path:
    known = ruleset_files(library)
    if name.strip().casefold() in known:
        return known[name.strip().casefold()]
    for path in (beside / Path(name).expanduser(), beside / f"{name}.toml"):
        if path.is_file():
            return path
    raise Invalid(_("There is no ruleset or file “{name}”.", name=excerpt(name)) + " " + hint(name, known))


def load_ruleset(path: Path, library: Path | None = None) -> Ruleset:
    return shaped(_values(path, library, ()), Ruleset, path)


def _values(path: Path, library: Path | None, extended_by: tuple[Path, ...]) -> Raw:
    if path.resolve() in extended_by:
        raise Invalid(_("{path}: the rulesets extend each other in a circle.", path=path))
    raw = {"name": path.stem} | lower_keys(parse_toml(read_text(path), path))
    if path == BUILT_IN / f"{DEFAULT}.toml":
        return raw
    try:
        parent = find_ruleset(str(raw.pop("extends", DEFAULT)), library, path.parent)
    except Invalid as mistake:
        raise Invalid(f"{path}: extends: {mistake}") from None
    base = _values(parent, library, (*extended_by, path.resolve()))
    if parent.parent != BUILT_IN:
        shaped(base, Ruleset, parent)  # so that a mistake is reported in the file that has it
    merged = _merged(base, raw)
    for name in _LISTS:
        if isinstance(merged[name], dict):
            merged[name] = {key: value for key, value in merged[name].items() if value is not False}
    return merged


def _merged(base: Raw, changes: Raw) -> Raw:
    merged, spelled = dict(base), dict(zip(lower_keys(base), base, strict=True))
    for normal, (key, value) in zip(lower_keys(changes), changes.items(), strict=True):
        name = spelled.get(normal, key)
        both_tables = isinstance(value, dict) and isinstance(base.get(name), dict)
        merged[name] = _merged(base[name], value) if both_tables else value
    return merged


def starting_point(name: str, extends: str) -> str:
    """A group's own file: the explained default, each value as in `extends` and commented out."""
    import tomli_w

    values, section = _values(find_ruleset(extends), None, ()), ""
    usual = _values(BUILT_IN / f"{DEFAULT}.toml", None, ())
    advice = _("Take the # off a line to change its value. What stays commented out comes from “extends”.")
    lines = [f"# {advice}", "", *tomli_w.dumps({"name": name, "extends": extends}).splitlines(), ""]
    text = read_text(BUILT_IN / f"{DEFAULT}.toml")
    for found in re.finditer(
        r"^([\w-]+) = \[\n.*?^\]$|^([\w-]+) = [^\n]*|^[^\n]*", text[text.index("\n[dice]") + 1 :], re.M | re.S
    ):
        line, key = found[0], found[1] or found[2]
        if header := re.match(r"\[(\w+)\]", line):
            section = header[1]
        if key and values[section][key] != usual[section][key]:
            comment = "" if found[1] else "".join(line.partition(" #")[1:])
            line = tomli_w.dumps({key: values[section][key]}).strip() + comment
        lines += [f"# {each}" for each in line.splitlines()] if key else [line]
    return "\n".join(lines).rstrip() + "\n"
