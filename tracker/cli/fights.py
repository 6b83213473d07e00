"""`new`, `do`, `show`, `branch` and `recover`."""

import codecs
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from tracker.base.errors import FileFault, Invalid, Refusal, excerpt
from tracker.base.files import LARGEST_INPUT, decode
from tracker.base.language import _, ngettext
from tracker.base.strings import printable
from tracker.base.values import within
from tracker.cli.notices import mention_torn, with_force_advice
from tracker.cli.output import complain, say
from tracker.commands.parser import LONGEST_COMMAND
from tracker.commands.verbs import parse_command
from tracker.fight.views import view_of
from tracker.library.library import Library
from tracker.reports.data import fight_data, record_data, view_data
from tracker.reports.summary import summary, view_summary
from tracker.session.branching import branch_off
from tracker.session.guests import guest_path, guest_session, hiding_file_errors
from tracker.session.session import Session
from tracker.store import save
from tracker.store.save import Save
from tracker.text.player_log import PlayerLog
from tracker.text.records import describe_record


def new(arguments: Namespace, library: Library) -> None:
    from tracker.library.encounters import load_encounter, opening_of

    if arguments.seed is not None:
        within(arguments.seed, -(2**63), 2**63 - 1)
    source = library.find_encounter(arguments.encounter) if arguments.encounter else None
    with _telling(library.notices):
        encounter = load_encounter(source, library, arguments.rules, arguments.tables)
    path = library.save_path(arguments.fight)
    save.create(path, opening_of(encounter, arguments.seed), shared=library.settings.shared)
    say(printable(str(path)))


def do(arguments: Namespace, library: Library) -> None:
    carry_out = (_as_gm if arguments.seat is None else _as_player)(arguments, library)
    for done, line in enumerate(arguments.commands or _input_lines()):
        try:
            told = carry_out(line)
        except Refusal as refusal:
            raise Refusal(_explained(refusal, line, done, arguments)) from None
        say(told)


def _as_gm(arguments: Namespace, library: Library) -> Callable[[str], str]:
    session = Session(library.find_save(arguments.fight), library)

    def carry_out(line: str) -> str:
        with _telling(session.notices):
            record = session.do(parse_command(line))
        if arguments.json:
            return json.dumps(record_data(session.history, record))
        return _numbered(record.n, describe_record(session.history, record))

    return carry_out


def _as_player(arguments: Namespace, library: Library) -> Callable[[str], str]:
    from tracker.engine.players import parse_for_player  # `show` never needs the rules

    session = guest_session(guest_path(library, arguments.fight), library, arguments.seat)
    account = PlayerLog(session.history, session.seat)

    def carry_out(line: str) -> str:
        nonlocal account
        with hiding_file_errors():
            record = session.do(parse_for_player(line))
        if account.history is not session.history:
            account = PlayerLog(session.history, session.seat)
        account.follow()
        n, sentences, _tone = account.told[record.n]
        data = {"n": n, "kind": record.event.kind, "text": sentences}
        return json.dumps(data) if arguments.json else _numbered(n, sentences)

    return carry_out


def _numbered(n: int, sentences: Sequence[str]) -> str:
    return f"{n:>3} " + "\n    ".join(sentences)


@contextmanager
def _telling(notices: Callable[[], list[str]]) -> Iterator[None]:
    """After a refusal too, but not those that it holds itself."""
    refused = ""
    try:
        yield
    except Refusal as refusal:
        refused = str(refusal)
        raise
    finally:
        for notice in notices():
            if notice not in refused:
                complain(notice)


def _explained(refusal: Refusal, line: str, done: int, arguments: Namespace) -> str:
    sentences = [with_force_advice(refusal) if arguments.seat is None else str(refusal)]
    if isinstance(refusal, Invalid) and len(arguments.commands) > 1 and " " not in line:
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
    mention_torn(session.save)
    fight = session.fight if arguments.at is None else session.history.at(arguments.at)
    say(json.dumps(fight_data(fight)) if arguments.json else "\n".join(summary(fight)))
    return None


def _show_to_player(arguments: Namespace, library: Library) -> None:
    session = guest_session(guest_path(library, arguments.fight), library, arguments.seat)
    fight = (
        session.fight if arguments.at is None else PlayerLog(session.history, session.seat).at(arguments.at)
    )
    view = view_of(fight, session.seat)
    say(json.dumps(view_data(view)) if arguments.json else "\n".join(view_summary(view)))


def branch(arguments: Namespace, library: Library) -> None:
    source = Save(library.find_save(arguments.fight))
    mention_torn(source)
    path = library.save_path(arguments.new) if arguments.new else None
    say(printable(str(branch_off(source, arguments.at, library, path))))


def recover(arguments: Namespace, library: Library) -> None:
    path = library.find_save(arguments.fight)
    copy = library.save_path(arguments.copy) if arguments.copy else library.recovery_path(path)
    kept = save.recover(path, copy)
    with suppress(FileFault):
        if not Save(path).torn:
            say(printable(_("{path} is not damaged, so the copy is whole.", path=path)))
    say(printable(ngettext("{n} record is in {path}", "{n} records are in {path}", kept, path=copy)))
