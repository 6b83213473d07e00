"""Importing a party or creatures into the library."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from tracker.core.base.errors import Invalid, listing
from tracker.core.base.language import _, ngettext
from tracker.core.base.limits import LONGEST_TEXT
from tracker.core.fight.conversion import Raw
from tracker.core.fight.sheet import BOOK
from tracker.core.fight.state import Setup
from tracker.core.library.combatants.builtin_names import identity
from tracker.core.library.combatants.entries import CombatantEntry, read_entry
from tracker.core.library.library import Library
from tracker.core.library.merge import by_name
from tracker.features.importing.combatants.answers import Given, load_answers, remember
from tracker.features.importing.combatants.command_line_advice import on_questions, on_shields_taken_out
from tracker.features.importing.combatants.reading import CombatantReading
from tracker.features.importing.combatants.rows import Row
from tracker.features.importing.combatants.sources import Source

_MOST_DOUBTS = 5


class SpreadsheetContents(NamedTuple):
    """The combatants in a spreadsheet, and remarks on what is left out or may be wrong."""

    entries: list[CombatantEntry]
    remarks: list[str]


class CombatantImport(CombatantReading):
    """A source as it reads with the library's tables and answers. Nothing is stored before `store`.

    One whom the library has already keeps all that the source does not mention. `bare_obs` has the
    attack table for a heading such as `Melee OB`.
    """

    def __init__(
        self,
        source: Source,
        library: Library,
        setup: Setup | None = None,
        *,
        party: bool = False,
        shield_in_db: bool | None = None,
        bare_obs: Mapping[str, str] | None = None,
    ) -> None:
        library.refresh_tables()
        self.library = library
        answers = load_answers(library.import_answers)
        super().__init__(
            source,
            library.tables(setup or Setup()),
            evolve(answers, weapons={**answers.weapons, **(bare_obs or {})}),
            library.ruleset("").shields,
            party=party,
            shield_in_db=shield_in_db,
        )
        self._as_given, self._mistakes_as_given = self._read, self.mistakes
        self._lay_over_library()

    def _lay_over_library(self) -> None:
        """Complete the entries from the library as it is now."""
        own, side = self.library.bestiary.own(), self.library.bestiary.party_side()
        self._read, self.mistakes = {}, list(self._mistakes_as_given)
        for name, (row, entry) in self._as_given.items():
            former = own[name].entry if name in own else None
            try:
                self._read[name] = row, _completed(entry, row, former, side)
            except Invalid as error:
                self.mistakes += [f"{entry.sheet.name}: {mistake}" for mistake in error.mistakes]
        self.entries = [entry for _row, entry in self._read.values()]

    @property
    def taken(self) -> list[str]:
        """The names that the library has already."""
        own = self.library.bestiary.own()
        return [entry.sheet.name for entry in self.entries if identity(entry.sheet.name) in own]

    def report(self, *, details: bool = False) -> list[str]:
        """Return what a command line says about the reading, with the options that change it."""
        doubts = self.doubts
        if len(doubts) > _MOST_DOUBTS and not details:
            doubts = [_("{n} cells are not taken just as they stand. --details lists them.", n=len(doubts))]
        questions = on_questions(self.questions, details=details)
        return [
            *self.remarks,
            *questions,
            *self.lacks(),
            *doubts,
            *on_shields_taken_out(self.shield_taken_out),
        ]

    def store(self, *, replace: bool) -> list[str]:
        """Store all who can come in, and return sentences on that. `obstacles` then tells of the others."""
        self._lay_over_library()
        if (taken := self.taken) and not replace:
            sentence = _(
                "The library has these already: {names}. Rename them, or have them replaced (--replace)."
            )
            self.mistakes.append(sentence.format(names=listing(taken)))
            self._read = {key: read for key, read in self._read.items() if read[1].sheet.name not in taken}
            self.entries, taken = [entry for _row, entry in self._read.values()], []
        if self.is_held_up:
            self.check()
        self.library.bestiary.keep_all(self.entries)
        return _summary(self.entries, taken)


def give_answers(library: Library, given: Given, setup: Setup | None = None) -> dict[str, str]:
    """Have the library remember what headings and codes mean. Return the `bare_obs` for this import."""
    return remember(library.import_answers, given, list(library.tables(setup or Setup()).attack_names()))


def read_combatants(path: Path, library: Library, *, party: bool = False) -> SpreadsheetContents:
    """Read a file, or refuse with every mistake of every sheet."""
    reading = CombatantImport(path, library, party=party)
    reading.check()
    return SpreadsheetContents(reading.entries, reading.report())


def _completed(entry: CombatantEntry, row: Row, former: CombatantEntry | None, side: str) -> CombatantEntry:
    """Return a row's entry with the rest of the one that it replaces. A new character joins the `side`."""
    mentioned = set(row.data)
    if entry.sheet.player and "side" not in mentioned and not (former and former.sheet.player):
        entry = entry._replace(sheet=evolve(entry.sheet, side=side))
        mentioned |= {"player", "side"}
    if former is None:
        return entry
    if "hits" in mentioned:
        mentioned.add("most_hits")
    if "wounds" in mentioned:
        mentioned.add("stabilised")
    old, new = former.data, entry.data
    data = {key: value for key, value in old.items() if key not in mentioned}
    data |= {key: value for key, value in new.items() if key in mentioned}
    if "notes" not in row.values:  # the row has at most cells that were not understood
        notes, spells = old.get("notes", ""), tuple(f" {spell.name}" for spell in former.sheet.spells)
        added = [
            note for note in new.get("notes", "").split("; ") if not (note in notes or note.endswith(spells))
        ]
        data["notes"] = "; ".join(filter(None, [notes, *added]))[:LONGEST_TEXT]
    for key in row.lists:
        data[key] = _items(row.data[key], old.get(key, ()))
    return read_entry(data, None)


def _items(given: Sequence[Raw], former: Sequence[Raw]) -> list[Raw]:
    """Return the given entries of a list with the further values of their namesakes, and then the rest."""
    others, items = by_name(former), []
    for name, item in by_name(given).items():
        old = others.pop(name, {})
        if old and (item.get("table") == BOOK or "like" in item):  # the library knows more than the file
            item = {key: item[key] for key in ("name", "ob", "level") if key in item}
        items.append(old | item | {"name": old.get("name", item["name"])})
    return [*items, *others.values()]


def _summary(entries: list[CombatantEntry], replaced: list[str]) -> list[str]:
    members = [entry.sheet.name for entry in entries if entry.sheet.player]
    creatures = [entry.sheet.name for entry in entries if not entry.sheet.player]
    sentences = []
    if members:
        sentences.append(
            ngettext(
                "{n} character is now in the party: {names}.",
                "{n} characters are now in the party: {names}.",
                len(members),
                names=listing(members),
            )
        )
    if creatures:
        sentences.append(
            ngettext(
                "{n} creature is now in the library: {names}.",
                "{n} creatures are now in the library: {names}.",
                len(creatures),
                names=listing(creatures),
            )
        )
    if replaced:
        sentences.append(_("These were replaced: {names}.", names=listing(replaced)))
        sentences.append(_("They keep all values, weapons and spells that the import does not mention."))
    return sentences
