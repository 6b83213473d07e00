"""A user's settings."""

from pathlib import Path
from typing import Literal

from attrs import Factory, frozen

from tracker.base.files import is_file, read_text
from tracker.base.shapes import parse_toml, shaped


@frozen
class Settings:
    """`shared` makes new saves writable by the owner's group. `keys` has, for an action, its keys."""

    language: Literal["auto", "en", "de"] = "auto"
    theme: Literal["dark", "light"] = "dark"
    rules: str = "house"
    tables: str = ""
    shared: bool = False
    keys: dict[str, str] = Factory(dict)


def load_settings(path: Path) -> Settings:
    return shaped(parse_toml(read_text(path), path), Settings, path) if is_file(path) else Settings()
