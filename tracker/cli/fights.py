"""`new`, `do`, `show` and `recover`."""

import codecs
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from tracker.base.errors import Illegal, Invalid, Refusal, excerpt
from tracker.base.files import LARGEST_INPUT, decode, unused_path
from tracker.base.language import _, ngettext
from tracker.base.values import within
from tracker.cli.output import say
from tracker.fight.commands import LONGEST_COMMAND
from tracker.fight.verbs import parse_command
from tracker.fight.views import view_of
from tracker.reports.data import fight_data, record_data, view_data
from tracker.reports.summary import summary, view_summary
from tracker.store import save
from tracker.store.branching import branch_off
from tracker.store.library import Library
from tracker.store.save import Save
from tracker.store.seating import discreetly, guest_path, guest_session
from tracker.store.session import Session
from tracker.text.account import Account
from tracker.text.log import tell


def new(arguments: Namespace, library: Library) -> None:
    from tracker.store.encounters import load_encounter, opening_of

    if arguments.seed is not None:
        within(arguments.seed, -(2**63), 2**63 - 1)
    source = library.find_encounter(arguments.encounter) if arguments.encounter else None
    encounter = load_encounter(source, library, arguments.rules, arguments.tables)
    path = library.save_path(arguments.fight)
    save.create(path, opening_of(encounter, arguments.seed), shared=library.settings.shared)
    print(path)


def do(arguments: Namespace, library: Library) -> None:
    if arguments.seat is not None:
        return _do_as_player(arguments, library)
    session = Session(library.find_save(arguments.fight), library)
    for done, line in enumerate(arguments.commands or _input_lines()):
        try:
            record = session.do(parse_command(line))
        except Refusal as refusal:
            raise Refusal(_explained(refusal, line, done, arguments.commands)) from None
        finally:
            for notice in session.notices():
                print(notice, file=sys.stderr)
        if arguments.json:
            say(json.dumps(record_data(session.history, record)))
        else:
            say(f"{record.n:>3} " + "\n    ".join(tell(session.history, record)))
    return None


def _do_as_player(arguments: Namespace, library: Library) -> None:
    from tracker.fight.players import parse_for_player  # `show` never needs the rules

    session = guest_session(guest_path(library, arguments.fight), library, arguments.seat)
    account = Account(session.history, session.seat)
    for line in arguments.commands or _input_lines():
        with discreetly():
            record = session.do(parse_for_player(line))
        if account.history is not session.history:
            account = Account(session.history, session.seat)
        account.follow()
        n, sentences, _tone = account.told[record.n]
        data = {"n": n, "kind": record.event.kind, "text": sentences}
        say(json.dumps(data) if arguments.json else f"{n:>3} " + "\n    ".join(sentences))


def _explained(refusal: Refusal, line: str, done: int, commands: list[str]) -> str:
    sentences = [str(refusal)]
    if isinstance(refusal, Illegal):
        sentences.append(_("The GM can overrule that with force=yes."))
    elif isinstance(refusal, Invalid) and len(commands) > 1 and " " not in line:
        sentences.append(_("Put each command in quotes, as in: overroll do FIGHT 'next round'"))
    if done:
        sentences.insert(0, _("Stopped at command {n}, “{line}”:", n=done + 1, line=excerpt(line)))
    return " ".join(sentences)


def _input_lines() -> Iterator[str]:
    """Each line as soon as it comes, so that a script can wait for its answer."""
    if sys.stdin is None or sys.stdin.isatty():
        raise Invalid(_("Give a command, as in: overroll do FIGHT next"))
    while data := sys.stdin.buffer.readline(LARGEST_INPUT):
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # its line ends are two bytes
            data += sys.stdin.buffer.read(LARGEST_INPUT - len(data))
        if len(data) == LARGEST_INPUT:
            raise Invalid(_("A command has at most {limit} letters.", limit=LONGEST_COMMAND))
        lines = (each.strip() for each in decode(data).split("\n"))
        yield from (each for each in lines if each and not each.startswith("#"))


def show(arguments: Namespace, library: Library) -> None:
    if arguments.seat is not None:
        return _show_to_player(arguments, library)
    session = Session(library.find_save(arguments.fight), library)
    if session.save.torn:
        print(_("The save ends in an unfinished record, which is left out."), file=sys.stderr)
    fight = session.fight if arguments.at is None else session.history.at(arguments.at)
    print(json.dumps(fight_data(fight)) if arguments.json else "\n".join(summary(fight)))
    return None


def _show_to_player(arguments: Namespace, library: Library) -> None:
    session = guest_session(guest_path(library, arguments.fight), library, arguments.seat)
    fight = session.fight if arguments.at is None else Account(session.history, session.seat).at(arguments.at)
    view = view_of(fight, session.seat)
    print(json.dumps(view_data(view)) if arguments.json else "\n".join(view_summary(view)))


def branch(arguments: Namespace, library: Library) -> None:
    source = Save(library.find_save(arguments.fight))
    print(
        branch_off(source, arguments.at, library, library.save_path(arguments.new) if arguments.new else None)
    )


def recover(arguments: Namespace, library: Library) -> None:
    path: Path = library.find_save(arguments.fight)
    beside = unused_path(path.with_stem(f"{path.stem}-recovered"))
    copy = library.save_path(arguments.copy) if arguments.copy else beside
    kept = save.recover(path, copy)
    print(ngettext("{n} record is in {path}", "{n} records are in {path}", kept, path=copy))
