"""Settling, from within the resolver, a critical whose words the tracker may not have understood."""

from typing import NamedTuple

from tracker.core.fight.events import Critical, criticals_of
from tracker.core.rules.wounds import Wound
from tracker.core.session.resolver.resolution import Resolution
from tracker.core.tables.managing.confirming import set_confirmed, settle
from tracker.core.tables.model import Entry


class Doubted(NamedTuple):
    """A critical, with its entry as the table has it now, which subduing has not softened."""

    critical: Critical
    entry: Entry


class _Answer(NamedTuple):
    table: str
    before: Entry
    after: Entry
    was_confirmed: bool
    steps: int  # how many steps the resolver could go back then


class Doubts:
    """The GM's answers about doubtful criticals. Each goes into its table at once, and can be taken back."""

    def __init__(self) -> None:
        self._answers: list[_Answer] = []

    def current(self, resolution: Resolution) -> Doubted | None:
        """Return the first unconfirmed critical of a finished result, or else the one last answered."""
        if resolution.record is None:
            return None
        tables = resolution.session.library.tables(resolution.before.setup)
        doubted = [
            Doubted(critical, entry)
            for _who, critical in criticals_of(resolution.record.event)
            if critical.source == "table"
            and (table := tables.critical(critical.table, builtin=False))
            and (entry := table.entry(critical.line, critical.column))
        ]
        unconfirmed = (
            doubt
            for doubt in doubted
            if doubt.critical.unconfirmed and tables.doubt(doubt.critical.table, doubt.entry)
        )
        answered = (doubt for doubt in doubted if self._answers and doubt.entry == self._answers[-1].after)
        return next(unconfirmed, None) or next(answered, None)

    def answer(self, resolution: Resolution, doubted: Doubted, wound: Wound, steps: int) -> None:
        tables, name = resolution.session.library.tables(resolution.before.setup), doubted.critical.table
        was_confirmed = not tables.doubt(name, doubted.entry)
        self._answers.append(
            _Answer(name, doubted.entry, settle(tables, name, doubted.entry, wound), was_confirmed, steps)
        )

    def is_last_step(self, steps: int) -> bool:
        return bool(self._answers) and self._answers[-1].steps == steps

    def take_back(self, resolution: Resolution) -> None:
        tables, last = resolution.session.library.tables(resolution.before.setup), self._answers[-1]
        settle(tables, last.table, last.after, last.before.wound)
        set_confirmed(tables, last.table, [last.before], confirmed=last.was_confirmed)
        self._answers.pop()
