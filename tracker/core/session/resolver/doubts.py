"""Correcting a critical from within the resolver, so that the group's table remembers it."""

from typing import NamedTuple

from tracker.core.fight.events import Critical, criticals_of
from tracker.core.session.resolver.resolution import Resolution
from tracker.core.tables.cases import each_case
from tracker.core.tables.managing.confirming import replace_entry, set_confirmed, settle
from tracker.core.tables.model import Entry
from tracker.core.tables.table_set import TableSet


class ReadCritical(NamedTuple):
    """One critical of a finished result. `place` is its index among the result's criticals.

    If it is `stored` in one of the group's tables, `entry` is what that table has now, even if subduing has
    softened the critical.
    """

    place: int
    critical: Critical
    entry: Entry
    stored: bool
    unconfirmed: bool


class _Answer(NamedTuple):
    read: ReadCritical
    after: Entry
    steps: int  # how many steps the resolver could go back then


def read_criticals(resolution: Resolution) -> list[ReadCritical]:
    tables, found = _tables(resolution), list[ReadCritical]()
    for _who, critical in criticals_of(resolution.record.event) if resolution.record else ():
        table = tables.critical(critical.table, builtin=False) if critical.source == "table" else None
        own = table.entry(critical.line, critical.column) if table else None
        if entry := own or critical.entry:
            doubt = critical.unconfirmed and tables.doubt(critical.table, entry, critical.case)
            found.append(ReadCritical(len(found), critical, entry, own is not None, bool(own and doubt)))
    return found


class Corrections:
    """The GM's answers about criticals. Each goes into its table at once, and can be taken back."""

    def __init__(self) -> None:
        self._answers: list[_Answer] = []

    def is_latest(self, read: ReadCritical) -> bool:
        return bool(self._answers) and read.entry == self._answers[-1].after

    def answer(self, resolution: Resolution, read: ReadCritical, entry: Entry, steps: int) -> None:
        settle(_tables(resolution), read.critical.table, read.entry, entry, read.critical.case)
        self._answers.append(_Answer(read, entry, steps))

    def is_last_step(self, steps: int) -> bool:
        return bool(self._answers) and self._answers[-1].steps == steps

    def take_back(self, resolution: Resolution) -> None:
        tables, (read, after, _steps) = _tables(resolution), self._answers[-1]
        replace_entry(tables, read.critical.table, after, read.entry)
        if read.unconfirmed:
            case = each_case(read.entry).get(read.critical.case, read.entry)
            set_confirmed(tables, read.critical.table, [case], confirmed=False)
        self._answers.pop()


def _tables(resolution: Resolution) -> TableSet:
    return resolution.session.library.tables(resolution.before.setup)
