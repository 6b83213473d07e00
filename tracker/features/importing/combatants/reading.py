"""Who is in a file or a text, and what the GM has to say or know before they come in."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from tracker.core.base.errors import Invalid, excerpt, listing
from tracker.core.base.language import _
from tracker.core.base.limits import MOST_COMBATANTS
from tracker.core.base.values import yes_or_no
from tracker.core.fight.conversion import Raw, refusal
from tracker.core.library.combatants.builtin_names import identity
from tracker.core.library.combatants.entries import CombatantEntry, read_entry
from tracker.core.library.combatants.files import defaults
from tracker.core.rules.ruleset import ByKind
from tracker.core.tables.table_set import TableSet
from tracker.features.importing.combatants.answers import Answers, Question
from tracker.features.importing.combatants.command_line_advice import as_refusal, on_undecided_shields
from tracker.features.importing.combatants.rows import Row
from tracker.features.importing.combatants.sources import Source, read_rows, source_name
from tracker.features.importing.combatants.vocabulary import Vocabulary


class CombatantReading:
    """A source as it reads with the GM's answers. `entries` are those without mistakes.

    A fight adds the bonus in `shields`, so it is taken out of a DB that includes it. `shield_in_db` says
    whether each DB does. Without it the source decides, and `shield_undecided` has those for whom it cannot.
    """

    def __init__(
        self,
        source: Source,
        tables: TableSet,
        answers: Answers,
        shields: Mapping[Any, ByKind],
        *,
        party: bool = False,
        shield_in_db: bool | None = None,
    ) -> None:
        self.source = source
        self._tables, self._party = tables, party
        self._shields, self._shield_in_db = shields, shield_in_db
        self.shield_taken_out: list[str] = []
        self.shield_undecided: list[str] = []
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

    def warnings(self) -> Iterator[str]:
        """Yield what may make someone play wrongly."""
        read = self._read.values()
        if unarmed := [
            entry.sheet.name for row, entry in read if not (row.has_attacks or entry.sheet.weapons)
        ]:
            yield _("Without a weapon, and so unable to attack: {names}.", names=", ".join(unarmed))
        if unarmoured := [
            entry.sheet.name for row, entry in read if "at" not in row.values and entry.sheet.at == 1
        ]:
            yield _("Without an AT, and so with AT 1: {names}.", names=listing(unarmoured))
        for row, entry in read:
            yield from (f"{entry.sheet.name}: {doubt}" for doubt in row.doubts)

    def check(self) -> None:
        """Refuse with every mistake, and with every question that needs an answer."""
        reasons = [*map(as_refusal, self.required), *self.mistakes]
        if self.shield_undecided:
            reasons.append(on_undecided_shields(self.shield_undecided))
        if reasons:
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
                self._read[identity(entry.sheet.name)] = row, self._without_shield(row, entry)
        except Invalid as error:
            mistakes += error.mistakes
        who = excerpt(row.values.get("name", ""))
        self.mistakes += [": ".join(filter(None, (row.place, who, mistake))) for mistake in mistakes]

    def _without_shield(self, row: Row, entry: CombatantEntry) -> CombatantEntry:
        """Take the shield's bonus out of each DB that the row gives, if they include it."""
        sheet = entry.sheet
        if sheet.shield == "none" or not (bonus := self._shields.get(sheet.shield)):
            return entry
        parts = {
            "db": bonus.melee,
            "db_melee": bonus.melee,
            "db_missile": bonus.missile,
            "db_elemental": bonus.elemental,
        }
        lowered = {key: getattr(sheet, key) - part for key, part in parts.items() if key in row.values}
        included = self._shield_in_db
        if included is None:
            # A DB that is less than the shield's bonus hardly includes it.
            is_too_low = min(lowered.values(), default=0) < 0
            included = None if row.shield_in_db and is_too_low else row.shield_in_db
        if not lowered or included is False:
            return entry
        if included is None:
            self.shield_undecided.append(sheet.name)
            return entry
        self.shield_taken_out.append(sheet.name)
        return entry._replace(sheet=evolve(sheet, **lowered))


def _is_player(values: Raw) -> bool:
    try:
        return yes_or_no(values.get("player", False))
    except Invalid:  # it is reported with the row's other mistakes
        return False
