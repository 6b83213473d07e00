"""What the GM has said that headings and weapon codes mean. The library remembers it for later imports."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

import tomli_w
from attrs import asdict, field, frozen

from tracker.core.base.errors import Invalid, excerpt, hint
from tracker.core.base.files import is_file, read_text, write_atomically
from tracker.core.base.language import N_, _
from tracker.core.base.strings import bare
from tracker.core.commands import options
from tracker.core.fight.conversion import parse_keys, structure
from tracker.core.fight.sheet import BOOK
from tracker.core.tables.weapon_names import weapon_label, with_labels
from tracker.features.importing.combatants.columns import column_of
from tracker.features.importing.combatants.weapon_codes import IGNORE, WeaponCodes, answer_key

Topic = Literal["column", "weapon"]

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
}


class Question(NamedTuple):
    """A heading or a weapon's code that the GM can give a meaning, or another one.

    `answer` is what it is taken for now, if anything. With `required`, nothing comes in without one.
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


@frozen
class Answers:
    columns: Mapping[str, str] = field(factory=dict)
    weapons: Mapping[str, str] = field(factory=dict)


def load_answers(path: Path) -> Answers:
    return structure(parse_keys(read_text(path), path), Answers, path) if is_file(path) else Answers()


def meanings(topic: Topic, tables: list[str]) -> dict[str, str]:
    """Return the possible answers, each with its words in the user's language."""
    if topic == "column":
        own = {option.name: option.label for option in options.SHEET if option.name != "weapons"}
        return {key: _(label) for key, label in (_COLUMN_LABELS | own).items()}
    labels = {table: weapon_label(table) for table in tables}
    return labels | {BOOK: _("Look it up in the book"), IGNORE: _(_COLUMN_LABELS[IGNORE])}


def meaning_in_words(question: Question) -> str:
    """Return what a heading or a code is taken for."""
    return meanings(question.topic, [question.answer]).get(question.answer, question.answer)


def remember(path: Path, given: Mapping[tuple[Topic, str], str], tables: list[str]) -> None:
    """Store all of the answers, or refuse. An empty answer takes the earlier one back."""
    old = load_answers(path)
    known = {"column": dict(old.columns), "weapon": dict(old.weapons)}
    for (topic, word), answer in given.items():
        key_of = bare if topic == "column" else answer_key
        known[topic] = {
            other: meant for other, meant in known[topic].items() if key_of(other) != key_of(word)
        }
        if answer:
            known[topic][word] = _checked(topic, answer, tables)
    if (new := Answers(known["column"], known["weapon"])) != old:
        write_atomically(path, tomli_w.dumps(asdict(new)).encode(), replace=True)


def forget_bare_obs(path: Path) -> None:
    """Take back the answers that were for one import, before another begins."""
    remember(path, {("weapon", word): "" for word in load_answers(path).weapons if column_of(word)}, [])


def _checked(topic: Topic, answer: str, tables: list[str]) -> str:
    if bare(answer) == IGNORE:
        return IGNORE
    if topic == "column" and column_of(answer):
        return answer
    if topic == "weapon" and (table := WeaponCodes(tables, {}).table_named(answer)):
        return table
    choices = meanings(topic, tables) if topic == "column" else [BOOK, IGNORE, *with_labels(tables)]
    raise Invalid(_("“{value}” is unknown here.", value=excerpt(answer)) + " " + hint(answer, choices))
