"""A user's settings."""

from pathlib import Path
from typing import Literal

from attrs import Factory, asdict, evolve, frozen

from tracker.core.base.files import is_file, read_text, write_atomically
from tracker.core.base.language import _
from tracker.core.base.limits import Label, Port
from tracker.core.base.strings import normal_key
from tracker.core.fight.conversion import parse_toml, structure
from tracker.core.library.rulesets import DEFAULT
from tracker.core.library.toml_text import editing, keys_text, update_table


@frozen
class Settings:
    """The contents of settings.toml.

    `shared` makes new saves writable by the owner's group. `keys` maps an action's name to its keys.
    """

    language: Literal["auto", "en", "de"] = "auto"
    theme: Literal["dark", "light"] = "dark"
    rules: str = DEFAULT
    tables: str = ""
    shared: bool = False
    keys: dict[str, str] = Factory(dict)
    host_address: Label = "0.0.0.0"
    host_port: Port = 2222


def load_settings(path: Path) -> Settings:
    return structure(parse_toml(read_text(path), path), Settings, path) if is_file(path) else Settings()


def save_settings(path: Path, settings: Settings) -> None:
    """Write the settings. An existing file keeps its comments, and bindings that `settings` lacks."""
    if not is_file(path):
        write_atomically(path, _commented_text(settings).encode())
        return
    former = load_settings(path)
    with editing(path) as document:
        update_table(document, asdict(former), asdict(evolve(settings, keys=former.keys)))
        table = next((key for key in document if normal_key(key) == "keys"), "keys")
        for action, keys in settings.keys.items():
            if former.keys.get(action) != keys:
                document.setdefault(table, {})[action] = keys


def _commented_text(settings: Settings) -> str:
    comments = {
        "language": _('The language is "en" or "de"; "auto" follows the locale.'),
        "theme": _('The theme is "dark" or "light".'),
        "rules": _("The ruleset, by name or file, for fights that do not name one."),
        "tables": _("The folder with your tables. Leave it empty to use the library's folder."),
        "shared": _("With true, your Unix group may read and write new saves."),
        "host_address": _("Where hosting listens. 0.0.0.0 stands for all addresses of this machine."),
        "host_port": _("The port on which hosting listens."),
    }
    parts = [f"# {comment}\n{keys_text({key: getattr(settings, key)})}" for key, comment in comments.items()]
    comment = _("To rebind an action, add a line with its name and its keys, separated by commas.")
    return "\n".join([*parts, f"# {comment}\n[keys]\n{keys_text(settings.keys)}"])
