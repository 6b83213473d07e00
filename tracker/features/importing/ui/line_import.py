"""Reading a combatant from a typed line, and asking what a word in a line or a heading means."""

import re
from collections.abc import Callable
from functools import partial

from textual.widgets import Input

from tracker.core.base.errors import Refusal, excerpt
from tracker.core.base.language import _
from tracker.core.fight.state import Setup
from tracker.core.library.library import Library
from tracker.core.tables.weapon_names import weapon_label
from tracker.core.text.descriptions import arms_in_brief, sheet_in_brief
from tracker.features.importing.combatants.answers import Question, meanings
from tracker.features.importing.combatants.importer import CombatantImport, give_answers
from tracker.features.importing.combatants.weapon_codes import IGNORE
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.sheets.recruiter import Recruiter


def line_choices(recruiter: Recruiter, line: str) -> list[Choice]:
    """Return what the line comes to so far, and what is amiss. Choosing any of it takes the line."""
    library = recruiter.overroll.library

    def take() -> None:
        reading = CombatantImport(line, library, recruiter.setup)
        if reading.required:
            recruiter.app.push_screen(meaning_picker(reading.required[0], library, recruiter.setup, go_on))
        else:
            entry = reading.only_entry()
            recruiter.close()
            recruiter.describe(line, entry)

    def go_on(bare_obs: dict[str, str]) -> None:
        """The weapon for a bare OB is written into the line, since the library does not remember it."""
        for word, table in bare_obs.items():
            heading = rf"\b{re.escape(word)}(?![^\W\d]):?"
            old, new = (rf"{heading} ?[-+]?[0-9]*", "") if table == IGNORE else (heading, weapon_label(table))
            recruiter.query_one(Input).value = re.sub(old, new, line, count=1)
        recruiter.show_choices()

    return [Choice(text, take) for text in _line_in_words(line, library, recruiter.setup)]


def _line_in_words(line: str, library: Library, setup: Setup) -> list[str]:
    try:
        reading = CombatantImport(line, library, setup)
    except Refusal as refusal:
        return [f"✗ {refusal}"]
    unknown = [_("“{value}” is unknown here.", value=excerpt(question.word)) for question in reading.required]
    return [
        *(f"{entry.sheet.name}: {sheet_in_brief(entry.sheet)}" for entry in reading.entries),
        *(f"  {arms_in_brief(entry.sheet)}" for entry in reading.entries),
        *(f"✗ {mistake}" for mistake in reading.mistakes),
        *(f"! {warning}" for warning in (*unknown, *reading.warnings())),
    ]


def meaning_picker(
    question: Question, library: Library, setup: Setup, then: Callable[[dict[str, str]], object]
) -> Picker:
    """Return the list of answers, the likeliest first. `then` gets what `give_answers` returns."""

    def answer(meant: str) -> None:
        then(give_answers(library, {(question.topic, question.word): meant}, setup))

    labels = meanings(question.topic, question.word, list(library.tables(setup).attack_names()))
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
