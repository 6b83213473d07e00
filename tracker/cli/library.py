"""The subcommands that work on the library: `where`, `check`, `import` and `rules`."""

from argparse import BooleanOptionalAction, Namespace

from tracker.cli.screens import action_names
from tracker.core.base.errors import Invalid
from tracker.core.base.files import expand_home
from tracker.core.base.language import _
from tracker.core.library.library import Library
from tracker.core.library.rulesets import DEFAULT, ruleset_files
from tracker.core.shell.output import say, say_lines
from tracker.core.shell.parsing import Subparsers, add_subcommand


def add_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(subparsers, "where", where, _("print the library's folders"))
    parser.set_defaults(needs_settings=False)

    parser = add_subcommand(subparsers, "check", check, _("look for mistakes in any of Overroll's files"))
    parser.set_defaults(needs_settings=False)
    parser.add_argument("files", nargs="+", metavar=_("FILE"))

    parser = add_subcommand(
        subparsers, "import", import_spreadsheet, _("import a party or creatures from a spreadsheet or JSON")
    )
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", metavar=_("FILE"))
    source.add_argument("--line", metavar=_("TEXT"), help=_("a combatant in one line, in place of a file"))
    parser.add_argument("--party", action="store_true", help=_("they are player characters"))
    parser.add_argument("--replace", action="store_true", help=_("replace those of the same name"))
    parser.add_argument(
        "--column", action="append", default=[], metavar=_("HEADING=KEY"), help=_("say what a column means")
    )
    parser.add_argument(
        "--weapon",
        action="append",
        default=[],
        metavar=_("CODE=TABLE"),
        help=_("say what a weapon's code means"),
    )
    parser.add_argument(
        "--shield-in-db", action=BooleanOptionalAction, help=_("whether the DB includes the shield")
    )
    parser.add_argument("--preview", action="store_true", help=_("show who would come in, and import nobody"))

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
    width = max(map(len, places))
    say_lines(*(f"{label:{width}}  {path}" for label, path in places.items()))


def check(arguments: Namespace, library: Library) -> None:
    from tracker.core.library.checking import check_all  # it loads the readers of all kinds of files

    summaries, mistakes = check_all(map(expand_home, arguments.files), library, action_names())
    for summary in summaries:
        say(summary)
    if mistakes:
        raise Invalid(*mistakes)


def import_spreadsheet(arguments: Namespace, library: Library) -> None:
    from tracker.features.importing.subcommands import combatants as combatant_import

    combatant_import.run(arguments, library)


def rules(arguments: Namespace, library: Library) -> None:
    if arguments.name:
        say_lines(library.begin_ruleset(arguments.name, arguments.extends or DEFAULT))
    elif arguments.extends is not None:
        raise Invalid(_("--extends is for a new ruleset. Name it, as in: overroll rules ours --extends harn"))
    else:
        say_lines(*(f"{name:12} {path}" for name, path in ruleset_files(library.rulesets).items()))
