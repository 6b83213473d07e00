"""Asking what a heading or a weapon's code means."""

from collections.abc import Callable
from functools import partial

from tracker.core.base.errors import excerpt
from tracker.core.base.language import _
from tracker.core.fight.state import Setup
from tracker.core.library.library import Library
from tracker.features.importing.combatants.answers import Question, meanings
from tracker.features.importing.combatants.importer import give_answers
from tracker.ui.modals.picker import Choice, Picker


def meaning_picker(question: Question, library: Library, setup: Setup, then: Callable[[], object]) -> Picker:
    """Return the list of answers, the likeliest first. The library remembers the chosen one."""

    def answer(meant: str) -> None:
        give_answers(library, {(question.topic, question.word): meant}, setup)
        then()

    labels = meanings(question.topic, list(library.tables(setup).attack_names()))
    likeliest_first = sorted(labels, key=lambda meant: meant != (question.answer or question.suggestion))
    intro = (
        _("As in “{text}”")
        if question.is_for_one_import
        else _("As in “{text}”. The answer holds for later imports too.")
    )
    return Picker(
        _("What does “{word}” mean?", word=excerpt(question.word)),
        [Choice(labels[meant], partial(answer, meant)) for meant in likeliest_first],
        intro=intro.format(text=excerpt(question.example)),
    )
