"""The subcommands that work on the library: `where`, `check` and `rules`."""

from argparse import Namespace

from tracker.core.base.errors import Invalid
from tracker.core.base.files import expand_home
from tracker.core.base.language import _
from tracker.core.documents.table import aligned
from tracker.core.library.file_checks import check_all
from tracker.core.library.library import Library
from tracker.core.library.rulesets import DEFAULT, ruleset_files
from tracker.core.shell.arguments import Subparsers, add_subcommand
from tracker.core.shell.output import say, say_lines


def add_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(subparsers, "where", where, _("print the library's folders"))
    parser.set_defaults(needs_settings=False)

    parser = add_subcommand(subparsers, "check", check, _("look for mistakes in any of Overroll's files"))
    parser.set_defaults(needs_settings=False)
    parser.add_argument("files", nargs="+", metavar=_("FILE"))

    parser = add_subcommand(subparsers, "rules", rules, _("list the rulesets, or start one of your own"))
    parser.add_argument("name", nargs="?", metavar="NAME", help=_("a name in the library, or a path"))
    parser.add_argument("--extends", metavar=_("RULESET"), help=_("the ruleset that it changes"))


def where(_arguments: Namespace, library: Library) -> None:
    places = {
        _("Library"): library.home,
        _("Settings"): library.settings_file,
        **({_("Campaign"): library.campaign.folder} if len(library.campaigns.all()) > 1 else {}),
        _("Saves"): library.saves,
        _("Encounters"): library.encounters,
        _("Party"): library.bestiary.party_folder,
        _("Creatures"): library.bestiary.creatures_folder,
        _("Rulesets"): library.rulesets,
        _("Tables"): library.own_tables,
    }
    say_lines(*aligned([(label, str(path)) for label, path in places.items()]))


def check(arguments: Namespace, library: Library) -> None:
    def action_names() -> set[str]:
        from tracker.app import OverrollApp  # only settings with keys of their own need the screens

        return OverrollApp.action_names()

    summaries, mistakes = check_all(map(expand_home, arguments.files), library, action_names)
    for summary in summaries:
        say(summary)
    if mistakes:
        raise Invalid(*mistakes)


def rules(arguments: Namespace, library: Library) -> None:
    if arguments.name:
        say_lines(library.begin_ruleset(arguments.name, arguments.extends or DEFAULT))
    elif arguments.extends is not None:
        raise Invalid(_("--extends is for a new ruleset. Name it, as in: overroll rules ours --extends harn"))
    else:
        say_lines(*(f"{name:12} {path}" for name, path in ruleset_files(library.rulesets).items()))
