"""Who would come into the library from a file or a text, shown before anyone does."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.errors import Invalid, excerpt, listing
from tracker.core.base.files import dropped_path, is_file
from tracker.core.base.language import N_, _, ngettext
from tracker.core.base.strings import printable
from tracker.core.fight.state import Setup
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.features.importing.combatants.answers import Question, meaning_in_words
from tracker.features.importing.combatants.combatant_line import is_combatant_line
from tracker.features.importing.combatants.importer import CombatantImport
from tracker.features.importing.combatants.sources import Source
from tracker.features.importing.ui.line_import import meaning_picker
from tracker.ui.base_app import BaseApp
from tracker.ui.bindings import BACK, bind
from tracker.ui.library.entries import EntriesScreen
from tracker.ui.listing import ListRow
from tracker.ui.modals.choices import Choice
from tracker.ui.modals.form import Field, Form, switch
from tracker.ui.modals.question import Question as QuestionModal
from tracker.ui.modals.question import confirm
from tracker.ui.modals.text import TextModal

Subject = int | Question  # a place among the entries, or a word that can be given a meaning

_MOST_REMARKS_SHOWN = 4
_MOST_QUESTIONS_FIRST = 3
_SHIELD_IN_DB: dict[bool | None, str] = {
    True: N_("the DB includes the shield"),
    False: N_("the shield is added to the DB"),
}


class CombatantImportScreen(EntriesScreen[Subject]):
    """Previews an import, or refuses a source that cannot be read. `done` gets the first name to come in."""

    OPEN = "answer"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("answer", "enter", N_("Say what the chosen column or code means"), footer=N_("Meaning")),
        bind("import-all", "space enter", N_("Import all who can come in"), footer=N_("Import")),
        bind("remarks", "w", N_("Show all mistakes and warnings"), footer=N_("Warnings")),
        bind("as-party", "p", N_("Take them for player characters, or not"), footer=N_("Party")),
        bind("shield-in-db", "s", N_("Take the DB to include the shield, or not")),
        bind("read-again", "r", N_("Read the file again"), footer=N_("Read again")),
        BACK,
    ]

    def __init__(self, source: Source, done: Callable[[str], None], *, party: bool = False) -> None:
        super().__init__()
        self._source, self._done, self._party = source, done, party
        self._shield_in_db: bool | None = None  # until the GM says, the source decides
        self._bare_obs: dict[str, str] = {}
        self._reading = self._read()
        self._summary = Static(id="import-remarks")

    def _read(self) -> CombatantImport:
        library = self.overroll.library
        return CombatantImport(
            self._source, library, party=self._party, shield_in_db=self._shield_in_db, bare_obs=self._bare_obs
        )

    def compose_summary(self) -> ComposeResult:
        yield self._summary

    def on_mount(self) -> None:
        self.listing.border_title = Content(_("Preview"))
        self._show()

    # Showing it

    def _show(self) -> None:
        reading = self._reading
        name = "" if isinstance(self._source, str) else printable(self._source.name)
        self.top_bar.show(_("Import"), [name, _(_SHIELD_IN_DB.get(self._shield_in_db, ""))])
        entries = [
            self.row(_("Party") if entry.sheet.player else _("Creatures"), place)
            for place, entry in enumerate(reading.entries)
        ]
        unknown = [question for question in reading.questions if question.required or question.is_open_code]
        if len(unknown) > _MOST_QUESTIONS_FIRST:  # they would hide who comes in
            unknown = [question for question in unknown if question.required or question.topic == "armour"]
        others = [question for question in reading.questions if question not in unknown]
        others.sort(key=lambda question: not question.is_open_code)
        self.set_rows(
            [
                *(_question_row(_("To be answered"), question) for question in unknown),
                *sorted(entries, key=lambda row: row.section != _("Party")),
                *(_question_row(_("Columns and codes"), question) for question in others),
            ]
        )
        remarks = self._remarks()
        if (hidden := len(remarks) - _MOST_REMARKS_SHOWN + 1) > 1:
            more = _("… and {n} more, which {key} shows.", n=hidden, key=self.key_for("remarks"))
            remarks[-hidden:] = [Content.styled(more, "$text-warning")]
        self._summary.update(Content("\n").join(remarks))
        self._summary.display = bool(remarks)

    def _remarks(self) -> list[Content]:
        reading = self._reading
        warnings, remarks = reading.warnings(), list(reading.remarks)
        if names := reading.shield_taken_out:
            sentence = _("A fight adds the shield, so it is taken out of the DB ({key}): {names}.")
            remarks.append(sentence.format(key=self.key_for("shield-in-db"), names=listing(names)))
        if names := reading.shield_undecided:
            sentence = _("If the DB includes the shield already, press {key}: {names}.")
            warnings.append(sentence.format(key=self.key_for("shield-in-db"), names=listing(names)))
        return [
            *(Content.styled(f"✗ {printable(text)}", "$text-error") for text in self._mistakes()),
            *(Content.styled(f"! {printable(text)}", "$text-warning") for text in warnings),
            *(Content.styled(printable(text), "$text-muted") for text in remarks),
        ]

    def _mistakes(self) -> list[str]:
        """Return the mistakes without the file's path, which would fill the line."""
        return [text.removeprefix(f"{self._source}, ") for text in self._reading.mistakes]

    def show_chosen(self) -> None:
        self.set_class(isinstance(self.chosen, Question), "-on-question")
        super().show_chosen()

    def entry_of(self, subject: Subject) -> CombatantEntry | None:
        return self._reading.entries[subject] if isinstance(subject, int) else None

    def preview_title(self, subject: Subject) -> str:
        return excerpt(subject.word) if isinstance(subject, Question) else super().preview_title(subject)

    def preview(self, subject: Subject) -> Content:
        if isinstance(subject, int):
            return Content()
        return Content("\n").join(
            [
                Content(_("As in “{text}”", text=excerpt(subject.example))),
                Content.assemble("→ ", _meaning(subject)),
            ]
        )

    def empty_text(self) -> str:
        return _("Nobody can come in yet.")

    def status(self) -> Content:
        return Content(ngettext("{n} combatant", "{n} combatants", len(self._reading.entries)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        applies = {
            "answer": isinstance(self.chosen, Question),
            "remarks": self._summary.display,
            "read_again": not isinstance(self._source, str),
        }
        return applies[action] if action in applies else super().check_action(action, parameters)

    # Actions

    def action_answer(self) -> None:
        if isinstance(question := self.chosen, Question):
            picker = meaning_picker(question, self.overroll.library, Setup(), self._take_answer)
            self.app.push_screen(picker)

    def _take_answer(self, bare_obs: dict[str, str]) -> None:
        self._bare_obs |= bare_obs
        self.action_read_again()

    def action_read_again(self) -> None:
        self._reading = self._read()
        self._show()

    def action_as_party(self) -> None:
        self._party = not self._party
        self.action_read_again()

    def action_shield_in_db(self) -> None:
        self._shield_in_db = not (self._shield_in_db or self._reading.shield_taken_out)
        self.action_read_again()

    def action_remarks(self) -> None:
        self.app.push_screen(TextModal(_("Warnings"), self._remarks()))

    def action_import_all(self) -> None:
        if required := self._reading.required:
            self.select(required[0])
            self.action_answer()
        elif names := self._reading.shield_undecided:
            question = _("Does the DB of {names} include the shield?", names=listing(names))
            answers = [
                Choice(_("Yes"), partial(self._import_with_shield, in_db=True), key="y"),
                Choice(_("No"), partial(self._import_with_shield, in_db=False), key="n"),
            ]
            self.app.push_screen(QuestionModal(_("Import"), question, answers))
        elif self._reading.is_held_up:
            raise Invalid(_("Nobody comes in while there are mistakes. Mend them first."))
        elif taken := self._reading.taken:
            question = _("The library has these already: {names}. Replace them?", names=listing(taken))
            self.app.push_screen(confirm(_("Import"), question, self._store))
        else:
            self._store()

    def _import_with_shield(self, *, in_db: bool) -> None:
        self._shield_in_db = in_db
        self.action_read_again()
        self.action_import_all()

    def _store(self) -> None:
        sentences = self._reading.store(replace=True)
        left_out = [Content(printable(text)) for text in self._mistakes()]
        self.app.pop_screen()
        self._done(self._reading.entries[0].sheet.name)
        self.overroll.say(" ".join(sentences))
        if left_out:
            self.app.push_screen(TextModal(_("Left out"), left_out))


def ask_source(app: BaseApp, done: Callable[[str], None]) -> None:
    """Ask for a file or a line, and preview what it holds."""

    def preview(form: Form) -> None:
        text, party = form.all_values.values()
        is_line = is_combatant_line(text) and not is_file(dropped_path(text))
        app.push_screen(
            CombatantImportScreen(text if is_line else dropped_path(text), done, party=party == "yes")
        )

    note = _("CSV, .xlsx, .xls, .ods, JSON, or: Orc, 60 hits, AT 9, mace 55")
    fields = [Field("file", _("File or line"), note=note), switch("party", _("Player characters"))]
    app.push_screen(Form(_("Import combatants"), fields, preview))


def _question_row(section: str, question: Question) -> ListRow[Subject]:
    return ListRow(section, [excerpt(question.word), *[""] * 5, _meaning(question)], question)


def _meaning(question: Question) -> Content:
    if question.answer:
        return Content.styled(printable(meaning_in_words(question)), "$text-muted")
    if question.required or question.topic == "armour":
        return Content.styled(_("unknown"), "bold $text-error")
    meaning = _("Left out") if question.topic == "column" else _("Book or notes")
    return Content.styled(f"? {meaning}", "$text-warning")
