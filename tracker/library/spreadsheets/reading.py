"""Who is in a file or a text, and what the GM has to say or know before they come in."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from tracker.base.errors import Invalid, excerpt, listing
from tracker.base.language import _
from tracker.base.limits import MOST_COMBATANTS
from tracker.base.values import yes_or_no
from tracker.fight.conversion import Raw, refusal
from tracker.library.combatants.builtin_names import identity
from tracker.library.combatants.entries import CombatantEntry, read_entry
from tracker.library.combatants.files import defaults
from tracker.library.spreadsheets.answers import Answers, Question
from tracker.library.spreadsheets.command_line_advice import as_refusal
from tracker.library.spreadsheets.rows import Row
from tracker.library.spreadsheets.sources import Source, read_rows, source_name
from tracker.library.spreadsheets.vocabulary import Vocabulary
from tracker.rules.ruleset import ByKind
from tracker.tables.table_set import TableSet


class CombatantReading:
    """A source as it reads with the GM's answers. `entries` are those without mistakes.

    `shields_in_db` gives the shields' bonuses if the source's DB includes them.
    """

    def __init__(
        self,
        source: Source,
        tables: TableSet,
        answers: Answers,
        *,
        party: bool = False,
        shields_in_db: Mapping[Any, ByKind] | None = None,
    ) -> None:
        self.source = source
        self._tables, self._party, self._shields_in_db = tables, party, shields_in_db
        vocabulary = Vocabulary(list(tables.attack_names()), answers)
        rows, self.mistakes, self.remarks = read_rows(source, vocabulary)
        self.questions = vocabulary.questions
        if len(rows) > MOST_COMBATANTS:
            sentence = _("A file has at most {limit} combatants.", limit=MOST_COMBATANTS)
            raise refusal([sentence], source_name(source))
        if not (rows or self.mistakes or self.required):
            raise Invalid(_("{path} has no combatant below its headings.", path=source_name(source)))
        self._read: dict[str, tuple[Row, CombatantEntry]] = {}
        for row in rows:
            self._read_entry(row)
        self.entries = [entry for _row, entry in self._read.values()]

    @property
    def required(self) -> list[Question]:
        return [question for question in self.questions if question.required]

    @property
    def with_added_shield(self) -> list[str]:
        """Those whose shield is given as a module does, where the DB often includes it already."""
        read = () if self._shields_in_db else self._read.values()
        return [entry.sheet.name for row, entry in read if row.shield_is_yes]

    def warnings(self) -> Iterator[str]:
        """Yield what may make someone play wrongly."""
        read = self._read.values()
        if unarmed := [entry.sheet.name for row, entry in read if not row.has_attacks]:
            yield _("Without a weapon, and so unable to attack: {names}.", names=", ".join(unarmed))
        if unarmoured := [entry.sheet.name for row, entry in read if "at" not in row.values]:
            yield _("Without an AT, and so with AT 1: {names}.", names=listing(unarmoured))
        for row, entry in read:
            yield from (f"{entry.sheet.name}: {doubt}" for doubt in row.doubts)

    def check(self) -> None:
        """Refuse with every mistake, and with every question that needs an answer."""
        if reasons := [*map(as_refusal, self.required), *self.mistakes]:
            raise refusal(reasons)

    def only_entry(self) -> CombatantEntry:
        """Return the one combatant in a line, or refuse."""
        self.check()
        if len(self.entries) > 1:
            raise Invalid(_("Give one combatant at a time."))
        return self.entries[0]

    def _read_entry(self, row: Row) -> None:
        mistakes = list(row.mistakes)
        try:
            entry = read_entry(defaults(party=self._party or _is_player(row.values)) | row.data, self._tables)
            if identity(entry.sheet.name) in self._read:
                raise Invalid(_("Another row has this name. Give each its own."))
            if not mistakes:
                self._read[identity(entry.sheet.name)] = row, self._without_shield(entry)
        except Invalid as error:
            mistakes += error.mistakes
        who = excerpt(row.values.get("name", ""))
        self.mistakes += [": ".join(filter(None, (row.place, who, mistake))) for mistake in mistakes]

    def _without_shield(self, entry: CombatantEntry) -> CombatantEntry:
        """Take the shield's bonus out of a DB that includes it, since a fight adds it again."""
        sheet = entry.sheet
        if not (self._shields_in_db and (bonus := self._shields_in_db.get(sheet.shield))):
            return entry
        parts = {
            "db": bonus.melee,
            "db_melee": bonus.melee,
            "db_missile": bonus.missile,
            "db_elemental": bonus.elemental,
        }
        lowered = {key: db - part for key, part in parts.items() if (db := getattr(sheet, key)) is not None}
        return entry._replace(sheet=evolve(sheet, **lowered))


def _is_player(values: Raw) -> bool:
    try:
        return yes_or_no(values.get("player", False))
    except Invalid:  # it is reported with the row's other mistakes
        return False
