"""Putting the mistakes and notes on a table into words, with each that repeats told once."""

import re
from collections.abc import Callable, Iterable

from tracker.core.base.errors import listing
from tracker.core.base.language import ngettext
from tracker.core.tables.formats.sheets import Problem
from tracker.features.importing.formats.raw_table import RawTable

_QUOTED = re.compile("[“„][^”“]*[”“]")
_FIGURES = re.compile(r" ?\S*[0-9]\S*")


def tell_mistakes(raw: RawTable, problems: Iterable[Problem]) -> list[str]:
    """Return a line for each kind of mistake, whatever text it quotes."""
    return _told_once(raw, problems, lambda message: _FIGURES.sub("", _QUOTED.sub("", message)))


def tell_notes(raw: RawTable) -> list[str]:
    """Return a line for each kind of note. Each text that was interpreted has its own, to be checked."""
    return _told_once(raw, raw.notes, lambda note: note if _QUOTED.search(note) else _FIGURES.sub("", note))


def _told_once(raw: RawTable, problems: Iterable[Problem], kind_of: Callable[[str], str]) -> list[str]:
    kinds: dict[str, list[Problem]] = {}
    for problem in sorted(problems):
        kinds.setdefault(kind_of(problem.message), []).append(problem)
    return [
        " ".join([raw.message_for(first), *_repeats(raw, first, rest)]) for first, *rest in kinds.values()
    ]


def _repeats(raw: RawTable, first: Problem, rest: list[Problem]) -> list[str]:
    """Return a sentence on where the same comes up again. Places that quote another text go first."""
    if not (rest := [problem for problem in rest if problem.row]):
        return []
    quoted, new, again = {_quote(first)}, [], []
    for problem in rest:
        if (quote := _quote(problem)) in quoted:
            again.append(raw.address_of(problem))
        else:
            quoted.add(quote)
            new.append(f"{raw.address_of(problem)} {quote}")
    return [
        ngettext(
            "Likewise in {n} more cell: {places}",
            "Likewise in {n} more cells: {places}",
            len(rest),
            places=listing([*new, *again]),
        )
    ]


def _quote(problem: Problem) -> str:
    match = _QUOTED.search(problem.message)
    return match[0] if match else ""
