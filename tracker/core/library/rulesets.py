"""Ruleset files: the built-in ones, and a group's own, which extends another."""

import re
from collections.abc import Iterator
from pathlib import Path

import tracker.core.rules
from tracker.core.base.errors import Invalid, excerpt, hint
from tracker.core.base.files import expand_home, is_file, read_text, toml_files
from tracker.core.base.language import _
from tracker.core.fight.conversion import Raw, lower_keys, parse_keys, refusal, structure, unknown_key
from tracker.core.library.toml_text import inline
from tracker.core.rules.ruleset import Ruleset

BUILT_IN = Path(tracker.core.rules.__file__).with_name("rulesets")
DEFAULT = "house"

# In these sections the keys are the group's own names, and `false` removes an entry.
_OPEN_SECTIONS = ("ob_modifiers", "db_modifiers", "cover", "effects")
_DEFAULT_FILE = BUILT_IN / f"{DEFAULT}.toml"

# A key with a list over several lines, a key with its value on one line, or any other line.
_STATEMENT = re.compile(
    r"^(?P<list_key>[\w-]+) = \[\n.*?^\]$|^(?P<key>[\w-]+) = [^\n]*|^[^\n]*", re.MULTILINE | re.DOTALL
)


def ruleset_files(folder: Path | None = None) -> dict[str, Path]:
    """Return the rulesets' files by name: the default, the other built-in ones, then those in the folder."""
    built_in = sorted(BUILT_IN.glob("*.toml"), key=lambda path: (path.stem != DEFAULT, path.stem))
    files = {path.stem: path for path in built_in}
    if folder:
        for path in toml_files(folder):
            files.setdefault(path.stem.casefold(), path)
    return files


def find_ruleset(name: str, library: Path | None = None, beside: Path = Path()) -> Path:
    """Find a ruleset by name (built in, or in the folder `library`), or by a path relative to `beside`."""
    files = ruleset_files(library)
    if path := files.get(name.strip().casefold()):
        return path
    for path in (beside / expand_home(name), beside / f"{name}.toml"):
        if is_file(path):
            return path
    raise Invalid(_("There is no ruleset or file “{name}”.", name=excerpt(name)) + " " + hint(name, files))


def load_ruleset(path: Path, library: Path | None = None) -> Ruleset:
    """Read a ruleset. The one that it extends may be in the folder `library`."""
    return structure(_read_values(path, library), Ruleset, path)


def _read_values(path: Path, library: Path | None, extended_by: tuple[Path, ...] = ()) -> Raw:
    """Return the values of a ruleset's file, laid over those of the ruleset that it extends."""
    if path.resolve() in extended_by:
        raise Invalid(_("{path}: the rulesets extend each other in a circle.", path=path))
    raw = {"name": path.stem} | parse_keys(read_text(path), path)
    if path.resolve() == _DEFAULT_FILE.resolve():
        return raw
    try:
        parent = find_ruleset(str(raw.pop("extends", DEFAULT)), library, path.parent)
    except Invalid as error:
        raise Invalid(f"{path}: extends: {error}") from None
    base = _read_values(parent, library, (*extended_by, path.resolve()))
    if parent.parent != BUILT_IN:
        structure(base, Ruleset, parent)  # so that a mistake is reported in the file that has it
    try:
        merged = _merge(base, raw)
    except Invalid as error:
        raise refusal([*error.mistakes], path) from None
    for section in _OPEN_SECTIONS:
        if isinstance(entries := merged[section], dict):
            removed = [key for key, value in entries.items() if value is False]
            if unknown := [key for key in removed if key not in base[section]]:
                raise refusal([f"{section}: {unknown_key(key, [*base[section]])}" for key in unknown], path)
            merged[section] = {key: value for key, value in entries.items() if key not in removed}
    return merged


def _merge(base: Raw, changes: Raw) -> Raw:
    """Lay the changes over the base, table by table. A key matches however it is spelled."""
    merged = dict(base)
    base_spelling = dict(zip(lower_keys(base), base, strict=True))
    for normalised, (key, value) in zip(lower_keys(changes), changes.items(), strict=True):
        name = base_spelling.get(normalised, key)
        both_tables = isinstance(value, dict) and isinstance(base.get(name), dict)
        merged[name] = _merge(base[name], value) if both_tables else value
    return merged


def starting_point(name: str, extends: str, library: Path | None = None) -> str:
    """Return the text of a new ruleset: every value of `extends`, explained and commented out."""
    parent = find_ruleset(extends, library)
    load_ruleset(parent, library)  # a mistake there is refused now, and not at the table
    if extends.strip().casefold() not in ruleset_files(library):
        extends = str(parent.resolve())  # the new file may be in any folder
    advice = _("Take the # off a line to change its value. What stays commented out comes from “extends”.")
    heading = [f"## {advice}", "", f"name = {inline(name)}", f"extends = {inline(extends)}", ""]
    return "\n".join([*heading, *_commented_out(_read_values(parent, library))]).rstrip() + "\n"


def _commented_out(values: Raw) -> Iterator[str]:
    """Yield the lines of the default ruleset's sections, with these values in them and commented out."""
    defaults = _read_values(_DEFAULT_FILE, None)
    text = read_text(_DEFAULT_FILE)
    section = ""
    for match in _STATEMENT.finditer(text, text.index("\n[dice]") + 1):
        statement, key = match[0], match["list_key"] or match["key"]
        if header := re.match(r"\[(\w+)\]", statement):
            section = header[1]
        if not key:
            yield f"#{statement}" if statement.startswith("#") else statement  # ## marks an explanation
        elif key in values[section]:
            if values[section][key] != defaults[section][key]:
                comment = "" if match["list_key"] else "".join(statement.partition(" #")[1:])
                statement = f"{key} = {inline(values[section][key])}{comment}"
            yield from (f"# {line}" for line in statement.splitlines())
