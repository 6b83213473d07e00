"""Ruleset files: the built-in ones, and a group's own, which extends another."""

import re
from pathlib import Path

import tracker.rules
from tracker.base.conversion import Raw, lower_keys, parse_keys, refusal, structure, unknown_key
from tracker.base.errors import Invalid, excerpt, hint
from tracker.base.files import expanded, is_file, read_text, toml_files
from tracker.base.language import _
from tracker.library.toml_text import inline
from tracker.rules.ruleset import Ruleset

BUILT_IN = Path(tracker.rules.__file__).with_name("rulesets")
DEFAULT = "house"

# In these tables the keys are the group's own names, and `false` takes an entry away.
_LISTS = ("ob_modifiers", "db_modifiers", "cover", "effects")


def ruleset_files(folder: Path | None = None) -> dict[str, Path]:
    """By name: the built-in ones, the default first, and then those in this folder."""
    built_in = sorted(BUILT_IN.glob("*.toml"), key=lambda path: (path.stem != DEFAULT, path.stem))
    found = {path.stem: path for path in built_in}
    for path in toml_files(folder) if folder else ():
        found.setdefault(path.stem.casefold(), path)
    return found


def find_ruleset(name: str, library: Path | None = None, beside: Path = Path()) -> Path:
    known = ruleset_files(library)
    if name.strip().casefold() in known:
        return known[name.strip().casefold()]
    for path in (beside / expanded(name), beside / f"{name}.toml"):
        if is_file(path):
            return path
    raise Invalid(_("There is no ruleset or file “{name}”.", name=excerpt(name)) + " " + hint(name, known))


def load_ruleset(path: Path, library: Path | None = None) -> Ruleset:
    return structure(_values(path, library, ()), Ruleset, path)


def _values(path: Path, library: Path | None, extended_by: tuple[Path, ...]) -> Raw:
    if path.resolve() in extended_by:
        raise Invalid(_("{path}: the rulesets extend each other in a circle.", path=path))
    raw = {"name": path.stem} | parse_keys(read_text(path), path)
    if path.resolve() == (BUILT_IN / f"{DEFAULT}.toml").resolve():
        return raw
    try:
        parent = find_ruleset(str(raw.pop("extends", DEFAULT)), library, path.parent)
    except Invalid as mistake:
        raise Invalid(f"{path}: extends: {mistake}") from None
    base = _values(parent, library, (*extended_by, path.resolve()))
    if parent.parent != BUILT_IN:
        structure(base, Ruleset, parent)  # so that a mistake is reported in the file that has it
    try:
        merged = _merged(base, raw)
    except Invalid as mistake:
        raise refusal([str(mistake)], path) from None
    for name in _LISTS:
        if isinstance(entries := merged[name], dict):
            merged[name] = {key: value for key, value in entries.items() if value is not False}
            if strays := [key for key in entries if key not in merged[name] and key not in base[name]]:
                raise refusal([f"{name}: {unknown_key(key, list(base[name]))}" for key in strays], path)
    return merged


def _merged(base: Raw, changes: Raw) -> Raw:
    merged, spelled = dict(base), dict(zip(lower_keys(base), base, strict=True))
    for normal, (key, value) in zip(lower_keys(changes), changes.items(), strict=True):
        name = spelled.get(normal, key)
        both_tables = isinstance(value, dict) and isinstance(base.get(name), dict)
        merged[name] = _merged(base[name], value) if both_tables else value
    return merged


def starting_point(name: str, extends: str, library: Path | None = None) -> str:
    """A group's own file: the explained default, each value as in `extends` and commented out."""
    parent = find_ruleset(extends, library)
    load_ruleset(parent, library)  # a mistake there is refused now, and not at the table
    if extends.strip().casefold() not in ruleset_files(library):
        extends = str(parent.resolve())  # the new file may be in any folder
    default = BUILT_IN / f"{DEFAULT}.toml"
    values, usual, section = _values(parent, library, ()), _values(default, None, ()), ""
    advice = _("Take the # off a line to change its value. What stays commented out comes from “extends”.")
    lines = [f"## {advice}", "", f"name = {inline(name)}", f"extends = {inline(extends)}", ""]
    text = read_text(default)
    for found in re.finditer(
        r"^([\w-]+) = \[\n.*?^\]$|^([\w-]+) = [^\n]*|^[^\n]*", text[text.index("\n[dice]") + 1 :], re.M | re.S
    ):
        line, key = found[0], found[1] or found[2]
        if header := re.match(r"\[(\w+)\]", line):
            section = header[1]
        if not key:
            lines.append(f"#{line}" if line.startswith("#") else line)  # two for what is no value
        elif key in values[section]:
            if values[section][key] != usual[section][key]:
                comment = "" if found[1] else "".join(line.partition(" #")[1:])
                line = f"{key} = {inline(values[section][key])}{comment}"
            lines += [f"# {each}" for each in line.splitlines()]
    return "\n".join(lines).rstrip() + "\n"
