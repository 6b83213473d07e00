"""The subcommands that work on one fight: `new`, `do`, `show`, `odds`, `branch` and `recover`."""

import codecs
import json
import shlex
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tracker.core.base.errors import Illegal, Invalid, Refusal, excerpt
from tracker.core.base.files import LARGEST_INPUT, decode
from tracker.core.base.language import _, ngettext
from tracker.core.base.values import check_bounds
from tracker.core.commands import verbs
from tracker.core.commands.parser import LONGEST_COMMAND
from tracker.core.library.encounters import load_encounter
from tracker.core.library.library import Library
from tracker.core.session.recovery import recover_save
from tracker.core.session.session import Session
from tracker.core.shell.arguments import (
    Subparsers,
    add_fight_argument,
    add_json_option,
    add_seat_option,
    add_subcommand,
    open_fight,
    read_fight,
)
from tracker.core.shell.fight_json import fight_data, record_data, view_data
from tracker.core.shell.fight_summary import summary, view_summary
from tracker.core.shell.output import say, say_lines, warn
from tracker.core.text.gm_log import LogEntry
from tracker.core.text.odds import odds_sentence, unconfirmed_sentence
from tracker.features.campaign.booking import unbooked_fight


def add_subcommands(subparsers: Subparsers) -> None:
    parser = add_subcommand(subparsers, "new", new, _("write a new save"))
    add_fight_argument(parser)
    parser.add_argument(
        "--from", dest="encounter", metavar=_("ENCOUNTER"), help=_("an encounter's file or name")
    )
    parser.add_argument("--rules", default="", metavar=_("RULESET"), help=_("a ruleset's name or file"))
    parser.add_argument("--tables", default="", metavar=_("DIR"), help=_("a folder of tables"))
    parser.add_argument("--seed", type=int, metavar="N", help=_("make the tracker's dice repeatable"))

    parser = add_subcommand(
        subparsers, "do", do, _("run commands, one per argument or per line of standard input")
    )
    add_fight_argument(parser)
    parser.add_argument("commands", nargs="*", metavar=_("COMMAND"))
    add_json_option(parser)
    add_seat_option(parser)

    parser = add_subcommand(subparsers, "show", show, _("print the state of a fight"))
    add_fight_argument(parser)
    add_json_option(parser)
    add_seat_option(parser)
    parser.add_argument("--at", type=int, metavar="N", help=_("the state after record N"))

    parser = add_subcommand(subparsers, "odds", odds, _("print an attack's exact chances"))
    add_fight_argument(parser)
    parser.add_argument("command", metavar="'attack ...'")
    add_json_option(parser)

    parser = add_subcommand(subparsers, "branch", branch, _("start a new fight from a moment of an old one"))
    add_fight_argument(parser)
    parser.add_argument("new", nargs="?", metavar=_("NEW"), help=_("the new fight's name or path"))
    parser.add_argument("--at", type=int, required=True, metavar="N", help=_("the state after record N"))

    parser = add_subcommand(subparsers, "recover", recover, _("copy a damaged save up to the damage"))
    add_fight_argument(parser)
    parser.add_argument("copy", nargs="?", metavar=_("COPY"))


def new(arguments: Namespace, library: Library) -> None:
    if arguments.seed is not None:
        check_bounds(arguments.seed, -(2**63), 2**63 - 1)  # the range of TOML's integers
    path = library.save_path(arguments.fight)
    library = library.of_save(path)
    source = library.find_encounter(arguments.encounter) if arguments.encounter else None
    with _printing_notices(library.notices):
        encounter = load_encounter(source, library, arguments.rules, arguments.tables)
    for notice in Session.create(path, encounter, library, arguments.seed).notices():
        warn(notice)
    if (ended := unbooked_fight(library)) and ended.path:
        command = shlex.join(["overroll", "carry", str(ended.path)])
        warn(_("The last fight is over, but not booked. Book it with: {command}", command=command))
    say_lines(path)


def do(arguments: Namespace, library: Library) -> None:
    session = open_fight(arguments.fight, library, arguments.seat)
    apply = _apply_as_gm if session.is_gm else _apply_as_player
    for number, line in enumerate(arguments.commands or _input_lines(), 1):
        try:
            say(apply(session, line, as_json=arguments.json))
        except Refusal as refusal:
            raise Refusal(_explain_stop(refusal, line, number, arguments)) from None


def _apply_as_gm(session: Session, line: str, *, as_json: bool) -> str:
    with _printing_notices(session.notices):
        record = session.apply(line)
    if as_json:
        return json.dumps(record_data(session.history, record))
    return _format_entry(session.describe(record))


