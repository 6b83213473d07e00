"""`rules`: list the rulesets, or write a starting point for a group's own."""

from argparse import Namespace
from pathlib import Path

from tracker.base.errors import Invalid
from tracker.base.files import write_whole
from tracker.base.language import _
from tracker.store.library import Library
from tracker.store.rulesets import ruleset_files, starting_point


def rules(arguments: Namespace, library: Library) -> None:
    if not (name := arguments.name):
        for known, path in ruleset_files(library.rulesets).items():
            print(f"{known:12} {path}")
        return
    if name.casefold() in ruleset_files():
        raise Invalid(_("“{name}” is a built-in ruleset. Give yours another name.", name=name))
    bare = Path(name).name == name and not name.lower().endswith(".toml")
    path = library.rulesets / f"{name}.toml" if bare else Path(name)
    write_whole(path, starting_point(path.stem, arguments.extends).encode())
    print(path)
