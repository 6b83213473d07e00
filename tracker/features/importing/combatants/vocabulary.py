"""What the headings and weapon codes of one import are taken for, and which of them are open questions."""

from difflib import get_close_matches

from tracker.core.base.strings import bare
from tracker.core.tables.weapon_names import with_labels
from tracker.features.importing.combatants.answers import Answers, Question, Topic
from tracker.features.importing.combatants.columns import Column, column_of, nearest_heading
from tracker.features.importing.combatants.weapon_codes import IGNORE, Meaning, WeaponCodes, answer_key


class Vocabulary:
    """It collects `questions` as it is asked: one for each word that does not speak for itself."""

    def __init__(self, tables: list[str], answers: Answers) -> None:
        self.codes = WeaponCodes(tables, answers.weapons)
        self._columns = {bare(heading): meant for heading, meant in answers.columns.items()}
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

    def ask_about_unknown_column(self, heading: str, example: str) -> None:
        self.ask_about_column(heading, example, suggestion=nearest_heading(heading) or "")

    def weapon(self, text: str, example: str) -> Meaning:
        """Return what an attack's words mean."""
        meaning = self.codes.meaning(text)
        key: tuple[Topic, str] = ("weapon", answer_key(meaning.word))
        if not meaning.is_spelled_out and key not in self._questions:
            near = get_close_matches(
                meaning.word[:80].casefold(), with_labels(self.codes.tables), n=1, cutoff=0.7
            )
            suggestion = self.codes.table_named(near[0]) if near else ""
            self._questions[key] = Question(
                "weapon", meaning.word, example, meaning.table, suggestion, not meaning.table
            )
        return meaning
