"""What a command line says of headings and weapon codes, with the options that answer for them."""

import shlex
from collections.abc import Iterator

from tracker.core.base.errors import excerpt, listing
from tracker.core.base.language import _
from tracker.core.tables.weapon_names import weapon_label
from tracker.features.importing.combatants.answers import Question
from tracker.features.importing.combatants.weapon_codes import IGNORE


def as_refusal(question: Question) -> str:
    word = excerpt(question.word)
    if question.topic == "column":
        sentence = _(
            "“{text}” is not a known heading. Did you mean “{word}”?", text=word, word=question.suggestion
        )
        return sentence + " " + _("Answer with {option}, or with “ignore”.", option=_option(question))
    if question.topic == "armour":
        return _(
            "“{word}” is a kind of armour. Give its AT with {option}.", word=word, option=_option(question)
        )
    if question.is_for_one_import:
        sentence = _("An OB under “{heading}” names no weapon. Name it with {option}, or answer “ignore”.")
        return sentence.format(heading=word, option=_option(question))
    return _(
        "The weapon “{word}” in “{text}” is not known. Name its attack table with {option}, "
        "or answer “book” or “ignore”.",
        word=word,
        text=excerpt(question.example),
        option=_option(question),
    )


def on_undecided_shields(names: list[str]) -> str:
    return _(
        "Does the DB of {names} include the shield? Import with --shield-in-db or --no-shield-in-db.",
        names=listing(names),
    )


def on_shields_taken_out(names: list[str]) -> Iterator[str]:
    if names:
        yield _(
            "The shield is taken out of the DB of {names}, since a fight adds it. "
            "--no-shield-in-db changes that.",
            names=listing(names),
        )


def on_questions(questions: list[Question], *, details: bool) -> Iterator[str]:
    join = ", ".join if details else listing
    for topic, sentence in (
        ("column", _("These columns are left out: {names}. To use one, give {option}.")),
        (
            "weapon",
            _("These are left to the book or to the notes: {names}. For an attack table, give {option}."),
        ),
    ):
        if unknown := [one for one in questions if one.topic == topic and not one.answer]:
            yield sentence.format(
                names=join([excerpt(one.word) for one in unknown]), option=_option(unknown[0])
            )
    for topic, sentence in (
        ("column", _("Columns are read like this: {meanings}. --column changes that.")),
        ("weapon", _("Weapons use these attack tables: {meanings}. --weapon changes that.")),
        ("armour", _("Kinds of armour have these ATs: {meanings}. --armour changes that.")),
    ):
        answered = [question for question in questions if question.topic == topic and question.answer]
        if answered:
            yield sentence.format(meanings=join([_meaning(one) for one in answered]))


def _option(question: Question) -> str:
    placeholder = {"column": _("KEY"), "weapon": _("TABLE"), "armour": _("AT")}[question.topic]
    return (
        f"--{question.topic} {shlex.quote(f'{excerpt(question.word)}={question.suggestion or placeholder}')}"
    )


def _meaning(question: Question) -> str:
    is_table = question.topic == "weapon" and question.answer != IGNORE
    return f"{excerpt(question.word)} = {weapon_label(question.answer) if is_table else question.answer}"
