"""Importing a party or creatures into the library."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tracker.base.errors import listing
from tracker.base.language import _, ngettext
from tracker.fight.conversion import refusal
from tracker.fight.state import Setup
from tracker.library.combatants.bestiary import LibraryEntry
from tracker.library.combatants.builtin_names import identity
from tracker.library.combatants.entries import CombatantEntry, EntryExtras
from tracker.library.library import Library
from tracker.library.spreadsheets.answers import Topic, load_answers, remember
from tracker.library.spreadsheets.command_line_advice import on_questions, on_shields_taken_out
from tracker.library.spreadsheets.reading import CombatantReading
from tracker.library.spreadsheets.sources import Source, source_name


class SpreadsheetContents(NamedTuple):
    """The combatants in a spreadsheet, and remarks on what is left out or may be wrong."""

    entries: list[CombatantEntry]
    remarks: list[str]


class CombatantImport(CombatantReading):
    """A source as it reads with the library's tables and answers. Nothing is stored before `store`."""

    def __init__(
        self,
        source: Source,
        library: Library,
        setup: Setup | None = None,
        *,
        party: bool = False,
        shield_in_db: bool | None = None,
    ) -> None:
        library.refresh_tables()
        self.library = library
        super().__init__(
            source,
            library.tables(setup or Setup()),
            load_answers(library.import_answers),
            library.ruleset("").shields,
            party=party,
            shield_in_db=shield_in_db,
        )

    @property
    def taken(self) -> list[str]:
        """The names that the library has already."""
        own = self.library.bestiary.own()
        return [entry.sheet.name for entry in self.entries if identity(entry.sheet.name) in own]

    def report(self) -> list[str]:
        """Return all that a command line says about the reading, with the options that change it."""
        shields = on_shields_taken_out(self.shield_taken_out)
        return [*self.remarks, *on_questions(self.questions), *self.warnings(), *shields]

    def store(self, *, replace: bool) -> list[str]:
        """Store all of the combatants in the library, or none. Return sentences on what was done."""
        self.check()
        if (taken := self.taken) and not replace:
            sentence = _(
                "The library has these already: {names}. Rename them, or have them replaced (--replace).",
                names=listing(taken),
            )
            raise refusal([sentence], source_name(self.source))
        own, entries = self.library.bestiary.own(), self.entries
        self.library.bestiary.keep_all(
            _keep_wounds(one, own.get(identity(one.sheet.name))) for one in entries
        )
        return _summary(entries, taken)


def give_answers(
    library: Library, given: Mapping[tuple[Topic, str], str], setup: Setup | None = None
) -> None:
    """Have the library remember what headings and weapon codes mean."""
    remember(library.import_answers, given, list(library.tables(setup or Setup()).attack_names()))


def read_combatants(path: Path, library: Library, *, party: bool = False) -> SpreadsheetContents:
    """Read a file, or refuse with every mistake of every sheet."""
    reading = CombatantImport(path, library, party=party)
    reading.check()
    return SpreadsheetContents(reading.entries, reading.report())


def _keep_wounds(entry: CombatantEntry, former: LibraryEntry | None) -> CombatantEntry:
    """Give a replacement the former entry's wounds and spent power points, unless it has its own."""
    if former and entry.extras == EntryExtras():
        return CombatantEntry(entry.sheet, former.entry.extras)
    return entry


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
    return sentences
