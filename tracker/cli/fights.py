"""`new`, `do`, `show` and `recover`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from tracker.base.errors import Illegal, Invalid
from tracker.base.files import decode, unused_path
from tracker.base.language import _, ngettext
from tracker.base.values import within
from tracker.fight.commands import LONGEST_COMMAND
from tracker.fight.verbs import parse_command
from tracker.reports.data import fight_data, record_data
from tracker.reports.summary import summary
from tracker.store import save
from tracker.store.library import Library
from tracker.store.session import Session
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
    session = Session(library.find_save(arguments.fight), library)
    for line in arguments.commands or _input_lines():
        try:
            record = session.do(parse_command(line))
        except Illegal as refusal:
            raise Illegal(f"{refusal} {_('The GM can overrule that with force=yes.')}") from None
        finally:
            for notice in session.notices():
                print(notice, file=sys.stderr)
        if arguments.json:
            print(json.dumps(record_data(session.history, record)), flush=True)
        else:
            print(f"{record.n:>3}", "\n    ".join(tell(session.history, record)), flush=True)


def _input_lines() -> Iterator[str]:
    if sys.stdin is None or sys.stdin.isatty():
        raise Invalid(_("Give a command, as in: overroll do FIGHT next"))
    while data := sys.stdin.buffer.readline(4 * LONGEST_COMMAND + 4):
        if (line := decode(data).strip()) and not line.startswith("#"):
            yield line


def show(arguments: Namespace, library: Library) -> None:
    session = Session(library.find_save(arguments.fight), library)
    if session.save.torn:
        print(_("The save ends in an unfinished record, which is left out."), file=sys.stderr)
    fight = session.fight if arguments.at is None else session.history.at(arguments.at)
    print(json.dumps(fight_data(fight)) if arguments.json else "\n".join(summary(fight)))


def recover(arguments: Namespace, library: Library) -> None:
    path: Path = library.find_save(arguments.fight)
    beside = unused_path(path.with_stem(f"{path.stem}-recovered"))
    copy = library.save_path(arguments.copy) if arguments.copy else beside
    kept = save.recover(path, copy)
    print(ngettext("{n} record is in {path}", "{n} records are in {path}", kept, path=copy))
