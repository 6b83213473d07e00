"""Whose dice are real and whom the tracker plays, asked as questions about the party and the foes."""

from tracker.core.base.errors import Invalid, Mistake
from tracker.core.base.language import N_, _
from tracker.core.library.habits import Habits
from tracker.ui.modals.form import Field, Form, switch

# For each of the habits, its question and a note.
_QUESTIONS = {
    "party_own_dice": (N_("Do the players roll?"), N_("Yes: the tracker never rolls for a player")),
    "foes_own_dice": (N_("Do you roll for the foes?"), N_("Yes: the tracker asks for each of their dice")),
    "party_auto": (N_("Does the party play itself?"), N_("Yes: the tracker declares for them")),
    "foes_auto": (N_("Do the foes play themselves?"), N_("Yes: the tracker declares for them")),
}


def side_questions(habits: Habits) -> list[Field]:
    return [
        switch(name, _(question), getattr(habits, name), note=_(note))
        for name, (question, note) in _QUESTIONS.items()
    ]


def changed_answers(form: Form) -> dict[str, bool]:
    """Return the answers that were changed, by the names of their habits."""
    changed = {name: text for name, text in form.changed.items() if name in _QUESTIONS}
    for name, text in changed.items():
        if text not in ("yes", "no", ""):
            raise Invalid(Mistake(_("Answer yes or no."), path=(name,)))
    return {name: text == "yes" for name, text in changed.items()}
