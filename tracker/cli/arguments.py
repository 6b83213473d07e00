"""The calls and their options. Each names the `module:function` of this package that carries it out."""

import argparse
from typing import Any, NoReturn

from tracker.base.errors import Invalid, excerpt
from tracker.base.language import LANGUAGES, _
from tracker.cli.argparse_words import translate_argparse
from tracker.cli.output import say
from tracker.cli.subcommands import call_adder
from tracker.cli.table_arguments import add_table_calls


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options, allow_abbrev=False)
        self.add_argument(
            "--lang", choices=LANGUAGES, help=_("the language; otherwise the settings' or the locale's")
        )

    def error(self, message: str) -> NoReturn:
        raise Invalid(f"{self.prog}: {message}\n{self.format_usage().strip()}")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_values: object) -> None:
        from importlib.metadata import version  # slow to import

        say(f"overroll {version('overroll')}")
        parser.exit()


def parser(first_word: str = "") -> Parser:
    """Given the first word, it may leave out calls that cannot be meant."""
    translate_argparse()
    top = Parser(
        prog="overroll", description=_("A combat tracker for Rolemaster. Alone, it opens the start screen.")
    )
    top.add_argument("--version", action=_Version, nargs=0, help=_("show the version"))
    top.set_defaults(call="screens:start", parser=top)
    call = call_adder(top)

    fight: dict[str, Any] = {"metavar": _("FIGHT"), "help": _("a path, or the name of a save in the library")}
    as_json: dict[str, Any] = {"action": "store_true", "help": _("print JSON")}

    call("demo", "screens:demo", _("play a fresh copy of the example encounter"))

    new = call("new", "fights:new", _("write a new save"))
    new.add_argument("fight", **fight)
    new.add_argument(
        "--from", dest="encounter", metavar=_("ENCOUNTER"), help=_("an encounter's file or name")
    )
    new.add_argument("--rules", default="", metavar=_("RULESET"), help=_("a ruleset's name or file"))
    new.add_argument("--tables", default="", metavar=_("DIR"), help=_("a folder of tables"))
    new.add_argument("--seed", type=int, metavar="N", help=_("make the tracker's dice repeatable"))

    play = call("play", "screens:play", _("open the GM's screen"))
    play.add_argument("fight", nargs="?", **fight)

    if first_word in ("demo", "play"):  # the GM's first screen need not wait for the others
        return top

    as_name: dict[str, Any] = {"dest": "seat", "metavar": "NAME", "help": _("as this character's player")}

    watch = call("watch", "guests:watch", _("show the table's display"))
    watch.add_argument("fight", nargs="?", **fight)

    join = call("join", "guests:join", _("open a player's screen"))
    join.add_argument("fight", nargs="?", **fight)
    join.add_argument("--as", required=True, **as_name)

    invite = call(
        "invite", "invite:invite", _("print the authorized_keys line that lets a player join over SSH")
    )
    invite.add_argument("name", metavar="NAME", help=_("the character, or several with commas"))
    invite.add_argument("key", metavar=_("KEY.pub"), help=_("the player's public key"))
    invite.add_argument("--watch", action="store_true", help=_("invite a display; NAME only labels the line"))

    do = call("do", "fights:do", _("carry out commands, one to an argument or to a line of standard input"))
    do.add_argument("fight", **fight)
    do.add_argument("commands", nargs="*", metavar=_("COMMAND"))
    do.add_argument("--json", **as_json)
    do.add_argument("--as", **as_name)

    show = call("show", "fights:show", _("print the state of a fight"))
    show.add_argument("fight", **fight)
    show.add_argument("--json", **as_json)
    show.add_argument("--as", **as_name)
    show.add_argument("--at", type=int, metavar="N", help=_("the state after record N"))

    review = call("review", "reviewing:review", _("replay a fight"))
    review.add_argument("fight", **fight)

    branch = call("branch", "fights:branch", _("start a new fight from a moment of an old one"))
    branch.add_argument("fight", **fight)
    branch.add_argument("new", nargs="?", metavar=_("NEW"), help=_("the new fight's name or path"))
    branch.add_argument("--at", type=int, required=True, metavar="N", help=_("the state after record N"))

    formats: dict[str, Any] = {"choices": ("md", "html", "csv", "json"), "default": "md"}

    report = call("report", "reporting:report", _("print a fight as a document"))
    report.add_argument("fight", **fight)
    report.add_argument("--format", **formats)
    report.add_argument("--as", **as_name)

    tally = call("tally", "reporting:tally", _("print the tally for experience of one fight or several"))
    tally.add_argument("fights", nargs="+", **fight)
    tally.add_argument("--format", **formats)

    odds = call("odds", "odds:odds", _("print an attack's exact chances"))
    odds.add_argument("fight", **fight)
    odds.add_argument("command", metavar="'attack ...'")
    odds.add_argument("--json", **as_json)

    recover = call("recover", "fights:recover", _("copy a damaged save up to the damage"))
    recover.add_argument("fight", **fight)
    recover.add_argument("copy", nargs="?", metavar=_("COPY"))

    rules = call("rules", "rules:rules", _("write a ruleset of your own to start from, or list the rulesets"))
    rules.add_argument("name", nargs="?", metavar="NAME", help=_("a name in the library, or a path"))
    rules.add_argument("--extends", metavar=_("RULESET"), help=_("the ruleset that it changes"))

    call("where", "library:where", _("say where things are kept"))

    check = call("check", "library:check", _("look for mistakes in any of Overroll's files"))
    check.add_argument("files", nargs="+", metavar=_("FILE"))

    bring = call("import", "library:import_combatants", _("bring in a party or creatures from a spreadsheet"))
    bring.add_argument("file", metavar=_("FILE"))
    bring.add_argument("--party", action="store_true", help=_("they are player characters"))
    bring.add_argument("--replace", action="store_true", help=_("replace those of the same name"))

    carry = call("carry", "library:carry", _("carry the party's wounds and power points out of a fight"))
    carry.add_argument("fight", **fight)

    tables = call("tables", "tables:list_tables", _("list, show, import or export tables"))
    add_table_calls(tables)
    return top


def parse(words: list[str]) -> argparse.Namespace:
    """Commands may stand on both sides of an option, which argparse cannot do with calls."""
    arguments, rest = parser(words[0] if words else "").parse_known_args(words)
    rest = [word for word in rest if word != "--"]
    if "commands" in arguments:
        arguments.commands += [word for word in rest if not word.startswith("-")]
        rest = [word for word in rest if word.startswith("-")]
    if rest:
        arguments.parser.error(_("it takes no {words}", words=excerpt(" ".join(rest))))
    return arguments