def _apply_as_player(session: Session, line: str, *, as_json: bool) -> str:
    record = session.apply(line)
    entry = session.describe(record)
    if as_json:
        return json.dumps({"n": entry.n, "kind": record.event.kind, "text": entry.sentences})
    return _format_entry(entry)


def _format_entry(entry: LogEntry) -> str:
    return f"{entry.n:>3} " + "\n    ".join(entry.sentences)


@contextmanager
def _printing_notices(notices: Callable[[], list[str]]) -> Iterator[None]:
    """Print the notices after the block, even if it is refused. Skip those that the refusal repeats."""
    refusal_text = ""
    try:
        yield
    except Refusal as refusal:
        refusal_text = str(refusal)
        raise
    finally:
        for notice in notices():
            if notice not in refusal_text:
                warn(notice)


def _explain_stop(refusal: Refusal, line: str, number: int, arguments: Namespace) -> str:
    """Return the message for a refused command of `do`: where it stopped, why, and what may help."""
    sentences = []
    if number > 1:
        sentences.append(_("Stopped at command {n}, “{line}”:", n=number, line=excerpt(line)))
    sentences.append(str(refusal))
    if isinstance(refusal, Illegal) and arguments.seat is None:
        sentences.append(_force_advice())
    if isinstance(refusal, Invalid) and len(arguments.commands) > 1 and " " not in line:
        sentences.append(_("Put each command in quotes, as in: overroll do FIGHT 'next round'"))
    return " ".join(sentences)


def _force_advice() -> str:
    return _("The GM can overrule that with force=yes.")


def _input_lines() -> Iterator[str]:
    """Yield each command from standard input as soon as it comes, so that a script can await its answer."""
    if sys.stdin is None or sys.stdin.isatty():
        raise Invalid(_("Give a command, as in: overroll do FIGHT next"))
    while data := sys.stdin.buffer.readline(LARGEST_INPUT):
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # its line ends are two bytes
            data += sys.stdin.buffer.read(LARGEST_INPUT - len(data))
        if len(data) == LARGEST_INPUT:
            raise Invalid(_("A command can have at most {limit} characters.", limit=LONGEST_COMMAND))
        for line in map(str.strip, decode(data).split("\n")):
            if line and not line.startswith("#"):
                yield line


def show(arguments: Namespace, library: Library) -> None:
    session = read_fight(arguments.fight, library, arguments.seat)
    view = session.view(arguments.at)
    if arguments.json:
        say(json.dumps(fight_data(view.fight) if session.is_gm else view_data(view)))
    else:
        say("\n".join(summary(view.fight) if session.is_gm else view_summary(view)))


def odds(arguments: Namespace, library: Library) -> None:
    session = read_fight(arguments.fight, library)
    try:
        by_target = session.odds_by_target(arguments.command)
    except Illegal as refusal:
        raise Illegal(f"{refusal} {_force_advice()}") from None
    known = {name: chances for name, chances in by_target.items() if chances}
    if len(known) < len(by_target):
        advice = _("They need an attack table and critical tables that the tracker has in full.")
        raise Invalid(f"{odds_sentence(None)} {advice}")
    first, unconfirmed = next(iter(known.values())), session.odds_are_unconfirmed(arguments.command)
    if arguments.json:
        each = [{"target": name, **chances._asdict()} for name, chances in known.items()]
        is_spell = session.parse(arguments.command).verb is verbs.CAST
        further = ({"targets": each} if is_spell else {}) | ({"unconfirmed": True} if unconfirmed else {})
        say(json.dumps(first._asdict() | further))
    elif len(known) == 1:
        say(odds_sentence(first))
    else:
        say("\n".join(f"{name}: {odds_sentence(chances)}" for name, chances in known.items()))
    if unconfirmed and not arguments.json:
        say(unconfirmed_sentence())


def branch(arguments: Namespace, library: Library) -> None:
    session = read_fight(arguments.fight, library)
    path = session.library.save_path(arguments.new) if arguments.new else None
    say_lines(session.branch(arguments.at, path))


def recover(arguments: Namespace, library: Library) -> None:
    path = library.find_save(arguments.fight)
    copy = library.of_save(path).save_path(arguments.copy) if arguments.copy else None
    recovery = recover_save(path, library, copy)
    if not recovery.was_damaged:
        say_lines(_("{path} is not damaged, so the copy is whole.", path=path))
    say_lines(
        ngettext("{n} record is in {path}", "{n} records are in {path}", recovery.records, path=recovery.path)
    )
