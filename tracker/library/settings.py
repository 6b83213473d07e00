"""A user's settings."""

from pathlib import Path
from typing import Literal

from attrs import Factory, asdict, evolve, frozen

from tracker.base.conversion import normal_key, parse_toml, structure
from tracker.base.files import is_file, read_text, rewrite, write_atomically
from tracker.base.language import _
from tracker.library.rulesets import DEFAULT
from tracker.library.toml_text import amend, keys_text


@frozen
class Settings:
    """`shared` makes new saves writable by the owner's group. `keys` has, for an action, its keys."""

    language: Literal["auto", "en", "de"] = "auto"
    theme: Literal["dark", "light"] = "dark"
    rules: str = DEFAULT
    tables: str = ""
    shared: bool = False
    keys: dict[str, str] = Factory(dict)


def load_settings(path: Path) -> Settings:
    return structure(parse_toml(read_text(path), path), Settings, path) if is_file(path) else Settings()


def save_settings(path: Path, settings: Settings) -> None:
    """A file that is there keeps its comments, and the key bindings that `settings` does not name."""
    import tomlkit  # slow to import, and only an edit needs it

    if not is_file(path):
        write_atomically(path, _explained(settings).encode())
        return
    former, document = load_settings(path), tomlkit.parse(read_text(path) + "\n")
    amend(document, asdict(former), asdict(evolve(settings, keys=former.keys)))
    for action, keys in settings.keys.items():
        if former.keys.get(action) != keys:
            table = next((key for key in document if normal_key(key) == "keys"), "keys")
            document.setdefault(table, tomlkit.table())[action] = keys
    rewrite(path, document.as_string().rstrip("\n") + "\n")


def _explained(settings: Settings) -> str:
    remarks = {
        "language": _('The language is "en" or "de"; "auto" follows the locale.'),
        "theme": _('The theme is "dark" or "light".'),
        "rules": _("This ruleset, a name or a file, holds for a fight that names none."),
        "tables": _("Your tables are in this folder. If it is empty, they are in the library's own."),
        "shared": _("With true, your Unix group may read and write new saves."),
    }
    parts = [f"# {remark}\n{keys_text({key: getattr(settings, key)})}" for key, remark in remarks.items()]
    remark = _("Each line below gives an action other keys, with commas between them.")
    return "\n".join([*parts, f"# {remark}\n[keys]\n{keys_text(settings.keys)}"])
