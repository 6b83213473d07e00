"""What headings and codes are taken for, and the GM's answers about them, which the library remembers."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, NamedTuple

import tomli_w
from attrs import asdict, evolve, field, frozen

from tracker.core.base.errors import Invalid, excerpt, hint
from tracker.core.base.files import is_file, read_text, write_atomically
from tracker.core.base.language import N_, _
from tracker.core.base.strings import bare
from tracker.core.commands import options
from tracker.core.fight.conversion import parse_keys, structure
from tracker.core.fight.sheet import BOOK
from tracker.core.tables.weapon_names import weapon_label, with_labels
from tracker.features.importing.combatants.cell_values import ARMOURS
from tracker.features.importing.combatants.columns import (
    FIGURES,
    Column,
    column_of,
    figure_in,
    nearest_heading,
)
from tracker.features.importing.combatants.weapon_codes import IGNORE, Meaning, WeaponCodes, answer_key

Topic = Literal["column", "weapon", "armour"]
Given = Mapping[tuple[Topic, str], str]  # answers, by their topic and word

_LONGEST_FIGURE = 12
_AT_AND_DB = (Column("at"), Column("db"))
_COLUMN_LABELS = {
    IGNORE: N_("Left out"),
    "notes": N_("Notes"),
    "name": N_("Name"),
    "melee_ob": N_("Melee OB"),
    "missile_ob": N_("Missile OB"),
    "weapon": N_("Weapon"),
    "ob": N_("OB"),
    "table": N_("Attack table"),
    "at_db": N_("AT and DB"),
    "spells": N_("Spells"),
    "herbs": N_("Herbs"),
}


class Question(NamedTuple):
    """A heading or a code that the GM can give a meaning, or another one.

    `answer` is what it is taken for now, if anything. With `required`, nobody comes in without one.
    """

    topic: Topic
    word: str
    example: str
    answer: str = ""
    suggestion: str = ""
    required: bool = False

    @property
    def is_for_one_import(self) -> bool:
        """Whether it is about a heading such as `Melee OB`, under which another file has another weapon."""
        return self.topic == "weapon" and bool(column_of(self.word))

    @property
    def is_open_code(self) -> bool:
        return self.topic != "column" and not self.answer


@frozen
class Answers:
    columns: Mapping[str, str] = field(factory=dict)
    weapons: Mapping[str, str] = field(factory=dict)
    armours: Mapping[str, str] = field(factory=dict)


def load_answers(path: Path) -> Answers:
    """Leave out the answers for bare OBs that earlier releases stored, since each was for one import."""
    answers = structure(parse_keys(read_text(path), path), Answers, path) if is_file(path) else Answers()
    weapons = {word: table for word, table in answers.weapons.items() if not column_of(word)}
    return evolve(answers, weapons=weapons)


def meanings(topic: Topic, word: str, tables: list[str]) -> dict[str, str]:
    """Return the possible answers, each with its words in the user's language."""
    if topic == "armour":
        return {str(at): f"{_('AT')} {at}" for at in ARMOURS.get(bare(word), ())}
    if topic == "column":
        own = {option.name: option.label for option in options.SHEET if option.name != "weapons"}
        return {key: _(label) for key, label in (_COLUMN_LABELS | own).items()}
    labels = {table: weapon_label(table) for table in tables}
    return labels | {BOOK: _("Look it up in the book"), IGNORE: _(_COLUMN_LABELS[IGNORE])}


def meaning_in_words(question: Question) -> str:
    """Return what a heading or a code is taken for."""
    return meanings(question.topic, question.word, [question.answer]).get(question.answer, question.answer)


