"""`rules`: list the rulesets, or write a starting point for a group's own."""

from argparse import Namespace

from tracker.base.errors import Invalid
from tracker.base.files import write_whole
from tracker.base.language import _
from tracker.base.letters import harmless
from tracker.base.limits import LONGEST_NAME
from tracker.cli.output import say
from tracker.store.library import Library, named_path
from tracker.store.rulesets import ruleset_files, starting_point


def rules(arguments: Namespace, library: Library) -> None:
    if not (name := arguments.name):
        if arguments.extends is not None:
            raise Invalid(
                _("--extends is for a new ruleset. Name it, as in: overroll rules ours --extends harn")
            )
        for known, path in ruleset_files(library.rulesets).items():
            say(harmless(f"{known:12} {path}"))
        return
    path = named_path(name, library.rulesets)
    if path.parent == library.rulesets and path.stem.casefold() in ruleset_files():
        raise Invalid(_("“{name}” is a built-in ruleset. Give yours another name.", name=name))
    text = starting_point(path.stem[:LONGEST_NAME], arguments.extends or "house", library.rulesets)
    write_whole(path, text.encode())
    say(harmless(str(path)))
