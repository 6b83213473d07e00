"""What importing adds to the core: combatants in one line, and more kinds of files for `check`.

Every start loads this module. The readers are slow to load, so each is imported where it is needed.
"""

from collections.abc import Callable
from pathlib import Path

from tracker.core.base.errors import Refusal
from tracker.core.base.files import is_folder
from tracker.core.base.language import N_, _, ngettext
from tracker.core.engine.sources import Template
from tracker.core.fight.state import Setup
from tracker.core.library.file_checks import FileKind
from tracker.core.library.library import Library
from tracker.core.tables.model import TABLE_KINDS
from tracker.core.tables.table_set import folder_contents


def read_line(library: Library, line: str, setup: Setup) -> tuple[Template, list[str]]:
    """Return the combatant in a line such as `Orc, 60 hits, AT 9(15)`, and warnings about it."""
    from tracker.features.importing.combatants.answers import load_answers
    from tracker.features.importing.combatants.reading import CombatantReading

    answers, shields = load_answers(library.import_answers), library.ruleset("").shields
    reading = CombatantReading(line, library.tables(setup), answers, shields)
    return reading.only_entry().template, list(reading.warnings())


def _is_sheet(path: Path) -> bool:
    return path.suffix.lower() not in (".toml", ".json") and _holds_combatants(path)


def _is_list(path: Path) -> bool:
    return path.suffix.lower() == ".json" and _holds_combatants(path)


def _holds_combatants(path: Path) -> bool:
    from tracker.features.importing.combatants.sources import holds_combatants

    try:
        return not is_folder(path) and holds_combatants(path)
    except Refusal:  # the reader of tables will say why it cannot be read
        return False


def _is_table(path: Path) -> bool:
    from tracker.features.importing.tables.finding import may_hold_tables

    if is_folder(path):
        return any(
            may_hold_tables(item) or item.name.lower() in TABLE_KINDS for item in folder_contents(path)
        )
    return path.suffix.lower() != ".toml"


def _check_combatants(path: Path, library: Library) -> str:
    from tracker.features.importing.combatants.importer import read_combatants

    entries, remarks = read_combatants(path, library)
    count = len(entries)
    if path.suffix.lower() == ".json":
        summary = ngettext("It is a list of {n} combatant.", "It is a list of {n} combatants.", count)
    else:
        summary = ngettext(
            "It is a spreadsheet of {n} combatant.", "It is a spreadsheet of {n} combatants.", count
        )
    return " ".join([summary, *remarks])


def _check_answers(path: Path, _library: Library) -> str:
    from tracker.features.importing.combatants.answers import load_answers

    load_answers(path)
    return _("It says what headings and weapon codes mean.")


def _check_table(path: Path, _library: Library) -> str:
    from tracker.features.importing.tables.importer import check_table

    return check_table(path)


FILE_KINDS: dict[FileKind, Callable[[Path], bool]] = {
    FileKind(N_("a spreadsheet of combatants"), _check_combatants): _is_sheet,
    FileKind(N_("a list of combatants"), _check_combatants): _is_list,
    FileKind(N_("a table"), _check_table): _is_table,
    FileKind(N_("the answers for imports"), _check_answers): lambda path: path.name == "imports.toml",
}