def remember(path: Path, given: Given, tables: list[str]) -> dict[str, str]:
    """Store all of the answers, or refuse. An empty answer takes the earlier one back.

    Return the weapons for bare OBs, which are not stored.
    """
    old, for_one_import = load_answers(path), dict[str, str]()
    known = {"column": dict(old.columns), "weapon": dict(old.weapons), "armour": dict(old.armours)}
    for (topic, word), answer in given.items():
        key_of = answer_key if topic == "weapon" else bare
        kept = for_one_import if Question(topic, word, "").is_for_one_import else known[topic]
        for other in [other for other in kept if key_of(other) == key_of(word)]:
            del kept[other]
        if answer:
            kept[word] = _checked(topic, word, answer, tables)
    if (new := Answers(*known.values())) != old:
        data = {key: answers for key, answers in asdict(new).items() if answers}
        write_atomically(path, tomli_w.dumps(data).encode(), replace=True)
    return for_one_import


def _checked(topic: Topic, word: str, answer: str, tables: list[str]) -> str:
    if bare(answer) in (choices := list(meanings(topic, word, tables))):
        return bare(answer)
    if topic == "column" and column_of(answer):
        return answer
    if topic == "weapon" and (table := WeaponCodes(tables, {}).table_named(answer)):
        return table
    if topic == "weapon":
        choices = [BOOK, IGNORE, *with_labels(tables)]
    raise Invalid(_("“{value}” is unknown here.", value=excerpt(answer)) + " " + hint(answer, choices))


class Vocabulary:
    """It collects `questions` as it is asked: one for each word that does not speak for itself."""

    def __init__(self, tables: list[str], answers: Answers) -> None:
        self.codes = WeaponCodes(tables, answers.weapons)
        self._columns = {bare(heading): meant for heading, meant in answers.columns.items()}
        self._armours = {bare(code): at for code, at in answers.armours.items()}
        self._questions: dict[tuple[Topic, str], Question] = {}

    @property
    def questions(self) -> list[Question]:
        return list(self._questions.values())

    def answer_for(self, heading: str) -> str:
        return self._columns.get(bare(heading), "")

    def column(self, heading: str) -> Column | None:
        """Return what a heading means, by the GM's answer if there is one."""
        return column_of(self.answer_for(heading) or heading)

    def ask_about_column(self, heading: str, example: str, *, suggestion: str = "") -> None:
        """With a suggestion, the heading has to be answered."""
        answer = self.answer_for(heading)
        if answer != IGNORE and not column_of(answer):
            answer = ""
        question = Question("column", heading, example, answer, suggestion, bool(suggestion) and not answer)
        self._questions.setdefault(("column", bare(heading)), question)

    def unknown_column(self, heading: str, example: str, found: Collection[Column]) -> Column | None:
        """Ask about a heading, beside which the columns `found` are understood.

        One that may hold a missing figure has to be answered. One that repeats a figure goes to the notes.
        """
        figure = (
            figure_in(heading) if any(map(str.isdigit, example)) and len(example) < _LONGEST_FIGURE else ""
        )
        near = nearest_heading(heading) or figure
        meant, has = column_of(near), {*found, *(_AT_AND_DB if Column("at_db") in found else ())}
        if meant and (meant.weapon or meant.key in (*FIGURES, "name", "shield")) and meant not in has:
            self.ask_about_column(heading, example, suggestion=near if example else "")
        elif figure and not self.answer_for(heading):
            self._questions.setdefault(
                ("column", bare(heading)), Question("column", heading, example, "notes")
            )
            return Column("notes")
        else:
            self.ask_about_column(heading, example)
        return None

    def armour(self, code: str) -> str:
        """Return the AT that the GM has given for a lone kind of armour, such as `SL`."""
        at = self._armours.get(bare(code), "")
        self._questions.setdefault(("armour", bare(code)), Question("armour", code, code, at))
        return at

    def weapon(self, text: str, example: str) -> Meaning:
        """Return what an attack's words mean."""
        meaning = self.codes.meaning(text)
        key: tuple[Topic, str] = ("weapon", answer_key(meaning.word))
        if not meaning.is_spelled_out and key not in self._questions:
            near = get_close_matches(
                meaning.word[:80].casefold(), with_labels(self.codes.tables), n=1, cutoff=0.7
            )
            suggestion = self.codes.table_named(near[0]) if near else ""
            self._questions[key] = Question("weapon", meaning.word, example, meaning.table, suggestion)
        return meaning
