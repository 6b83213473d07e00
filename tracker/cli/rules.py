"""`rules`: list the rulesets, or write a starting point for a group's own."""

from argparse import Namespace

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.base.strings import printable
from tracker.cli.output import say
from tracker.library.library import Library
from tracker.library.rulesets import DEFAULT, ruleset_files


def rules(arguments: Namespace, library: Library) -> None:
    if not (name := arguments.name):
        if arguments.extends is not None:
            raise Invalid(
                _("--extends is for a new ruleset. Name it, as in: overroll rules ours --extends harn")
            )
        for known, path in ruleset_files(library.rulesets).items():
            say(printable(f"{known:12} {path}"))
        return
    say(printable(str(library.begin_ruleset(name, arguments.extends or DEFAULT))))
