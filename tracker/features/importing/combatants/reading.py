"""Who is in a file or a text, and what the GM has to say or know before they come in."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count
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
from tracker.features.importing.combatants.answers import Answers, Question, Vocabulary
from tracker.features.importing.combatants.command_line_advice import as_refusal, on_undecided_shields
from tracker.features.importing.combatants.rows import Row
from tracker.features.importing.combatants.sources import Source, read_rows, source_name


class CombatantReading:
    """A source as it reads with the GM's answers. `entries` are those who can come in.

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
        if isinstance(source, str) and len(source.strip().splitlines()) == 1:  # whoever types it can answer
            self.questions = [
                one._replace(required=one.required or one.is_open_code) for one in self.questions
            ]
        if len(rows) > MOST_COMBATANTS:
            sentence = _("A file has at most {limit} combatants.", limit=MOST_COMBATANTS)
            raise refusal([sentence], source_name(source))
        if not (rows or self.mistakes or self.required):
            raise Invalid(_("{path} has no combatant below its headings.", path=source_name(source)))
        self._read: dict[str, tuple[Row, CombatantEntry]] = {}
        self._has_header_mistakes = bool(self.mistakes)
        _name_apart(rows)
        for row in rows:
            self._read_entry(row)
        self.entries = [entry for _row, entry in self._read.values()]

    @property
    def required(self) -> list[Question]:
        return [question for question in self.questions if question.required]

    def warnings(self) -> list[str]:
        """Return what may make someone play wrongly."""
        return [*self.lacks(), *self.doubts]

    def lacks(self) -> Iterator[str]:
        read = self._read.values()
        if unarmed := [entry.sheet.name for _row, entry in read if not entry.sheet.weapons]:
            yield _("Without a weapon, and so unable to attack: {names}.", names=listing(unarmed))
        has_unread_numbers = any(one.example.isdigit() and not one.answer for one in self.questions)
        for key, default, sentence in (
            ("level", 1, _("Without a level, and so of level 1: {names}.")),
            ("at", 1, _("Without an AT, and so with AT 1: {names}.")),
            ("db", 0, _("Without a DB, and so with DB 0: {names}.")),
        ):
            lacking = [
                entry.sheet.name
                for row, entry in read
                if key not in row.values and getattr(entry.sheet, key) == default
            ]
            if lacking and (key == "at" or has_unread_numbers or len(lacking) < len(read)):
                yield sentence.format(names=listing(lacking))

    @property
    def doubts(self) -> list[str]:
        """What is not taken just as the source has it."""
        return [f"{entry.sheet.name}: {doubt}" for row, entry in self._read.values() for doubt in row.doubts]

    @property
    def obstacles(self) -> list[str]:
        """Why someone cannot come in."""
        asked = [one for one in self.questions if one.required or (one.topic == "armour" and not one.answer)]
        shields = [on_undecided_shields(self.shield_undecided)] if self.shield_undecided else []
        return [*map(as_refusal, asked), *shields, *self.mistakes]

    @property
    def is_held_up(self) -> bool:
        """Whether nobody can come in. What is amiss with a heading concerns all."""
        return bool(self.required or self._has_header_mistakes or not self.entries)

    def check(self) -> None:
        """Refuse unless everyone can come in."""
        if obstacles := self.obstacles:
            raise refusal(obstacles)

    def only_entry(self) -> CombatantEntry:
        """Return the one combatant in a line, or refuse."""
        self.check()
        if len(self.entries) > 1:
            raise Invalid(_("Give one combatant at a time."))
        return self.entries[0]

    def _read_entry(self, row: Row) -> None:
        mistakes, is_player = list(row.mistakes), self._party or _is_player(row.values)
        row.settle_unknown_weapons(is_player=is_player)
        name = row.values.get("name", "")
        if identity(name) in self._read and is_player:
            mistakes.append(_("Another row has this name. Give each its own."))
        elif identity(name) in self._read:
            names = (f"{name} ({number})" for number in count(2))
            row.values["name"] = next(name for name in names if identity(name) not in self._read)
            row.doubts.append(_("Another row has this name, so it is numbered."))
        try:
            try:
                entry = read_entry(defaults(party=is_player) | row.data, self._tables)
            except Invalid:
                row.set_faults_aside(self._is_sound)
                entry = read_entry(defaults(party=is_player) | row.data, self._tables)
            if not mistakes and (settled := self._without_shield(row, entry)):
                self._read[identity(entry.sheet.name)] = row, settled
        except Invalid as error:
            mistakes += error.mistakes
        who = excerpt(row.values.get("name", ""))
        self.mistakes += [": ".join(filter(None, (row.place, who, mistake))) for mistake in mistakes]

    def _is_sound(self, data: Raw) -> bool:
        try:
            read_entry(defaults(party=False) | {"name": "?", "hits": 1} | data, self._tables)
        except Invalid:
            return False
        return True

    def _without_shield(self, row: Row, entry: CombatantEntry) -> CombatantEntry | None:
        """Take the shield's bonus out of each DB that includes it. Return None if the GM has to say."""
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
            return None
        self.shield_taken_out.append(sheet.name)
        return entry._replace(sheet=evolve(sheet, **lowered))


def _name_apart(rows: list[Row]) -> None:
    """Give namesakes their longer names, as far as they have any."""
    names = [row.names[0] for row in rows]
    for step in (1, 2):
        uses = Counter(map(identity, names))
        names = [
            row.names[step] if uses[identity(name)] > 1 else name
            for row, name in zip(rows, names, strict=True)
        ]
    for row, name in zip(rows, names, strict=True):
        row.values |= {"name": name} if name else {}


def _is_player(values: Raw) -> bool:
    try:
        return yes_or_no(values.get("player", False))
    except Invalid:  # it is reported with the row's other mistakes
        return False
